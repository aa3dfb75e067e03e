"""A season's table, from the official results of its games."""
