"""Questions about the rules, whose right answers we know, put to another program.

histories         rig deals, and play them legally towards forced plays and moons
games             add those hands up into games, and search for totals at the edges
choosing          keep the shortest position of each kind, and others at random
asking, case      ask, and compare with what `game/` answers
trials, rulebook  lay the wrong answers on the rules that fit them best
causes            try other options and common slips on the same answers
"""
