"""One check for each kind of finding about a hand's play or score."""
