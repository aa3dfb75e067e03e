"""Matches between bots. They run other people's code, so the dashboard may not import this."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from hearts_events.errors import HeartsError
from hearts_events.rules.model import Rules
from hearts_events.services.logs.games import rules_name
from hearts_events.testing.matches.entrants import Bot, Entrant, entrants_of
from hearts_events.testing.matches.results import Fault as Fault
from hearts_events.testing.matches.results import MatchResult as MatchResult
from hearts_events.testing.matches.rounds import Plan, without_an_end
from hearts_events.testing.matches.running import run_match


def match(
    bots: Sequence[Bot] | Mapping[str, Bot],
    *,
    rules: Rules | str | None = None,
    deals: int = 200,
    seed: int = 0,
    seconds: float = 5,
    out: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
    say: Callable[[str], object] | None = None,
) -> MatchResult:
    """Plays each deal from every rotation of the bots, and compares them deal by deal.

    `progress` is told how many deals are done, and `say` that the engine is being compiled.
    """
    if deals < 1 or jobs < 1:
        raise HeartsError("a match needs at least 1 deal and 1 job")
    if not 0 < seconds < math.inf:
        raise HeartsError("the seconds for an answer must be a number above 0")
    parsed = Rules.parse(rules_name(rules) or "standard")
    entrants = entrants_of(bots, parsed.players)
    log = None if out is None else Path(out)
    if log and log.exists():
        _check_it_may_be_replaced(log, entrants)
    if any(entrant.kind == "engine" for entrant in entrants):
        from hearts_events.services.table.reviewing import prepare_engine

        prepare_engine(say or str)
    plan = Plan(without_an_end(parsed), entrants, deals, seed, seconds, keeps_log=log is not None)
    return run_match(plan, log, jobs, scheduler, progress or int).result(parsed.name, seed)


def _check_it_may_be_replaced(log: Path, entrants: Sequence[Entrant]) -> None:
    from hearts_events.services.keeping.store import Store

    in_use = [str(Store().path), *(word for entrant in entrants for word in entrant.words)]
    if os.path.realpath(log) in [os.path.realpath(each) for each in in_use]:
        raise HeartsError(f"{log} holds a bot or your store; name another file for the log")
