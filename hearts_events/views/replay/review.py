"""A review in words, and as the replay in a browser is sent it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hearts_events.auditing.correct.seating import Seating
from hearts_events.engine.review.results import (
    ESTIMATES,
    FAULTS,
    Move,
    costliest,
    summary_of,
)
from hearts_events.views.cards import cards_text
from hearts_events.wording import count

_GRADES = {
    "forced": "Forced",
    "best": "The best choice",
    "good": "A good choice",
    "inaccuracy": "An inaccuracy",
    "mistake": "A mistake",
    "blunder": "A blunder",
    "ungraded": "Not graded",
}


def place_of(move: Move) -> str:
    return f"Hand {move.hand}, {f'trick {move.trick}' if move.trick else 'the pass'}"


def what_was_done(move: Move, players: Sequence[str]) -> str:
    verb = "passed" if move.kind == "pass" else "played"
    return f"{players[move.seat]} {verb} {cards_text(move.cards)}"


def verdict_of(move: Move) -> str:
    if move.grade not in FAULTS:
        return _GRADES[move.grade]
    return f"{_GRADES[move.grade]} that costs {move.loss:.1f} ± {move.margin:.1f} points"


def move_sentence(move: Move, players: Sequence[str]) -> str:
    return f"{place_of(move)}: {what_was_done(move, players)}. {verdict_of(move)}. {move.reason}"


def ungraded_sentences(moves: Sequence[Move], seating: Seating) -> Iterator[str]:
    ungraded = (move for move in moves if move.grade == "ungraded")
    kinds = Counter((move.seat, _player_of(move, seating), move.reason) for move in ungraded)
    for (_, player, why), number in kinds.items():
        yield f"{count(number, 'move')} by {player} could not be graded. {why}"


def summary_rows(moves: Sequence[Move], seating: Seating, seats: Iterable[int]) -> list[list[str]]:
    """The headings, and then a row a player."""
    rows = [["Player", "Points lost a hand", "Inaccuracies", "Mistakes", "Blunders"]]
    for seat in seats:
        for player, own in _by_player(moves, seating, seat).items():
            each = summary_of(own, seat)
            faults = each.inaccuracies, each.mistakes, each.blunders
            figures = [f"{each.loss_per_hand:.1f}", *map(str, faults)] if each.hands else ["-"] * 4
            rows.append([player, *figures])
    return rows


def _player_of(move: Move, seating: Seating) -> str:
    return seating.in_hand(move.hand)[move.seat]


def _by_player(moves: Sequence[Move], seating: Seating, seat: int) -> dict[str, list[Move]]:
    """Everyone who had the seat in the hands of these moves, with their own."""
    hands = sorted({move.hand for move in moves}) or [1]
    names = {hand: seating.in_hand(hand)[seat] for hand in hands}
    return {
        player: [move for move in moves if move.seat == seat and names[move.hand] == player]
        for player in dict.fromkeys(names.values())
    }


class ReviewSoFar(NamedTuple):
    """The moves of each hand that is reviewed, and the numbers of the hands that are not yet."""

    hands: Mapping[int, Sequence[Move]]
    waiting: Sequence[int] = ()


def review_data(
    review: ReviewSoFar, seating: Seating, numbers: Sequence[int], seat: int | None
) -> dict[str, Any]:
    """Every fault's place, and all the moves of these hands.

    A seat is sent only its own moves, each with the summary as it stood after that move.
    """
    hands = review.hands
    moves = [move for n in sorted(hands) for move in hands[n] if seat in (None, move.seat)]
    near = [(place, move) for place, move in enumerate(moves) if move.hand in numbers]
    common = {
        "estimates": ESTIMATES,
        "done": len(hands),
        "waiting": len(review.waiting),
        "faults": [_place(move) for move in moves if move.grade in FAULTS],
    }
    if seat is None:
        return common | {
            "moves": [_whole(move, seating) for _, move in near],
            "seats": [
                _summary(own, each, player)
                for each in range(len(seating.starters))
                for player, own in _by_player(moves, seating, each).items()
            ],
        }
    return common | {
        "firstDone": min(hands, default=None),
        "firstWaiting": min(review.waiting, default=None),
        "moves": [
            _whole(move, seating)
            | {"summary": _so_far(moves[: place + 1], seating, seat, move.hand)}
            for place, move in near
        ],
        "summariesBefore": {
            number: _so_far([move for move in moves if move.hand < number], seating, seat, number)
            for number in numbers
        },
    }


def _place(move: Move) -> dict[str, Any]:
    return {"hand": move.hand, "step": str(move.address), "seat": move.seat}


def _brief(move: Move) -> dict[str, Any]:
    return _place(move) | {"grade": move.grade, "loss": move.loss, "trick": move.trick}


def _whole(move: Move, seating: Seating) -> dict[str, Any]:
    fields = move.model_dump(include={"kind", "cards", "reason", "options"})
    said = {"did": what_was_done(move, seating.in_hand(move.hand)), "verdict": verdict_of(move)}
    return fields | _brief(move) | said | {"isForced": move.grade == "forced"}


def _so_far(moves: Sequence[Move], seating: Seating, seat: int, hand: int) -> dict[str, Any]:
    """For whoever has the seat in this hand."""
    player = seating.in_hand(hand)[seat]
    return _summary(_by_player(moves, seating, seat).get(player, []), seat, player)


def _summary(moves: Sequence[Move], seat: int, player: str) -> dict[str, Any]:
    worst = costliest(moves)
    named = [_brief(m) | {"said": f"{place_of(m)}: {cards_text(m.cards)}"} for m in worst]
    return summary_of(moves, seat).model_dump() | {"player": player, "costliest": named}
