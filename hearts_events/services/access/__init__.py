"""Who may use a shared dashboard, and the keys that let them in.

The dashboard's `shell/gate.py` checks each request, and `permission.py` says who is calling. The
store lets only a director write, and a scorer find only one game. `signing.py` lets a scorer append
what the pad makes.

So a new write is the director's alone unless it says otherwise. A new read that names no game must
call `permission.require_every_game`. Pages leave out what would be refused, but nothing rests on
that.
"""
