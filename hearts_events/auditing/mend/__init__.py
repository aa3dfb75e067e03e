"""Slips in the record of a hand, which may explain its faults."""
