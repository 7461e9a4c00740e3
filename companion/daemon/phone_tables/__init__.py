"""A hub's phone tables: whole tables with no box, which run in its process."""
