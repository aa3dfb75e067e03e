"""Duplicate matches: every bot plays every deal from every seat."""
