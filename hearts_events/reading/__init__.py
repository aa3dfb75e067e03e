"""Bytes in, events with source lines out. One module a format; none judges or repairs."""
