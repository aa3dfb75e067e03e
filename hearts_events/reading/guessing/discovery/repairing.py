"""A reading that was found from a log's start, mended where the rest of the log needs that."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from hearts_events.reading.guessing.discovery.proposal import YOU, Proposal
from hearts_events.reading.guessing.discovery.writing import profile_text
from hearts_events.reading.guessing.fields.cards import MAY_BE_PLAYS
from hearts_events.reading.guessing.fields.doubt import Doubt
from hearts_events.reading.guessing.fields.shapes import Use
from hearts_events.reading.guessing.fields.timeline import PlayedHand
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.guessing.passages import Passage
from hearts_events.reading.profiles.profile import parse_profile
from hearts_events.reading.profiles.reading import Matched
from hearts_events.reading.records.record import RawRecord

_MOST_DOUBTS = 3
RECORDS_COMPARED = 600
_HANDS_TRIED = 8


def can_be_repaired(reading: Proposal) -> bool:
    return reading.is_text and bool(reading.settings.get("players"))


def with_fitting_names(reading: Proposal, start: Sequence[RawRecord]) -> Proposal:
    """A profile takes any names, so that it serves for other games, unless that misleads it."""
    choices = reading, _with_other_names(reading)
    any_names, listed = (_passages(each, start)[0].log.facts for each in choices)
    return choices[any_names != listed]


def repaired(reading: Proposal, passage: Passage) -> Proposal | None:
    """The log may go on with other players, or have rare ways of saying that a card is played."""
    doubts = [doubt for doubt in passage.doubts if doubt.what == MAY_BE_PLAYS][:_MOST_DOUBTS]
    is_listed = reading.settings.get("only_listed_players")
    damaged = [hand.places[0] for hand in passage.hands if _has_a_slip(hand)]
    if not (is_listed or damaged or not passage.hands):
        return None
    trials = [(each, _place_of(doubt)) for doubt in doubts for each in _as_plays(reading, doubt)]
    if doubts or not is_listed:
        trouble = [*map(_place_of, doubts), *damaged, passage.log.own.start]
        trials.insert(0, (_with_other_names(reading), trouble[0]))
    costs: dict[int, float] = {}
    best, most = None, 0.0
    for other, place in trials:
        records = _around(place, passage)
        if place not in costs:
            costs[place] = _cost(reading, records)
        if (gain := costs[place] - _cost(other, records)) > most:
            best, most = other, gain
    return best


def _has_a_slip(hand: PlayedHand) -> bool:
    is_whole = hand.read.cards_seen == hand.rules.players * hand.rules.hand_size
    return not (is_whole or (hand.is_over and hand.is_undamaged))


def _place_of(doubt: Doubt) -> int:
    return doubt.shape.opens[doubt.rows[0]]


def _with_other_names(reading: Proposal) -> Proposal:
    return reading.adding(only_listed_players=not reading.settings.get("only_listed_players"))


def _as_plays(reading: Proposal, doubt: Doubt) -> Iterator[Proposal]:
    if not reading.of_kind("play"):
        return
    use = Use("play", doubt.shape, {"card": (doubt.field,)})
    if not reading.names_each_player:
        yield reading.adding(use)
        return
    for name in doubt.shape.labels[:2]:
        yield reading.adding(use._replace(roles={"seat": (name,), **use.roles}))
    if reading.find(YOU) is not None:
        yield reading.adding(use._replace(by=YOU))


def _around(place: int, passage: Passage) -> list[RawRecord]:
    """The records of a few hands, from the one before this place."""
    own, starts = passage.log.own, [hand.places[0] for hand in passage.hands]
    first = max(0, bisect_right(starts, place) - 2)
    start = starts[first] if first else own.start
    stop = starts[first + _HANDS_TRIED] if first + _HANDS_TRIED < len(starts) else own.stop
    return [passage.log.records[at] for at in range(start, stop)]


def _passages(reading: Proposal, records: Sequence[RawRecord]) -> list[Passage]:
    profile = parse_profile(profile_text(reading))
    return list(Matched(profile, records, reading.sample.options).passages())


def _cost(reading: Proposal, records: Sequence[RawRecord]) -> float:
    return Weight([hand for each in _passages(reading, records) for hand in each.hands]).cost
