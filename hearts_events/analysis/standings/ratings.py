"""Ratings from the places in finished games, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from hearts_events.analysis.standings.results import GameResult

# Each side's place, and the folded name in each seat.
_Finish = tuple[tuple[int, ...], tuple[tuple[str, int], ...]]


def ratings_of(results: Sequence[GameResult]) -> dict[str, float]:
    """By folded name. Everyone starts at 25, and one who has finished no game has no rating."""
    finishes = (
        (tuple(game.places), tuple((p.name.casefold(), s) for p in game.players for s in p.seats))
        for game in results
        if game.places
    )
    return dict(_ratings_after(tuple(finishes)))


@lru_cache(maxsize=2)  # The page asks again at every click, and rating is most of its work.
def _ratings_after(finishes: tuple[_Finish, ...]) -> dict[str, float]:
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    ratings: dict[str, PlackettLuceRating] = {}
    for places, seated in finishes:
        names: list[list[str]] = [[] for _ in places]
        for name, seat in seated:
            if name not in ratings:
                ratings[name] = model.rating()
            names[seat % len(places)].append(name)
        teams = [[ratings[name] for name in side] for side in names]
        everyone = [name for name, _ in seated]
        shared = {name for name in everyone if everyone.count(name) > 1}
        if shared:  # Each seat is rated by itself, and the name gets their average.
            teams = [[model.rating(each.mu, each.sigma) for each in team] for team in teams]
        after = model.rate(teams, ranks=list(places))
        rated = [
            pair for side in zip(names, after, strict=True) for pair in zip(*side, strict=True)
        ]
        ratings.update(rated)
        for name in shared:
            own = [rating for each, rating in rated if each == name]
            ratings[name] = model.rating(fmean(r.mu for r in own), fmean(r.sigma for r in own))
    return {name: float(rating.mu) for name, rating in ratings.items()}
