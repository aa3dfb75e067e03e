"""Which rules the games in some files fit."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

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
    sample = batch.sample
    from hearts_events.explain.diagnosis.fitting_rules import better_rules

    def is_comparable(game: Game) -> bool:
        same_table = len(game.players) == len(sample[0].players)
        return same_table and game.start.rules_origin == "assumed"

    games = (game for game in games_and_failures(sources, options) if isinstance(game, Game))
    batch.other_rules = better_rules(
        [game for game in sample if len(game.players) == len(sample[0].players)],
        filter(is_comparable, games),
        bugs,
        batch.findings.total(),
        batch.counts["games"],
    )
