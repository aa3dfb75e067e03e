"""The rules of play, scoring and the ending, each written once.

These functions use only integers, sequences of them and named tuples, so Numba can compile the
same source that the interpreter runs. A set of cards is a bit mask, and a card a mask of one bit.
"""
