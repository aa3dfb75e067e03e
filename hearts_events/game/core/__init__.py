"""The rules of Hearts, each written once.

A hand goes through `dealing`, `passing`, `turns` and `play`, `points`, and `ending`.

These functions use only integers, sequences of them and named tuples, so Numba can compile the
same source that the interpreter runs. A set of cards is a bit mask, and a card a mask of one bit.
"""
