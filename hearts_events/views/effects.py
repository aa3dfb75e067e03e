"""What follows from a decision, in words."""

from collections.abc import Iterator, Sequence

from hearts_events.auditing.findings import NOUNS, Finding
from hearts_events.auditing.report.report import GameReport, HandReport
from hearts_events.views.verdict import end_is_unknown, winning_sides
from hearts_events.wording import by_name, column_names, count, listing, number_ranges

_MOST_TOLD = 3


def effects(before: GameReport, after: GameReport) -> list[str]:
    """A sentence a thing, beginning with who wins."""
    said = [result_change(before, after), *_hands(before, after), *_findings(before, after)]
    for old, decision in zip(before.decisions, after.decisions, strict=False):
        if old.status != decision.status != "withdrawn":
            applies = "applies again" if decision.status == "active" else "no longer applies"
            said.append(f"An earlier decision {applies}: {decision.summary}.")
    if before.archived != after.archived:
        said.append(f"The game is {'hidden from' if after.archived else 'back in'} the list.")
    return said


def result_change(before: GameReport, after: GameReport) -> str:
    old, new = ((each.team_totals or each.totals).official for each in (before, after))
    totals = _changes(after.players, old, new, "total")
    was, now = winning_sides(before), winning_sides(after)
    wins = "wins" if len(after.winners) == 1 else "win"
    if after.repair_outlook:
        won = "Some rows are still wrong"
    elif now:
        won = f"{listing(now)} {'still' if before.winners == after.winners else 'now'} {wins}"
        won += f", not {listing(was)}" if was and before.winners != after.winners else ""
    elif end_is_unknown(after):
        won = "It is not known whether the game is over"
    else:
        won = (
            f"{listing(was)} has not won, as the game is not over"
            if was
            else "The game is not over"
        )
    return f"{won}. {totals or 'No total changes'}."


def _changes(
    players: Sequence[str], old: Sequence[int] | None, new: Sequence[int] | None, noun: str
) -> str:
    if old == new:
        return ""
    if not new:
        return f"The {noun}s are no longer known"
    names = column_names(players, len(new))
    if not old or len(old) != len(new):
        return f"The {noun}s are {by_name(names, new)}"
    moved = [(name, a, b) for name, a, b in zip(names, old, new, strict=True) if a != b]
    (name, a, b), *others = moved
    first = f"{name}'s {noun} goes from {a} to {b}"
    return listing([first, *(f"{name}'s from {a} to {b}" for name, a, b in others)])


def _points(hand: HandReport) -> list[int] | None:
    return hand.official or (hand.teams.official if hand.teams else None)


def _hands(before: GameReport, after: GameReport) -> Iterator[str]:
    old_hands = {hand.address: hand for hand in before.hands}
    pairs = [(old_hands[hand.address], hand) for hand in after.hands if hand.address in old_hands]
    rescored = [(old, hand) for old, hand in pairs if _points(old) != _points(hand)]
    for old, hand in rescored[:_MOST_TOLD]:
        names = after.players_in(hand.number)
        yield (f"Hand {hand.number}: {_changes(names, _points(old), _points(hand), 'score')}.")
    if rescored[_MOST_TOLD:]:
        yield f"The scores change in {count(len(rescored) - _MOST_TOLD, 'more hand')}."
    for counts, words in ((True, "Now counted"), (False, "No longer counted")):
        if some := [hand.number for old, hand in pairs if old.counted != hand.counted == counts]:
            yield f"{words}: hand{'s' * (len(some) > 1)} {number_ranges(some)}."
    if len(before.hands) != len(after.hands):
        yield f"The game now has {count(len(after.hands), 'hand')}."


def _findings(before: GameReport, after: GameReport) -> Iterator[str]:
    old, new = ({f.key: f for f in each.findings if not f.ruled} for each in (before, after))
    if settled := [found for key, found in old.items() if key not in new]:
        yield f"This settles {_some(settled)}."
    if raised := [found for key, found in new.items() if key not in old]:
        yield f"This raises {_some(raised)}."


def _some(findings: list[Finding]) -> str:
    told = [
        f"the {NOUNS[found.code]}" + (f" in hand {found.hand}" if found.hand else "")
        for found in findings[:_MOST_TOLD]
    ]
    more = len(findings) - len(told)
    return listing([*told, *[count(more, "more problem")] * bool(more)])
