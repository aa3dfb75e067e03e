"""A game move by move: its states, and the frames that a browser steps through."""
