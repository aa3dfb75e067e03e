"""Any log, read through a profile that says what its records mean."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from hearts_events.advice import Message
from hearts_events.errors import FormatError
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions, Unused
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.games import ReadGame, read_games
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.fields.account import ReadLog, drafts_of
from hearts_events.reading.guessing.fields.timeline import Timeline
from hearts_events.reading.profiles.matching import Matching
from hearts_events.reading.profiles.profile import Profile, parse_profile
from hearts_events.reading.records import records_in
from hearts_events.reading.records.record import RawRecord
from hearts_events.wording import count, excerpt, listing

_SHOWN = 3


@dataclass
class Matched:
    """A whole log as a profile reads it."""

    profile: Profile
    records: Sequence[RawRecord]
    rules: str | None

    def __post_init__(self) -> None:
        self.matching = Matching(self.profile)
        self.facts = list(self.matching.facts(self.records))
        self.games = list(read_games(self.facts, self.profile.dialect, self.rules))
        self.timeline = Timeline(self.games)

    @property
    def out_of_place(self) -> list[Fact]:
        games = (game for game in self.games if isinstance(game, ReadGame))
        return [fact for game in games for hand in game.hands for fact in hand.unused]

    @cached_property
    def unused(self) -> list[Unused]:
        return self.matching.unused(self.out_of_place)

    @cached_property
    def log(self) -> ReadLog:
        left = {(fact.at, fact.kind) for fact in self.out_of_place}
        facts = [fact for fact in self.facts if (fact.at, fact.kind) not in left]
        profile = self.profile
        return ReadLog(
            self.records, facts, self.games, self.timeline, profile.cards, profile.reads_lines
        )

    def drafts(
        self,
        source: str,
        notes: Sequence[Message],
        options: ReadOptions,
        roles: Collection[str] = (),
    ) -> list[Draft | Failure]:
        """What is said of the whole file goes with its last game."""
        drafts = drafts_of(self.log, source, options, roles)
        for last in [draft for draft in drafts if isinstance(draft, Draft)][-1:]:
            last.notes += notes
            last.unused = self.unused
        return drafts


def profile_format(text: str) -> Format:
    """The format that a profile describes. It is never detected, only named."""
    profile = parse_profile(text)
    return Format(profile.name, lambda document, head: False, partial(_read, profile))


def _read(profile: Profile, document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    matched = Matched(profile, list(records_in(document, profile.source)), options.rules)
    unmatched = _some_lines(matched.matching.unmatched, "matched nothing")
    if not matched.games:
        shown = "".join(f"; {note}" for note in unmatched)
        unit = "line" if profile.reads_lines else "record"
        raise FormatError(f"no {unit} matches a play or a score of {profile.name}{shown}")
    notes = unmatched + _some_lines(matched.out_of_place, "matched out of place")
    idle = [kind for kind in profile.patterns if kind not in (*matched.matching.used, "ignore")]
    if idle and (unmatched or not profile.reads_lines):
        notes.append(f"no line matched the pattern for {listing(idle, 'or')}")
    return iter(matched.drafts(document.name, notes, options))


def _some_lines(lines: Sequence[RawRecord | Fact], what: str) -> list[str]:
    first = [f"line {each.line}: {excerpt(each.text.strip(), 60)}" for each in lines[:_SHOWN]]
    more = "; ..." if len(lines) > _SHOWN else ""
    return [f"{count(len(lines), 'line')} {what} ({'; '.join(first)}{more})"] if lines else []
