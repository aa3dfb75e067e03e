"""A module for each format that a game can be exported to, and the Recorder for programs."""
