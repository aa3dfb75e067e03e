"""A whole match, here or on workers, with its log written as it goes."""

from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from hearts_events.testing.matches.results import Played, Scoreboard
from hearts_events.testing.matches.rounds import Plan, play_rounds
from hearts_events.whole_files import replacing

# Each task starts the bots afresh, so tasks are large, but enough to keep every worker busy.
_TASKS, _MOST_ROUNDS_A_TASK = 16, 50


def run_match(
    plan: Plan,
    out: Path | None,
    jobs: int,
    scheduler: str | None,
    on_deals: Callable[[int], object],
) -> Scoreboard:
    board = Scoreboard([entrant.name for entrant in plan.entrants], plan.rules.players)
    with ExitStack() as stack:
        draft = stack.enter_context(replacing(out)) if out else None
        log = stack.enter_context(draft.open("wb")) if draft else None
        for played in stack.enter_context(closing(_rounds(plan, jobs, scheduler))):
            board.add(played)
            if log:
                log.write(played.log.encode())
            on_deals(board.deals)
    return board


def _rounds(plan: Plan, jobs: int, scheduler: str | None) -> Generator[Played, None, None]:
    if jobs == 1 and scheduler is None:
        yield from play_rounds(plan, plan.rounds)
        return
    from hearts_events.running.bulk.workers import on_workers

    size = min(1 + len(plan.rounds) // max(_TASKS, 2 * jobs), _MOST_ROUNDS_A_TASK)
    tasks = (plan.rounds[first : first + size] for first in plan.rounds[::size])
    with closing(on_workers(partial(_play_all, plan), tasks, jobs, scheduler)) as done:
        for _, rounds in done:
            yield from rounds


def _play_all(plan: Plan, rounds: range) -> list[Played]:
    return list(play_rounds(plan, rounds))
