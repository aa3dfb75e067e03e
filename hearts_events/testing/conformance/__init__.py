"""Questions about the rules, whose right answers we know, put to another program."""
