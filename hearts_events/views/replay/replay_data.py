"""All that the replay in a browser is sent: the game's outline, and some hands as frames."""

from collections.abc import Callable, Mapping, Sequence

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.rules.words import rules_in_words
from hearts_events.views.names import names_at_the_table
from hearts_events.views.replay.chances import chances_data
from hearts_events.views.replay.frames import hand_frames, hand_scores
from hearts_events.views.replay.review import ReviewSoFar, review_data
from hearts_events.views.replay.table_frame import Frame
from hearts_events.views.verdict import FINDING_TITLES

SourceLines = Callable[[set[int]], Mapping[int, str]]
_NO_REVIEW = ReviewSoFar({})
_DETAILS = {"message", "card", "evidence", "line", "ruled", "trick"}


def outline(game: AuditedGame) -> Frame:
    """What is the same at every moment, and for every seat."""
    record, rules = game.record, game.record.rules
    names = names_at_the_table(record.players)
    return {
        "title": record.title or ", ".join(names["plateNames"]),
        "rules": rules_in_words(rules),
        "timed": rules.minutes is not None,
        "tricksInHand": rules.hand_size,
    } | names


def replay_data(
    game: AuditedGame,
    numbers: Sequence[int],
    seat: int | None,
    review: ReviewSoFar = _NO_REVIEW,
    source_lines: SourceLines = lambda _: {},
) -> Frame:
    """A seat is sent no finding, as that a card was illegal tells what its player held.

    It is sent its view of all of these hands, which `seat-view.js` cuts off at the present frame.
    """
    return outline(game) | {
        "seat": seat,
        "handCount": len(game.entries),
        "hands": [hand_frames(game, number, seat) for number in numbers],
        "scores": hand_scores(game, None if seat is None else max(numbers) + 1),
        "chances": chances_data(game, None if seat is None else max(numbers)),
        "findings": _findings(game, numbers, source_lines) if seat is None else [],
        "review": review_data(review, game.record.seating, numbers, seat),
    }


def _findings(game: AuditedGame, numbers: Sequence[int], source_lines: SourceLines) -> list[Frame]:
    """Every finding's place, so that they can be stepped through, and details for these hands."""
    findings = [found for found in game.findings if found.hand]
    near = {found.key for found in findings if found.hand in numbers}
    wanted = {found.line for found in findings if found.key in near and found.line}
    lines = source_lines(wanted) if wanted else {}
    return [
        {"hand": found.hand, "step": str(found.address)}
        | (
            found.model_dump(include=_DETAILS)
            | {"title": FINDING_TITLES[found.code], "source": lines.get(found.line or 0)}
            if found.key in near
            else {}
        )
        for found in findings
    ]
