"""Corrections and rulings, from the terms that people use."""
