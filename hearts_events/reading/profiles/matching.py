"""What a profile makes of each record, and a tally of what it leaves."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from hearts_events.reading.base import Unused
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.profiles.patterns import Matcher, Pattern, compile_pattern
from hearts_events.reading.profiles.profile import Profile, Rule
from hearts_events.reading.records.record import CARD_FIELD, RawRecord

CLOSING_KINDS = ("trick_winner", "scores", "game_end")
_MOST_KINDS = 2_000
_LINES_REMEMBERED = 20_000
_VARYING = re.compile(r"\S*[\d♣♦♥♠♧♢♡♤]\S*(?:\s+\S*[\d♣♦♥♠♧♢♡♤]\S*)*|\b[TJQKA][CDHScdhs]\b,?")
_Found = list[tuple[int, dict[str, list[str]]]]


class Matching:
    """`used` holds the kinds of pattern that matched, and `unmatched` the records that none did."""

    def __init__(self, profile: Profile) -> None:
        self.used: set[str] = set()
        self.unmatched: list[RawRecord] = []
        self._profile, self._rules = profile, profile.in_order
        self._matcher = Matcher(profile.compiled)
        self._known: dict[str, _Found] = {}
        self._known_facts: dict[str, list[Fact]] = {}
        self._headings: dict[int, Pattern] = {
            n: profile.pattern("heading", rule.under)
            for n, (_, rule) in enumerate(self._rules)
            if rule.under
        }
        self._heading_matcher = Matcher(list(self._headings.values()))
        self._under: set[int] = set()
        self._labels: dict[int, object] = {}
        self._fields: dict[str, Unused] = {}
        self._read_fields: set[str] = set()
        # Only a pattern's own words can show that a line with no number was meant as a score.
        wordy = [each for each in profile.compiled if each.kind == "scores" and len(each.word) > 2]
        self._bad_scores = Matcher(
            [] if profile.whole_lines else [compile_pattern(p.kind, p.text, True) for p in wordy]
        )

    def facts(self, records: Iterable[RawRecord]) -> Iterator[Fact]:
        for at, record in enumerate(records):
            if self._profile.reads_lines and not self._profile.whole_lines:
                facts = [
                    Fact(fact.kind, fact.fields, record.line, fact.text, at)
                    for fact in self._remembered(record)
                ]
            else:
                found = self._whole(record) if self._profile.reads_lines else self._selected(record)
                facts = [self._fact(n, fields, record, at) for n, fields in found]
            self.used.update(fact.kind for fact in facts)
            if not facts and (self._profile.reads_lines or not record.fields) and record.text:
                self.unmatched.append(record)
            elif all(fact.kind != "ignore" for fact in facts):
                yield from (fact for fact in facts if fact.kind != "same")

    def _fact(self, number: int, fields: dict[str, list[str]], record: RawRecord, at: int) -> Fact:
        kind, rule = self._rules[number]
        label = fields.get("game") if kind == "game_start" else None
        if kind == "hand_start" and not self._profile.reads_lines:
            label = fields.get("hand")
            fields = {}  # It may be an id, or count through the whole file.
        if label and self._labels.get(number) == label:
            kind = "same"
        self._labels[number] = label
        fields = fields | {"seat": [rule.by]} if rule.by else fields
        return Fact(kind, fields, record.line, record.text[:500], at)

    def _remembered(self, record: RawRecord) -> list[Fact]:
        """Most lines of a log, such as "Ann plays 2C", come again in later hands."""
        if (facts := self._known_facts.get(record.text)) is None:
            facts = self._anywhere(record)
            if len(self._known_facts) < _LINES_REMEMBERED:
                self._known_facts[record.text] = facts
        return facts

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
            if len(self._known) < _LINES_REMEMBERED:
                self._known[text] = found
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
                self._tally(self._fields, _full(record.path, name), record, record.fields.get(name))
        return found

    @staticmethod
    def _tally(
        kinds: dict[str, Unused], kind: str, record: RawRecord, value: object = None
    ) -> None:
        kind = kind if kind in kinds or len(kinds) < _MOST_KINDS else "others"
        if kind not in kinds:
            example = str(record.text if value is None else value)[:120]
            kinds[kind] = Unused(kind, example, record.line, 0)
        kinds[kind].count += 1

    def unused(self, out_of_place: Iterable[Fact] = ()) -> list[Unused]:
        """The kinds of line, path or column that were not read, commonest first."""
        kinds = {
            kind: each
            for kind, each in self._fields.items()
            if not kind.endswith(("key", "[].value", CARD_FIELD)) and not self._was_read(kind)
        }
        shapes: dict[str, str] = {}
        for record in (*self.unmatched, *(RawRecord(f.line, f.text) for f in out_of_place)):
            if record.text not in shapes:
                shapes[record.text] = re.sub(r"…(?: …)+", "…", _VARYING.sub("…", record.text[:200]))
            if not self._heading_matcher.first_matches(record.text, record.line):
                self._tally(kinds, shapes[record.text][:80], record)
        return sorted(kinds.values(), key=lambda each: -each.count)

    def _was_read(self, field: str) -> bool:
        """An object that is keyed by player, or a card's rank and suit, has two names."""
        for read in self._read_fields:
            whole = read.removesuffix(CARD_FIELD).removesuffix(".value").replace("[", "[[]")
            if field == read or fnmatchcase(field, whole) or fnmatchcase(field, f"{whole}[[.]*"):
                return True
            if read.endswith(CARD_FIELD) and re.search("(?i)rank|suit", field):
                return True
        return False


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
