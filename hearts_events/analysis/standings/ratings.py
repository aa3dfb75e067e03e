"""Ratings from the places in finished games, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from statistics import fmean

from hearts_events.analysis.standings.results import GameResult


def ratings_of(results: Sequence[GameResult]) -> dict[str, float]:
    """By folded name. Everyone starts at 25, and one who has finished no game has no rating."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    ratings: dict[str, PlackettLuceRating] = {}
    for game in (each for each in results if each.places):
        sides = len(game.places)
        names: list[list[str]] = [[] for _ in range(sides)]
        for player in game.players:
            if (name := player.name.casefold()) not in ratings:
                ratings[name] = model.rating()
            for seat in player.seats:
                names[seat % sides].append(name)
        teams = [[ratings[name] for name in side] for side in names]
        shared = {each.name.casefold() for each in game.players if each.seats[1:]}
        if shared:  # Each seat is rated by itself, and the name gets their average.
            teams = [[model.rating(each.mu, each.sigma) for each in team] for team in teams]
        after = model.rate(teams, ranks=list(game.places))
        rated = [
            pair for side in zip(names, after, strict=True) for pair in zip(*side, strict=True)
        ]
        ratings.update(rated)
        for name in shared:
            own = [rating for each, rating in rated if each == name]
            ratings[name] = model.rating(fmean(r.mu for r in own), fmean(r.sigma for r in own))
    return {name: float(rating.mu) for name, rating in ratings.items()}
