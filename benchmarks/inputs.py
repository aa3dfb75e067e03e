"""Large inputs of each kind, with one hand in a thousand faulty."""

import json
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice
from pathlib import Path

import hearts_events as he
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.reading.known.event_log import write
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

HANDS = 10_000
_RULES = he.Rules.parse("openspiel,pass_cycle=left/right/across/hold,target=100")
ENDLESS = "openspiel,pass_cycle=left/right/across/hold,target=none"
_NAMES = ("Ann", "Bob", "Cleo", "Dev")


def simulated_games() -> list[list[he.Event]]:
    games, hands = [], 0
    for seed in count():
        games.append(simulate_game(_RULES, str(seed), HANDS - hands))
        hands += sum(isinstance(event, he.HandDealt) for event in games[-1])
        if hands == HANDS:
            break
    return games


def _spoil(plays: list, rng: random.Random) -> None:
    """Two cards of one trick change places, which is always a fault."""
    at = -4 * rng.randrange(1, 13) - 3
    plays[at], plays[at + 1] = plays[at + 1], plays[at]


def event_log(path: Path, games: list[list[he.Event]], copies: int, every: int = 1_000) -> Path:
    """As a logger might write it: a time on each line, and each game with its own layout."""
    rng, hands, now = random.Random(0), count(1), datetime(2026, 1, 1, tzinfo=UTC)
    logged = [[json.loads(line) for line in write(game).splitlines()] for game in games]
    with path.open("w") as log:
        for game in logged * copies:
            lines = list(game)
            for at in (n for n, line in enumerate(lines) if line["type"] == "score_reported"):
                if next(hands) % every == 0:
                    plays = lines[at - 52 : at]
                    _spoil(plays, rng)
                    lines[at - 52 : at] = plays
            spacing = rng.choice([(", ", ": "), (",", ":"), (" , ", " : ")])
            encode = json.JSONEncoder(separators=spacing, sort_keys=rng.random() < 0.5).encode
            for line in lines:
                now += timedelta(milliseconds=rng.randrange(1, 2_000))
                log.write(encode({"at": now.isoformat(timespec="milliseconds")} | line) + "\n")
    return path


def trajectories(path: Path, games: list[list[he.Event]], size: int, every: int = 1_000) -> Path:
    lines = "".join(export(as_game(game), "openspiel").text for game in games).splitlines()
    rng = random.Random(0)
    with path.open("w") as log:
        for number in range(size):
            line = lines[number % len(lines)]
            if (number + 1) % every == 0:
                _spoil(actions := line.split(), rng)
                line = " ".join(actions)
            log.write(line + "\n")
    return path


def one_long_game(hands: int) -> list[he.Event]:
    return simulate_game(he.Rules.parse(ENDLESS), "0", hands)


def _hands(games: list[list[he.Event]], size: int) -> Iterator[tuple[list, tuple]]:
    """Each hand's plays and points, going round the games as often as it takes."""
    hands, plays, rng = [], [], random.Random(0)
    for event in (event for game in games for event in game):
        if isinstance(event, he.CardPlayed):
            plays.append((_NAMES[event.seat], event.card))
        elif isinstance(event, he.ScoreReported):
            hands.append((plays, event.points))
            plays = []
    for number, (plays, points) in enumerate(islice(cycle(hands), size), 1):
        if number % 1_000 == 0:
            _spoil(plays := list(plays), rng)
        yield plays, points


def console_log(path: Path, games: list[list[he.Event]], size: int, hands_a_game: int) -> Path:
    """A line a play, and two of scores. Only the totals show where a game begins."""
    with path.open("w") as log:
        for number, (plays, points) in enumerate(_hands(games, size)):
            if number % hands_a_game == 0:
                totals = [0] * len(points)
            totals = [total + more for total, more in zip(totals, points, strict=True)]
            log.writelines(f"{name} plays {card}\n" for name, card in plays)
            print("Points:", *points, file=log)
            print("Totals:", *totals, file=log)
    return path


def table_of_plays(path: Path, games: list[list[he.Event]], size: int) -> Path:
    with path.open("w") as table:
        print("game,hand,trick,player,card", file=table)
        for number, (plays, _) in enumerate(_hands(games, size)):
            game, hand = divmod(number, 10)
            for turn, (name, card) in enumerate(plays):
                print(game + 1, hand + 1, turn // 4 + 1, name, card, sep=",", file=table)
    return path
