"""Grading moves, and playing them, by sampling deals that fit what a seat had seen."""
