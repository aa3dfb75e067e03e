"""One hand of a match: the questions that it puts to each seat, and the answers that it takes."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardPlayed, CardsPassed, HandDealt
from hearts_events.game.core.passing import cards_a_pass
from hearts_events.game.legality import legal_cards
from hearts_events.game.passing import receivers
from hearts_events.game.reducer import Due, empty_table, evolve, play_card, seat_to_move
from hearts_events.rules.cards import BIT, Card, Mask, cards_in, mask_of
from hearts_events.rules.model import Rules

Question = dict[str, Any]
_IDS_A_HAND = 1_000


class Deal(NamedTuple):
    """What is the same in every rotation. `opener` is for when no card decides who opens."""

    number: int
    seed: int
    hand: int  # Its number within its game.
    cards: HandDealt
    due: Due
    opener: int


class MatchHand:
    """`serial` counts the hands of the match, so that a question's id is the same in any worker."""

    def __init__(self, rules: Rules, deal: Deal, serial: int, totals: Sequence[int]) -> None:
        self.rules, self.deal, self.serial = rules, deal, serial
        self.state = evolve(rules, empty_table(rules, deal.due), deal.cards)
        self._totals = totals
        self._passes: list[CardsPassed] = []
        self._plays: list[tuple[int, Card]] = []

    def questions(self) -> Iterator[Question]:
        """Give `take` the cards for each before asking for the next, which reuses its lists."""
        ids = count(self.serial * _IDS_A_HAND + 1)
        dealt = self.state.held
        yield from self._pass_questions(ids, dealt)
        yield from self._play_questions(ids, dealt)

    def take(self, question: Question, cards: Sequence[Card]) -> None:
        seat = question["seat"]
        if question["ask"] == "pass":
            self._passes.append(CardsPassed(seat=seat, to=question["to"], cards=tuple(cards)))
            self.state = evolve(self.rules, self.state, self._passes[-1])
        else:
            self._plays.append((seat, cards[0]))
            self.state = play_card(self.rules, self.state, seat, cards[0])

    def events(self) -> list[Event]:
        plays = (CardPlayed(seat=seat, card=card) for seat, card in self._plays)
        return [self.deal.cards, *self._passes, *plays]

    def _pass_questions(self, ids: Iterator[int], dealt: Sequence[Mask]) -> Iterator[Question]:
        rules, due = self.rules, self.deal.due
        for seat in range(rules.players):
            for to in receivers(due.direction, seat, rules.players):
                yield {
                    "id": next(ids),
                    "ask": "pass",
                    **self._about(seat),
                    # Cards that were passed to the seat stay face down until it has passed.
                    "held": cards_in(dealt[seat] & self.state.held[seat]),
                    "to": to,
                    "count": cards_a_pass(rules.table, due.scatters),
                }

    def _play_questions(self, ids: Iterator[int], dealt: Sequence[Mask]) -> Iterator[Question]:
        rules = self.rules
        held = [list(cards_in(cards)) for cards in self.state.held]
        known = [
            {
                **self._about(seat),
                "held": held[seat],
                "passed": self._passed_by(seat),
                "received": cards_in(self.state.held[seat] & ~dealt[seat]),
            }
            for seat in range(rules.players)
        ]
        opener = seat_to_move(rules, self.state)
        for _ in range(rules.players * rules.hand_size):
            seat = self.state.turn if self._plays else opener
            seat = self.deal.opener if seat is None else seat
            mask = legal_cards(rules, self.state, seat)
            legal = [card for card in held[seat] if BIT[card] & mask]
            yield {"id": next(ids), "ask": "play", **known[seat], "legal": legal}
            held[seat].remove(self._plays[-1][1])

    def _about(self, seat: int) -> Question:
        return {"seat": seat, "hand": self.deal.hand, "totals": self._totals, "plays": self._plays}

    def _passed_by(self, seat: int) -> tuple[Card, ...]:
        own = (each.cards or () for each in self._passes if each.seat == seat)
        return cards_in(mask_of(card for cards in own for card in cards))
