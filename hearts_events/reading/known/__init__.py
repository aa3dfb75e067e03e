"""Formats with a sign of their own: ours, and those of named programs."""
