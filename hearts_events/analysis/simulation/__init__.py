"""Seeded legal games."""
