"""Whether a game is a mended copy of another, and which of its hands are unchanged."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from sqlite_utils import Database

from hearts_events.events.codec import encode
from hearts_events.events.decisions import BaseDecision, Event
from hearts_events.events.game import Game, bodies_of
from hearts_events.events.observations import CardPlayed, HandDealt, ScoreReported
from hearts_events.store import streams
from hearts_events.store.identity import on_different_days
from hearts_events.store.logged import as_logged, logged_events

# A hand of cards with a slip mended is still that hand, if this share of its events is the same.
_NEARLY_ALL = 0.9
_LONGER_THAN_A_SHEET = 150  # Events.
_GAMES_REMEMBERED = 8


class _ComparedHand(NamedTuple):
    seqs: list[int]
    events: list[str]
    # What happened in it. On a sheet that is its points, which mending an earlier row leaves alone.
    gist: Hashable


class Originals:
    """For one file. Its neighbouring games have the same candidates, which are read only once."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._runs_of = lru_cache(_GAMES_REMEMBERED)(self._stored_runs)
        self.title_of = lru_cache(_GAMES_REMEMBERED)(self._stored_title)

    def of(self, game: Game, candidates: Iterable[str]) -> Iterator[Game]:
        """The stored games, among these, of which `game` is a mended copy."""
        runs = None
        for game_id in candidates:
            length, own = self._runs_of(game_id)
            if length > _LONGER_THAN_A_SHEET:  # Most can be ruled out without being decoded.
                runs = runs or _runs(bodies_of(game))
                if 4 * len(runs & own) < len(own):
                    continue
            if length and is_mended(stored := streams.load(self._db, game_id), game):
                yield stored

    def _stored_runs(self, game_id: str) -> tuple[int, set[tuple[str, str, str]]]:
        bodies = streams.bodies(self._db, game_id)
        return len(bodies), _runs(bodies)

    def _stored_title(self, game_id: str) -> str | None:
        return streams.load(self._db, game_id, most=1).title


def _runs(bodies: Sequence[str]) -> set[tuple[str, str, str]]:
    return set(zip(bodies, bodies[1:], bodies[2:], strict=False))


def is_mended(stored: Game, game: Game) -> bool:
    """Whether `game` has the players and most of the hands of `stored`, on no other date."""
    logged = as_logged(stored)
    days = {each.start.at.date() for each in (logged, game) if each.start.at}
    if len(days) > 1 or on_different_days(logged, game):
        return False
    if sorted(logged.players) != sorted(game.players):
        return False
    old, new = _hands(stored, sorted(game.players)), _hands(game, sorted(game.players))
    in_place = sum(a.gist == b.gist or _alike(a, b) for a, b in zip(old, new, strict=False))
    anywhere = len(list(_pairs([hand.gist for hand in old], [hand.gist for hand in new])))
    # A short game's few scores can turn up by chance, somewhere in a long one.
    return 2 * in_place > len(old) or 2 * anywhere > max(len(old), len(new))


def unchanged_places(old: Game, new: Game) -> dict[int, int]:
    """From seqs in one game to seqs in the other, for each event that is the same in a hand
    that is the same."""
    if as_logged(old).players != as_logged(new).players:
        return {}  # A decision names seats by their numbers.
    was, now = _hands(old, old.players), _hands(new, old.players)
    places = {0: 0}
    for a, b in _pairs([hand.gist for hand in was], [hand.gist for hand in now]):
        places |= {was[a].seqs[x]: now[b].seqs[y] for x, y in _pairs(was[a].events, now[b].events)}
    return places


def _pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The places of equal items. Equal rows are common, so they keep their places if they can."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    shifted = [(a + step, b + step) for a, b, size in blocks for step in range(size)]
    in_place = [(at, at) for at, (a, b) in enumerate(zip(old, new, strict=False)) if a == b]
    return iter(in_place if len(in_place) >= len(shifted) else shifted)


def _alike(old: _ComparedHand, new: _ComparedHand) -> bool:
    return SequenceMatcher(None, old.events, new.events, autojunk=False).ratio() >= _NEARLY_ALL


def _hands(game: Game, players: Sequence[str]) -> list[_ComparedHand]:
    """Points are put in the order of `players`, as a sheet's columns may have been moved."""
    events = logged_events(game) if game.lines else dict(enumerate(game.events))
    groups: list[dict[int, Event]] = []
    for seq, event in events.items():
        if seq and not isinstance(event, BaseDecision):
            if isinstance(event, HandDealt) or not groups:
                groups.append({})
            groups[-1][seq] = event.model_copy(update={"at": None, "extra": {}})

    hands = []
    before: Sequence[int | None] = [0] * len(players)
    for group in groups:
        texts = [encode(event) for event in group.values()]
        gist: Hashable = tuple(texts)
        score = next((each for each in group.values() if isinstance(each, ScoreReported)), None)
        if score and not any(isinstance(event, CardPlayed) for event in group.values()):
            points = score.points or _gained(before, score.totals or ())
            named = dict(zip(game.players, points, strict=False))
            is_by_name = len(named) == len(points) and set(named) == set(players)
            gist = tuple(named[name] for name in players) if is_by_name else tuple(points)
        before = score.totals if score and score.totals else before
        hands.append(_ComparedHand(list(group), texts, gist))
    return hands


def _gained(before: Sequence[int | None], after: Sequence[int | None]) -> list[int | None]:
    return [None if a is None or b is None else b - a for a, b in zip(before, after, strict=False)]
