"""Ordinary football, which both games share."""
