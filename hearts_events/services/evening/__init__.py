"""A club's evening: the draw, the tables as they stand, and calls for the director.

An evening has no state of its own. Each table is a game whose first event has `drawn_table`, and
`tables.py` reads the evening from those. A table whose players move is archived and begun again,
and its scorer's key is handed on.
"""
