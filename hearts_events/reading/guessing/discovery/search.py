"""From a sample of a log to the readings that survive. Generators propose, and the cost chooses."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from hearts_events.advice import advised, joined
from hearts_events.errors import FormatError
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.cost import survivors
from hearts_events.reading.guessing.discovery import holdings, marks, plays, scores, turns
from hearts_events.reading.guessing.discovery.proposal import Proposal, improved
from hearts_events.reading.guessing.discovery.samples import (
    RECORDS_SAMPLED,
    Sample,
    kinds_of,
    samples_of,
    start_of,
)
from hearts_events.reading.guessing.fields.weighing import trump_suit
from hearts_events.reading.records import records_in
from hearts_events.reading.records.json_values import is_one_value
from hearts_events.rules.cards import HEARTS
from hearts_events.wording import count

_Generator = Callable[[Proposal], Iterable[Proposal]]
# Each is given a reading of the plays, and proposes it again with one more field read.
_OF_CARDS: tuple[_Generator, ...] = (
    marks.hand_starts,
    turns.winners,
    holdings.deals,
    holdings.passes,
    marks.rosters,
)
# These come once it is settled which suit is which.
_OF_SCORES: tuple[_Generator, ...] = (scores.own_scores, scores.rows_of_scores)
_OF_GAMES: tuple[_Generator, ...] = (
    turns.winners,
    holdings.passes,
    marks.game_starts,
    marks.game_winners,
    marks.rosters,
    turns.headings,
)
HANDS_SAMPLED = 18
_DECK = 48  # The smallest.


class NotDiscovered(FormatError):
    """Says what was seen in a log that no reading fits."""

    def explained(self) -> FormatError:
        advice = (
            ". Name a format with --format (`hearts-events formats` lists them), "
            "name a table's columns with --column, or describe the log in a profile"
        )
        return FormatError(
            joined("unknown format: ", self.message, advised("", advice, format="", column=""))
        )


def propose(document: Document, options: ReadOptions) -> list[Proposal]:
    """The readings that survive, best first. Raises NotDiscovered, with what was seen, if none."""
    start = start_of(document)
    # By content, as the same log is asked about when its format is chosen and when it is read.
    sample = replace(start, name="", content=start.data(), known_encoding=start.encoding)
    said = ReadOptions(rules=options.rules, columns=options.columns, ignore=options.ignore)
    found = _remembered(sample, said, start is document)
    if isinstance(found, NotDiscovered):
        raise found
    return found


def has_plays(document: Document, options: ReadOptions) -> bool:
    """Whether the numbers of what looks like a sheet, or the words between them, are plays."""
    words = re.findall(r"\w+", document.head()[:50_000])
    is_small = len(set(words)) < _DECK and sum(not word.isdigit() for word in words) < _DECK
    if is_small and not document.is_zip:
        return False
    try:
        return bool(propose(document, options))
    except FormatError:
        return False


@lru_cache(maxsize=1)
def _remembered(
    start: Document, options: ReadOptions, is_all: bool
) -> list[Proposal] | NotDiscovered:
    try:
        return _search(start, options, is_all)
    except NotDiscovered as error:
        return error


def _search(start: Document, options: ReadOptions, is_all: bool) -> list[Proposal]:
    readings: list[Proposal] = []
    cards = 0
    for kind in kinds_of(start):
        try:
            records = list(islice(records_in(start, kind), RECORDS_SAMPLED[kind]))
        except FormatError:
            if kind == "text" or start.is_zip or (kind == "json" and is_one_value(start.head())):
                raise
            continue
        is_whole = is_all and len(records) < RECORDS_SAMPLED[kind]
        for samples in samples_of(records, kind, options, is_whole):
            for sample in samples:
                cards = max(cards, _count_cards(sample))
                readings += _readings_of(sample)
                if any(
                    each.reads_names_and_scores and each.weight.is_vouched_for for each in readings
                ):
                    break
            if readings and "suits" not in readings[0].cards:
                break
        # A table's other lines may hold its scores, and are then better read as text.
        if readings and (kind != "table" or any(each.timeline.scores_read for each in readings)):
            break
    if not readings:
        raise NotDiscovered(_what_was_seen(start, cards))
    readings = _distinct(readings)
    _refuse_other_games(readings[0])
    return readings


def _readings_of(sample: Sample) -> Iterator[Proposal]:
    for reading in _distinct(improved(each, turns.winners) for each in plays.readings(sample)):
        reading = _extended(reading.up_to_hand(HANDS_SAMPLED, sample.stop), _OF_CARDS)
        scored = (_extended(each, _OF_SCORES) for each in plays.suit_orders(reading))
        for each in (_extended(each, _OF_GAMES) for each in _distinct(scored)):
            if each.weight.is_believable:
                yield each


def _extended(reading: Proposal, generators: Iterable[_Generator]) -> Proposal:
    for generator in generators if reading.hands else ():
        reading = improved(reading, generator)
    return reading


def _distinct(readings: Iterable[Proposal]) -> list[Proposal]:
    """The survivors. Of those that agree on the tricks, only the best is kept."""
    kept: list[Proposal] = []
    for reading in survivors(readings, lambda each: each.cost):
        if all(map(reading.has_other_tricks_than, kept)):
            kept.append(reading)
    return kept


def _count_cards(sample: Sample) -> int:
    whole = (s for s in sample.sources if len(s.fields) == 1 and not s.shape.is_a_part)
    return sum(len(cards) for source in whole for cards in source.cards if sample.spellings.regex)


def _what_was_seen(start: Document, cards: int) -> str:
    if cards:
        return f"found {count(cards, 'card')}, but no order of play, or no way to tell the seats"
    suits = sum(map(start.head().count, "♣♦♥♠"))
    if suits > 52:
        return "found no cards, only suits; cards that are drawn over several lines are not read"
    return "found no cards, and no rows of Hearts scores"


def _refuse_other_games(reading: Proposal) -> None:
    hands, rules = reading.hands, reading.hands[0].rules
    tricks = f"found {count(reading.timeline.tricks, 'trick')}"
    if (trumps := trump_suit(hands)) and not (rules.hearts_trump and trumps == HEARTS):
        why = "they are played with trumps, so the game is not Hearts"
        raise NotDiscovered(f"{tricks}, but {why}")
    openings, leads = (
        reading.weight.of("opening"),
        [[t.plays[0][1] for t in h.tricks] for h in hands],
    )
    opens_with_clubs = openings.right > openings.wrong
    opens_with_clubs |= len(hands) > 2 and all(hand[0][1] == "C" for hand in leads)
    early_hearts = sum(card[1] == "H" for hand in leads for card in hand[:4])
    holds_hearts_back = len(hands) > 4 and early_hearts < len(hands) / 5
    is_hearts = opens_with_clubs or holds_hearts_back or reading.timeline.scores_read
    if not (is_hearts or reading.sample.options.rules):
        said = f"{tricks}, but nothing shows the game to be Hearts"
        raise NotDiscovered(advised(said, "; if it is, give {flags}", rules=""))
