"""The shapes of lines of text: what is left of each once its cards, numbers and names are slots."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from os.path import commonprefix
from typing import Any, NamedTuple

from hearts_events.reading.guessing.fields.shapes import Roles, Shape
from hearts_events.reading.profiles.cards import run_of
from hearts_events.reading.profiles.patterns import TIME
from hearts_events.reading.records.record import Records, Value

_CARDS, _NUMBER, _NAME, _TIME, _ID = "\x01\x02\x03\x04\x05"
_SLOT = re.compile("[\x01-\x05]")
_TOKEN = re.compile(r"\w+|\s+|.")
_WORDS = re.compile(
    r"[^\W\d][\w\x02]*+(?:[-.#@][\w\x02]++)*+(?:\([\w\x02 ,.=-]*\)|\[[\w\x02]*\]|<[\w\x02]*>)?+"
    r"|\x02|[^\w\s\x00-\x7f]++"
)
_A_NAME = re.compile(rf"(?!\x02)(?:(?:{_WORDS.pattern})[ .'`’#-]{{0,2}}){{1,3}}")
_IDS = r"\b(?:0x[0-9a-fA-F]+|(?=[a-f-]*\d)(?=[\d-]*[a-f])[0-9a-f]{7,}(?:-[0-9a-f]{4,})*)\b"
_NUMBERS = r"(?:(?<![\w)\]-])[-+−])?\d+(?:\.\d+)?(?:[eE][-+]\d+)?"
_UNUSED = {_CARDS: "{*}", _NUMBER: "{number}", _NAME: "{*}", _TIME: "{time}", _ID: "{*}"}
_LONGEST_LINE = 1_000
_MOST_SKELETONS = 400


class Masked(NamedTuple):
    """A line's skeleton, and what stood in each of its slots."""

    skeleton: str
    values: list[str]


def mask_lines(records: Records, card: str | None) -> dict[int, Masked]:
    cards = f"|({run_of(card)})" if card else "|((?!))"
    slots, has_a_card = re.compile(f"({TIME})|({_IDS}){cards}|({_NUMBERS})"), re.compile(card or "")
    known: dict[str, Masked] = {}
    values: list[str] = []

    def slot(found: re.Match[str]) -> str:
        is_blank = found.lastindex == 3 and not has_a_card.search(found[0])
        # A blank is a place for a card only in a line that has cards, and is no ruler.
        if is_blank and ("----" in found.string or not has_a_card.search(found.string)):
            return found[0]
        values.append(found[0])
        return (_TIME, _ID, _CARDS, _NUMBER)[(found.lastindex or 1) - 1]

    for text in (record.text for record in records.values() if record.text not in known):
        values = []
        skeleton = slots.sub(slot, _SLOT.sub("?", text)) if len(text) <= _LONGEST_LINE else "…"
        known[text] = Masked(" ".join(skeleton.split()), values)
    return {at: known[record.text] for at, record in records.items()}


