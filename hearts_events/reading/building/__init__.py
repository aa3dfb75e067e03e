"""The one builder: from what a log's records say to games, a hand at a time."""
