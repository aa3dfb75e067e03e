"""Who sits where, for logs that only label the player of each card."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError, RulesError
from hearts_events.events.rule_sources import FormatRules, settle, usual_preset
from hearts_events.reading.numbers import whole_number
from hearts_events.rules.model import Rules
from hearts_events.rules.names import parse_name
from hearts_events.wording import count, excerpt, folded

COMPASS = ("north", "east", "south", "west")
_NUMBERED = re.compile(r"(?:player|seat|p)?[ _#-]*(\d{1,3})")


@lru_cache(maxsize=1024)
def label_key(label: str) -> str:
    """Equal for two spellings of one label."""
    key = folded(unicodedata.normalize("NFKC", label))
    return key if (number := whole_number(key)) is None else str(number)


class Seating(NamedTuple):
    """`known` is false where nothing showed the order of the seats.

    `places` gives the seats in the order in which the log lists them, if that is not clockwise.
    """

    names: tuple[str, ...]
    seats: dict[str, int]
    known: bool = True
    places: tuple[int, ...] = ()

    def at_place(self, place: int) -> int:
        return self.places[place] if self.places else place

    def in_order(self, order: Sequence[int]) -> "Seating":
        """The same players, with these of today's seats going clockwise."""
        places = tuple(map(order.index, range(len(order))))
        seats = {key: places[seat] for key, seat in self.seats.items()}
        return Seating(tuple(self.names[seat] for seat in order), seats, self.known, places)

    def find(self, label: str) -> int | None:
        key = label_key(label)
        if key not in self.seats and (numbered := _NUMBERED.fullmatch(key)):
            key = numbered[1]
        return self.seats.get(key)


def seated(names: Sequence[str], first: int | None = None, known: bool = True) -> Seating:
    """Players in the order given, who also go by numbers from `first`."""
    if not 2 <= len(names) <= limits.PLAYERS:
        some = ", ".join(map(excerpt, names[:3])) + ", ..." * (len(names) > 3)
        raise FormatError(f"{count(len(names), 'player')} ({some}) cannot make a game of Hearts")
    keys = [label_key(name) for name in names]
    seats = {} if first is None else {str(first + seat): seat for seat in range(len(keys))}
    for seat, key in enumerate(keys):
        if keys.count(key) > 1:
            continue
        if numbered := _NUMBERED.fullmatch(key):
            seats.setdefault(numbered[1], seat)
        for point in (point for point in COMPASS if key in (point, point[0])):
            seats = {point: seat, point[0]: seat} | seats
        seats[key] = seat
    shown = (
        f"Player {key}" if key.isdigit() else name for key, name in zip(keys, names, strict=True)
    )
    return Seating(tuple(name[: limits.NAME_LENGTH] for name in shown), seats, known)


def split_names(text: str) -> list[str]:
    text = re.sub(r"\s+(?:and|&|vs\.?)\s+", ",", " ".join(text[:5000].split()))
    names = re.split(r"[,;|/]", text) if re.search(r"[,;|/]", text) else text.split()
    return [bare for name in names if (bare := name.strip(" .!'\"[](){}"))]


def regulars(labels: Iterable[str]) -> list[str]:
    """The labels that are players: a misspelt name must not add a seat to the table."""
    spelling: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for label, times in Counter(filter(None, labels)).items():
        spelling.setdefault(label_key(label), label)
        counts[label_key(label)] += times
    most = max(counts.values(), default=0)
    return [spelling[key] for key, times in counts.items() if 4 * times > most]


def seat_players(
    tricks: Sequence[Sequence[str]], size: int | None = None, first: int | None = None
) -> Seating:
    """From the labels of each trick's players. `size` is the number that the rules state."""
    names = regulars(label for trick in tricks for label in trick)
    plays = sum(map(len, tricks))
    if plays <= len(names) < (size or 4):
        size = size or 4
    keys = [label_key(name) for name in names]
    size = max(size or 0, len(names)) if plays < 2 * (size or 0) else len(names)
    if keys and all(key.isascii() and key.isdigit() and len(key) < 4 for key in keys):
        low, high = min(map(int, keys)), max(map(int, keys))
        first = first if first is not None else low if len(keys) == size else int(high == size)
        if first <= low and high < first + size:
            return seated([str(first + seat) for seat in range(size)])
    points = {point[0]: point.title() for point in COMPASS}
    if size == 4 and keys and all(key in COMPASS or key in points for key in keys):
        return seated(list(points.values()))
    if len(names) < size:
        raise FormatError("the log stops before every player has played, so the seats are unknown")
    orders: Counter[tuple[str, ...]] = Counter()
    lowest = min(keys, default="")
    start = lowest if all(_NUMBERED.fullmatch(key) for key in keys) else keys[0]
    for trick in tricks:
        order = [label_key(label) for label in trick]
        if len(order) == len(keys) and set(order) == set(keys):
            at = order.index(start)
            orders[(*order[at:], *order[:at])] += 1
    if not orders:
        return seated(names, known=False)
    ((usual, times),) = orders.most_common(1)
    return seated([names[keys.index(key)] for key in usual], known=2 * times > orders.total())


def stated_size(*rules: str | None) -> int | None:
    """The number of players in the first of these rules that states one."""
    for text in filter(None, rules):
        try:
            name = parse_name(text)
            if name.preset or "players" in name.settings:
                return Rules.parse(text).players
        except RulesError:
            continue
    return None


def likely_rules(seats: int, implied: FormatRules, user: str | None) -> Rules:
    try:
        return settle(seats, usual_preset(seats), None, implied, user).rules
    except RulesError as error:
        raise FormatError(error.message) from None
