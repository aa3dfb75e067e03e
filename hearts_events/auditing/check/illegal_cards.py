"""The finding for an illegal card: the rule broken, its proof, and the option that allows it."""

from typing import Any

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.infer.hindsight import Knowledge
from hearts_events.auditing.play import as_play_begins
from hearts_events.game.core.turns import holder, opening_card
from hearts_events.game.legality import allowed, is_legal, offence
from hearts_events.game.reducer import Due, HandState, play_card
from hearts_events.rules.cards import BIT, SUIT_NAMES, Mask, pretty, pretty_cards
from hearts_events.rules.catalogue import Tried, alternatives
from hearts_events.rules.model import Rules


def illegal_card(hand: HandLog, known: Knowledge, number: int, state: HandState) -> Finding:
    rules, (seat, card) = hand.record.rules, known.plays[number]
    held = state.held[seat or 0] & ~state.doubted
    code = offence(rules, state, seat or 0, held, card)
    # If nothing is allowed, another seat had to open.
    instead = allowed(rules, state, seat or 0, held) or opening_card(rules.table, state.in_play)
    shown, holding = pretty(card), f"while holding {pretty_cards(instead)}"
    if code == "wrong-opening":
        deed = f"opened with {shown}; {_rightful_opening(hand, state)}"
    elif code == "revoke":
        suit = SUIT_NAMES[state.trick[0][1][1]]
        deed = f"played {shown} on a {suit} lead {holding}{_later_proof(hand, known, instead)}"
    elif code == "points-on-first-trick":
        deed = f"played {shown} on the first trick {holding}"
    else:
        too_soon = "before hearts were broken" if state.tricks else "to the first trick"
        deed = f"led {shown} {too_soon} {holding}"
    return hand.play_finding(
        code,
        number,
        f"{hand.record.name(seat)} {deed}",
        seat=seat,
        card=card,
        evidence=instead,
        legal_if=_legal_if(hand.record.rules, known, number, code),
    )


def _rightful_opening(hand: HandLog, state: HandState) -> str:
    if state.due.opener is not None:
        return f"it was {hand.record.name(state.due.opener)}'s turn to open"
    club = opening_card(hand.record.rules.table, state.in_play)
    owner = holder(state.held, club & ~state.doubted)
    opener = "its holder" if owner is None else hand.record.name(owner)
    if hand.record.rules.opening == "any_club":
        return f"{pretty_cards(club)} obliged {opener} to lead a club"
    if hand.record.rules.opening == "lowest_club_holder":
        return f"{pretty_cards(club)} obliged {opener} to open"
    return f"{pretty_cards(club)} had to be led, by {opener}"


def _later_proof(hand: HandLog, known: Knowledge, cards: Mask) -> str:
    for number, (_, card) in enumerate(known.plays[: known.trusted]):
        if BIT[card] & cards:
            which = "" if cards.bit_count() == 1 else f"{pretty(card)} "
            return f" ({which}played in trick {hand.trick_of(number)})"
    return ""


def _legal_if(given: Rules, known: Knowledge, number: int, code: str) -> dict[str, Any] | None:
    seat, card = known.plays[number]
    for settings, rules in alternatives(given, Tried.ON_A_FINDING, code):
        state = as_play_begins(known, known.at_deal)
        if "opening" in settings:
            state = state._replace(due=Due())
        for earlier in known.plays[:number]:
            state = play_card(rules, state, *earlier)
        if is_legal(rules, state, seat or 0, card):
            return settings
    return None
