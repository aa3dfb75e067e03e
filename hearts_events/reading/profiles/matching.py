"""What a profile makes of each record, and a tally of what it leaves."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import TypeVar

from msgspec import structs

from hearts_events.reading.base import Unused
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.profiles.patterns import Matcher, Pattern, compile_pattern
from hearts_events.reading.profiles.profile import Profile, Rule
from hearts_events.reading.records.leftovers import Leftovers
from hearts_events.reading.records.record import CARD_FIELD, RawRecord

CLOSING_KINDS = ("trick_winner", "scores", "game_end")
_LINES_REMEMBERED = 5_000
_VARYING = re.compile(r"\S*[\d♣♦♥♠♧♢♡♤]\S*(?:\s+\S*[\d♣♦♥♠♧♢♡♤]\S*)*|\b[TJQKA][CDHScdhs]\b,?")
_NO_MATCH: Sequence[Fact] = ()
_Found = list[tuple[int, dict[str, list[str]]]]
_Value = TypeVar("_Value")


class Matching:
    """`used` holds the kinds of pattern that matched, and `unmatched` the records that none did."""

    def __init__(self, profile: Profile) -> None:
        self.used: set[str] = set()
        self.unmatched, self.out_of_place, self._fields = Leftovers(), Leftovers(), Leftovers()
        self._profile, self._rules = profile, profile.in_order
        self._matcher = Matcher(profile.compiled)
        self._known: dict[str, _Found] = {}
        self._known_facts: dict[str, Sequence[Fact]] = {}
        self._kinds: dict[str, str | None] = {}
        self._leave_nothing = {
            n
            for n, each in enumerate(profile.compiled)
            if profile.whole_lines and each.fields.isdisjoint(("*", "number"))
        }
        self._headings: dict[int, Pattern] = {
            n: profile.pattern("heading", rule.under)
            for n, (_, rule) in enumerate(self._rules)
            if rule.under
        }
        self._heading_matcher = Matcher(list(self._headings.values()))
        self._under: set[int] = set()
        self._labels: dict[int, object] = {}
        self._read_fields: set[str] = set()
        # Only a pattern's own words can show that a line with no number was meant as a score.
        wordy = [each for each in profile.compiled if each.kind == "scores" and len(each.word) > 2]
        self._bad_scores = Matcher(
            [] if profile.whole_lines else [compile_pattern(p.kind, p.text, True) for p in wordy]
        )

    def facts(self, records: Iterable[RawRecord], first: int = 0) -> list[Fact]:
        """`first` counts the records before these."""
        facts, known = [], self._known_facts
        for at, record in enumerate(records, first):
            if (said := known.get(record.text)) is None:
                said = self._said_by(record)
            for each in said:
                facts.append(
                    Fact(each.kind, each.fields, record.line, each.text, at, each.is_all, each.card)
                )
            if said is _NO_MATCH:
                self.unmatched.add(record, self._kind_of(record))
        return facts

    def _said_by(self, record: RawRecord) -> Sequence[Fact]:
        """Most lines of a log, such as "Ann plays 2C", come again, and so are remembered."""
        profile = self._profile
        if profile.reads_lines and not profile.whole_lines:
            facts, may_come_again = self._anywhere(record), True
        else:
            found = self._whole(record) if profile.reads_lines else self._selected(record)
            facts = [self._fact(number, fields, record) for number, fields in found]
            is_labelled = any("game" in fields for _, fields in found)
            may_come_again = profile.reads_lines and not (self._headings or is_labelled)
        kinds = [fact.kind for fact in facts]
        self.used.update(kinds)
        said: Sequence[Fact] = [] if "ignore" in kinds else [f for f in facts if f.kind != "same"]
        if not facts and (profile.reads_lines or not record.fields) and record.text:
            said = _NO_MATCH
        if not may_come_again:
            return said
        return _remember(self._known_facts, record.text, said and [*map(self._with_card, said)])

    def _with_card(self, fact: Fact) -> Fact:
        if fact.kind == "play" and "seat" in fact.fields:
            with suppress(ValueError):  # The builder reports it.
                if len(cards := self._profile.dialect.spelling.cards_of(fact)) == 1:
                    return structs.replace(fact, card=cards[0])
        return fact

    def _fact(self, number: int, fields: dict[str, list[str]], record: RawRecord) -> Fact:
        kind, rule = self._rules[number]
        label = fields.get("game") if kind == "game_start" else None
        if kind == "hand_start" and not self._profile.reads_lines:
            label = fields.get("hand")
            fields = {}  # It may be an id, or count through the whole file.
        if label and self._labels.get(number) == label:
            kind = "same"
        self._labels[number] = label
        fields = fields | {"seat": [rule.by]} if rule.by else fields
        return Fact(kind, fields, record.line, record.text[:500], 0, number in self._leave_nothing)

    def _anywhere(self, record: RawRecord) -> list[Fact]:
        facts = list(self._matcher.matches(record.text, record.line))
        if not facts and any(self._bad_scores.matches(record.text, record.line)):
            why = {"why": ["the score is not a number"]}
            return [Fact("unreadable", why, record.line, record.text[:500])]
        if facts[1:] and facts[0].kind == "trick_winner" and "cards" in facts[1].fields:
            return [facts[1], facts[0], *facts[2:]]  # The winner is named before the trick's cards.
        return facts

    def _whole(self, record: RawRecord) -> _Found:
        text = record.text
        if (found := self._known.get(text)) is None:
            matches = {id(p): m for p, m in self._matcher.first_matches(text, record.line)}
            found = [
                (number, matches[id(pattern)].capturesdict())
                for number, pattern in enumerate(self._profile.compiled if matches else ())
                if id(pattern) in matches
            ]
            if self._headings:  # Else its facts are remembered.
                _remember(self._known, text, found)
        if self._headings:
            found = [
                (n, fields) for n, fields in found if n not in self._headings or n in self._under
            ]
            self._follow_headings(record, found)
        kinds: dict[object, tuple[int, dict[str, list[str]]]] = {}
        for number, fields in found:  # Of several patterns that say the same, the first counts.
            kind = self._rules[number][0].replace("attempt", "play")
            kinds.setdefault((kind, "totals" in fields), (number, fields))
        return list(kinds.values())

    def _follow_headings(self, record: RawRecord, found: _Found) -> None:
        """A heading holds until a line with words in it that is not one of its own."""
        if any(map(str.isalnum, record.text)):
            self._under &= {number for number, _ in found}
            for pattern, _ in self._heading_matcher.first_matches(record.text, record.line):
                self._under.update(n for n, each in self._headings.items() if each is pattern)
                self.used.add("heading")

    def _selected(self, record: RawRecord) -> _Found:
        found, passed_over = [], ""
        for number, (kind, rule) in enumerate(self._rules):
            at_the_close = kind in CLOSING_KINDS and not rule.before
            if rule.at != record.path or record.phase == ("opens" if at_the_close else "closes"):
                continue
            if any(record.get(name) != value for name, value in rule.when.items()):
                passed_over = ", ".join(f"{name} = {record.get(name)}" for name in rule.when)
            elif (fields := selected(rule, record)) is not None:
                found.append((number, fields))
                self._read_fields.update(_full(record.path, name) for name in _names(rule))
        if record.phase != "closes" and not record.path.endswith("*"):
            is_passed_over = passed_over and not found and record.phase == "whole"
            for name in [f"({passed_over})"] if is_passed_over else record.fields:
                self._fields.add(record, _full(record.path, name), record.fields.get(name))
        return found

    def note_out_of_place(self, facts: Iterable[Fact]) -> None:
        for record in (RawRecord(fact.line, fact.text) for fact in facts):
            self.out_of_place.add(record, self._kind_of(record))

    def _kind_of(self, record: RawRecord) -> str | None:
        """The line with what varies left out; None for a heading."""
        if record.text not in self._kinds:
            kind = re.sub(r"…(?: …)+", "…", _VARYING.sub("…", record.text[:200]))[:80]
            is_a_heading = self._heading_matcher.first_matches(record.text, record.line)
            return _remember(self._kinds, record.text, None if is_a_heading else kind)
        return self._kinds[record.text]

    def unused(self) -> list[Unused]:
        """The kinds of line, path or column that were not read, commonest first."""
        kinds = {
            kind: replace(each)
            for kind, each in self._fields.kinds.items()
            if not kind.endswith(("key", "[].value", CARD_FIELD)) and not self._was_read(kind)
        }
        for kind, each in (*self.unmatched.kinds.items(), *self.out_of_place.kinds.items()):
            kinds.setdefault(kind, replace(each, count=0)).count += each.count
        return sorted(kinds.values(), key=lambda each: -each.count)

    def _was_read(self, name: str) -> bool:
        """An object that is keyed by player, or a card's rank and suit, has two names."""
        for read in self._read_fields:
            whole = read.removesuffix(CARD_FIELD).removesuffix(".value").replace("[", "[[]")
            if name == read or fnmatchcase(name, whole) or fnmatchcase(name, f"{whole}[[.]*"):
                return True
            if read.endswith(CARD_FIELD) and re.search("(?i)rank|suit", name):
                return True
        return False


def _remember(known: dict[str, _Value], line: str, value: _Value) -> _Value:
    if len(known) >= _LINES_REMEMBERED:
        known.clear()
    known[line] = value
    return value


def _full(path: str, name: str) -> str:
    return f"{path}.{name}" if path and name[0] != "(" else f"{path} {name}".strip()


def _names(rule: Rule) -> list[str]:
    return [*rule.when, *(name for names in rule.fields.values() for name in names)]


def selected(rule: Rule, record: RawRecord) -> dict[str, list[str]] | None:
    """The text of each placeholder; None if the record lacks a field, or all of them are empty."""
    fields: dict[str, list[str]] = {}
    for role, names in rule.fields.items():
        values = [record.get(name) for name in names]
        fields[role] = [text for v in values for text in (v if isinstance(v, list) else [v or ""])]
        if not any(fields[role]):
            return None
    return fields
