"""Spreadsheets: `reading` takes them as people save them, and the pure `writing` makes CSV."""
