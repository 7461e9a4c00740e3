"""One table's controller: an input and the time go in, and effects come out. Pure."""
