"""The finding for an illegal card: the rule broken, its proof, and the option that allows it."""

from typing import Any

from hearts_events.auditing.hand_log import HandLog
from hearts_events.auditing.knowledge.breaks import SeatedPlay
from hearts_events.game.legality import offence, openings, playable
from hearts_events.game.reducer import HandState, holder, play_card
from hearts_events.rules.cards import BIT, CLUBS, SUIT_NAMES, Mask, lowest, pretty, pretty_cards
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.options import write_settings

# The smallest change comes first.
_RELAXATIONS: dict[str, tuple[tuple[str, Any], ...]] = {
    "revoke": (),
    "wrong-opening": (("opening", "any_club"), ("opening", "any_card")),
    "points-on-first-trick": (("points_on_first_trick", True),),
    "early-point-lead": (
        ("queen_lead", "any_time"),
        ("broken_by", "point_card"),
        ("heart_instead_of_queen", True),
        ("broken_by", "heart"),
        ("hearts_lead", "after_first_trick"),
        ("hearts_lead", "any_time"),
    ),
}


class Judge:
    """Reports the illegal cards of one hand."""

    def __init__(
        self, hand: HandLog, plays: list[SeatedPlay], held: tuple[Mask, ...], in_play: Mask
    ) -> None:
        self._hand, self._plays, self._held, self._in_play = hand, plays, held, in_play

    def allowed(self, rules: Rules, state: HandState, seat: int, also_held: Mask = 0) -> Mask:
        held = state.held[seat] | also_held
        if not state.begun:
            return openings(rules, held, self._in_play | also_held)
        return playable(rules, held, state.suit_led, not state.tricks, state.broken)

    def report(self, state: HandState, number: int) -> None:
        rules, (seat, card) = self._hand.record.rules, self._plays[number]
        allowed = self.allowed(rules, state, seat)
        code = offence(rules, state, state.held[seat], card, self._in_play)
        allowed = allowed or lowest(self._in_play & CLUBS)  # Another seat had to open.
        self._hand.report_play(
            code,
            number,
            f"{self._hand.record.name(seat)} {self._deed(code, state, number, allowed)}",
            seat=seat,
            card=card,
            evidence=allowed,
            legal_if=self._legal_if(code, number),
        )

    def _deed(self, code: str, state: HandState, number: int, allowed: Mask) -> str:
        rules, card = self._hand.record.rules, self._plays[number][1]
        shown, instead = pretty(card), pretty_cards(allowed)
        if code == "wrong-opening":
            club = lowest(self._in_play & CLUBS)
            owner = holder(state, club)
            opener = "its holder" if owner is None else self._hand.record.name(owner)
            if rules.opening == "any_club":
                return f"opened with {shown}; {pretty_cards(club)} obliged {opener} to lead a club"
            return f"opened with {shown}; {pretty_cards(club)} had to be led, by {opener}"
        if code == "revoke":
            suit = SUIT_NAMES[state.trick[0][1][1]]
            later = next((n for n, (_, c) in enumerate(self._plays) if BIT[c] & allowed), None)
            proof = ""
            if later is not None:
                which = "" if allowed.bit_count() == 1 else f"{pretty(self._plays[later][1])} "
                proof = f" ({which}played in trick {self._hand.trick_of(later)})"
            return f"played {shown} on a {suit} lead while holding {instead}{proof}"
        if code == "points-on-first-trick":
            return f"played {shown} on the first trick while holding {instead}"
        too_soon = "before hearts were broken" if state.tricks else "to the first trick"
        return f"led {shown} {too_soon} while holding {instead}"

    def _legal_if(self, code: str, number: int) -> dict[str, Any] | None:
        seat, card = self._plays[number]
        for name, value in _RELAXATIONS[code]:
            rules = varied(self._hand.record.rules, write_settings({name: value}))
            if rules is None:
                continue
            state = HandState(self._held)
            for earlier in self._plays[:number]:
                state = play_card(rules, state, *earlier)
            if BIT[card] & self.allowed(rules, state, seat):
                return {name: value}
        return None
