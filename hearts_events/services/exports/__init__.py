"""A game passed on: in another format, or as a page."""
