"""Standings and players."""
