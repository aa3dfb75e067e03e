"""Records of one shape, field by field, and the uses that a profile could make of them."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from hearts_events.reading.building.facts import Fact
from hearts_events.reading.numbers import NUMBER
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.reading.profiles.matching import CLOSING_KINDS
from hearts_events.reading.records.record import CARD_FIELD, RawRecord, Records, Value
from hearts_events.rules.cards import Card

Fields = tuple[str, ...]
Roles = dict[str, Fields]
_A_NUMBER = re.compile(NUMBER)
_NAMES_A_KIND = re.compile(r"(?i)type|event|kind|action|phase|stage|msg|cmd|command|op\b|state")
_MOST_FIELDS = 150
_MOST_LABELS = 40


@dataclass(eq=False)
class Shape:
    """`opens` and `closes` count the records before each of its own. A missing value is None.

    `write` gives the pattern for some roles, or None if no one pattern can say that.
    A shape `is_a_part` if its records also belong to another. `outer` has the places at which the
    JSON values that hold them close, as a hand's scores may be listed before its tricks.
    """

    records: list[RawRecord]
    opens: list[int]
    closes: list[int]
    fields: dict[str, list[Value | None]]
    write: Callable[[Roles], dict[str, Any] | None]
    words: str
    is_a_part: bool = False
    # For lines of text, the fields that hold cards. `beside` gives the words next to each field.
    card_fields: Fields | None = None
    beside: dict[str, str] = field(default_factory=dict)
    outer: list[int] = field(default_factory=list)
    known_facts: dict[object, list[Fact]] = field(default_factory=dict, init=False)

    @property
    def is_text(self) -> bool:
        return self.card_fields is not None

    def rows_before(self, stop: int) -> int:
        return bisect_left(self.opens, stop)

    def texts(self, fields: Fields, row: int) -> list[str]:
        if len(fields) == 1 and isinstance(value := self.fields[fields[0]][row], str):
            return [value]
        values = [self.fields[name][row] for name in fields]
        return [text for v in values for text in (v if isinstance(v, list) else [v or ""])]

    @cached_property
    def _tallies(self) -> dict[str, Counter[str]]:
        return {
            name: Counter(t for v in values if v for t in (v if isinstance(v, list) else [v]))
            for name, values in self.fields.items()
        }

    def values(self, name: str) -> Counter[str]:
        return self._tallies[name]

    @cached_property
    def labels(self) -> list[str]:
        """The fields that have few enough values to be naming players."""
        return [
            name
            for name in self.fields
            if 0 < len(self.values(name)) <= _MOST_LABELS and name not in (self.card_fields or ())
        ]

    @cached_property
    def numbers(self) -> list[str]:
        def is_numeric(name: str) -> bool:
            words = (w for text in self.values(name) for w in re.split(r"[\s,;\[\]()]+", text) if w)
            return bool(self.values(name)) and all(map(_A_NUMBER.fullmatch, words))

        return [name for name in self.fields if not name.startswith("../") and is_numeric(name)]

    def cards(self, name: str, codes: CardCodes) -> list[tuple[Card, ...]] | None:
        """The cards in each record; None unless nearly every value is cards."""
        if self.is_text and name not in (self.card_fields or ()) and not codes.codes:
            return None
        known: dict[str, tuple[Card, ...]] = {}
        failures, values = 0, self.values(name)
        for text, times in values.items():
            try:
                if not self.is_text and not codes.only_cards.fullmatch(text[:500]):
                    raise ValueError("there are other words beside the cards")
                known[text] = tuple(filter(None, codes.places(text)))
            except ValueError:
                if (failures := failures + times) > values.total() / 20:
                    return None
        if not any(known.values()):
            return None
        return [
            tuple(card for text in value for card in known.get(text, ()))
            if isinstance(value, list)
            else known.get(value or "", ())
            for value in self.fields[name]
        ]

    def are_in_a_row(self, numbers: Fields) -> bool:
        """Whether they are one list, lines that follow each other, or have no words between."""
        if len(numbers) > 1 and self.is_text:
            words = "".join(self.beside[name] for name in numbers[2:-1] or numbers[1:])
            return not re.search(r"[^\W\d]|\x01", words)
        if len(numbers) > 1:
            headings = [set(re.findall(r"[^\W_]{3,}", name)) for name in numbers]
            is_seldom_filled = 4 * self.values(numbers[0]).total() < len(self.opens)
            order = list(self.fields)
            are_adjacent = order.index(numbers[-1]) - order.index(numbers[0]) == len(numbers) - 1
            is_one_thing = set.intersection(*headings) - {"column"}
            return "." in numbers[0] or (are_adjacent and bool(is_seldom_filled or is_one_thing))
        value = self.fields[numbers[0]][0]
        is_one = isinstance(value, str) and _A_NUMBER.fullmatch(value)
        return not is_one or any(b - a == 1 for a, b in pairwise(self.opens[:2]))

    def is_in_lists_of_many_lengths(self, name: str) -> bool:
        """As a hand or a trick is, and a row of scores is not."""
        if name.isdigit() and not self.is_text:  # A place in a list.
            return len({self.values(n).total() for n in self.fields if n.isdigit()}) > 2
        return len({len(value) for value in self.fields[name] if isinstance(value, list)}) > 2

    def words_for(self, name: str) -> str:
        return self.words if self.is_text else f"{self.words.partition(' ')[2]} {name}"

    @property
    def phrases(self) -> list[str]:
        """The words that stand together in each of its lines, longest first."""
        stretches = re.split("[\x01-\x05]", self.words)
        phrases = {phrase for each in stretches if len(phrase := each.strip(" :=,.!-")) > 2}
        shared = (each for each in phrases if all(each in r.text for r in self.records))
        return sorted(shared, key=lambda each: (-len(each), each))

    def name_of(self, name: str) -> str:
        """What an option calls the field. In a line of text, that is the line's pattern."""
        if self.is_text:
            return str((self.write({"this": (name,)}) or {}).get("text", ""))
        keys = re.findall(r"[^.\[\]*]+", f"{self.records[0].path}.{name}")
        named = [key for key in keys if key not in ("key", "value") and not key.isdigit()]
        return named[-1] if named else name

    def is_called(self, name: str, text: str) -> bool:
        if self.is_text:
            return text == self.name_of(name) or all(text in each.text for each in self.records)
        keys = re.findall(r"[^.\[\]*]+", f"{self.records[0].path}.{name}")
        return text.strip().casefold() in (each.casefold() for each in (name, *keys[-2:]))


