"""Audits of inputs that are too large, or still growing, to read at once."""
