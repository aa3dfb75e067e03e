"""A player's own account of a game, beside what the cards give."""
