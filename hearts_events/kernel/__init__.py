"""The only Numba: sampling deals and playing them out, by the rule functions of `game/core`.

Importing its modules takes a second or so, and nothing on the way of an ordinary audit does.
"""
