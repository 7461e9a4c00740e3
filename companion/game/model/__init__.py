"""What every game is made of: its commands, its state and its events."""
