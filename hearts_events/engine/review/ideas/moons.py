"""Going for a moon, giving one up, and stopping another player's."""

from collections.abc import Iterator

from hearts_events.engine.review.ideas.contrast import Contrast
from hearts_events.engine.review.ideas.sight import HIGH, Idea, Sight, above, below, suit_of
from hearts_events.rules.cards import HEARTS, Mask, highest, pretty_cards

_WORTH_A_TRY, _A_THREAT = 0.2, 0.1  # Chances of a moon.


def ideas(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    after_worse, after_better = contrast.our_moons
    has_begun = sight.takers and all(map(sight.is_ours, sight.takers))
    if contrast.cause("our moon") and after_better >= (_A_THREAT if has_begun else _WORTH_A_TRY):
        yield from _shooting(sight, contrast)
    if (moon := contrast.cause("their moon")) and moon.figures[0] >= _A_THREAT:
        yield from _defending(sight, contrast)
    # Before any point is taken, a high card is seldom meant as a try for the moon.
    if has_begun and max(_A_THREAT, 3 * after_better) <= after_worse < 0.5:
        yield Idea(
            "give_up_moon",
            f"it is time to give up the moon, which comes off only {after_worse:.0%} of the time "
            f"after {sight.worse_name}",
        )


def _shooting(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    worse, better = sight.worse_name, sight.better_name
    if not sight.position.offsets:
        is_lost = not sight.beats(sight.worse) and not contrast.our_moons[0]
        if is_lost and sight.points_with(sight.worse):
            yield Idea("shoot", f"{worse} lets another player take points, which ends your moon")
        if sight.height(sight.worse) >= HIGH > sight.height(sight.better):
            yield Idea("shoot", f"{better} saves {worse} to win a later trick for the moon")
        yield Idea("shoot", f"{better} is the better way to try for the moon")
    yield Idea("shoot", "these cards are worth a try for the moon")


def _defending(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    shooter, worse, better = contrast.likely_shooter(), sight.worse_name, sight.better_name
    if sight.position.offsets:
        heart = highest(sight.worse & HEARTS)
        if heart > sight.own & HEARTS & ~sight.worse & ~sight.both and sight.height(heart) >= HIGH:
            yield Idea("stopper", f"{pretty_cards(heart)} is worth keeping, to stop a moon")
        return
    threats = [""]
    if shooter is not None and sight.takers == [shooter]:
        threats.insert(0, f"{sight.who(shooter)} has every point so far, and ")
    for threat in threats:
        takes_it = contrast.wins_trick[1] - contrast.wins_trick[0] > 0.5
        if takes_it and sight.points_with(sight.better):
            yield Idea("stop_moon", f"{threat}{better} can take points here to stop a moon")
        if _is_stopper(sight):
            yield Idea("stopper", f"{threat}{better} keeps {worse} as a stopper against a moon")
        if stopper := _stopper_guarded(sight):
            kept = f"{worse} to guard {pretty_cards(stopper)}"
            yield Idea("stopper", f"{threat}{better} keeps {kept}, your stopper against a moon")
        if shooter is not None and not (sight.beats(sight.worse) or sight.beats(sight.better)):
            more = sight.points_with(sight.worse) - sight.points_with(sight.better)
            if more > 0 and sight.winner == shooter:
                yield Idea("stop_moon", f"{threat}{worse} feeds the moon")
            if more < 0 and sight.winner != shooter and sight.takers:
                yield Idea("stop_moon", f"{threat}{better} can give points to a second player")
        if threat:
            yield Idea("stop_moon", f"{threat}{better} is the better defence against a moon")


def _is_stopper(sight: Sight) -> bool:
    """Whether the worse card is the seat's best of its suit, and a high one."""
    card = sight.worse
    is_likelier_to_win = sight.height(card) > sight.height(sight.better)
    spends_it = is_likelier_to_win or not sight.better & suit_of(card)
    return spends_it and sight.height(card) >= HIGH and not sight.own & above(card)


def _stopper_guarded(sight: Sight) -> Mask:
    """A high card that needs the worse card beside it, to outlast the higher ones."""
    top = highest(sight.own & suit_of(sight.worse))
    if top == sight.worse or sight.better & suit_of(top) or sight.height(top) < HIGH:
        return 0
    return top * ((sight.own & below(top)).bit_count() == (sight.out & above(top)).bit_count())
