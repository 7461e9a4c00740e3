"""When the board may run, and what the guard and the daemon say to each other. Pure."""
