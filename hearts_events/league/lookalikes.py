"""Names that may be one person's. Nothing is merged here: that takes a decision."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations, groupby

from hearts_events.league.results import GameResult
from hearts_events.wording import searchable

_ALIKE = 0.8
_ALL_PAIRS_UP_TO = 100  # With more names, only those with the same first letter are compared.


def lookalikes(results: Sequence[GameResult]) -> list[tuple[str, str]]:
    """Pairs of a rarer name and a commoner one. Two who have sat at one table are two people."""
    tables = Counter(tuple(player.name for player in game.players) for game in results)
    games: Counter[str] = Counter()
    met: defaultdict[str, set[str]] = defaultdict(set)
    spelled: dict[str, str] = {}
    for table, times in tables.items():
        folded = {spelled.setdefault(name.casefold(), name) for name in table}
        for name in folded:
            games[name] += times
            met[name] |= folded
    words = {name: re.findall(r"[^\W_]+", searchable(name)) for name in games}
    letters = int(len(games) > _ALL_PAIRS_UP_TO)
    groups = groupby(sorted(games, key=searchable), lambda name: searchable(name)[:letters])
    return [
        (one, other) if games[one] <= games[other] else (other, one)
        for _, names in groups
        for one, other in combinations(names, 2)
        if other not in met[one] and _are_alike(words[one], words[other])
    ]


def _are_alike(one: list[str], other: list[str]) -> bool:
    text, other_text = "".join(one), "".join(other)
    if not text or re.findall(r"\d+", text) != re.findall(r"\d+", other_text):
        return False
    if sorted(one) == sorted(other) or text == other_text:
        return True
    pairs = list(zip(one, other, strict=False))
    is_short = all(a.startswith(b) or b.startswith(a) for a, b in pairs)
    if is_short and sum(min(len(a), len(b)) for a, b in pairs) > 2:
        return True
    # Ann B and Ann C differ by one letter, and on purpose.
    if any(a != b and min(len(a), len(b)) == 1 for a, b in pairs):
        return False
    return SequenceMatcher(None, text, other_text).ratio() >= _ALIKE
