"""A game's log and its undo, and the run of games at one table."""
