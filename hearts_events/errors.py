"""The errors that users are meant to see. Each message names the cause and what to do."""


class HeartsError(Exception):
    """Something given to hearts-events cannot be handled."""

    def __str__(self) -> str:
        """The message itself, as a copy would lose the remedy that it may carry."""
        is_text = len(self.args) == 1 and isinstance(self.args[0], str)
        return self.args[0] if is_text else super().__str__()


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
