"""How far a hand's plays can be trusted: up to an impossible card, a lost play or a gap.

What comes after such a break is left unchecked, because it would only accuse the innocent.
"""

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.infer.holdings import Holdings
from hearts_events.auditing.infer.lost_plays import Break, earliest_loss, lost_play
from hearts_events.game.core.turns import holder
from hearts_events.game.reducer import Play, dealt, evolve, play_card, seat_of_play
from hearts_events.rules.cards import BIT, Mask, pretty


def with_seats(hand: HandLog, holdings: Holdings) -> list[Play]:
    """The plays, with the seats that the log leaves out derived from the order of play."""
    if None not in dict(hand.plays):
        return hand.plays
    rules = hand.record.rules
    reports = {noted.plays_before: noted.event for noted in hand.trick_reports}
    state, plays = dealt(rules, holdings.held, holdings.dead), []
    for number, (seat, card) in enumerate(hand.plays[: hand.whole + 1]):
        if number in reports:
            state = evolve(rules, state, reports[number])
        seat = seat_of_play(rules, state, card) if seat is None else seat
        plays.append((seat, card))
        state = play_card(rules, state, seat, card)
    return plays


def first_break(hand: HandLog, plays: list[Play], holdings: Holdings) -> Break | None:
    impossible, lost = _impossible_card(hand, plays, holdings), lost_play(hand, plays, holdings)
    short = len(plays) < hand.whole
    found = impossible or lost
    if impossible and lost:
        # A lost play puts later cards in the wrong hands, but only if the hand is short of one.
        misplaced = short and impossible.why == _NOT_HELD and impossible.at >= lost.trusted
        found = lost if misplaced or lost.at < impossible.at else impossible
        found = found._replace(trusted=min(impossible.trusted, lost.trusted))

    # A break that a gap may have caused is not reported.
    breaks = [entry for entry in (_gap(hand, short), found, _unknown_seat(plays)) if entry]
    if not breaks:
        return None
    first = min(breaks, key=lambda entry: entry.at)
    return first._replace(trusted=min(entry.trusted for entry in breaks))


def _gap(hand: HandLog, short: bool) -> Break | None:
    for gap in hand.gaps if short else ():
        after_the_hand = any(score.at < gap.at for score in hand.final_scores)
        if not after_the_hand:
            return Break(gap.plays_before, gap.plays_before, "an unreadable line may hide a play")
    return None


def _unknown_seat(plays: list[Play]) -> Break | None:
    order = [seat for seat, _ in plays]
    if None not in order:
        return None
    # Past the last play, so that a card played twice is still reported.
    return Break(len(plays), order.index(None), "the log does not show who played each card")


_NOT_HELD = "a card was played that was not held"


def _impossible_card(hand: HandLog, plays: list[Play], holdings: Holdings) -> Break | None:
    rules = hand.record.rules
    held, possible = list(holdings.held), holdings.possible
    seen, whole = 0, hand.whole
    for number, (seat, card) in enumerate(plays):
        bit = BIT[card]
        if bit & seen:
            finding = duplicate(hand, plays, number, holdings.held)
            first = [other for _, other in plays].index(card)
            # Unless the deal shows that the first was another seat's own, either may be the slip.
            owner = holder(holdings.held, bit)
            trusted = number if plays[first][0] == owner not in (seat, None) else first
            return Break(number, trusted, "a card appears twice", finding)
        seen |= bit
        if seat is None or (bit & held[seat] and number < whole):
            continue
        held[seat] |= bit
        if bit & ~possible[seat] or number >= whole or held[seat].bit_count() > rules.hand_size:
            derived = hand.plays[number][0] is None and len(plays) < whole
            # With seats derived, a play lost earlier would look just like this.
            loss = earliest_loss(hand, holdings) if derived else None
            trusted = number if loss is None else min(number, loss)
            if bit & ~possible[seat] or not _has_played_twice(plays, number, rules.players):
                return Break(number, trusted, _NOT_HELD, _not_held(hand, number, seat, holdings))
    return None


def _has_played_twice(plays: list[Play], number: int, seats: int) -> bool:
    """Whether the seat's extra card comes from a trick in which it appears twice."""
    tricks = (plays[start : start + seats] for start in range(0, number + 1, seats))
    return any(len({seat for seat, _ in trick}) < len(trick) for trick in tricks)


def _not_held(hand: HandLog, number: int, seat: int, holdings: Holdings) -> Finding:
    record, card = hand.record, hand.plays[number][1]
    bit = BIT[card]
    owner = holder(holdings.held, bit)
    if not bit & record.rules.table.deck and bit:
        why = "which is not in the deck of these rules"
    elif owner not in (None, seat):
        why = f"which {record.name(owner)} held"
    elif bit & ~holdings.possible[seat]:
        why = "which they did not hold"
    else:
        why = f"one card more than the {record.rules.hand_size} that they held"
    message = f"{record.name(seat)} played {pretty(card)}, {why}"
    return hand.play_finding("card-not-held", number, message, seat=seat, card=card, evidence=bit)


def duplicate(hand: HandLog, plays: list[Play], number: int, held: tuple[Mask, ...]) -> Finding:
    record, (seat, card) = hand.record, plays[number]
    first = next(n for n, (_, other) in enumerate(plays) if other == card)
    earlier = plays[first][0]
    owned = earlier is not None and bool(held[earlier] & BIT[card])
    line = record.line(hand.play_indexes[first])
    message = (
        f"{pretty(card)} was played by {record.name(seat)}, and also by {record.name(earlier)} "
        f"in trick {hand.trick_of(first)}{f' (line {line})' if line else ''}"
    )
    if not owned:
        message += "; the log does not show which play is wrong"
    return hand.play_finding(
        "duplicate-card",
        number,
        message,
        seat=seat if owned else None,
        card=card,
        evidence=BIT[card],
    )
