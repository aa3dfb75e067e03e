"""The reading of a log's plays that wins clearly, if one does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hearts_events.formats.building.facts import PLAY_KINDS
from hearts_events.formats.building.seating import stated_size
from hearts_events.formats.discovery.proposal import Proposal
from hearts_events.formats.discovery.spellings import Spellings
from hearts_events.formats.discovery.streams import Source, Stream, horizon, streams, usual_run
from hearts_events.formats.discovery.turns import latest, named, seatings, turn_uses
from hearts_events.formats.fields.shapes import Shape, Use

_HANDS_TRIED = 6
_SEATS_BY_DECK = {51: 3, 50: 5, 48: 6}


class Sample(NamedTuple):
    """The start of a log, under one guess at its cards and names. `stop` is its length."""

    settings: dict[str, Any]
    shapes: list[Shape]
    sources: list[Source]
    spellings: Spellings
    user_rules: str | None
    stop: int


class Rivals(Exception):
    """Two readings fit alike, and give different tricks."""


def find_plays(sample: Sample) -> Proposal | None:
    stop = horizon(sample.sources, sample.stop)
    sound: list[Proposal] = []
    tried: set[frozenset[tuple[int, str]]] = set()
    for stream in streams(sample.sources, stop, bool(sample.spellings.regex)):
        if (key := frozenset((id(source), kind) for source, kind in stream)) in tried:
            continue
        tried.add(key)
        sound += (each for each in _readings(sample, stream, stop) if _is_sound(each))
        if any(map(_needs_no_rival, sound)):
            break
    if not any(2 * each.evidence.flawless > each.evidence.hands for each in sound):
        sound += (
            each.up_to_hand(_HANDS_TRIED + 2, each.stop)
            for each in _from_hands(sample)
            if _is_sound(each)
        )
    if not sound:
        return None
    best, *others = sorted(sound, key=_worth, reverse=True)
    leads = _leads(best)
    for other in (other for other in others if _worth(other)[:6] == _worth(best)[:6]):
        differing = sum(leads.get(trick, lead) != lead for trick, lead in _leads(other).items())
        if other.cards == best.cards and differing > max(3, len(leads) / 5):
            raise Rivals
    return best


def _is_sound(proposal: Proposal) -> bool:
    seen = proposal.evidence
    # Numbers can be read as cards in so many ways that one hand must fit without a flaw.
    is_by_chance = "suits" in proposal.cards and seen.complete < 2
    is_by_chance &= bool(seen.revokes) or not seen.club_openings or not seen.complete
    return seen.is_sound and not is_by_chance


def _needs_no_rival(proposal: Proposal) -> bool:
    seen = proposal.evidence
    is_flawless = seen.flawless == seen.hands > 2 and seen.rightly_led > 0.9
    return is_flawless and seen.is_vouched_for and seen.plays >= 50 * (seen.hands - 1)


def _worth(proposal: Proposal) -> tuple[float, ...]:
    """Whole hands first, then what the log states, and only then how legal the play is."""
    seen, kinds = proposal.evidence, [use.kind for use in proposal.of_kind(*PLAY_KINDS)]
    return (
        *seen.wholeness,
        seen.is_vouched_for,
        round(seen.rightly_led, 1),
        -round(seen.revokes / seen.hands),
        proposal.names_each_player + proposal.turns_are_stated + proposal.seats_are_known,
        seen.club_openings > seen.hands / 2,
        seen.flawless,
        seen.rightly_led if proposal.cards.get("ranks") else 0,
        -len(kinds) - sum(kind != "play" for kind in kinds),
    )


def _leads(proposal: Proposal) -> dict[frozenset[str], str]:
    tricks = (trick.plays for _, hand in proposal.hands for trick in hand.tricks)
    return {frozenset(p.card for p in plays): plays[0].card for plays in tricks if plays[0].ordered}


def _readings(sample: Sample, stream: Stream, stop: int) -> Iterator[Proposal]:
    deck = usual_run(stream, stop)
    stated = stated_size(sample.user_rules)
    sizes = [stated] if stated else [_SEATS_BY_DECK.get(deck, 4), 4, *[2] * (deck < 46)]
    for seats in dict.fromkeys(sizes):
        uses = tuple(source.use(kind) for source, kind in stream)
        settings = sample.settings | {"seats": seats, "order": "play"}
        bare = Proposal(uses, sample.spellings.rivals[0], settings, sample.user_rules, stop)
        bare = _tidied(bare.up_to_hand(_HANDS_TRIED + 2, stop))
        if bare.evidence.is_orderly:
            for cards in _likely_codes(bare, sample.spellings):
                yield from seatings(replace(bare, cards=cards), sample.shapes)
            if all(source.longest == seats for source, _ in stream):
                yield next(seatings(bare.adding(last_card_first=True), sample.shapes))


def _tidied(bare: Proposal) -> Proposal:
    """With refused attempts and a pass among the plays set aside, if that makes hands whole."""

    def wholeness(proposal: Proposal) -> float:
        return proposal.evidence.flawless / (proposal.evidence.hands or 1)

    if wholeness(bare) < 0.6 and not bare.of_kind("table"):
        bare = max(bare, bare.adding(passes_like_plays=True), key=wholeness)
    for number, use in enumerate(bare.uses):
        if use.kind == "table" or "card" not in use.roles:
            continue
        labels = [{}, *({"seat": (name,)} for name in use.shape.labels[:6])]
        attempts = [use._replace(kind="attempt", roles=seat | use.roles) for seat in labels]
        plain, *tries = (
            replace(bare, uses=(*bare.uses[:number], other, *bare.uses[number + 1 :]))
            for other in (use._replace(kind="play"), *attempts)
        )
        plain = bare if use.kind == "play" else plain
        bare = max([plain, *tries * _has_refusals(plain)], key=wholeness)
    return bare


def _has_refusals(plain: Proposal) -> bool:
    """Whether cards come again later in their hands. Twice running is only a line doubled."""
    hands = ([p.card for trick in hand.tricks for p in trick.plays] for _, hand in plain.hands)
    return any(card in cards[: n - 1] for cards in hands for n, card in enumerate(cards) if n)


def _likely_codes(bare: Proposal, spellings: Spellings) -> list[dict[str, Any]]:
    """A card that is in nearly every first trick is the two of clubs, if any rival can say so."""
    if len(spellings.rivals) < 3 or len(bare.hands) < 2:
        return spellings.rivals
    fitting = []
    for cards in spellings.rivals:
        profile = replace(bare, cards=cards).profile
        firsts = [{p.fact.at: p.fact for p in hand.tricks[0].plays} for _, hand in bare.hands]
        opened = sum(
            any("2C" in profile.cards_of(f)[: bare.seats] for f in facts.values())
            for facts in firsts
        )
        fitting += [cards] * (opened >= 0.7 * len(firsts))
    return fitting or spellings.rivals[::4]


def _from_hands(sample: Sample) -> Iterator[Proposal]:
    """Plays as the differences between reprinted hands."""
    seats = stated_size(sample.user_rules) or 4
    settings = sample.settings | {"seats": seats, "order": "seat"}
    shrinking = [
        s for s in sample.sources if 8 <= s.longest <= 26 and len(set(map(len, s.cards))) > 6
    ]
    for source in sorted(shrinking, key=lambda source: -len(source.cards))[:4]:
        shape = source.shape
        stop = shape.opens[1_500] if len(shape.opens) > 1_500 else sample.stop
        bare = Proposal((), sample.spellings.rivals[0], settings, sample.user_rules, stop)
        orders: list[tuple[tuple[Use, ...], list[str]]] = [
            ((source.use("held", seat=(name,)),), list(shape.values(name)))
            for name in shape.labels
            if len(shape.values(name)) == seats
        ]
        for turn in turn_uses(sample.shapes, min(len(shape.opens), 1_000) // 2, stop):
            labels = dict.fromkeys(latest(turn, at) for at in shape.opens[:200])
            if len(labels) == seats and None not in labels:
                orders.append(((turn, source.use("held")), [str(label) for label in labels]))
        for uses, order in orders[:6]:
            yield named(bare.adding(*uses), order)
