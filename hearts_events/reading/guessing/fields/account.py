"""The account of a whole log: a field that was not read is explained, harmless, or a question."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice, Question
from hearts_events.reading.base import Draft, Failure, ReadOptions
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.games import ReadGame
from hearts_events.reading.guessing.fields.cards import MAY_BE_PLAYS, doubts_of_cards
from hearts_events.reading.guessing.fields.doubt import Doubt
from hearts_events.reading.guessing.fields.leaders import Tricks, led_out_of_turn
from hearts_events.reading.guessing.fields.lines import line_shapes, mask_lines, name_sets
from hearts_events.reading.guessing.fields.numbers import doubts_of_numbers
from hearts_events.reading.guessing.fields.players import doubts_of_players
from hearts_events.reading.guessing.fields.shapes import Shape, field_shapes
from hearts_events.reading.guessing.fields.timeline import PlayedHand, Timeline
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.reading.records.record import RawRecord
from hearts_events.rules.cards import pretty
from hearts_events.wording import excerpt, listing, printable

_MOST_QUESTIONS = 5
ROLES = {
    "winner": "It names the winner of the trick",
    "game-winner": "It names the winner of the game",
    "points": "They are the hand's points",
    "totals": "They are running totals",
}


class ReadLog(NamedTuple):
    """A log's records, with the facts and the games that were made of them."""

    records: Sequence[RawRecord]
    facts: Sequence[Fact]
    games: Sequence[ReadGame | FormatError]
    timeline: Timeline
    codes: CardCodes
    is_text: bool


def drafts_of(
    log: ReadLog, source: str, options: ReadOptions, roles: Collection[str] = ()
) -> list[Draft | Failure]:
    """The games, each with its questions. `roles` are those that `--column` could give a field."""
    drafts = {id(game): game.draft() for game in log.games if isinstance(game, ReadGame)}
    hands = log.timeline.hands
    if hands and options.reading is None and Weight(hands).is_nonsense:
        for draft in drafts.values():
            draft.questions.append(_about_nonsense(hands[0]))
            draft.rivals.append([])
    else:
        for doubt in doubts_of(log, options.ignore):
            _ask(doubt, log, drafts, _choices(doubt, log, roles))
        for hand in hands if options.reading is None else ():
            if tricks := led_out_of_turn(hand):
                draft = drafts[id(hand.game)]
                if len(draft.questions) < _MOST_QUESTIONS:
                    draft.questions.append(_about_leaders(hand, tricks))
                draft.rivals.append([])
    return [
        drafts[id(game)] if isinstance(game, ReadGame) else Failure(source, game.message)
        for game in log.games
    ]


def _about_nonsense(hand: PlayedHand) -> Question:
    names, plays = hand.game.table.seating.names, hand.read.tricks[0].plays
    trick = listing(
        pretty(play.card) + ("" if play.seat is None else f" by {names[play.seat]}")
        for play in plays
    )
    said = f"most hands make no sense as they were read, beginning with {trick}"
    said += "; check the profile or the columns"
    choice = Choice("They were read rightly, so report every finding", "reading", "1")
    return Question("play", said, plays[0].fact.line, choices=(choice,))


def _about_leaders(hand: PlayedHand, tricks: Tricks) -> Question:
    """It names nobody, as several seats may fit."""
    which = listing(f"trick {number + 1}" for number in tricks)
    said = f"the log does not say who led each trick. Either somebody led {which}"
    said += " out of turn, or somebody revoked in this hand"
    choice = Choice("The winner of each trick led to the next", "reading", "1")
    return Question("play", said, hand.read.tricks[tricks[0]].plays[0].fact.line, choices=(choice,))


def _ask(doubt: Doubt, log: ReadLog, drafts: dict[int, Draft], choices: tuple[Choice, ...]) -> None:
    by_game: defaultdict[int, list[int]] = defaultdict(list)
    for row in doubt.rows:
        by_game[id(log.timeline.at(doubt.shape.closes[row]).behind.hand.game)].append(row)
    for game, rows in by_game.items():
        draft, question = drafts[game], _question(doubt, rows, choices)
        is_new = all(each.line != question.line for each in draft.questions)
        if is_new and len(draft.questions) < _MOST_QUESTIONS:
            draft.questions.append(question)
        if doubt.what == MAY_BE_PLAYS:  # Then no finding can stand.
            draft.rivals.append([])


