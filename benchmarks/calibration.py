"""Whether the engine's chances of a moon and of winning come true as often as it says."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import hearts_events as he
from hearts_events.engine.review.grading import moon_chance
from hearts_events.engine.review.position import position_of
from hearts_events.engine.review.search import weigh
from hearts_events.game.chances import chances_before, usual_hand
from hearts_events.game.core.ending import Standing, game_ends, totals_after, winning_sides
from hearts_events.game.reducer import Due
from hearts_events.game.seat_view import seat_views

from .measuring import Results

_TRICKS_ASKED, _GAMES, _BANDS = (1, 4, 7, 10), 2_000, (0.1, 0.4, 0.7)
Forecast = tuple[float, bool]


def run(folder: Path, results: Results) -> None:
    he.match(["a=engine", "b=engine"], rules="american", deals=100, out=folder / "match.jsonl")
    add_rows(results, "In self-play", folder / "match.jsonl", "a")


def add_rows(results: Results, where: str, log: Path, bot: str) -> None:
    hands = [hand for game in he.read(log) for hand in _hands(game, bot)]
    moons = (forecast for hand in hands for forecast in _moon_forecasts(*hand))
    results.row(f"{where}: chances of a moon, said and true (cases)", _by_band(moons))
    results.row(f"{where}: chances of winning, said and true", _by_band(_win_forecasts(hands)))


def _hands(game: he.Game, bot: str) -> Iterator[tuple[he.Rules, list, list[int], list[int]]]:
    """Each hand's rules, events and points, and the bot's seats."""
    rules, events = he.Rules.parse(game.events[0].rules), []
    seats = [seat for seat, name in enumerate(game.players) if name == bot]
    for event in game.events[1:]:
        if isinstance(event, he.ScoreReported):
            yield rules, events, list(event.points), seats
            events = []
        else:
            events.append(event)


def _moon_forecasts(
    rules: he.Rules, events: list, points: list[int], seats: list[int]
) -> Iterator[Forecast]:
    first = len(events) - 52
    for place in (first + 4 * trick + turn for trick in _TRICKS_ASKED for turn in range(4)):
        if (seat := events[place].seat) not in seats:
            continue
        views = list(seat_views(rules, events[:place], seat, Due()))
        position = position_of(rules, views, seat, 1)
        if position.hand["takers"][0] in (0, 1 << seat) and views[-1].table.turn == seat:
            has_shot = sum(points) > 26 and not points[seat]
            yield moon_chance(position, weigh(position, 0.3)[0]), has_shot


def _win_forecasts(hands: list) -> Iterator[Forecast]:
    """Games to 100 are made of the hands that the bot played in the same seats."""
    table, luck, seats = he.Rules.parse("american").table, Random(0), hands[0][3]
    rows, usual = [points for *_, points, own in hands if own == seats], usual_hand(table)
    for _ in range(_GAMES):
        game = [Standing((0,) * 4)]
        while True:
            turned = luck.choice((0, 2))
            row = luck.choice(rows)
            totals = totals_after(table, game[-1].totals, row[turned:] + row[:turned])
            if game_ends(table, game[-1], totals):
                break
            game.append(Standing(totals, len(game)))
        winners = winning_sides(table, game[-1], totals)
        for standing in game:
            chances = chances_before(table, standing, usual)
            yield from ((chances[seat], seat in winners) for seat in seats)


def _by_band(forecasts: Iterable[Forecast]) -> str:
    bands = defaultdict(list)
    for forecast in forecasts:
        bands[bisect(_BANDS, forecast[0])].append(forecast)
    return "; ".join(
        "{:.0%} and {:.0%}".format(*map(fmean, zip(*band, strict=True))) + f" ({len(band):,})"
        for _, band in sorted(bands.items())
    )
