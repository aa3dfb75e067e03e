"""The words of the notation: keywords, and names that may be quoted."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.rules.cards import find_card
from hearts_events.wording import excerpt, folded, listing, printable

_KEYWORDS = """game players rules hand deal holds dead pass expose won claim moon time
score total totals winner winners end unreadable substitute to"""
KEYWORDS = frozenset(_KEYWORDS.split())
_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*+)"|“([^”]*+)”|(#.*)|([:,;])|([^\s:,;#"“]+)|(["“])')


class Word(NamedTuple):
    text: str
    quoted: bool = False

    def means(self, *keywords: str) -> bool:
        return not self.quoted and self.text.lower() in keywords


def split_words(line: str) -> list[Word]:
    words = []
    for match in _TOKEN.finditer(line.replace("：", ":").replace("，", ",")):
        straight, curly, comment, mark, plain, unclosed = match.groups()
        if unclosed:
            raise ValueError("a quotation mark is not closed")
        if straight is not None:
            words.append(Word(_unescaped(line[match.start(1) : match.end(1)]), quoted=True))
        elif curly is not None:
            words.append(Word(curly, quoted=True))
        elif comment is None:
            words.append(Word(mark or plain))
    return words


def _unescaped(text: str) -> str:
    try:
        return str(json.loads(f'"{text}"')).encode().decode()
    except ValueError:
        return text


def quoted(name: str) -> str:
    """The name as it must be written: in quotes if it could be taken for anything else."""
    plain = re.fullmatch(r"[^\W\d][\w.'-]*", name) and name.lower() not in {*KEYWORDS, "of", "and"}
    return name if plain and not find_card(name) else in_quotes(name)


def in_quotes(text: str) -> str:
    """As a JSON string, with anything that could steer a terminal escaped."""
    return json.dumps(text, ensure_ascii=printable(text) != text)


def split_names(words: Sequence[Word]) -> list[str]:
    """Names parted by commas, or by spaces if there is no comma."""
    commas = [at for at, word in enumerate(words) if word.means(",", ";")]
    if not commas:
        return [word.text for word in words]
    names: list[list[str]] = [[]]
    for at, word in enumerate(words):
        # As in "Ann, Bob, Cy and Dee".
        if word.means(",", ";") or (at > commas[-1] and word.means("and", "&")):
            names.append([])
        else:
            names[-1].append(word.text)
    return [" ".join(name) for name in names if name]


class Seats:
    """Finds players by name, in any letter case."""

    def __init__(self, players: Sequence[str]) -> None:
        self._players = list(players)
        self._by_name = {folded(name): seat for seat, name in enumerate(players)}
        self.ambiguous = len(self._by_name) < len(players)
        self._longest = max(len(name.split()) for name in players)

    def give(self, seat: int, name: str) -> None:
        """Whoever had the seat before still names it."""
        if self._by_name.setdefault(folded(name), seat) != seat:
            raise ValueError(f"{excerpt(name)} has another seat")
        self._players[seat], self._longest = name, max(self._longest, len(name.split()))

    def at_start(self, words: Sequence[Word]) -> tuple[int, int] | None:
        """The seat whose name the words begin with, and how many words the name takes."""
        for length in range(min(len(words), self._longest), 0, -1):
            seat = self._by_name.get(folded(" ".join(word.text for word in words[:length])))
            if seat is not None:
                return seat, length
        return None

    def named(self, words: Sequence[Word]) -> int:
        found = self.at_start(words)
        if found is None or found[1] < len(words):
            name = excerpt(" ".join(word.text for word in words))
            raise ValueError(f"{name} is not one of the players, {listing(self._players, 'or')}")
        return found[0]
