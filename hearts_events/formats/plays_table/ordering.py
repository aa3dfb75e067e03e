"""The order of play within each trick, where the rows do not give it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.formats.plays_table.columns import squeezed
from hearts_events.formats.plays_table.entries import Entry, Trick, in_stated_order
from hearts_events.formats.seating import Seating, label_key
from hearts_events.game.cards import BIT, CLUBS, SUIT_OF, UNSEEN, lowest, mask_of
from hearts_events.game.rules import Rules
from hearts_events.game.state import finish_trick

Hands = dict[str, list[Trick]]
_YES, _NO = {"true", "yes", "y", "x", "*", "1", "✓"}, {"false", "no", "n", "0", "-", ""}
_BY_ORDER = re.compile(
    r"(?:card|play|c)\d|(?:first|second|third|fourth|lead|led|\d(?:st|nd|rd|th))"
)


def names_an_order(heading: str) -> bool:
    return bool(_BY_ORDER.fullmatch(re.sub(r"(?<=.)(?:card|play)$", "", squeezed(heading))))


class Table(NamedTuple):
    """One game's seats and rules. `flags` names the roles whose cells are yes or no."""

    seating: Seating
    rules: Rules
    flags: frozenset[str]

    def named(self, trick: Trick, role: str) -> list[str]:
        """Whom the rows of the trick give as its leader or winner."""
        if role in self.flags:
            return [play.player for play in trick.plays if label_key(getattr(play, role)) in _YES]
        return list(dict.fromkeys(text for play in trick.plays if (text := getattr(play, role))))

    def stated(self, trick: Trick, role: str) -> int | None:
        seats = {self.seating.find(label) for label in self.named(trick, role)}
        return seats.pop() if len(seats) == 1 else None

    def seat(self, play: Entry) -> int | None:
        return self.seating.find(play.player)

    def winner(self, trick: Trick) -> int | None:
        plays = tuple((self.seat(play), play.card or UNSEEN) for play in trick.plays)
        if not len(plays) == len({seat for seat, _ in plays}) == self.rules.players:
            return None
        return finish_trick(self.rules, plays).winner

    def opener(self, tricks: list[Trick]) -> int | None:
        """Who played the lowest club, if that was in the first trick."""
        cards = mask_of(play.card or UNSEEN for trick in tricks for play in trick.plays)
        whole = cards.bit_count() == self.rules.players * self.rules.hand_size
        club = lowest((cards if whole else self.rules._deck) & CLUBS)
        held = (play for play in tricks[0].plays if BIT[play.card or UNSEEN] & club)
        return next(map(self.seat, held), None)


def flag_roles(entries: list[Entry]) -> frozenset[str]:
    roles = set()
    for role in ("leader", "winner"):
        values = {label_key(text) for text in {getattr(entry, role) for entry in entries}}
        # In a column of seats, 0 and 1 would be the same all through a trick.
        varies = any(
            (a.hand, a.trick) == (b.hand, b.trick) and getattr(a, role) != getattr(b, role)
            for a, b in pairwise(entries)
        )
        players = {label_key(entry.player) for entry in entries[:12]}
        if values <= _YES | _NO and (varies or not values & players):
            roles.add(role)
    return frozenset(roles)


def derived(table: Table, hands: Hands) -> Hands:
    """Each trick clockwise from its leader: the stated one, else the one that the rules give."""
    last = next(reversed(hands))
    return {label: list(_derived(table, hands[label], label == last)) for label in hands}


def _derived(table: Table, tricks: list[Trick], last: bool) -> Iterator[Trick]:
    rules = table.rules
    due = table.opener(tricks) if rules.opening == "lowest_club" else None
    # Without numbers, nothing shows where a lost or doubled row was.
    may_be_shifted = len(tricks) > rules.hand_size or (len(tricks) < rules.hand_size and not last)
    for number, trick in enumerate(tricks):
        if may_be_shifted if trick.number is None else trick.number != number:
            due = None
        leader = table.stated(trick, "leader") if table.named(trick, "leader") else due
        if leader is None or leader not in map(table.seat, trick.plays):
            due = None
            yield replace(trick, ordered=False)
            continue
        turn = {seat: (seat - leader) % rules.players for seat in range(rules.players)}
        plays = sorted(trick.plays, key=lambda play: turn[table.seat(play) or 0])
        yield (trick := replace(trick, plays=plays))
        due = table.winner(trick)
        if table.named(trick, "winner") and table.stated(trick, "winner") != due:
            due = None  # Either seat may have led next.


