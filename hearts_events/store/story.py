"""What happened at a game's table, in the forms by which games are compared and looked up."""

import hashlib
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import islice

from hearts_events.events.codec import encode
from hearts_events.events.decisions import BaseDecision, Event
from hearts_events.events.game import Game, bodies_of
from hearts_events.events.observations import GameStarted, ScoreReported

# A game is looked up by its first events. Fewer than two say nothing of which game it is.
_OPENING = range(2, 13)
EVENTS_IN_AN_OPENING = 2 * _OPENING.stop
_TWO_ROWS = re.compile(r'"score_reported".*\n\{"type": "score_reported"')


def seqs(events: Sequence[Event]) -> list[int]:
    """The seqs of what happened at the table: no decisions, and no sheet's row of sums."""
    return list(_among(events, range(1, len(events))))


def _among(events: Sequence[Event], some: range) -> Iterator[int]:
    return (
        seq
        for seq in some
        if not isinstance(events[seq], BaseDecision) and not _is_footer(events, seq)
    )


def _is_footer(events: Sequence[Event], seq: int) -> bool:
    event = events[seq]
    sums = isinstance(event, ScoreReported) and event.points is None
    return sums and isinstance(events[seq - 1], ScoreReported)


def footers(game: Game, story: list[int]) -> dict[int, list[Event]]:
    """The rows of sums, by how much of the story comes before them."""
    rows: dict[int, list[Event]] = {}
    for seq, event in enumerate(game.events):
        if _is_footer(game.events, seq):
            rows.setdefault(bisect(story, seq), []).append(event)
    return rows


def bare(events: Sequence[Event]) -> list[Event]:
    """The story without times and extra fields, which not every format keeps."""
    return [
        event.model_copy(update={"at": None, "extra": {}}) if event.at or event.extra else event
        for event in map(events.__getitem__, seqs(events))
    ]


def _bare_body(body: str) -> str:
    """Of an observation, whose time and extra fields are stored last."""
    start = body.partition(', "at": ')[0].partition(', "extra": ')[0]
    return start if len(start) == len(body) else start + "}"


def bare_bodies(bodies: Sequence[str]) -> list[str] | None:
    """As `bare` would encode, with no event decoded. None if any may be no part of the story."""
    return list(map(_bare_body, bodies[1:])) if _is_all_story(bodies[1:]) else None


def _is_all_story(bodies: Sequence[str]) -> bool:
    """Only a decision is by somebody, and a row of sums follows another row."""
    text = "\n".join(bodies)
    return '"by": ' not in text and not _TWO_ROWS.search(text)


def opening_of(game: Game) -> str | None:
    return next(reversed(list(openings(game))), None)


def _opening(game: Game) -> list[str]:
    if _is_all_story(usual := bodies_of(game)[1 : 1 + _OPENING[-1]]):
        return usual
    first = range(1, min(len(game.events), EVENTS_IN_AN_OPENING))
    return [bodies_of(game)[seq] for seq in islice(_among(game.events, first), _OPENING[-1])]


def openings(game: Game) -> Iterator[str]:
    """What a copy of this game would be stored under, for each length that it could have."""
    digest = hashlib.sha256(encode(GameStarted(players=game.players, title=game.title)).encode())
    for length, body in enumerate(_opening(game), start=1):
        digest.update(body.encode())
        if length in _OPENING:
            yield digest.hexdigest()[:32]


def bare_opening(game: Game) -> str | None:
    bodies = _opening(game)
    text = "\n".join([*game.players, *map(_bare_body, bodies)])
    return hashlib.sha256(text.encode()).hexdigest()[:32] if len(bodies) in _OPENING else None
