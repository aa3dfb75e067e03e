"""What a player says, beside what the cards give."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import agrees
from hearts_events.auditing.cut.logged_scores import Partial, whole_row
from hearts_events.auditing.findings import ReportModel
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.explain.disputes.explanation import TakenCard, cards_taken, explain_hand
from hearts_events.game.ending import Row, carried, narrowed, subtracted
from hearts_events.rules.cards import pretty
from hearts_events.wording import count

_MOST_CARDS_MOVED = 2


class DisputedHand(ReportModel):
    """`agrees` is None where either side has no score."""

    number: int
    said: list[int | None] | None
    cards: list[int] | None
    agrees: bool | None


class Dispute(ReportModel):
    verdict: str
    first_difference: int | None
    hands: list[DisputedHand]
    explanation: list[str]


def compare_hands(
    game: AuditedGame, said: Sequence[Partial | None], totals: Mapping[int, Partial] | None = None
) -> Dispute:
    """`said` holds each hand's points. A player who gave `totals`, by hand, is answered in them."""
    hands = []
    for number in range(1, max(len(said), len(game.entries)) + 1):
        row = said[number - 1] if number <= len(said) else None
        score = game.entries[number - 1].score if number <= len(game.entries) else None
        hands.append(
            DisputedHand(
                number=number,
                said=list(row) if row else None,
                cards=list(score.points) if score else None,
                agrees=agrees(row, score.points) if row and score else None,
            )
        )
    first = next((hand for hand in hands if hand.agrees is False), None)
    if first is None:
        compared = sum(hand.agrees is not None for hand in hands)
        verdict = f"They agree in the {count(compared, 'hand')} that both have a score for."
        if compared < len(hands):
            verdict += f" Cannot tell for the other {len(hands) - compared}."
        if not compared:
            verdict = "Cannot tell: no hand has both a score from the cards and one to compare."
        return Dispute(verdict=verdict, first_difference=None, hands=hands, explanation=[])
    entry, row = game.entries[first.number - 1], tuple(first.said or ())
    theirs, due = entry.log.record.differences(row, narrowed(first.cards or (), len(row)))
    by_the_cards = running_totals(game, len(row))
    if totals and 1 < first.number <= len(by_the_cards):
        theirs, due = entry.log.record.differences(
            totals[first.number], by_the_cards[first.number - 1]
        )
        theirs += " as the total after it"
    verdict = (
        f"They first part in hand {first.number}: the player has {theirs}, "
        f"and the cards give {due}."
    )
    whole = whole_row(row)
    is_by_seat = len(row) == len(first.cards or ())
    difference = subtracted(whole, first.cards or ()) if whole and is_by_seat else None
    explanation = _card_by_card(game, entry, difference) if difference else []
    explanation += explain_hand(game, entry)
    return Dispute(
        verdict=verdict, first_difference=first.number, hands=hands, explanation=explanation
    )


def running_totals(game: AuditedGame, width: int) -> list[Row]:
    """By seat or by team, after each hand, for as long as the cards give every hand a score."""
    rules, found = game.record.rules, []
    totals: Row = (0,) * rules.players
    for entry in game.entries:
        if entry.score is None:
            break
        totals = carried(rules, totals, entry.score.points)
        found.append(narrowed(totals, width))
    return found


def compare_totals(game: AuditedGame, said: Partial) -> Dispute:
    """One row of totals cannot show where a difference arose, only where it could have."""
    rows = running_totals(game, len(said))[: len(game.counted)]
    hands = compare_hands(game, []).hands
    if len(rows) < len(game.counted) or not rows:
        verdict = "Cannot tell: the cards do not give a score for every hand."
        return Dispute(verdict=verdict, first_difference=None, hands=hands, explanation=[])
    for number, totals in reversed(list(enumerate(rows, start=1))):
        if agrees(said, totals):
            more = f", but the game has {len(rows)}" if number < len(rows) else ""
            verdict = f"The cards give those totals after hand {number}{more}."
            return Dispute(verdict=verdict, first_difference=None, hands=hands, explanation=[])
    totals = rows[-1]
    difference = tuple(0 if n is None else n - due for n, due in zip(said, totals, strict=True))
    theirs, by_the_cards = game.record.differences(said, totals)
    verdict = (
        f"The player has {theirs}, and the cards give {by_the_cards}. "
        "Final totals cannot tell where they part; give the totals after each hand."
    )
    leads = [
        f"Hand {entry.log.number}: {line}"
        for entry in game.counted
        for line in _card_by_card(game, entry, difference)
    ]
    return Dispute(verdict=verdict, first_difference=None, hands=hands, explanation=leads)


def _card_by_card(game: AuditedGame, entry: HandResult, difference: Row) -> list[str]:
    """The fewest cards, or one whole trick, that the player must have given to another seat."""
    if (
        entry.shooter is not None
        or sum(difference) != 0
        or len(difference) < len(game.record.players)
    ):
        return []
    taken = [each for each in cards_taken(entry) if difference[each.seat] and each.value]
    gainers = [seat for seat, points in enumerate(difference) if points]
    tricks = [[each for each in taken if each.trick == n] for n in {each.trick for each in taken}]
    groups = [[each] for each in taken] + [cards for cards in tricks if len(cards) > 1]
    for size in range(1, _MOST_CARDS_MOVED + 1):
        ways = [
            " and ".join(_moved(game, cards, to) for cards, to in zip(some, seats, strict=True))
            for some in combinations(groups, size)
            if len({each for cards in some for each in cards}) == sum(map(len, some))
            for seats in product(gainers, repeat=size)
            if _shift(some, seats, len(difference)) == difference
        ]
        if len(ways) == 1:
            return [f"{ways[0]}, which is just the difference."]
        if ways:
            return [f"Any one of these would be the difference: {'; or '.join(ways[:6])}."]
    return []


def _shift(groups: Sequence[list[TakenCard]], takers: Sequence[int], seats: int) -> Row:
    change = [0] * seats
    for cards, to in zip(groups, takers, strict=True):
        for each in cards:
            change[each.seat] -= each.value
            change[to] += each.value
    return tuple(change)


def _moved(game: AuditedGame, cards: list[TakenCard], to: int) -> str:
    name, first = game.record.name, cards[0]
    shown = " ".join(pretty(each.card) for each in cards)
    return f"{shown} went to {name(first.seat)} {first.where}, not to {name(to)}"
