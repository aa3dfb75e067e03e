"""Which rules the games in some files fit."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hearts_events.auditing.passes import adjudicate, adjudicate_taped
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.causes import named_bugs
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.inputs import Source
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.logs.asking import without_guesses
from hearts_events.services.logs.games import games_and_failures
from hearts_events.views.questions import why_it_is_a_guess

if TYPE_CHECKING:
    from hearts_events.explain.diagnosis.inference import Inference as Inference

# Each value of each option costs an audit of all that is read.
MOST_EVENTS = 200_000


def infer_from(
    sources: Sequence[Source],
    options: ReadOptions,
    warn: Callable[[str], object] = lambda said: None,
) -> tuple["Inference | None", list[Failure]]:
    """Reads games until MOST_EVENTS is reached; the inference says how many that was."""
    from hearts_events.explain.diagnosis.inference import infer

    games: list[Game] = []
    failures, events, more_games = [], 0, False
    for game in games_and_failures(sources, options):
        if isinstance(game, Failure):
            failures.append(game)
        elif game.rivals:
            failures.append(Failure(game.source or "", why_it_is_a_guess(game)))
        elif more_games := events >= MOST_EVENTS:
            break
        else:
            games.append(game)
            events += len(game.events)
    games = list(without_guesses(games, warn))
    inference = infer(games).model_copy(update={"more_games": more_games}) if games else None
    return inference, list(dict.fromkeys(failures))


def suggest_rules(sources: Sequence[Source], options: ReadOptions, batch: Batch) -> None:
    """Where assumed rules gave findings, looks for rules that clear all or most of them."""
    if not batch.sample:
        return
    bugs = named_bugs(batch.diagnoses())
    seats = len(batch.sample[0].record.players)
    audit = adjudicate if batch.sample[0].corrected.tape is None else adjudicate_taped
    sample = [game for game in batch.sample if len(game.record.players) == seats]
    from hearts_events.explain.diagnosis.fitting_rules import better_rules

    comparable = (
        audit(game)
        for game in games_and_failures(sources, options)
        if isinstance(game, Game)
        and len(game.players) == seats
        and game.start.rules_origin == "assumed"
    )
    batch.other_rules = better_rules(
        sample,
        comparable,
        bugs,
        batch.findings.total(),
        batch.counts["games"],
    )