class Use(NamedTuple):
    """One pattern of a profile, before it is written."""

    kind: str
    shape: Shape
    roles: Roles
    by: str | None = None
    before: bool = False

    @property
    def places(self) -> list[int]:
        at_the_close = self.kind in CLOSING_KINDS and not self.before
        return self.shape.closes if at_the_close else self.shape.opens

    def facts(self, stop: int) -> list[Fact]:
        """What the pattern would find among the records before `stop`."""
        key = (self.kind, tuple(self.roles.items()), self.by, self.before, stop)
        if key not in self.shape.known_facts:
            self.shape.known_facts[key] = list(self._facts(stop))
        return self.shape.known_facts[key]

    def is_writable(self, stop: int) -> bool:
        return self.shape.write(self.roles) is not None and bool(self.facts(stop))

    def _facts(self, stop: int) -> Iterator[Fact]:
        shape, last = self.shape, None
        marks_a_change = shape.card_fields is None and self.kind in ("game_start", "hand_start")
        for row, at in enumerate(self.places[: bisect_left(shape.opens, stop)]):
            fields = {role: shape.texts(names, row) for role, names in self.roles.items()}
            if not all(map(any, fields.values())) or (marks_a_change and fields and fields == last):
                continue
            last, record = fields, shape.records[row]
            fields = {} if marks_a_change else fields | {"seat": [self.by]} if self.by else fields
            yield Fact(self.kind, fields, record.line, record.text, at)


