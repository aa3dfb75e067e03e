"""Any log, read through a profile that says what its records mean."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.building.facts import Fact
from hearts_events.formats.building.games import ReadGame, read_games
from hearts_events.formats.files.document import Document
from hearts_events.formats.profiles.matching import Matching
from hearts_events.formats.profiles.profile import Profile, parse_profile
from hearts_events.formats.records import records_in
from hearts_events.formats.records.record import Record
from hearts_events.wording import count, excerpt, listing

_SHOWN = 3


class Matched(NamedTuple):
    """A whole log as a profile reads it."""

    games: list[ReadGame | FormatError]
    matching: Matching

    @property
    def out_of_place(self) -> list[Fact]:
        games = (game for game in self.games if isinstance(game, ReadGame))
        return [fact for game in games for hand in game.hands for fact in hand.unused]

    def drafts(self, source: str, notes: list[str]) -> Iterator[Draft | Failure]:
        """What is said of the whole file goes with its last game."""
        last = next((game for game in reversed(self.games) if isinstance(game, ReadGame)), None)
        for game in self.games:
            if isinstance(game, FormatError):
                yield Failure(source, str(game))
                continue
            draft = game.draft()
            if game is last:
                draft.notes += notes
                draft.unused = self.matching.unused(self.out_of_place)
            yield draft


def match_log(
    profile: Profile, records: Sequence[Record] | Iterator[Record], rules: str | None
) -> Matched:
    matching = Matching(profile)
    return Matched(list(read_games(matching.facts(records), profile.dialect, rules)), matching)


def profile_format(text: str) -> Format:
    """The format that a profile describes. It is never detected, only named."""
    profile = parse_profile(text)
    return Format(profile.name, lambda document, head: False, partial(_read, profile))


def _read(profile: Profile, document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    matched = match_log(profile, records_in(document, profile.source), options.rules)
    unmatched = _some_lines(matched.matching.unmatched, "matched nothing")
    if not matched.games:
        shown = "".join(f"; {note}" for note in unmatched)
        unit = "line" if profile.reads_lines else "record"
        raise FormatError(f"no {unit} matches a play or a score of {profile.name}{shown}")
    notes = unmatched + _some_lines(matched.out_of_place, "matched out of place")
    idle = [kind for kind in profile.patterns if kind not in (*matched.matching.used, "ignore")]
    if idle and (unmatched or not profile.reads_lines):
        notes.append(f"no line matched the pattern for {listing(idle, 'or')}")
    return matched.drafts(document.name, notes)


def _some_lines(lines: Sequence[Record | Fact], what: str) -> list[str]:
    first = [f"line {each.line}: {excerpt(each.text.strip(), 60)}" for each in lines[:_SHOWN]]
    more = "; ..." if len(lines) > _SHOWN else ""
    return [f"{count(len(lines), 'line')} {what} ({'; '.join(first)}{more})"] if lines else []
