"""Ratings from the places in finished games, by openskill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations
from statistics import fmean

from hearts_events.league.results import GameResult

# Each side's place, and the folded name in each seat.
_Finish = tuple[tuple[int, ...], tuple[tuple[str, int], ...]]


def ratings_of(results: Sequence[GameResult]) -> dict[str, float]:
    """By folded name. Everyone starts at 25, and one who has finished no game has no rating."""
    finishes = (
        (
            tuple(game.places),
            tuple((p.name.casefold(), s) for p in game.players if p.placed for s in p.seats),
        )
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
        # The model rates a tie for first like third place, so each way to break a tie is rated.
        after: defaultdict[str, list[PlackettLuceRating]] = defaultdict(list)
        for ranks in _without_ties(places):
            teams = [
                [model.rating(ratings[n].mu, ratings[n].sigma) for n in side] for side in names
            ]
            for side, rated in zip(names, model.rate(teams, ranks=ranks), strict=True):
                for name, rating in zip(side, rated, strict=True):
                    after[name].append(rating)
        for name, own in after.items():  # A name with several seats also gets their average.
            ratings[name] = model.rating(fmean(r.mu for r in own), fmean(r.sigma for r in own))
    return {name: float(rating.mu) for name, rating in ratings.items()}


@cache
def _without_ties(places: tuple[int, ...]) -> list[list[float]]:
    """Every order of the sides that agrees with their places, as a rank for each side."""
    return [
        list(ranks)
        for ranks in permutations(range(1, len(places) + 1))
        if all(0 <= rank - at < places.count(at) for rank, at in zip(ranks, places, strict=True))
    ]