def with_joined_cards(shape: Shape) -> Shape | None:
    """With a card field, if one field has four values and another about thirteen."""
    sizes = {name: len(shape.values(name)) for name in shape.numbers}
    ranks = [name for name, size in sizes.items() if size == 13]
    for rank, suit in product(ranks, [name for name, size in sizes.items() if size == 4]):
        cards = [f"{r}/{s}" for r, s in zip(shape.fields[rank], shape.fields[suit], strict=True)]
        if len(set(cards[:52])) > 49:
            fields = {n: values for n, values in shape.fields.items() if n not in (rank, suit)}
            return replace(
                shape,
                fields=fields | {CARD_FIELD: [*cards]},
                write=partial(_with_rank_and_suit, shape.write, {"rank": (rank,), "suit": (suit,)}),
                card_fields=None if shape.card_fields is None else (CARD_FIELD,),
            )
    return None


def _with_rank_and_suit(write: Callable[[Roles], Any], card: Roles, roles: Roles) -> Any:
    others = {role: names for role, names in roles.items() if names != (CARD_FIELD,)}
    return write(others | card if others != roles else roles)


def field_shapes(records: Records, once: bool = False) -> list[Shape]:
    """The shapes of JSON or of a table: one for each path, and one for each kind of event there.

    With `once`, no record is in two shapes, and a field counts however late it first comes.
    """
    by_path: defaultdict[str, list[int]] = defaultdict(list)
    closes: dict[int, int] = {}
    stop = max(records, default=-1) + 1
    for at, record in records.items():
        if record.phase == "closes":
            closes[id(record.fields)] = at
        elif record.fields:
            by_path[record.path].append(at)

    def shape(path: str, places: list[int], when: dict[str, str]) -> Shape:
        own = [records[at] for at in places]
        names = dict.fromkeys(name for r in (own if once else own[:500]) for name in r.fields)
        parents = [record.parent for record in own[:500] if record.parent]
        above = {
            f"../{n}": None for p in parents for n, v in p.fields.items() if isinstance(v, str)
        }
        fields = {name: [r.get(name) for r in own] for name in [*names, *above][:_MOST_FIELDS]}
        ends = [
            closes.get(id(r.fields), stop) if r.phase == "opens" else at
            for r, at in zip(own, places, strict=True)
        ]
        words = " ".join([path, *when.values()])
        write = partial(_selector, path, when)
        outer = [closes.get(id(r.parent.fields), stop) for r in own if r.parent]
        beside = {name: name for name in fields}
        return Shape(own, places, ends, fields, write, words, bool(when), None, beside, outer)

    shapes = []
    for path, places in sorted(by_path.items(), key=lambda entry: -len(entry[1]))[:200]:
        whole = shape(path, places, {})
        kinds = [name for name in whole.labels if _tells_kinds_apart(whole, name)]
        if once:  # Only a field that every record has can part them all.
            kinds = [name for name in kinds if None not in whole.fields[name]]
        if not (once and kinds):
            shapes.append(whole)
        for name in kinds[: 1 if once else 2]:
            for value in (
                *whole.values(name),
                *([""] if once and "" in whole.fields[name] else []),
            ):
                some = [
                    at for at, own in zip(places, whole.fields[name], strict=True) if own == value
                ]
                shapes.append(shape(path, some, {name: value}))
    return shapes


def _tells_kinds_apart(shape: Shape, name: str) -> bool:
    values = shape.fields[name]
    if len(shape.values(name)) < 2 or any(isinstance(value, list) for value in values):
        return False
    if _NAMES_A_KIND.search(name):
        return True
    in_runs = sum(a == b for a, b in pairwise(values)) > len(values) / 2
    kinds = {value: frozenset(r.fields) for value, r in zip(values, shape.records, strict=True)}
    is_a_word = all(text.replace("_", "").isalpha() for text in shape.values(name))
    return is_a_word and (len(set(kinds.values())) > 1 or (in_runs and len(kinds) < 4))


def _selector(path: str, when: dict[str, str], roles: Roles) -> dict[str, Any]:
    fields = {role: names[0] if len(names) == 1 else list(names) for role, names in roles.items()}
    return {key: value for key, value in {"at": path, "when": when, **fields}.items() if value}
