"""A claim of the remaining tricks, proved or refuted with all hands open."""

from hearts_events import limits
from hearts_events.auditing.cut.hand_log import HandLog, Noted
from hearts_events.auditing.findings import Note
from hearts_events.events.observations import RestClaimed
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import HandState, finish_trick, play_card, seat_to_move
from hearts_events.rules.cards import (
    BIT,
    HEARTS,
    QUEEN_OF_SPADES,
    SUIT_MASKS,
    Mask,
    cards_in,
    highest,
    lowest,
    mask_of,
    pretty,
    union,
)
from hearts_events.rules.model import Rules

Line = tuple[tuple[int, str], ...]


class SearchTooLongError(Exception):
    pass


class ClaimSearch:
    """The claimer must win every trick, while all the other seats work together to win one."""

    def __init__(self, rules: Rules, claimer: int) -> None:
        self._rules, self._claimer = rules, claimer
        self._solved: dict[tuple[tuple[Mask, ...], bool], Line | None] = {}
        self._positions = 0
        # Within one of these kinds, cards differ in rank alone.
        self._kinds = [
            kind
            for suit in SUIT_MASKS
            for points in (rules.table.point_cards, ~rules.table.point_cards)
            for queen in (QUEEN_OF_SPADES, ~QUEEN_OF_SPADES)
            if (kind := suit & points & queen)
        ]

    def refutation(self, state: HandState) -> Line | None:
        """The claimer's longest try against best defence; None if the claim holds."""
        self._positions += 1
        if self._positions > limits.CLAIM_POSITIONS:
            raise SearchTooLongError
        if state.trick or not state.tricks or state.turn != self._claimer:
            return self._search(state)
        key = (state.held, state.broken)
        if key not in self._solved:
            self._solved[key] = None if self._holds_only_winners(state) else self._search(state)
        return self._solved[key]

    def _search(self, state: HandState) -> Line | None:
        seat = seat_to_move(self._rules, state)
        if seat is None:  # Any seat may open, and the claimer cannot count on being the one.
            lines = (self._from_seat(state, other) for other in range(self._rules.players))
            return next((line for line in lines if line is not None), None)
        return self._from_seat(state, seat)

    def _from_seat(self, state: HandState, seat: int) -> Line | None:
        longest: Line | None = None
        for card in self._worth_trying(state, seat):
            after = play_card(self._rules, state, seat, card)
            if not after.trick and after.turn != self._claimer:
                rest: Line | None = ()
            else:
                rest = self.refutation(after)
            if rest is None and seat == self._claimer:
                return None
            if rest is not None:
                line = ((seat, card), *rest)
                if seat != self._claimer:
                    return line
                longest = max(longest or line, line, key=len)
        return longest

    def _worth_trying(self, state: HandState, seat: int) -> tuple[str, ...]:
        legal = legal_cards(self._rules, state, seat)
        if not state.tricks or (state.trick[0][0] if state.trick else seat) != self._claimer:
            return self._distinct(state, seat, legal)
        kinds = [legal & kind for kind in self._kinds if legal & kind]
        if seat == self._claimer:
            # A lead that wins at all beats every card still out, so one of each kind will do.
            return cards_in(union(map(highest, kinds)))
        for card in cards_in(union(map(highest, kinds))):
            if finish_trick(self._rules, (*state.trick, (seat, card))).winner != self._claimer:
                return (card,)
        # A defender who cannot win the trick loses nothing by keeping higher cards.
        return cards_in(union(map(lowest, kinds)))

    def _distinct(self, state: HandState, seat: int, legal: Mask) -> tuple[str, ...]:
        """One card from each run that no other card still in play interrupts."""
        others = (union(state.held) & ~state.held[seat]) | mask_of(c for _, c in state.trick)
        kept = 0
        for kind in self._kinds:
            previous = 0
            for card in cards_in(legal & kind):
                if not previous or others & (BIT[card] - previous):
                    kept |= BIT[card]
                previous = BIT[card]
        return cards_in(kept)[::-1]

    def _holds_only_winners(self, state: HandState) -> bool:
        own = state.held[self._claimer]
        others = union(state.held) & ~own
        if self._rules.hearts_trump and others & HEARTS and own & ~HEARTS:
            return False
        return all(lowest(own & suit) > others & suit for suit in SUIT_MASKS if own & suit)


def check_claim(
    hand: HandLog, state: HandState, claim: Noted[RestClaimed], all_open: bool
) -> Note | None:
    record, claimer = hand.record, claim.event.seat
    if not all_open:
        return hand.not_checked("claim", "the log does not show every card still held")
    try:
        line = ClaimSearch(record.rules, claimer).refutation(state)
    except SearchTooLongError:
        why = f"the search passed its limit of {limits.CLAIM_POSITIONS:,} positions"
        return hand.not_checked("claim", why)
    if line is None:
        return None
    end = state
    for seat, card in line:
        end = play_card(record.rules, end, seat, card)
    steps = ", ".join(f"{record.name(seat)} {pretty(card)}" for seat, card in line)
    return hand.finding(
        "false-claim",
        claim.at,
        f"{record.name(claimer)} claimed the rest, but cannot take it: after {steps}, "
        f"{record.name(end.turn)} wins trick {len(end.tricks)}",
        trick=len(state.tricks) + 1,
        seat=claimer,
        evidence=mask_of(card for _, card in line),
    )