def name_sets(lines: Iterable[Masked]) -> list[list[str]]:
    """Words that take turns in the same places, as players' names do; the likeliest set first."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        places[line.skeleton].append(at)
    contexts: defaultdict[tuple[str, str], dict[str, list[int]]] = defaultdict(dict)
    for skeleton in sorted(places, key=lambda each: -len(places[each]))[:_MOST_SKELETONS]:
        words = list(_WORDS.finditer(skeleton))[:25]
        for n, first in enumerate(words):
            for last in words[n : n + 3]:
                name = skeleton[first.start() : last.end()]
                if not _A_NAME.fullmatch(name):
                    break
                context = skeleton[: first.start()], skeleton[last.end() :]
                if re.search(r"[\w\x01\x02]", "".join(context)):
                    contexts[context][name] = places[skeleton]
    taking_turns = [
        (set(names), _weight(names) * (1 + (_CARDS in "".join(context))))
        for context, names in contexts.items()
        if 2 <= len(names) <= 24 and _differ_at_both_ends(list(names))
    ]
    taking_turns = sorted(taking_turns, key=lambda each: -each[1])[:60]
    candidates = [names for names, _ in taking_turns]
    taking_turns = [each for each in taking_turns if not _is_padded(each[0], candidates)]
    sets = _going_round(places)
    while taking_turns and len(sets) < 2:
        best = max(
            taking_turns, key=lambda one: _support(one[0], taking_turns) * min(len(one[0]), 4)
        )[0]
        alike = [names for names, _ in taking_turns if 2 * len(names & best) >= max(len(names), 3)]
        found = best.union(*alike)
        # "Ann's hand" takes turns with "Bo's hand", but the names are Ann and Bo.
        longer = {a for a in found for b in found if re.search(rf"^{re.escape(b)}['`’ ]", a)}
        sets.append(sorted(found - longer, key=lambda name: (-len(name), name)))
        taking_turns = [each for each in taking_turns if each[0].isdisjoint(found)]
    return sets


def _going_round(places: dict[str, list[int]]) -> list[list[str]]:
    """Names that all move at once, as in "N:2C E:3C S:4C W:5C", take no turns in any one place."""
    tricks = {each: len(ats) for each, ats in places.items() if 3 <= each.count(_CARDS) <= 6}
    anywhere, second = Counter[str](), Counter[str]()
    for skeleton, times in tricks.items():
        anywhere.update(dict.fromkeys(_WORDS.findall(skeleton), times))
        second.update(dict.fromkeys(_WORDS.findall(skeleton.split(_CARDS)[1]), times))
    most = max(anywhere.values(), default=0)
    words = [w for w, times in anywhere.items() if 2 * times > most and 0 < second[w] < 0.6 * times]
    if len(words) < 3:
        return []
    word = "|".join(map(re.escape, words))
    runs = re.findall(
        rf"(?<![\w\x02])(?:{word})(?: (?:{word}))*(?![\w\x02])", max(tricks, key=tricks.__getitem__)
    )
    return [sorted(set(runs), key=lambda name: (-len(name), name))] if len(set(runs)) >= 3 else []


def _is_padded(names: set[str], others: list[set[str]]) -> bool:
    """Such as "You had" and "Bo has", where "You" and "Bo" take turns by themselves."""
    return any(
        all(any(name.startswith(f"{short} ") for short in other) for name in names)
        for other in others
    )


def _differ_at_both_ends(names: list[str]) -> bool:
    return all(len({name.split()[end] for name in names}) > 1 for end in (0, -1))


def _weight(names: dict[str, list[int]]) -> float:
    """High for about four words, each about as often, that seldom come twice running."""
    order = [name for _, name in sorted((at, n) for n, ats in names.items() for at in ats[:200])]
    changes = sum(a != b or _NUMBER in a for a, b in pairwise(order)) / len(order)
    counts = [len(ats) for name, ats in names.items() for _ in range(1 + (_NUMBER in name))]
    balance = sum(counts) / len(counts) / max(counts)
    return float(sum(counts) ** 0.25 * changes * balance * min(len(counts) - 1, 3))


def _support(names: set[str], contexts: list[tuple[set[str], float]]) -> float:
    return sum(
        weight * (len(names & other) / len(names | other)) ** 2 for other, weight in contexts
    )


def _with_names(lines: Iterable[Masked], names: list[str]) -> Iterator[Masked]:
    pattern = re.compile(
        rf"(?<![\w\x02])(?:{'|'.join(map(re.escape, names))})(?![\w\x02])|[\x01-\x05]"
    )
    plans: dict[str, tuple[str, list[str]]] = {}
    for line in lines:
        if line.skeleton not in plans:
            named = pattern.sub(lambda f: _NAME if f[0] in names else f[0], line.skeleton)
            plans[line.skeleton] = named, pattern.findall(line.skeleton)
        skeleton, parts = plans[line.skeleton]
        if skeleton == line.skeleton:
            yield line
        else:
            rest = iter(line.values)
            yield Masked(skeleton, [_SLOT.sub(lambda _: next(rest), part) for part in parts])  # noqa: B023


def line_shapes(
    records: Records, masked: dict[int, Masked], names: list[str], once: bool = False
) -> list[Shape]:
    """A shape for each skeleton, for each heading above it, and for those that share a phrase.

    With `once`, each line is in one shape: that of its skeleton.
    """
    lines = dict(zip(masked, _with_names(masked.values(), names), strict=True)) if names else masked
    places: defaultdict[str, list[int]] = defaultdict(list)
    under: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    heading = last = ""
    for at, (skeleton, _) in lines.items():
        places[skeleton].append(at)
        if skeleton != last and any(map(str.isalnum, records[at].text)):
            heading, last = last, skeleton
        under[skeleton, heading].append(at)
    usual = sorted(places, key=lambda each: -len(places[each]))[:_MOST_SKELETONS]
    slots = {skeleton: _slots(skeleton) for skeleton in usual}

    def shape(members: list[str], ats: list[int], above: str = "") -> Shape:
        shared = [
            name for name in slots[members[0]] if all(name in slots[each] for each in members)
        ]
        fields: dict[str, list[Value | None]] = {
            name: [lines[at].values[slots[lines[at].skeleton][name]] for at in ats]
            for name in shared
        }
        write = partial(_pattern, {each: slots[each] for each in members}, above, usual)
        cards = tuple(name for name in shared if name[0] == _CARDS)
        is_a_part, words = bool(above or members[1:]), f"{above} {members[0]}"
        beside = {name: name[1:] for name in shared}
        return Shape(
            [records[at] for at in ats], ats, ats, fields, write, words, is_a_part, cards, beside
        )

    shapes = [shape([skeleton], places[skeleton]) for skeleton in usual]
    if once:
        return shapes
    headings = Counter(skeleton for skeleton, _ in under)
    for (skeleton, above), ats in under.items():
        is_a_heading = re.search(r"[^\W\d]", above) and _CARDS not in above
        if slots.get(skeleton) and 2 <= headings[skeleton] <= 12 and ats[1:] and is_a_heading:
            shapes.append(shape([skeleton], ats, above))
    sharing: defaultdict[str, list[str]] = defaultdict(list)
    for skeleton in usual:
        phrases = [name for name in slots[skeleton] if re.search(r"[^\W\d]", name)]
        for phrase in phrases + re.findall(r"\x03\W*[^\W\d]+", skeleton)[:1]:
            sharing[phrase].append(skeleton)
    for members in dict.fromkeys(tuple(each) for each in sharing.values() if each[1:]):
        shapes.append(shape(list(members), sorted(at for each in members for at in places[each])))
    return shapes


def _slots(skeleton: str) -> dict[str, int]:
    """A field is named by its kind and the words beside it, which other skeletons may share."""
    names: dict[str, int] = {}
    is_a_trick = skeleton.count(_CARDS) >= 3
    for index, found in enumerate(_SLOT.finditer(skeleton)):
        before = re.findall(r"\w+|\S", skeleton[: found.start()])[-2:]
        after = re.findall(r"^ ?([^\W\d]{1,5})", skeleton[found.end() :])
        words = {_NUMBER: before + after, _CARDS: [] if is_a_trick else before}
        name = found[0] + " ".join(words.get(found[0], []))
        while name in names:
            name += "'"
        if found[0] not in (_TIME, _ID):
            names[name] = index
    return names


def is_a_name(field: str) -> bool:
    return field[0] == _NAME


def _pattern(
    members: dict[str, dict[str, int]], above: str, skeletons: list[str], roles: Roles
) -> dict[str, Any] | None:
    """Where the skeletons differ between the fields that are used, `{*}` stands."""
    orders, stretches = set(), []
    for skeleton, slots in members.items():
        used = {slots[name]: role for role, names in roles.items() for name in names}
        orders.add(tuple(used[index] for index in sorted(used)))
        stretches.append(_between_fields(skeleton, set(used)))
    if len(orders) > 1:
        return None
    fields = [*(f"{{{role}}}" for role in orders.pop()), ""]
    parts = (_common(list(some)) for some in zip(*stretches, strict=True))
    text = "".join(part + field for part, field in zip(parts, fields, strict=True))
    has_words = re.search(r"[^\W\d]", re.sub(r"\{[a-z*]+\}", "", text))
    is_loose = "{*}" in text and not above and len(fields) <= 3
    is_loose &= len(members) > 1 or not has_words
    if is_loose and any(map(_matcher(text), set(skeletons) - members.keys())):
        return None
    pattern = {"text": text, "under": "".join(_between_fields(above, set())[0])}
    return {key: value for key, value in pattern.items() if value} if len(text) <= 500 else None


def _matcher(pattern: str) -> Callable[[str], object]:
    """Tells which skeletons have lines that the pattern would match."""
    slots = {
        "{*}": ".*",
        "{time}": _TIME,
        "{card}": _CARDS,
        "{cards}": _CARDS,
        "{seat}": "[\x02\x03]",
    }
    slots |= dict.fromkeys(("{number}", "{points}", "{totals}"), _NUMBER)
    pieces = re.split(r"(\{[a-z*]+\})", pattern)
    return re.compile("".join(slots.get(each) or re.escape(each) for each in pieces)).fullmatch


def _between_fields(skeleton: str, used: set[int]) -> list[list[str]]:
    stretches: list[list[str]] = [[]]
    index = -1
    for token in _TOKEN.findall(skeleton):
        index += token in _UNUSED
        if token in _UNUSED and index in used:
            stretches.append([])
        else:
            stretches[-1].append(_UNUSED.get(token, token * 2 if token in "{}" else token))
    return stretches


def _common(stretches: list[list[str]]) -> str:
    if all(each == stretches[0] for each in stretches):
        return "".join(stretches[0])
    start = commonprefix(stretches)  # noqa: RUF071
    end = commonprefix([each[len(start) :][::-1] for each in stretches])[::-1]  # noqa: RUF071
    return "".join([*start, "{*}", *end])
