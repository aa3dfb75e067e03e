"""Playing to the game's score, where the hand's own points do not explain a loss."""

from collections.abc import Iterator, Sequence

from hearts_events.engine.review.ideas.contrast import Contrast
from hearts_events.engine.review.ideas.sight import Idea, Sight
from hearts_events.game.core.ending import by_side, reaches_target
from hearts_events.game.core.points import value_of


def decides(contrast: Contrast) -> bool:
    """Whether most of the cost is left once the hand's points are taken out of it."""
    is_less_likely = (contrast.worse.win or 0) < (contrast.better.win or 0)
    return is_less_likely and contrast.points < contrast.cost / 2


def ideas(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    totals = _totals_so_far(sight)
    for text in (*_moons(sight, contrast, totals), *_this_trick(sight, totals)):
        yield Idea("score", f"play to the score: {text}")
    yield Idea("score", "the game's score decides this")


def _totals_so_far(sight: Sight) -> list[int]:
    """Each side's total, with what it has taken in this hand."""
    assert sight.position.standing  # Without one, there is no chance of winning to lose.
    pairs = zip(sight.position.standing.totals, sight.position.hand[0]["taken"], strict=False)
    return by_side(sight.rules.sides, [t + value_of(sight.rules, int(cards)) for t, cards in pairs])


def _own_and_best_other(sight: Sight, totals: Sequence[int]) -> tuple[int, int]:
    others = (total for side, total in enumerate(totals) if not sight.is_ours(side))
    return totals[sight.seat % len(totals)], min(others)


def _moons(sight: Sight, contrast: Contrast, totals: Sequence[int]) -> Iterator[str]:
    ours, rival = _own_and_best_other(sight, totals)
    after_worse, after_better = contrast.our_moons
    if contrast.more_our_moons == "better" and ours > rival:
        yield f"you are behind, so a {after_better:.0%} chance of a moon is worth its risk"
    if contrast.more_our_moons == "worse" and ours < rival:
        yield f"you are ahead, so a {after_worse:.0%} chance of a moon is not worth its risk"
    if (shooter := contrast.likely_shooter()) is not None:
        who, is_rival = sight.who(shooter), totals[shooter % len(totals)] == rival
        if contrast.more_their_moons == "worse" and is_rival:
            yield f"{who} is the one to beat, so it is worth points to stop their moon"
        if contrast.more_their_moons == "better" and not is_rival:
            yield f"{who} is not the one to beat, so leave it to others to stop their moon"


def _this_trick(sight: Sight, totals: Sequence[int]) -> Iterator[str]:
    """Whether the player who is winning it should get points, or be spared them."""
    if sight.winner is None or sight.is_ours(sight.winner):
        return
    after_worse, after_better = (
        0 if sight.beats(card) else sight.points_with(card) for card in (sight.worse, sight.better)
    )
    (ours, rival), theirs = _own_and_best_other(sight, totals), totals[sight.winner % len(totals)]
    ends_it = reaches_target(sight.rules, theirs + max(after_worse, after_better))
    who = f"{sight.who(sight.winner)}, who is winning the trick"
    if after_worse > after_better:
        if ends_it and ours > rival:
            yield f"{sight.better_name} spares {who} and would end the game while you are behind"
        elif theirs > rival and not sight.beats(sight.better):
            yield f"{sight.worse_name} wastes points on {who} but is not the one to beat"
    elif after_worse < after_better:
        if ends_it and ours < rival:
            yield f"{sight.better_name} gives points to {who}, to end the game while you are ahead"
        elif theirs == rival:
            yield f"{sight.better_name} gives points to {who} and is the one to beat"
