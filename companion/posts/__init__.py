"""What a coach publishes: the post of a game or of a round, with its photos."""
