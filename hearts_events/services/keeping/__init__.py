"""Keeping games: appending, importing, backing up and merging."""
