"""The table's camera: its clips, and the film of a game."""
