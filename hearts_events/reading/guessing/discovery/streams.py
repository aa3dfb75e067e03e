"""Which mentions of cards could be the plays: those that go through the deck once a hand."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_events.reading.guessing.fields.shapes import Fields, Shape, Use
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.rules.cards import BIT, Card

_LARGEST_TRICK = 6
_CARDS_TRIED = 1_500
_SEEDS = 8
_MOST_SOURCES = 60


class CardSource(NamedTuple):
    """Fields of one shape that hold cards, with the cards in each record."""

    shape: Shape
    fields: Fields
    cards: list[tuple[Card, ...]]

    @property
    def longest(self) -> int:
        return max(map(len, self.cards))

    def use(self, kind: str, **labels: Fields) -> Use:
        role = "card" if self.longest == 1 and len(self.fields) == 1 else "cards"
        return Use(kind, self.shape, {**labels, role: self.fields})


Stream = tuple[tuple[CardSource, str], ...]


def card_sources(shapes: Iterable[Shape], codes: CardCodes) -> list[CardSource]:
    sources = []
    for shape in shapes:
        columns = {n: shape.cards(n, codes) for n in shape.fields if not n.startswith("../")}
        found = {name: cards for name, cards in columns.items() if cards}
        varied = [name for name in found if _is_varied(found[name]) or not codes.codes]
        groups: list[Fields] = [(name,) for name in varied]
        varied = [name for name in varied if max(map(len, found[name])) == 1]
        groups += [tuple(varied)] * (len(varied) > 1)
        if 3 < len(varied) <= 12:
            groups += [tuple(varied[n : n + 4]) for n in range(len(varied) - 3)]
        if len(found) > 7 and codes.codes and shape.card_fields is not None:
            groups += [tuple(found)[-size:] for size in (13, 17)]  # A sorted hand varies little.
        for fields in dict.fromkeys(groups):
            rows = [sum(row, ()) for row in zip(*(found[name] for name in fields), strict=True)]
            # The cards of one trick come together, at least when it is over.
            if 6 * sum(len(row) >= len(fields) for row in rows) >= sum(map(bool, rows)):
                sources.append(CardSource(shape, fields, rows))
    return sources


def _is_varied(rows: list[tuple[Card, ...]]) -> bool:
    """Unlike a seat's number, a trick's, or a count of the plays."""
    cards = [card for row in rows for card in row]
    counts_up = sum(BIT[b] in (2 * BIT[a], BIT[a]) for a, b in pairwise(cards)) > 0.6 * len(cards)
    return len(set(cards)) > min(17, 0.6 * len(cards)) and (not counts_up or len(cards) > len(rows))


def horizon(sources: Sequence[CardSource], stop: int) -> int:
    """How far into the records is enough to try streams on."""
    short = [s for s in sources if s.longest <= _LARGEST_TRICK and not s.shape.is_a_part]
    places = sorted(
        at for s in short for at, cards in zip(s.shape.opens, s.cards, strict=True) for _ in cards
    )
    far = places[_CARDS_TRIED] if len(places) > _CARDS_TRIED else stop
    # One shape that is printed very often must not crowd out the plays.
    fewest = [s.shape.opens[160] for s in short if len(s.shape.opens) > 160]
    return min(stop, max(far, *sorted(fewest)[:6], 0))


class _Search:
    def __init__(self, sources: Sequence[CardSource], stop: int) -> None:
        self._mentions = {
            id(source): [
                (at, number, cards)
                for at, cards in zip(
                    source.shape.opens[: bisect_left(source.shape.opens, stop)],
                    source.cards,
                    strict=False,
                )
                if cards
            ]
            for number, source in enumerate(sources)
        }

    def cards(self, stream: Stream) -> list[Card]:
        kinds = {self._mentions[id(s)][0][1]: kind for s, kind in stream if self._mentions[id(s)]}
        mentions = sorted(each for source, _ in stream for each in self._mentions[id(source)])
        played: list[Card] = []
        for (at, number, cards), following in pairwise([*mentions, (-1, -1, ())]):
            if kinds[number] == "table":
                recent = played[-7:] if len(cards) <= _LARGEST_TRICK else played[-52:]
                played += [card for card in cards if card not in recent]
            elif at != following[0] and (kinds[number] == "play" or following[1] != number):
                played += cards
        return played

    def worth(self, stream: Stream) -> tuple[float, float]:
        """How much of it is long runs of different cards, and how long those runs are."""
        runs, seen = [0], 0
        for card in self.cards(stream):
            if BIT[card] & seen:
                runs.append(0)
                seen = 0
            runs[-1] += 1
            seen |= BIT[card]
        return sum(run**3 for run in runs), sum(run**2 for run in runs) / (sum(runs) or 1)

    def grown(self, stream: Stream, others: Sequence[CardSource]) -> Stream:
        """With the sources added that fill its gaps."""
        best, length = self.worth(stream)
        kinds = ("table",) if stream[0][1] == "table" else ("play", "attempt")
        while length < 51.9 and len(stream) < 12:
            others = [each for each in others if self._may_join(stream, each)]
            tries = [(*stream, (source, kind)) for source in others for kind in kinds]
            better = max(tries, key=lambda each: self.worth(each)[0], default=None)
            if better is None or self.worth(better)[0] <= best:
                break
            stream, (best, length) = better, self.worth(better)
        return stream

    def _may_join(self, stream: Stream, other: CardSource) -> bool:
        """Not if it shares records with the stream, or mostly repeats the cards near it."""
        mentions = sorted(each for source, _ in stream for each in self._mentions[id(source)])
        places, own = [at for at, _, _ in mentions], self._mentions[id(other)]
        if not own or not set(places).isdisjoint(at for at, _, _ in own):
            return False
        if stream[0][1] != "table" and (other.longest == 1) != (stream[0][0].longest == 1):
            return False
        near = (mentions[max(0, (n := bisect_left(places, at)) - 4) : n + 4] for at, _, _ in own)
        repeats = sum(
            any(mine[-1] in cards for _, _, cards in around)
            for (_, _, mine), around in zip(own, near, strict=True)
        )
        return stream[0][1] == "table" or repeats <= 0.35 * len(own) + (len(own) < 4)


def streams(sources: Sequence[CardSource], stop: int, is_spelled: bool) -> Iterator[Stream]:
    """The likeliest ways of taking plays from these sources, simplest first."""
    fitting = [s for s in sources if s.longest <= _LARGEST_TRICK or s.longest >= 24]
    fitting = sorted(fitting, key=lambda s: (s.shape.is_a_part, -len(s.cards)))[:_MOST_SOURCES]
    search = _Search(fitting, stop)
    seeds: list[Stream] = [((source, kind),) for kind in ("play", "table") for source in fitting]
    seeds += [((source, "attempt"),) for source in fitting if source.longest == 1]
    seen: set[tuple[str, tuple[Card, ...]]] = set()
    rated = sorted(((search.worth(seed), seed) for seed in seeds), key=lambda each: -each[0][0])
    for (_, length), seed in rated:
        cards = tuple(search.cards(seed))
        # A line or two that is doubled is a fault in the log, and no reprinting of the table.
        as_listed = search.cards(((seed[0][0], "play"),))
        plain = seed[0][1] != "play" and len(cards) > 0.9 * len(as_listed)
        if length < 5 or plain or len(seen) >= 2 * _SEEDS:
            continue
        key = (seed[0][1], cards)
        if key in seen and seed[0][0].shape.is_a_part:
            continue
        seen.add(key)
        may_grow = len(seen) <= _SEEDS and (is_spelled or length > 12)
        stream = search.grown(seed, fitting) if may_grow else seed
        if search.worth(stream)[1] >= 24 or (seed[0][1] == "attempt" and is_spelled):
            yield stream
        if stream != seed and length >= 40:
            yield seed


def usual_run(stream: Stream, stop: int) -> int:
    """The longest run of different cards, which is the size of the deck in play."""
    cards, longest, start, last = (
        _Search([s for s, _ in stream], stop).cards(stream),
        0,
        0,
        dict[Card, int](),
    )
    for at, card in enumerate(cards):
        start = max(start, last.get(card, -1) + 1)
        last[card], longest = at, max(longest, at - start + 1)
    return longest
