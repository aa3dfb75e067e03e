"""Reading a log in no known format: profiles are proposed, and held to the arithmetic of Hearts.

This is the one place that guesses. What it chooses is written as a profile, and the log is then
read through that profile like any other.
"""
