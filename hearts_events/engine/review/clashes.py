"""What a remembered position shows of the other hands, and where it contradicts itself."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from hearts_events.engine.review.inference import from_the_opening, would_forbid
from hearts_events.engine.review.memory import Memory, player_at
from hearts_events.game.chances import is_over_at
from hearts_events.game.core.ending import Standing, by_side
from hearts_events.game.core.points import value_of
from hearts_events.game.core.turns import lowest_club, opening_card
from hearts_events.game.passing import SCATTER, offsets_of
from hearts_events.rules.cards import (
    BIT,
    CLUBS,
    SUIT_MASKS,
    SUIT_NAMES,
    SUIT_OF,
    Mask,
    cards_in,
    mask_of,
    pretty,
    pretty_cards,
    repeated,
)
from hearts_events.rules.table import RuleTable
from hearts_events.wording import count


def clashes(memory: Memory) -> Iterator[str]:
    """Take only the first, as each check relies on those before it."""
    for check in (_cards, _counts, _voids, _opening, _pass, _gone, _following, _points, _totals):
        yield from check(memory)


def surely_gone(memory: Memory) -> Mask:
    return mask_of(memory.gone) | (must_open(memory) if memory.finished else 0)


def passed_to(memory: Memory) -> list[Mask]:
    """The cards that each seat is known to have been passed."""
    received = [0] * memory.rules.players
    for seat, card in zip(
        offsets_of(memory.rules, memory.to or "hold"), memory.passed, strict=False
    ):
        received[seat] |= BIT[card]
    return received


def lacking(memory: Memory, broken: bool) -> list[Mask]:
    """The cards that each seat cannot hold, if hearts were so when this trick was led."""
    table, lacks = memory.rules.table, list(memory.voids)
    for seat, cards in _lacking_at_the_opening(memory):
        lacks[seat] |= cards
    for seat, card in memory.plays:
        led = 0 if seat == memory.leader else SUIT_OF[memory.trick[0]]
        if led or memory.finished or not _opens_with_a_club(memory):
            lacks[seat] |= would_forbid(table, BIT[card], led, not memory.finished, broken)
    return lacks


def first_trick_is_pointless(memory: Memory) -> bool:
    """Points fall on it only from a player who was dealt nothing else, or who must follow suit."""
    table, own = memory.rules.table, mask_of(memory.holding)
    if table.points_on_first_trick or table.point_cards & CLUBS or not _opens_with_a_club(memory):
        return False
    elsewhere = (table.point_cards & ~own).bit_count()
    return bool(own & ~table.point_cards) and elsewhere < table.hand_size


def _opens_with_a_club(memory: Memory) -> bool:
    table = memory.rules.table
    return bool(opening_card(table, table.deck)) and not table.club_holder_leads_any


def must_open(memory: Memory) -> Mask:
    """The card that is led to every first trick, if there is one."""
    table = memory.rules.table
    is_fixed = _opens_with_a_club(memory) and not (table.any_club_opens or table.dead_count)
    return lowest_club(table.deck) if is_fixed else 0


def _lacking_at_the_opening(memory: Memory) -> Iterator[tuple[int, Mask]]:
    table = memory.rules.table
    if (club := opening_card(table, table.deck)) and not (memory.finished or memory.asks_the_pass):
        card = BIT[memory.trick[0]] if memory.trick else lowest_club(mask_of(memory.holding))
        yield from (each[1:] for each in from_the_opening(table, memory.leader, card, club))


def _cards(memory: Memory) -> Iterator[str]:
    hand, passed = "in your hand", "among the cards that you passed"
    places = {
        hand: memory.holding,
        "in the trick": memory.trick,
        "among the cards that are gone": memory.gone,
        passed: memory.passed,
    }
    for place, cards in places.items():
        for card in cards_in(repeated(cards)):
            yield f"{pretty(card)} is {place} twice"
        for card in cards_in(mask_of(cards) & ~memory.rules.table.deck):
            yield f"{pretty(card)} is {place}, but these rules take it out of the deck"
    for one, other in combinations(places, 2):
        if other != passed or one == hand:  # A card that was passed may since have been played.
            for card in cards_in(mask_of(places[one]) & mask_of(places[other])):
                yield f"{pretty(card)} is both {one} and {other}"


def _counts(memory: Memory) -> Iterator[str]:
    rules, held = memory.rules, count(len(memory.holding), "card")
    if not memory.holding:
        yield "name the cards that you hold"
    if memory.finished < 0:
        yield f"you hold {held}, but a hand has only {rules.hand_size}"
    if len(memory.trick) >= rules.players:
        yield (
            f"the trick has {len(memory.trick)} cards, but at a table of {rules.players} "
            f"at most {rules.players - 1} can come before yours"
        )
    played, unnamed = memory.finished * rules.players, surely_gone(memory) & ~mask_of(memory.gone)
    if surely_gone(memory).bit_count() > played:
        besides = f", besides {pretty_cards(unnamed)}, which opens the hand" if unnamed else ""
        yield (
            f"you hold {held}, so {played} went in earlier tricks, "
            f"but you name {len(memory.gone)} as gone{besides}"
        )


def _voids(memory: Memory) -> Iterator[str]:
    if memory.asks_the_pass and any(memory.voids):
        yield "nobody can have shown a void before the pass"
    for seat, card in memory.plays:
        if BIT[card] & memory.voids[seat]:
            yield (
                f"{player_at(memory.rules, seat)} is said to have no {SUIT_NAMES[card[1]]}s, "
                f"but played {pretty(card)} to this trick"
            )


def _opening(memory: Memory) -> Iterator[str]:
    table, own = memory.rules.table, mask_of(memory.holding)
    first, club = must_open(memory), opening_card(table, table.deck)
    if memory.finished and first & (own | mask_of(memory.trick)):
        yield (
            f"{pretty_cards(first)} opens the hand, so it cannot be "
            f"{'in your hand' if first & own else 'in the trick'} at trick {memory.finished + 1}"
        )
    if memory.finished or memory.asks_the_pass or not club:
        return
    if not memory.trick and not own & (CLUBS if table.dead_count else club):
        needed = "a club" if table.dead_count else pretty_cards(club)
        yield (
            f"you do not hold {needed}, so you do not open the hand; "
            "give the trick so far, or the direction of the pass to ask what to pass"
        )
    if memory.trick and _opens_with_a_club(memory) and not BIT[memory.trick[0]] & (first or CLUBS):
        opens = pretty_cards(first) or "a club"
        yield f"the first trick opens with {opens}, not {pretty(memory.trick[0])}"
    known = {0: own} | {seat: BIT[card] for seat, card in memory.plays}
    for seat, cards in _lacking_at_the_opening(memory):
        for card in cards_in(cards & known.get(seat, 0)):
            who = player_at(memory.rules, seat)
            yield f"{who} had {pretty(card)}, and so would have opened the hand"


def _pass(memory: Memory) -> Iterator[str]:
    if not memory.passed or memory.to is None:
        return
    rules, given = memory.rules, len(memory.passed)
    size = len(offsets_of(rules, memory.to))
    if not size:
        yield "you name cards that you passed, but this hand has no pass"
    if given > size or (memory.to == SCATTER and given < size):
        yield f"a pass is {count(size, 'card')}, but you name {given}"
    for receiver, cards in enumerate(passed_to(memory)):
        for seat, card in memory.plays:
            if BIT[card] & cards and seat != receiver:
                yield (
                    f"you passed {pretty(card)} to {player_at(rules, receiver)}, "
                    f"but in the trick it comes from {player_at(rules, seat)}"
                )


def _gone(memory: Memory) -> Iterator[str]:
    rules, gone, tricks = memory.rules, mask_of(memory.gone), count(memory.finished, "trick")
    points, room = gone & rules.table.point_cards, (memory.finished - 1) * rules.players
    if points and points.bit_count() > room and first_trick_is_pointless(memory):
        yield (
            f"{pretty_cards(points)} cannot have gone in {tricks}, "
            "as no points may be played to the first"
        )
    for seat, cards in enumerate(passed_to(memory)):
        if (cards & gone).bit_count() > memory.finished:
            yield (
                f"you passed {pretty_cards(cards & gone)} to {player_at(rules, seat)}, "
                f"who cannot have played them all in {tricks}"
            )


def _following(memory: Memory) -> Iterator[str]:
    """Whoever still has a suit has played one of it each time that it was led."""
    table, gone = memory.rules.table, surely_gone(memory)
    own, trick = mask_of(memory.holding), mask_of(memory.trick)
    unnamed = memory.finished * table.seats - gone.bit_count()
    named, most_gone, followers = {}, {}, {}
    for suit in SUIT_MASKS:
        named[suit], unseen = (gone & suit).bit_count(), table.deck & suit & ~own & ~trick
        most_gone[suit] = min(unseen.bit_count(), named[suit] + unnamed)
        shown = (trick & suit).bit_count()
        in_other_hands = shown + unseen.bit_count() - most_gone[suit] - table.dead_count
        holders = max(shown, -(-in_other_hands // len(memory.holding))) + bool(own & suit)
        followers[suit] = max(1, holders)
    first = (CLUBS,) if memory.finished and _opens_with_a_club(memory) else ()
    for later in combinations_with_replacement(SUIT_MASKS, memory.finished - len(first)):
        needed = {suit: (first + later).count(suit) * followers[suit] for suit in SUIT_MASKS}
        missing = sum(max(0, needed[suit] - named[suit]) for suit in SUIT_MASKS)
        if missing <= unnamed and all(needed[suit] <= most_gone[suit] for suit in SUIT_MASKS):
            return
    yield (
        f"the cards that are gone cannot make {count(memory.finished, 'trick')}, as somebody "
        "would have failed to follow a suit that they still hold"
    )


def _points(memory: Memory) -> Iterator[str]:
    if memory.taken is None:
        return
    table, gone, total = memory.rules.table, mask_of(memory.gone), sum(memory.taken)
    if any(memory.taken) and not memory.finished:
        yield "you hold a full hand, so nobody has taken any points yet"
    elsewhere = table.deck & ~mask_of(memory.holding + memory.trick)
    if total > (most := value_of(table, elsewhere & table.point_cards)):
        yield (
            f"the points taken add up to {total}, but the cards outside "
            f"your hand and the trick are worth at most {most}"
        )
    least = value_of(table, gone & table.point_cards) + _bonus(table, elsewhere)
    if total < least:
        yield f"the points taken add up to {total}, but the cards gone are worth at least {least}"
    unseen = (table.seats - 1) * len(memory.holding) - len(memory.trick) + table.dead_count
    values = [
        value_of(table, BIT[card]) for card in cards_in(elsewhere & table.point_cards & ~gone)
    ]
    if most - total > sum(sorted(values, reverse=True)[:unseen]) - _bonus(table, elsewhere):
        yield (
            f"the points taken add up to {total}, which leaves {most - total} in the cards that "
            f"you cannot see; that is too many for {count(unseen, 'card')}"
        )


def _bonus(table: RuleTable, cards: Mask) -> int:
    """What the cards that are worth less than nothing add up to."""
    return value_of(table, cards & ~table.point_cards)


def _totals(memory: Memory) -> Iterator[str]:
    if memory.totals and is_over_at(memory.rules.table, Standing(memory.totals)):
        yield (
            f"a total of {max(by_side(memory.rules.table.sides, memory.totals))} would have ended "
            "the game; give the totals from before this hand, or the rules with your target"
        )
