"""Why a choice was worse: the idea that it missed, and then the figures that bear that out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.engine.review.ideas import moons, passes, score, tricks
from hearts_events.engine.review.ideas.contrast import Cause, Contrast
from hearts_events.engine.review.ideas.sight import Idea, Sight, called
from hearts_events.engine.review.position import SeatPosition
from hearts_events.engine.review.search import Choice, Estimate
from hearts_events.rules.cards import HEARTS, pretty_cards, union
from hearts_events.wording import sentence


class Reason(NamedTuple):
    theme: str
    text: str


def reason(positions: Sequence[SeatPosition], worse: Estimate, better: Estimate) -> Reason:
    """Where the positions are guesses at one that is remembered, the idea must hold in them all."""
    position = positions[0]
    sights = [Sight(each, union(worse.cards), union(better.cards)) for each in positions]
    live = union(sight.out | sight.own | sight.trick for sight in sights)
    contrast = Contrast(position, worse, better, live)
    first, *others = (list(_ideas(sight, contrast)) for sight in sights)
    idea = next(each for each in first if all(each in ideas for ideas in others))
    said = filter(None, [idea.text, *_figures(position, contrast)])
    return Reason(idea.theme, " ".join(map(sentence, said)))


def named(cards: Choice) -> str:
    return " ".join(map(pretty_cards, cards))


def _ideas(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    is_pass = bool(sight.position.offsets)
    if score.decides(contrast):
        yield from score.ideas(sight, contrast)
    elif contrast.causes:
        yield from moons.ideas(sight, contrast)
        if "moon" not in contrast.causes[0].kind:
            yield from (passes if is_pass else tricks).ideas(sight, contrast)
    yield Idea("pass" if is_pass else "general")


def _figures(position: SeatPosition, contrast: Contrast) -> Iterator[str]:
    worse, better = named(contrast.worse.cards), named(contrast.better.cards)
    if position.offsets:
        worse, better = "this pass", f"passing {better}"
    table = position.rules.table
    subject, s = ("you", "") if table.sides == table.seats else ("your side", "s")

    def how_often(happens: str, chances: Sequence[float]) -> str:
        one, other = _percentages(chances)
        return f"{happens} {one} of the time after {worse}, and {other} after {better}"

    def figure(cause: Cause) -> str:
        if cause.kind == "small cards":
            points = "points in lesser cards" if cause.card & ~HEARTS else "points in hearts"
            more, fewer = cause.figures
            return (
                f"{subject} end{s} with about {more:.1f} {points} after {worse}, "
                f"and {fewer:.1f} after {better}"
            )
        happens = {
            "our moon": f"{subject} shoot{s} the moon",
            "their moon": "an opponent shoots the moon",
            "big card": f"{subject} take{s} {called(cause.card)}",
            "bonus card": f"{subject} win{s} {called(cause.card)}",
        }
        return how_often(happens[cause.kind], cause.figures.tolist())

    if score.decides(contrast):
        chances = contrast.worse.win or 0, contrast.better.win or 0
        yield how_often(f"{subject} win{s} the game", chances)
        if contrast.points >= 0.05:
            yield f"in this hand alone, {worse} is only {contrast.points:.1f} points worse"
        else:
            yield f"in this hand alone, {worse} is no worse"
    elif contrast.causes:
        yield from map(figure, contrast.causes)
    else:
        yield f"{worse} ends about {contrast.cost:.1f} points worse than {better}, in small ways"
    if contrast.more_their_moons == "better":
        # A player who was guarding against a moon needs to hear that this was weighed.
        risk = how_often("an opponent shoots the moon", contrast.their_moons.tolist())
        yield f"{risk}, but that risk costs {subject} less"


def _percentages(chances: Sequence[float]) -> list[str]:
    """With as many decimals as it takes to show the gap."""
    gap = abs(chances[0] - chances[1])
    places = 0 if gap >= 0.02 else 1 if gap >= 0.002 else 2
    return [f"{chance:.{places}%}" for chance in chances]
