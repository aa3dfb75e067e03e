"""Who played each card and in what order, where the log gives only one of the two."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from hearts_events.game.core.dealing import is_whole_deal
from hearts_events.game.core.points import points_for
from hearts_events.game.core.turns import lowest_club, places_between, to_the_left
from hearts_events.game.reducer import Trick, finish_trick
from hearts_events.game.scoring import haul_of
from hearts_events.reading.building.hands import Play
from hearts_events.rules.cards import BIT, SUIT_OF, Mask, mask_of
from hearts_events.rules.model import Rules


class LoggedTrick(Struct, gc=False):
    """`leader` and `winner` are as the log states them. `number` counts from 0, if it is logged."""

    plays: list[Play]
    number: int | None = None
    leader: int | None = None
    winner: int | None = None
    leader_is_unknown: bool = False

    def as_played(self, rules: Rules, plays: Sequence[Play] = ()) -> Trick:
        return finish_trick(rules, tuple([(play.seat, play.card) for play in plays or self.plays]))

    def is_whole(self, rules: Rules) -> bool:
        return len(self.plays) == len({play.seat for play in self.plays} - {None}) == rules.players


def revokes(tricks: Sequence[LoggedTrick]) -> int:
    """Few in the true order of play, and many in any other."""
    found = 0
    later: dict[int | None, Mask] = {}
    for trick in reversed(tricks):
        led = SUIT_OF[trick.plays[0].card] if trick.plays[0].ordered else 0
        for play in trick.plays:
            bit = BIT[play.card]
            found += bool(bit and not bit & led and later.get(play.seat, 0) & led)
            later[play.seat] = later.get(play.seat, 0) | bit
    return found


def points_taken(tricks: Sequence[LoggedTrick], rules: Rules) -> tuple[int, ...]:
    """What each seat's cards come to, with no moon."""
    haul = haul_of(rules, [trick.as_played(rules) for trick in tricks])
    return tuple(points_for(rules.table, cards) for cards in haul.cards)


def opener(tricks: Sequence[LoggedTrick], rules: Rules) -> int | None:
    """Who played the lowest club, if that was in the first trick."""
    cards = mask_of(play.card for trick in tricks for play in trick.plays)
    club = lowest_club(cards if is_whole_deal(rules.table, cards) else rules.table.deck)
    return next((play.seat for play in tricks[0].plays if BIT[play.card] & club), None)


def _from(leader: int, trick: LoggedTrick, seats: int) -> list[Play]:
    return sorted(trick.plays, key=lambda play: places_between(seats, leader, play.seat or 0))


def order_by_seat(tricks: list[LoggedTrick], rules: Rules, is_last: bool, weigh: bool) -> None:
    """Puts each trick clockwise from its leader: the stated one, else the one that the rules give.

    With `weigh`, a leader in doubt is also sought from the trick's own stated winner.
    """
    due = opener(tricks, rules) if rules.opening == "lowest_club" else None
    maybe = _possible_openers(tricks, rules) if due is None else [due]
    # Without numbers, nothing shows where a lost or doubled trick was.
    shifted = len(tricks) > rules.hand_size or (len(tricks) < rules.hand_size and not is_last)
    for number, trick in enumerate(tricks):
        if (shifted if trick.number is None else trick.number != number) or trick.leader_is_unknown:
            maybe = []
        leader = _first_shown(trick, rules.players) if trick.leader is None else trick.leader
        if leader is None and (weigh or len(maybe) == 1):
            leader = _only_leader(trick, maybe, rules)
        if leader is None or all(play.seat != leader for play in trick.plays):
            maybe = []
            for play in trick.plays:
                play.ordered = False
            continue
        trick.plays = _from(leader, trick, rules.players)
        winner = trick.as_played(rules).winner if trick.is_whole(rules) else None
        # Where the log names another winner, either seat may have led next.
        maybe = [] if winner is None else list({winner, trick.winner} - {None})  # type: ignore[arg-type]


