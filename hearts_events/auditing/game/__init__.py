"""Across the hands: scores, rulings, the ending and the verdict."""
