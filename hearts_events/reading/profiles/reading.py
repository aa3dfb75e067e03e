"""Any log, read through a profile that says what its records mean."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from hearts_events.advice import Message
from hearts_events.errors import FormatError
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.games import ReadGame, read_games
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.drafting import drafts_of, with_notes
from hearts_events.reading.guessing.passages import Passage, Passages
from hearts_events.reading.profiles.matching import Matching
from hearts_events.reading.profiles.profile import Profile, parse_profile
from hearts_events.reading.records import records_in
from hearts_events.reading.records.leftovers import Leftovers
from hearts_events.reading.records.record import RawRecord
from hearts_events.wording import count, excerpt, listing

_RECORDS_AT_A_TIME = 2_000
_LAST_RECORDS = 60


class Matched:
    """A log as a profile reads it, once through. `last` has the latest of its records."""

    def __init__(
        self, profile: Profile, records: Iterable[RawRecord], options: ReadOptions
    ) -> None:
        self.matching = Matching(profile)
        self.last: deque[RawRecord] = deque(maxlen=_LAST_RECORDS)
        self._profile, self._records, self._rules = profile, iter(records), options.rules
        self._passages = Passages(profile.cards, profile.reads_lines, options.ignore)

    def passages(self) -> Iterator[Passage]:
        facts = chain.from_iterable(self._facts())
        for passage in self._passages.of(read_games(facts, self._profile.dialect, self._rules)):
            games = (game for game in passage.games if isinstance(game, ReadGame))
            unused = (fact for game in games for hand in game.hands for fact in hand.unused)
            self.matching.note_out_of_place(unused)
            yield passage

    def _facts(self) -> Iterator[list[Fact]]:
        while records := list(islice(self._records, _RECORDS_AT_A_TIME)):
            facts = self.matching.facts(records, self._passages.records_read)
            self._passages.add(records, facts)
            self.last += records[-_LAST_RECORDS:]
            yield facts


def profile_format(text: str) -> Format:
    """The format that a profile describes. It is never detected, only named."""
    profile = parse_profile(text)
    return Format(profile.name, lambda document, head: False, partial(_read, profile))


def _read(profile: Profile, document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    matched = Matched(profile, records_in(document, profile.source), options)
    drafts = drafts_of(matched.passages(), document.name, options)
    if (first := next(drafts, None)) is None:
        shown = "".join(f"; {note}" for note in _some(matched.matching.unmatched, "nothing"))
        unit = "line" if profile.reads_lines else "record"
        raise FormatError(f"no {unit} matches a play or a score of {profile.name}{shown}")
    notes = partial(_notes, profile, matched.matching)
    return with_notes(chain([first], drafts), notes, matched.matching.unused)


def _notes(profile: Profile, matching: Matching) -> list[Message]:
    notes = [*_some(matching.unmatched, "nothing"), *_some(matching.out_of_place, "out of place")]
    idle = [kind for kind in profile.patterns if kind not in (*matching.used, "ignore")]
    if idle and (matching.unmatched.count or not profile.reads_lines):
        notes.append(f"no line matched the pattern for {listing(idle, 'or')}")
    return notes


def _some(lines: Leftovers, matched: str) -> list[Message]:
    first = [f"line {each.line}: {excerpt(each.text.strip(), 60)}" for each in lines.first[:3]]
    listed = "; ".join(first) + "; ..." * (lines.count > len(first))
    return [f"{count(lines.count, 'line')} matched {matched} ({listed})"] if first else []