def _possible_openers(tricks: list[LoggedTrick], rules: Rules) -> list[int]:
    """Every seat, with the one that holds the lowest club first."""
    club = lowest_club(rules.table.deck)
    holders = [play.seat for trick in tricks for play in trick.plays if BIT[play.card] & club]
    return sorted(range(rules.players), key=lambda seat: seat not in holders)


def _first_shown(trick: LoggedTrick, seats: int) -> int | None:
    """The leader, if the table was printed while only some seats had played."""
    if trick.plays[0].fact.kind != "table":
        return None
    soonest = min(play.shown for play in trick.plays)
    early = {play.seat for play in trick.plays if play.shown == soonest and play.seat is not None}
    first = [seat for seat in early if (seat - 1) % seats not in early]
    return first[0] if len(first) == 1 else None


def _only_leader(trick: LoggedTrick, maybe: Sequence[int], rules: Rules) -> int | None:
    """One of the seats that may have led, if the choice between them changes nothing."""
    ways = {seat: _from(seat, trick, rules.players) for seat in maybe}
    if len(ways) > 1 and trick.winner is not None:
        ways = {
            s: way for s, way in ways.items() if trick.as_played(rules, way).winner == trick.winner
        }
    suits = {SUIT_OF[way[0].card] for way in ways.values()}
    return next(iter(ways)) if len(suits) == 1 else None


def seat_in_order(
    tricks: list[LoggedTrick], rules: Rules, fit: Callable[[list[LoggedTrick]], int]
) -> None:
    """Gives seats to cards that are in order of play: each trick is led by the last one's winner.

    What the log states outranks that. Where it states no seat, `fit` says who opened.
    """
    seats, leads, claims, lead = rules.players, [], [], 0
    for trick in tricks:
        won = finish_trick(rules, tuple(enumerate(play.card for play in trick.plays))).winner
        leads.append(lead)
        lead = to_the_left(seats, lead, won or 0)
        is_claimed = trick.winner is not None and won is not None and len(trick.plays) == seats
        claims.append(((trick.winner or 0) - lead) % seats if is_claimed else None)
    stated = [_stated_leader(trick, seats) for trick in tricks]
    unseated = [[play for play in trick.plays if play.seat is None] for trick in tricks]

    def seat_from(opener: int) -> list[LoggedTrick]:
        shifts = _shifts(opener, leads, stated, claims)
        for trick, plays, lead, shift in zip(tricks, unseated, leads, shifts, strict=True):
            for turn, play in enumerate(trick.plays):
                if any(play is each for each in plays):
                    play.seat = to_the_left(seats, lead + shift, turn)
        return tricks

    named = [claim for claim in claims if claim is not None]
    if stated[0] is not None or not named:
        shown = [
            (seat - lead) % seats
            for seat, lead in zip(stated, leads, strict=True)
            if seat is not None
        ]
        seat_from(shown[0] if shown else max(range(seats), key=lambda s: fit(seat_from(s))))
    elif len(named) > 2 and named[0] != named[1] == named[2]:
        # One of the first two claims is wrong, and only the other evidence can say which.
        seat_from(max(named[1::-1], key=lambda s: (fit(seat_from(s)), -revokes(tricks))))
    else:
        seat_from(named[0])


def _stated_leader(trick: LoggedTrick, seats: int) -> int | None:
    seated = (
        (play.seat - turn) % seats for turn, play in enumerate(trick.plays) if play.seat is not None
    )
    return next(seated, trick.leader)


def _shifts(
    shift: int, leads: list[int], stated: list[int | None], claims: list[int | None]
) -> Iterator[int]:
    """How far each trick's leader sits from where the cards alone would put them."""
    for number, (lead, leader, claim) in enumerate(zip(leads, stated, claims, strict=True)):
        shift = shift if leader is None else leader - lead
        yield shift
        # A program goes on from the winner that it names, unless its next claim shows otherwise.
        if claim is not None and claims[number + 1 : number + 2] != [shift]:
            shift = claim
