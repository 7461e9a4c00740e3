"""What is plugged in: the pins and the guard process that owns them, the display, the scale."""