def doubts_of(log: ReadLog, ignored: Sequence[str]) -> Iterator[Doubt]:
    read: defaultdict[int, set[str]] = defaultdict(set)
    dialect = log.timeline.hands[0].game.table.dialect if log.timeline.hands else None
    # The builder may keep only one of several things that are said of a trick or a hand.
    doubled = ("scores", "trick_winner") if dialect and dialect.running_scores else ()
    for fact in (fact for fact in log.facts if fact.kind not in doubled):
        read[fact.at].update(text.strip() for texts in fact.fields.values() for text in texts)
    turns = [fact for fact in log.facts if fact.kind == "turn"]
    timeline, stop = log.timeline, len(log.records)
    for shape in _shapes(log, read) if timeline.hands else ():
        fields = [
            name
            for name in shape.fields
            if not (name.startswith("../") or _was_read(shape, name, read))
            and not any(shape.is_called(name, text) for text in ignored)
        ]
        for name in fields:
            if name in shape.labels:
                yield from doubts_of_players(shape, name, timeline, stop)
            if cards := shape.cards(name, log.codes):
                yield from doubts_of_cards(shape, name, cards, timeline, bool(log.codes.codes))
        yield from doubts_of_numbers(shape, fields, timeline, turns)


def _shapes(log: ReadLog, read: dict[int, set[str]]) -> list[Shape]:
    """Each record is in one: of its kind of event if there are kinds, or else of its path."""
    if not log.is_text:
        return field_shapes(log.records, once=True)
    masked = mask_lines(log.records, None if log.codes.codes else f"(?i:{log.codes.regex})")
    # Most lines are plays, in which nothing is left over.
    left = [at for at, line in enumerate(masked) if not read.get(at, set()) >= {*line.values}]
    left += [at for at, line in enumerate(masked) if at not in read and not line.values]
    tables = {id(hand.game): hand.game.table for hand in log.timeline.hands}.values()
    labels = {name for t in tables for name in (*t.seating.names, *t.dialect.aliases)}
    names = {re.sub(r"\d+", "\x02", label) for label in labels if not label.isdigit()}
    for others in name_sets([masked[at] for at in sorted(left)[:5_000]])[:1]:
        if len(others) == log.timeline.seats and not any(
            n in other for n in names for other in others
        ):
            names.update(others)
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return line_shapes(log.records, masked, longest_first, sorted(left))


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


def _question(doubt: Doubt, rows: list[int], choices: tuple[Choice, ...]) -> Question:
    shape, record = doubt.shape, doubt.shape.records[rows[0]]
    if shape.is_text:
        subject = excerpt(printable(record.text), 60)
    else:
        value = excerpt(printable(" ".join(shape.texts((doubt.field,), rows[0]))))
        subject = f"the field {excerpt(printable(shape.name_of(doubt.field)))} ({value})"
    more = len(set(rows)) - 1
    also = f", and so {'does' if more == 1 else 'do'} {more:,} more" if more else ""
    return Question(doubt.about, f"{subject} {doubt.what}{also}", record.line, choices=choices)


def _choices(doubt: Doubt, log: ReadLog, roles: Collection[str]) -> tuple[Choice, ...]:
    shape, name = doubt.shape, doubt.shape.name_of(doubt.field)
    if shape.is_text:
        own = set(shape.opens)
        others = "\n".join({r.text for at, r in enumerate(log.records) if at not in own})
        is_apart = own.isdisjoint(fact.at for fact in log.facts)
        phrases = (each for each in shape.phrases if is_apart and each not in others)
        name = next(phrases, name)
    told = (
        Choice(ROLES[role], "column", f"{role}={name}") for role in doubt.roles if role in roles
    )
    return *told, Choice("It means nothing", "ignore", name)
