"""Tells a list of whole games' results from a game's hands, so that it is not accused as one."""

from hearts_events.formats.score_sheet.arithmetic import scorings
from hearts_events.formats.score_sheet.players import Choice

# One hand with the hearts at face value can be worth four or five plain ones.
_FEWEST_HANDS = 6


def are_final_scores(choice: Choice, user: str | None) -> bool:
    """Each row is too large for a hand, and scores rise and fall, as running totals do not."""
    among = scorings(len(choice.players), user)
    if choice.fit.is_telling or choice.totals or not among or not (sums := among[0].sums):
        return False
    cells = zip(*(column.points for column in choice.players), strict=True)
    rows = [[points or 0 for points in row] for row in cells if any(row)]
    steps = [step for column in choice.players for step in column.steps[1:] if step]
    rises = sum(step > 0 for step in steps)
    if not steps or 4 * min(rises, len(steps) - rises) < len(steps):
        return False
    rules = among[0].rules
    whole = sum(points for _, points in rules.card_points)

    def ends_a_game(row: list[int]) -> bool:
        reaches_the_target = rules.target is not None and max(row) >= rules.target
        sums_many_hands = whole > 0 and sum(row) % whole == 0 and sum(row) >= _FEWEST_HANDS * whole
        return reaches_the_target or sums_many_hands

    return all(sum(row) > max(sums) for row in rows) and 2 * sum(map(ends_a_game, rows)) > len(rows)
