"""The logs of particular programs, a module each, and what those modules share."""
