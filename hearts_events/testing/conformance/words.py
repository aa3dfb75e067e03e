"""A case, its right answer and the program's, in plain words."""

import json
from collections.abc import Sequence

from hearts_events.engine.simulation.games import player_names
from hearts_events.game.core.ending import by_side
from hearts_events.game.core.situations import bonus_cards
from hearts_events.game.ending import carried
from hearts_events.game.reducer import HandState
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.cards import (
    HEARTS,
    QUEEN_OF_SPADES,
    Card,
    Mask,
    mask_of,
    pretty,
    pretty_cards,
)
from hearts_events.rules.model import Rules
from hearts_events.testing.conformance.case import Answer, Case, form_of
from hearts_events.testing.conformance.trials import Reply
from hearts_events.wording import count, listing, numbers, sentence

_QUOTED_LENGTH = 100
_MOST_CARDS_TO_LIST = 3


def wrong_answer(rules: Rules, reply: Reply) -> str:
    if reply.answer is None:
        form = form_of(reply.case.ask, rules.players)
        return f"`{reply.case.ask}` takes {form}; your program answered {quoted(reply.said)}."
    tell = {"legal": _legal, "turn": _turn, "score": _score, "end": _end, "pass": _pass}
    return sentence(tell[reply.case.ask](rules, reply.case, reply.right, reply.answer))


def quoted(value: object) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):  # Only a Python function can give these.
        text = repr(value)
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."


def _who(rules: Rules, seat: int | None) -> str:
    """Programs know only seats, and "Player 1" in seat 0 would mislead."""
    name = player_names(rules)[seat or 0]
    return f"seat {seat}" if name[-1].isdigit() else f"{name} (seat {seat})"


def _holding(held: Mask) -> str:
    if held.bit_count() > _MOST_CARDS_TO_LIST:
        if not held & ~HEARTS:
            return "only hearts"
        if held & ~HEARTS == QUEEN_OF_SPADES:
            return "only hearts and Q♠"
    return pretty_cards(held)


def _moment(rules: Rules, state: HandState) -> str:
    number = len(state.tricks) + 1
    if state.trick:
        return f"on trick {number}, where {pretty(state.trick[0][1])} was led"
    if not state.tricks:
        return "and opens the hand"
    return f"and leads to trick {number}, {_what_broke_hearts(rules, state)}"


def _what_broke_hearts(rules: Rules, state: HandState) -> str:
    def first(cards: Mask) -> str | None:
        for number, trick in enumerate(state.tricks, start=1):
            for place, (_, card) in enumerate(trick.plays):
                if mask_of([card]) & cards:
                    follows = card[1] == trick.plays[0][1][1]
                    how = "led to" if place == 0 else "played to" if follows else "discarded on"
                    return f"{pretty(card)} was {how} trick {number}"
        return None

    if heart := first(HEARTS):
        return f"after {heart}"
    scored = first(rules.table.point_cards | QUEEN_OF_SPADES) or first(bonus_cards(rules.table))
    hearts = (
        "with hearts broken, though none has fallen" if state.broken else "with hearts unbroken"
    )
    return f"{hearts} ({scored})" if scored else hearts


def _legal(rules: Rules, case: Case, right: Sequence[Answer], answer: Answer) -> str:
    state = case.state(rules)
    held, legal, said = state.held[case.seat], mask_of(right[0]), mask_of(answer)
    if legal == held:
        may = "it" if held.bit_count() == 1 else "any of them"
    elif (held & ~legal).bit_count() < legal.bit_count():
        may = f"any but {pretty_cards(held & ~legal)}"
    else:
        may = f"only {pretty_cards(legal)}"
    if not said:
        did = "allowed none"
    elif not said & ~legal:
        did = f"refused {pretty_cards(legal & ~said)}"
    elif not legal & ~said:
        did = f"also allowed {pretty_cards(said & ~legal)}"
    else:
        did = f"allowed {pretty_cards(said & ~legal)} and refused {pretty_cards(legal & ~said)}"
    where = f"{_who(rules, case.seat)} holds {_holding(held)} {_moment(rules, state)}"
    hand = "" if case.plays else f"in hand {case.before.hands_played + 1}, "
    return f"{hand}{where}, and may play {may}; your program {did}"


