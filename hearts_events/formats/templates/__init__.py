"""Line templates: any console log, read through a profile of patterns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from hearts_events.errors import FormatError
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.formats.seating import likely_rules
from hearts_events.formats.templates.drafting import Drafter
from hearts_events.formats.templates.games import listed_players, seating_of, split_games
from hearts_events.formats.templates.patterns import Match, Matcher, compile_pattern
from hearts_events.formats.templates.profile import Profile, parse_profile
from hearts_events.wording import count, excerpt, listing

_SHOWN = 3


@dataclass
class _Lines:
    """Lines that gave no event: how many, and the first few."""

    total: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, line: int, text: str) -> None:
        self.total += 1
        if len(self.first) < _SHOWN:
            self.first.append(f"line {line}: {excerpt(text.strip(), 60)}")

    def note(self, what: str) -> list[str]:
        more = "; ..." if self.total > _SHOWN else ""
        shown = f"{count(self.total, 'line')} {what} ({'; '.join(self.first)}{more})"
        return [shown] if self.total else []


def profile_format(text: str) -> Format:
    """The format that a profile describes. It is never detected, only named."""
    profile = parse_profile(text)
    return Format(profile.name, lambda document, head: False, partial(read_with, profile))


def _matches(
    profile: Profile, document: Document, unmatched: _Lines, kinds: set[str]
) -> Iterator[Match]:
    matcher = Matcher(profile.compiled)
    # Only a pattern with words of its own shows that a line with no number was meant as a score.
    wordy = [each for each in profile.compiled if each.kind == "scores" and len(each.word) > 2]
    bad_scores = Matcher([compile_pattern(each.kind, each.text, True) for each in wordy])
    for line, text in document.lines():
        found = list(matcher.matches(text.strip(), line))
        if not found and any(bad_scores.matches(text.strip(), line)):
            found = [Match("bad_score", {}, line, text[:500])]
        if not found:
            unmatched.add(line, text)
        kinds.update(match.kind for match in found)
        yield from (match for match in found if match.kind != "ignore")


def read_with(
    profile: Profile, document: Document, options: ReadOptions
) -> Iterator[Draft | Failure]:
    if document.is_zip:
        raise FormatError("a workbook cannot be read with a line-template profile")
    unmatched, unused = _Lines(), _Lines()
    names = list(profile.players)
    # Held back, because the notes on the whole file go with its last game.
    held: Draft | None = None
    found = False
    kinds = {"ignore"}
    for game in split_games(_matches(profile, document, unmatched, kinds)):
        found = True
        names = listed_players(game) or names
        try:
            seating = seating_of(game, names, profile, options.rules)
            rules = likely_rules(len(seating.names), profile.implied, options.rules)
            drafter = Drafter(profile, seating, rules, game[0].line)
            for match in game:
                drafter.take(match)
        except FormatError as error:
            line = "" if str(error).startswith("line ") else f"line {game[0].line}: "
            yield Failure(document.name, f"{line}{error}")
            continue
        for match in drafter.unused:
            unused.add(match.line, match.text)
        if held:
            yield held
        held = drafter.draft
    if not found:
        shown = "".join(f"; {note}" for note in unmatched.note("matched nothing"))
        raise FormatError(f"no line matches a play or a score of {profile.name}{shown}")
    if held:
        held.notes += unmatched.note("matched nothing") + unused.note("matched out of place")
        if unmatched.total and (idle := [kind for kind in profile.patterns if kind not in kinds]):
            held.notes.append(f"no line matched the pattern for {listing(idle, 'or')}")
        yield held
