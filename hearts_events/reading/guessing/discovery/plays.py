"""Proposals of which cards are the plays, and of which suit is which where cards are numbers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from hearts_events.reading.building.seating import stated_size
from hearts_events.reading.guessing.discovery.proposal import Proposal, improved
from hearts_events.reading.guessing.discovery.samples import Sample
from hearts_events.reading.guessing.discovery.spellings import Settings
from hearts_events.reading.guessing.discovery.streams import Stream, horizon, streams, usual_run
from hearts_events.reading.guessing.discovery.turns import latest, named, seatings, turn_uses
from hearts_events.reading.guessing.fields.shapes import Use

_HANDS_TRIED = 8
_SEATS_BY_DECK = {51: 3, 50: 5, 48: 6}
_USUAL_SUITS = ("CDHS", "CDSH", "SHDC", "SHCD", "HDCS", "CSDH", "CHSD")
# A way of reading that could explain a slip away has to save more than one slip costs.
_PRICE_OF_A_HABIT = 12


def readings(sample: Sample) -> Iterator[Proposal]:
    stop = horizon(sample.sources, sample.stop)
    tried: set[frozenset[tuple[int, str]]] = set()
    found: list[Proposal] = []
    for stream in streams(sample.sources, stop, bool(sample.spellings.regex)):
        if (key := frozenset((id(source), kind) for source, kind in stream)) not in tried:
            tried.add(key)
            found += filter(_is_believable, _of_a_stream(sample, stream, stop))
            if any(map(_leaves_nothing_to_gain, found)):
                break
    if not any(each.weight.slips_by_hand.count(0) > len(each.hands) / 2 for each in found):
        found += filter(_is_believable, _from_hands(sample))
    return iter(found)


def _is_believable(reading: Proposal) -> bool:
    weight = reading.weight
    if not reading.is_writable:
        return False
    if "suits" in reading.cards and weight.of("following").right <= weight.of("following").wrong:
        return False
    if "suits" in reading.cards and sum(hand.is_over for hand in reading.hands) < 2:
        # Numbers can be read as cards in so many ways that one hand needs a second witness.
        is_plain = not weight.revokes and weight.of("opening").right
        is_vouched_for = weight.is_vouched_for and not weight.of("lead").wrong
        return weight.is_believable and bool(is_plain or is_vouched_for)
    return weight.is_believable


def _leaves_nothing_to_gain(reading: Proposal) -> bool:
    weight, hands = reading.weight, reading.hands
    is_flawless = not any(weight.slips_by_hand) and all(hand.is_played_out for hand in hands[:-1])
    return is_flawless and len(hands) > 2 and weight.is_vouched_for and reading.names_each_player


def _of_a_stream(sample: Sample, stream: Stream, stop: int) -> Iterator[Proposal]:
    deck, stated = usual_run(stream, stop), stated_size(sample.options.rules)
    sizes = [stated] if stated else [_SEATS_BY_DECK.get(deck, 4), 4, 2 if deck < 46 else 4]
    # That a card was refused is a habit, which is proposed only where the plays show it.
    uses = tuple(source.use(kind.replace("attempt", "play")) for source, kind in stream)
    for seats in dict.fromkeys(sizes):
        bare = Proposal(sample, stop).adding(*uses, seats=seats, order="play")
        bare = improved(bare.up_to_hand(_HANDS_TRIED, stop), _habits)
        if bare.hands and bare.weight.is_orderly:
            for cards in _likely_codes(bare):
                yield from seatings(replace(bare, codes=cards))
            if all(source.longest == seats for source, _ in stream):
                yield next(seatings(bare.adding(last_card_first=True, price=_PRICE_OF_A_HABIT)))


def _habits(bare: Proposal) -> Iterator[Proposal]:
    """The pass may be written like the plays, and so may cards that the program refused."""
    if not any(bare.weight.slips_by_hand[:-1] or bare.weight.slips_by_hand):
        return
    if not (bare.of_kind("table") or bare.settings.get("passes_like_plays")):
        yield bare.adding(passes_like_plays=True, price=_PRICE_OF_A_HABIT)
    for use in (use for use in bare.of_kind("play", "attempt") if "card" in use.roles):
        plain = use._replace(kind="play", roles={"card": use.roles["card"]})
        for seat in ({}, *({"seat": (name,)} for name in use.shape.labels[:6])):
            if _has_refusals(bare.changing(use, plain)):
                attempt = plain._replace(kind="attempt", roles=seat | plain.roles)
                yield bare.changing(use, attempt)


def _has_refusals(plain: Proposal) -> bool:
    """Whether cards come again later in their hands. Twice running is only a line doubled."""
    hands = ([play.card for play in hand.plays] for hand in plain.hands)
    return any(card in cards[: n - 1] for cards in hands for n, card in enumerate(cards) if n)


def _likely_codes(bare: Proposal) -> list[Settings]:
    """A card that is in nearly every first trick is the two of clubs, if any rival can say so."""
    rivals, fitting = bare.sample.spellings.rivals, []
    firsts = [{p.fact.at: p.fact for p in hand.read.tricks[0].plays} for hand in bare.hands]
    for cards in rivals if rivals[1:] else ():
        spelling = replace(bare, codes=cards).profile.dialect.spelling
        opened = sum(
            any("2C" in spelling.cards_of(fact)[: bare.seats] for fact in facts.values())
            for facts in firsts
        )
        if opened >= 0.7 * len(firsts):
            fitting.append(cards)
    # A rank that is written as 2 is a two, unless the openings show otherwise.
    return (fitting or rivals[::4]) if "suits" in rivals[0] else (fitting or rivals)[:1]


def suit_orders(reading: Proposal) -> Iterator[Proposal]:
    """Following suit cannot tell which suit is which. The opening can tell the clubs."""
    if "suits" not in reading.cards:
        yield reading
        return
    openings, clubs = reading.weight.of("opening"), reading.cards["suits"].index("C")
    for order in dict.fromkeys([*_USUAL_SUITS, *map("".join, permutations("CDHS"))]):
        if order[clubs] == "C" or openings.right <= openings.wrong:
            yield replace(reading, codes=reading.cards | {"suits": order}, weighs_suits=True)


def _from_hands(sample: Sample) -> Iterator[Proposal]:
    """Plays as the differences between reprinted hands."""
    seats = stated_size(sample.options.rules) or 4
    shrinking = [
        s for s in sample.sources if 8 <= s.longest <= 26 and len(set(map(len, s.cards))) > 6
    ]
    for source in sorted(shrinking, key=lambda source: -len(source.cards))[:4]:
        shape = source.shape
        stop = shape.opens[1_500] if len(shape.opens) > 1_500 else sample.stop
        bare = Proposal(sample, stop).adding(seats=seats, order="seat")
        orders: list[tuple[tuple[Use, ...], list[str]]] = [
            ((source.use("held", seat=(name,)),), list(shape.values(name)))
            for name in shape.labels
            if len(shape.values(name)) == seats
        ]
        for turn in turn_uses(sample.shapes, min(len(shape.opens), 1_000) // 2, stop):
            usual = Counter(latest(turn, at) for at in shape.opens[:200]).most_common(seats)
            labels = [label for label, _ in usual if label]
            if len(labels) == seats:
                firsts = dict.fromkeys(latest(turn, at) for at in shape.opens[:200])
                orders.append(
                    ((turn, source.use("held")), [n for n in firsts if n and n in labels])
                )
        for uses, order in orders[:6]:
            reading = named(bare.adding(*uses), order)
            yield reading.up_to_hand(_HANDS_TRIED, reading.stop)
