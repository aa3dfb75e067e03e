"""The errors that users are meant to see. Each message names the cause and what to do."""

from hearts_events.advice import Message


class HeartsError(Exception):
    """Something given to hearts-events cannot be handled."""

    def __init__(self, message: Message = "") -> None:
        super().__init__(str(message))
        self.message = message


class RulesError(HeartsError, ValueError):
    """Rules that are unknown or make no sense."""


class FormatError(HeartsError):
    """A file that cannot be read as a log."""


def past_limit(subject: str, limit: int, unit: str, advice: str = "") -> FormatError:
    return FormatError(f"{subject} more than the limit of {limit:,} {unit}{advice}")


class StoreError(HeartsError):
    """A store that cannot be opened, read or written."""


class ConflictError(StoreError):
    """The game is no longer as the writer expected it."""


class RefusedError(HeartsError):
    """Events or a decision that were not stored."""


class NotAllowedError(RefusedError):
    """Something that the caller's key to the dashboard does not allow."""


class DoubtedError(RefusedError):
    """Events that are probably a slip, and are stored only if the user insists."""
