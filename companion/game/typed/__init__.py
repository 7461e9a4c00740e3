"""What the referee types, read as a command."""
