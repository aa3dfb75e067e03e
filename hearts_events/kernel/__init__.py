"""The only Numba: sampling deals and playing them out, by the rule functions of `game/core`.

Its modules are slow to import, and nothing on the way of an ordinary audit does.
"""

from hearts_events.starting import load_numpy

load_numpy()
