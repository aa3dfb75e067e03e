"""The ideas that a player would name, as tests of why one choice is worse than another.

An idea needs two witnesses: the cards as the seat sees them (`Sight`), and what happened in the
play-outs (`Contrast`). The other modules yield the ideas that hold, the most telling first.
"""
