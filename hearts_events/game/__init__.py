"""The rules of play, the reducer, scoring and the ending. Pure: no I/O, no clock."""
