"""Hands that the kernel passes as clean, so that the fold is spared them."""