def _trick(rules: Rules, plays: Sequence[tuple[int | None, Card]]) -> str:
    led = f"{_who(rules, plays[0][0])} leads {pretty(plays[0][1])}"
    rest = listing(pretty(card) for _, card in plays[1:])
    return f"{led}, followed by {rest}" if rest else led


def _turn(rules: Rules, case: Case, right: Sequence[Answer], answer: Answer) -> str:
    state, due = case.state(rules), _who(rules, right[0][0])
    if state.trick:
        story = f"{_trick(rules, state.trick)}, so {due} is next"
    elif state.tricks:
        story = f"{_trick(rules, state.tricks[-1].plays)}, so {due} takes the trick and leads"
    else:
        club = pretty_cards(state.held[right[0][0]]).split()[0]
        hand = case.before.hands_played + 1
        story = f"in hand {hand}, {due} holds {club}, the lowest club, and opens"
    return f"{story}; your program said {_who(rules, answer[0])}"


def _taking(rules: Rules, cards: Mask) -> str:
    """Hearts that are each worth 1 need only be counted."""
    table = rules.table
    hearts = cards & HEARTS
    are_alike = all(points == 1 for card, points in rules.card_points if card[1] == "H")
    if hearts == table.deck & HEARTS and hearts:
        words = ["every heart"]
    elif are_alike and hearts.bit_count() > 1:
        words = [count(hearts.bit_count(), "heart")]
    else:
        words = pretty_cards(hearts).split()
    return listing([*words, *pretty_cards(cards & ~HEARTS).split()])


def _score(rules: Rules, case: Case, right: Sequence[Answer], answer: Answer) -> str:
    haul = haul_of(rules, case.state(rules).tricks)
    score, clauses = score_hand(rules, haul, case.before), []
    for seat, cards in enumerate(haul.cards):
        if scoring := cards & rules.table.scoring_cards:
            clauses.append(f"{_who(rules, seat)} takes {_taking(rules, scoring)}")
        elif rules.no_trick_points and not haul.tricks[seat]:
            clauses.append(f"{_who(rules, seat)} takes no trick")
    story = ", ".join(clauses) or "nobody takes a card that scores"
    if score.sun:
        story += ", with every trick going to the shooter"
    if any(case.before.totals):
        story = f"at totals of {numbers(case.before.totals)}, {story}"
    due = listing(map(numbers, right), "or")
    return f"{story}, so the points are {due}; your program said {numbers(answer)}"


def _result(rules: Rules, winners: Answer) -> str:
    names = listing(_who(rules, seat) for seat in winners)
    return "play goes on" if not winners else f"{names} {'wins' if len(winners) == 1 else 'win'}"


def _end(rules: Rules, case: Case, right: Sequence[Answer], answer: Answer) -> str:
    before = case.before
    totals = carried(rules, before.totals, case.points)
    story = (
        f"hand {before.hands_played + 1} scores {numbers(case.points)} and takes the totals from "
        f"{numbers(before.totals)} to {numbers(totals)}"
    )
    if rules.teams != "none":
        story += f" (by team, {numbers(by_side(rules.table.sides, totals))})"
    return f"{story}, so {_result(rules, right[0])}; your program said {_result(rules, answer)}"


def _pass(rules: Rules, case: Case, right: Sequence[Answer], answer: Answer) -> str:
    def way(to: int) -> str:
        return "keeps its cards" if to == case.seat else f"passes to {_who(rules, to)}"

    story = f"in hand {case.before.hands_played + 1}, {_who(rules, case.seat)} {way(*right[0])}"
    return f"{story}; your program said that it {way(*answer)}"
