"""Duplicate matches: every bot plays every deal from every seat.

A Python function runs in a process of its own. Switching processes is most of a match's time, but a
hang or a crash then costs one card, and two versions of a bot never share a module.
"""
