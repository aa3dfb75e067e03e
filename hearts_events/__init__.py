"""Replay, audit and adjudicate games of Hearts. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hearts_events.version import VERSION as __version__

if TYPE_CHECKING:
    from hearts_events.services.public import *  # noqa: F403

__all__ = [  # noqa: F405
    "CardExposed",
    "CardPlayed",
    "CardsPassed",
    "ConflictError",
    "DecisionWithdrawn",
    "DetailsCorrected",
    "Edit",
    "EndReported",
    "Event",
    "Finding",
    "FormatError",
    "Game",
    "GameArchived",
    "GameReport",
    "GameStarted",
    "HandDealt",
    "HeartsError",
    "LineUnreadable",
    "MoonChosen",
    "PlayerSubstituted",
    "RecordCorrected",
    "Recorder",
    "RefusedError",
    "RestClaimed",
    "Rules",
    "RulesCorrected",
    "RulesError",
    "RulingMade",
    "ScoreCorrected",
    "ScoreReported",
    "State",
    "Store",
    "StoreError",
    "TimeExpired",
    "TrickReported",
    "__version__",
    "advise",
    "audit",
    "cases",
    "conform",
    "match",
    "read",
    "replay",
    "review",
]

if not TYPE_CHECKING:
    # Loaded on first use, so that a command imports only what it needs.
    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'hearts_events' has no attribute {name!r}")
        return getattr(import_module("hearts_events.services.public"), name)

    def __dir__() -> list[str]:
        return __all__
