"""A game in words and numbers. It reads what happened, and applies no rule."""
