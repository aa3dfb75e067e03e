"""The time limit, judged only from what the log shows: `time_expired` and timestamps."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.events.observations import HandDealt, TimeExpired


class Clock(NamedTuple):
    """`expiry` is the index of the first event that shows time to be up."""

    record: Record
    start: datetime | None = None
    expiry: int | None = None
    last_stamped: int = 0

    @property
    def has_evidence(self) -> bool:
        return self.expiry is not None or self.last_stamped > 0

    def elapsed(self, index: int) -> timedelta | None:
        moment = self.record.events[index].at
        return _aware(moment) - self.start if moment and self.start else None

    def is_up(self, index: int) -> bool:
        return self.expiry is not None and self.expiry <= index

    def is_up_at_scoring(self, hand: HandLog) -> bool:
        if self.expiry is None:
            return False
        scores = hand.final_scores
        return self.is_up(scores[0].at if scores else hand.stop - 1)

    def shows_time_left(self, index: int) -> bool:
        """Whether the log proves that time had not run out at this event."""
        if self.record.rules.minutes is None:
            return True
        if self.expiry is not None and isinstance(self.record.events[self.expiry], TimeExpired):
            return index < self.expiry
        return index <= self.last_stamped and self.elapsed(self.last_stamped) is not None


def read_clock(record: Record, earlier: Clock | None = None) -> Clock:
    """`earlier` is the clock of a start of this record, whose events need not be read again."""
    events, minutes = record.events, record.rules.minutes
    if minutes is None:
        return Clock(record)
    start = events[0].at or next((e.at for e in events if isinstance(e, HandDealt)), None)
    clock, unread = Clock(record, _aware(start) if start else None), 0
    if earlier and earlier.start == clock.start:
        clock, unread = earlier._replace(record=record), len(earlier.record.events)
    if clock.expiry is not None:
        return clock
    limit, stamped = timedelta(minutes=minutes), clock.last_stamped
    for index in range(unread, len(events)):
        elapsed = clock.elapsed(index)
        if isinstance(events[index], TimeExpired) or (elapsed is not None and elapsed >= limit):
            return clock._replace(expiry=index, last_stamped=stamped)
        if elapsed is not None:
            stamped = index
    return clock._replace(last_stamped=stamped)


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
