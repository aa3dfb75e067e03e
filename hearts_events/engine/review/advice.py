"""The options of the seat that is to move: where a log stops, or in a position from memory."""

from collections.abc import Iterable, Sequence

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.infer.pass_direction import offsets as offsets_logged
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.steps import (
    due_in,
    has_ended,
    moments_of,
    next_to_play,
    own_cards,
    standing_in,
)
from hearts_events.engine.review.assumptions import assumptions
from hearts_events.engine.review.grading import before_playing, views_of
from hearts_events.engine.review.memory import Memory
from hearts_events.engine.review.option_reasons import advised_options
from hearts_events.engine.review.pasts import positions_for
from hearts_events.engine.review.position import SeatPosition, position_of
from hearts_events.engine.review.results import Advice
from hearts_events.errors import RefusedError
from hearts_events.game.passing import direction_name, offsets_of


def advice_now(game: AuditedGame, seat: int | None, effort: float, seed: int) -> Advice:
    rules, entry = game.record.rules, game.entries[-1] if game.entries else None
    moments = list(moments_of(game, entry)) if entry else []
    if not entry or has_ended(rules, entry, moments[-1]):
        raise RefusedError("no hand is under way, so nobody is to move")
    name = entry.log.record.name
    if offsets := _pass_due(entry):
        passed = {noted.event.seat for noted in entry.log.passes}
        to_move = [each for each in range(rules.players) if each not in passed]
        to_move.sort(key=lambda each: not own_cards(entry, each)[0])
    else:
        turn = next_to_play(rules, entry, moments[-1]._replace(passing=False))[0]
        to_move = [each for each in (seat if turn is None else turn,) if each is not None]
    if not to_move:
        raise RefusedError("the log does not show who is to move; name the seat")
    if seat is not None and seat not in to_move:
        raise RefusedError(f"{name(to_move[0])} is to move, not {name(seat)}")
    seat = to_move[0] if seat is None else seat
    views = views_of(entry, [] if offsets else [moment.event for moment in moments], seat)
    views = views if offsets else before_playing(entry, views, seat)
    position = position_of(rules, views, seat, seed, offsets, standing_in(entry))
    if not position.choices:
        raise RefusedError(f"{name(seat)} is not the one to open")
    return _advice([position], effort, name(seat))


def advice_from_memory(memory: Memory, effort: float, seed: int) -> Advice:
    positions = positions_for(memory, seed)
    return _advice(positions, effort, None, assumptions(memory, positions))


def _advice(
    positions: Sequence[SeatPosition],
    effort: float,
    player: str | None,
    assumed: Iterable[str] = (),
) -> Advice:
    is_pass = bool(positions[0].offsets)
    return Advice(
        kind="pass" if is_pass else "play",
        player=player,
        trick=None if is_pass else len(positions[0].table.tricks) + 1,
        options=advised_options(positions, effort),
        assumed=list(assumed),
    )


def _pass_due(entry: HandResult) -> tuple[int, ...]:
    """Where the rules leave the direction open, there is a pass only once one is logged."""
    log, rules, direction = entry.log, entry.log.record.rules, due_in(entry).direction
    has_passed = len({noted.event.seat for noted in log.passes}) == rules.players
    if log.plays or has_passed or (log.deal and log.deal.after_pass):
        return ()
    if direction == "any":
        direction = direction_name(next(iter(offsets_logged(log)), 0), rules.players)
    return offsets_of(rules, direction)
