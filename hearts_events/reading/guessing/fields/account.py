"""The account of a log: a field that was not read is explained, harmless, or in doubt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hearts_events.reading.building.facts import Fact
from hearts_events.reading.guessing.fields.cards import doubts_of_cards
from hearts_events.reading.guessing.fields.doubt import Doubt
from hearts_events.reading.guessing.fields.lines import line_shapes, mask_lines, name_sets
from hearts_events.reading.guessing.fields.numbers import doubts_of_numbers
from hearts_events.reading.guessing.fields.players import doubts_of_players
from hearts_events.reading.guessing.fields.shapes import Shape, field_shapes
from hearts_events.reading.guessing.fields.timeline import Timeline
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.reading.records.record import Records


class ReadLog(NamedTuple):
    """Records, with the facts and the hands that were made of them.

    Only those at the places in `own` are judged. `stop` counts the log's records, as far as known.
    """

    records: Records
    facts: Sequence[Fact]
    timeline: Timeline
    codes: CardCodes
    is_text: bool
    own: range
    stop: int


def doubts_of(log: ReadLog, ignored: Sequence[str]) -> Iterator[Doubt]:
    for doubt in _all_doubts(log, ignored) if log.timeline.hands else ():
        if rows := [row for row in doubt.rows if doubt.shape.opens[row] in log.own]:
            yield doubt._replace(rows=rows)


def _all_doubts(log: ReadLog, ignored: Sequence[str]) -> Iterator[Doubt]:
    timeline = log.timeline
    facts = _facts_relied_on(log)
    left = log.records.keys() - [fact.at for fact in facts if fact.is_all]
    if not left:
        return
    read: defaultdict[int, set[str]] = defaultdict(set)
    for fact in [fact for fact in facts if fact.at in left]:
        read[fact.at].update(text.strip() for texts in fact.fields.values() for text in texts)
    turns = [fact for fact in log.facts if fact.kind == "turn"]
    for shape in _shapes(log, {at: log.records[at] for at in sorted(left)}, read):
        fields = [
            name
            for name in shape.fields
            if not (name.startswith("../") or _was_read(shape, name, read))
            and not any(shape.is_called(name, text) for text in ignored)
        ]
        for name in fields:
            if name in shape.labels:
                yield from doubts_of_players(shape, name, timeline, log.stop)
            if cards := shape.cards(name, log.codes):
                yield from doubts_of_cards(shape, name, cards, timeline, bool(log.codes.codes))
        yield from doubts_of_numbers(shape, fields, timeline, turns)


def _facts_relied_on(log: ReadLog) -> Sequence[Fact]:
    """Where scores are running, the builder may keep only one of several things that are said of a
    trick or a hand. Those lines are then accounted for, unless it read all of each and kept it."""
    hands = log.timeline.hands
    if not hands[0].game.table.dialect.running_scores:
        return log.facts
    passed_over = {kind for hand in hands for kind in hand.read.passed_over}
    return [
        fact
        for fact in log.facts
        if fact.kind not in ("scores", "trick_winner")
        or (fact.is_all and fact.kind not in passed_over)
    ]


def _shapes(log: ReadLog, records: Records, read: dict[int, set[str]]) -> list[Shape]:
    """Each record is in one: of its kind of event if there are kinds, or else of its path."""
    if not log.is_text:
        return field_shapes(records, once=True)
    masked = mask_lines(records, None if log.codes.codes else f"(?i:{log.codes.regex})")
    left = {
        at: line for at, line in masked.items() if not (at in read and read[at] >= {*line.values})
    }
    tables = {id(hand.game.table): hand.game.table for hand in log.timeline.hands}.values()
    labels = {name for t in tables for name in (*t.seating.names, *t.dialect.aliases)}
    names = {re.sub(r"\d+", "\x02", label) for label in labels if not label.isdigit()}
    for others in name_sets(islice(left.values(), 5_000))[:1]:
        if len(others) == log.timeline.seats and not any(
            n in other for n in names for other in others
        ):
            names.update(others)
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return line_shapes(records, left, longest_first, once=True)


def _was_read(shape: Shape, name: str, read: dict[int, set[str]]) -> bool:
    """Whether the facts of its records hold it, nearly always. A few may be out of place."""
    unread, few = 0, shape.values(name).total() // 50
    for row, (opens, closes) in enumerate(zip(shape.opens, shape.closes, strict=True)):
        said = (*read.get(opens, ()), *(read.get(closes, ()) if closes != opens else ()))
        for text in filter(None, shape.texts((name,), row)):
            unread += text not in said and not any(text in each.split() for each in said)
        if unread > few:
            return False
    return True
