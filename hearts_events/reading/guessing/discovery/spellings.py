"""How a log may spell its cards: ranks and suits that stand together, or codes."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any, NamedTuple

from hearts_events.reading.profiles.cards import RANK_WORDS, SUIT_WORDS, CardCodes, any_of, spelled
from hearts_events.rules.cards import RANKS

Settings = dict[str, Any]
ACE_LOW = "A" + RANKS[:-1]
USUAL_SUITS = "CDHS"
_SIGNS = any_of([word for word in SUIT_WORDS if word >= "\u3000"])
_WORD = re.compile(_SIGNS + r"|[^\W\d_\u3000-\uffff]+|(?<![\d.])\d\d?(?!\.?\d)|[♣♦♥♠♧♢♡♤❤]")
_RANK, _SUIT = any_of(list(RANK_WORDS)), any_of(list(SUIT_WORDS))
_JOINED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (f"(?P<r>{_RANK})(?:of)?(?P<s>{_SUIT})", f"(?P<s>{_SUIT})(?P<r>{_RANK})")
]
_BETWEEN = re.compile(r"[\W_]{0,6}(?:[^\W\d_]{1,6}[\W_]{1,4}){0,3}|(?i:of)")
_FEWEST_CARDS = 20
_MOST_TEXTS = 3_000


class Spellings(NamedTuple):
    """`rivals` are the `[cards]` settings that fit, likeliest first. `regex` finds one card."""

    rivals: list[Settings]
    regex: str | None = None


@lru_cache(maxsize=64)
def _codes(settings: str) -> CardCodes:
    return CardCodes.model_validate(json.loads(settings))


def codes_for(settings: Settings) -> CardCodes:
    return _codes(json.dumps(settings))


class _Part(NamedTuple):
    is_rank: bool
    text: str
    start: int
    end: int


@lru_cache(maxsize=20_000)
def _parts_of(word: str) -> list[tuple[bool, int, int]]:
    if word.isdecimal():
        return [(True, 0, len(word))] if int(word) <= 14 else []
    if word.lower() in SUIT_WORDS or (word.lower() in RANK_WORDS and len(word) != 2):
        return [(word.lower() in RANK_WORDS, 0, len(word))]
    found = next(filter(None, (joined.fullmatch(word) for joined in _JOINED)), None)
    parts = [(True, *found.span("r")), (False, *found.span("s"))] if found else []
    return sorted(parts, key=lambda part: part[1])


def _pairs(text: str) -> Iterator[tuple[tuple[str, str], _Part, _Part]]:
    """Each rank that stands beside a suit, with the spelling and the style of the suit."""
    parts = [
        _Part(is_rank, word[0][start:end], word.start() + start, word.start() + end)
        for word in _WORD.finditer(text[:2_000])
        for is_rank, start, end in _parts_of(word[0])
    ]
    for first, second in pairwise(parts):
        between = text[first.end : second.start].replace("\ufe0f", "")
        if first.is_rank != second.is_rank and _BETWEEN.fullmatch(between):
            rank, suit = (first, second) if first.is_rank else (second, first)
            between = re.sub(r"\s+", " ", between)
            written = (
                f"{{rank}}{between}{{suit}}" if first.is_rank else f"{{suit}}{between}{{rank}}"
            )
            style = "word" if suit.text[1:] else "small" if suit.text.islower() else "capital"
            yield (written, style), rank, suit


def names_many_cards(texts: Iterable[str]) -> bool:
    """More than the notes on a score sheet would, and in more suits than "H1" or "D2" could be."""
    cards: defaultdict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for text in islice(texts, _MOST_TEXTS):
        for key, rank, suit in _pairs(text):
            cards[key].add((rank.text.lower(), SUIT_WORDS[suit.text.lower()]))
    # With numbers alone, "S 14" may be South's score.
    return any(
        len(some) > 10
        and len({suit for _, suit in some}) > 2
        and (style == "word" or not all(r.isdigit() for r, _ in some))
        for (_, style), some in cards.items()
    )


def find_spellings(texts: Iterable[str]) -> Spellings | None:
    """Those under which most of the deck appears. A rank or a suit serves one card only."""
    found: defaultdict[tuple[str, str], list[tuple[int, _Part, _Part]]] = defaultdict(list)
    sample = list(islice(dict.fromkeys(texts), _MOST_TEXTS))
    for number, text in enumerate(sample):
        for key, rank, suit in _pairs(text):
            found[key].append((number, rank, suit))
    written: dict[str, None] = {}
    regexes, ranks, taken = [], Counter[str](), set[tuple[int, int]]()
    for key in sorted(found, key=lambda key: -len(found[key]) * (1 - len(key[0]) / 500))[:12]:
        free = [(n, r, s) for n, r, s in found[key] if not {(n, r.start), (n, s.start)} & taken]
        cards = {(rank.text.lower(), SUIT_WORDS[suit.text.lower()]) for _, rank, suit in free}
        if len(cards) < _FEWEST_CARDS or len({suit for _, suit in cards}) < 4 or len(written) > 3:
            continue
        taken.update((n, part.start) for n, *parts in free for part in parts)
        # A rank that comes with only a suit or two, as in "C0" for a client, is something else.
        suits = Counter(rank for rank, _ in cards)
        own = Counter(rank.text for _, rank, _ in free if suits[rank.text.lower()] > 2)
        ranks.update(own)
        spelling = _prefix([sample[n][: min(r.start, s.start)] for n, r, s in free]) + key[0]
        written[spelling] = None
        regexes.append(_regex(spelling, key[1], own))
    if not written:
        return None
    rivals = [{"written": list(written), **order} for order in _rank_orders(ranks)]
    return Spellings(rivals, "|".join(regexes))


def _prefix(befores: list[str]) -> str:
    """What every card begins with, as in "Card(rank=" or "Rank."."""
    starts = (
        re.search(r"[^\W\d]\w*(?: ?[({\[<] ?\w*)?[\w.:=<']*[.:=(<{'] ?$|$", b[-40:])
        for b in befores
    )
    ((prefix, times),) = Counter(found[0] for found in starts if found).most_common(1)
    return prefix if times == len(befores) and not prefix.endswith(": ") else ""


def _regex(written: str, style: str, ranks: Counter[str]) -> str:
    """Only in the letter case that the log uses, so that "as" and "ah" stay words."""
    words = [word for word in RANK_WORDS if len(word) > 2]
    in_words = sum(times for rank, times in ranks.items() if len(rank) > 2) > ranks.total() / 10
    small = sum(ranks[face] for face in "jqk") > sum(ranks[face] for face in "JQK")
    numbers = r"0?\d|1[0-4]" if _rank_orders(ranks) != [{}] else "10|[2-9]"
    rank = f"(?i:{any_of(words)}|as)|" * in_words + ("[tjqka]|" if small else "[TJQKA]|") + numbers
    suit = {
        "word": f"(?i:{any_of([word for word in SUIT_WORDS if word[1:]])})",
        "small": "[cdhs]",
        "capital": "[CDHS♣♦♥♠♧♢♡♤❤]",
    }
    return spelled(written, rank, suit[style])


def _rank_orders(ranks: Counter[str]) -> list[Settings]:
    """What the numbers among the ranks may stand for."""
    usual = [rank for rank, times in ranks.items() if times > ranks.total() / 50]
    numbers = {int(rank) for rank in usual if rank.isdigit()}
    if numbers <= set(range(2, 11)):
        return [{}]
    if min(numbers) > 1:
        return [{"first_rank": 2}]
    orders = [RANKS, ACE_LOW] if min(numbers) == 0 else [ACE_LOW, RANKS]
    return [{"first_rank": min(numbers), "ranks": order} for order in orders[: 1 + (12 in numbers)]]


def code_spellings(texts: Iterable[str]) -> list[Spellings]:
    """Cards as numbers from 0 or 1, or as a numbered rank and suit; the suits are settled later."""
    texts = list(texts)
    pairs = [found for text in texts if (found := re.fullmatch(r"(\w+)/([0-4])", text))]
    if len({found[0] for found in pairs}) >= _FEWEST_CARDS:
        base = {"written": ["{rank}/{suit}"], "first": min(int(found[2]) for found in pairs)}
        orders = _rank_orders(Counter(found[1] for found in pairs))
        return [
            Spellings([base | order | suits for order in orders for suits in _clubs_anywhere()])
        ]
    numbers = {int(n) for text in set(texts) for n in re.findall(r"(?<![\d.])\d\d?(?!\.?\d)", text)}
    return [
        Spellings(
            [
                {"first": first, "layout": layout, "ranks": ranks} | suits
                for layout in ("by_suit", "by_rank")
                for ranks in (RANKS, ACE_LOW, RANKS[::-1])
                for suits in _clubs_anywhere()
            ]
        )
        for first in (0, 1)
        if len(numbers.intersection(range(first, first + 52))) >= 48 and 52 * first in numbers
    ]


def _clubs_anywhere() -> list[Settings]:
    return [{"suits": suits} for suits in (USUAL_SUITS, "DCHS", "HDCS", "SHDC")]
