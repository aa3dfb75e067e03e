"""Grading moves, and playing them, by sampling deals that fit what a seat had seen.

Only `results` can be imported without loading the kernel.
"""