def _leads_due(table: Table, hands: Hands) -> float:
    """The share of tricks that are led by the seat that the rules name."""
    fits = []
    for tricks in hands.values():
        dues = [table.opener(tricks), *map(table.winner, tricks[:-1])]
        fits += [
            table.seat(trick.plays[0]) == due
            for trick, due in zip(tricks, dues, strict=True)
            if due is not None
        ]
    return sum(fits) / len(fits) if fits else 1


def _revokes(table: Table, hands: Hands) -> int:
    """Few in the true order of play, and many in any other."""
    found = 0
    for tricks in hands.values():
        later: dict[int | None, int] = {}
        for trick in reversed(tricks):
            led = SUIT_OF[trick.plays[0].card or UNSEEN] if trick.ordered else 0
            for play in trick.plays:
                seat, bit = table.seat(play), BIT[play.card or UNSEEN]
                found += bool(not bit & led and later.get(seat, 0) & led)
                later[seat] = later.get(seat, 0) | bit
    return found


def _rearranged(hands: Hands, step: int | None) -> Hands:
    return {
        label: [
            replace(t, plays=t.plays[::step] if step else in_stated_order(t.plays)) for t in hand
        ]
        for label, hand in hands.items()
    }


def order_rows(table: Table, hands: Hands) -> tuple[Hands, bool]:
    """For a row a play. Also gives whether the order had to be derived."""
    tricks = [trick for hand in hands.values() for trick in hand]
    plays = [play for trick in tricks for play in trick.plays]
    places = {(table.seat(play), play.order) for play in plays}
    # A "position" that never changes for a player is a seat, and no order of play.
    if all(play.order is not None for play in plays) and (
        len(places) > table.rules.players or len(tricks) == 1
    ):
        return _rearranged(hands, None), False
    lines = [[play.row.line for trick in hand for play in trick.plays] for hand in hands.values()]
    steps = [a < b for hand in lines for a, b in pairwise(hand)]
    leads = _leads_due(table, hands)
    one_order = len({tuple(map(table.seat, trick.plays)) for trick in tricks}) == 1 < len(tricks)
    if leads == 1 or (all(steps) and leads >= 0.75 and not one_order):
        return hands, False
    other = derived(table, hands)
    if all(steps):
        as_listed, as_derived = _revokes(table, hands), _revokes(table, other)
        if as_listed < as_derived or (as_listed == as_derived and not one_order):
            return hands, False
    elif _leads_due(table, backwards := _rearranged(hands, -1)) >= 0.9 and not one_order:
        return backwards, False
    elif leads >= 0.9 and not one_order:
        return hands, False
    return other, True


def order_numbered_cards(table: Table, hands: Hands) -> Hands:
    """For headings such as "card 1": the first card played, or the first seat's card."""
    names = table.seating.names
    by_order: Hands = {}
    for label, tricks in hands.items():
        by_order[label] = []
        for trick in tricks:
            if (leader := table.stated(trick, "leader")) is None:
                raise FormatError(
                    f"line {trick.plays[0].row.line}: the headings number the cards, and nothing "
                    "says who led; give --column leader=HEADING, or head each column with a player"
                )
            turns = enumerate(trick.plays, leader)
            plays = [play._replace(player=names[seat % len(names)]) for seat, play in turns]
            by_order[label].append(replace(trick, plays=plays))
    by_seat = {
        label: [
            replace(t, plays=[p._replace(player=n) for p, n in zip(t.plays, names, strict=False)])
            for t in tricks
        ]
        for label, tricks in hands.items()
    }
    readings = (by_order, derived(table, by_seat))
    return min(readings, key=lambda hands: (_revokes(table, hands), -_leads_due(table, hands)))
