"""A club's evening: the draw, the tables as they stand, and calls for the director."""
