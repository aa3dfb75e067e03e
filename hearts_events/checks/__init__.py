"""One check for each kind of fault in a hand, and the hindsight that they share."""
