"""Which rules the games in some files fit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hearts_events.api.games import games_and_failures
from hearts_events.bulk.batch import Batch
from hearts_events.diagnosis.trials import RULE_FREE, Trials
from hearts_events.formats.base import Failure, ReadOptions
from hearts_events.formats.inputs import Source
from hearts_events.game.log import Game

if TYPE_CHECKING:
    from hearts_events.diagnosis.inference import Inference

# Each value of each option costs an audit of all that is read.
MOST_EVENTS = 200_000


def infer_from(
    sources: Sequence[Source], options: ReadOptions
) -> tuple["Inference | None", list[Failure]]:
    """Reads games until MOST_EVENTS is reached; the inference says how many that was."""
    from hearts_events.diagnosis.inference import infer

    games: list[Game] = []
    failures, events = [], 0
    for game in games_and_failures(sources, options):
        if isinstance(game, Failure):
            failures.append(game)
        elif events >= MOST_EVENTS:
            return infer(games).model_copy(update={"more_games": True}), failures
        else:
            games.append(game)
            events += len(game.events)
    return infer(games) if games else None, failures


def suggest_rules(sources: Sequence[Source], options: ReadOptions, batch: Batch) -> None:
    """Where assumed rules gave findings, looks for rules that give none in any such game."""
    if not batch.sample:
        return
    seats = len(batch.sample[0].players)
    sample = [game for game in batch.sample if len(game.players) == seats]
    found = {f.code for game in Trials(sample).as_read for f in game.findings}
    if found.intersection(RULE_FREE) - {"card-not-held"}:
        return
    from hearts_events.diagnosis.inference import rules_with_no_finding

    candidates = rules_with_no_finding(sample)
    for game in games_and_failures(sources, options) if candidates else ():
        if isinstance(game, Game) and (game.start.rules_origin, len(game.players)) == (
            "assumed",
            seats,
        ):
            trials = Trials([game])
            candidates = [rules for rules in candidates if not trials.judge(0, rules).findings]
            if not candidates:
                return
    batch.other_rules = candidates[0].name if candidates else None
