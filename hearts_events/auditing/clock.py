"""The time limit, judged only from what the log shows: `time_expired` and timestamps."""

from datetime import UTC, datetime, timedelta

from hearts_events.auditing.hand_log import HandLog
from hearts_events.auditing.record import Record
from hearts_events.events.observations import HandDealt, TimeExpired


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class Clock:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._start: datetime | None = None
        self._expiry: int | None = None
        if record.rules.minutes is None:
            return
        first_deal = next((e for e in record.events if isinstance(e, HandDealt)), None)
        start = record.events[0].at or (first_deal.at if first_deal else None)
        self._start = _aware(start) if start else None
        limit = timedelta(minutes=record.rules.minutes)
        for index, event in enumerate(record.events):
            elapsed = self.elapsed(index)
            if isinstance(event, TimeExpired) or (elapsed is not None and elapsed >= limit):
                self._expiry = index
                break

    @property
    def has_evidence(self) -> bool:
        stamped = self._start is not None and any(event.at for event in self._record.events[1:])
        return self._expiry is not None or stamped

    def elapsed(self, index: int) -> timedelta | None:
        moment = self._record.events[index].at
        return _aware(moment) - self._start if moment and self._start else None

    def is_up(self, index: int) -> bool:
        return self._expiry is not None and self._expiry <= index

    def is_up_at_scoring(self, hand: HandLog) -> bool:
        if self._expiry is None:
            return False
        scores = hand.final_scores
        return self.is_up(scores[0].at if scores else hand.stop - 1)

    def is_up_before_next_deal(self, hand: HandLog) -> bool:
        return self.is_up(hand.stop)

    def shows_time_left(self, index: int) -> bool:
        """Whether the log proves that time had not run out at this event."""
        if self._record.rules.minutes is None:
            return True
        later = range(index, len(self._record.events))
        stamped = next((at for at in later if self.elapsed(at) is not None), None)
        if self._expiry is not None and isinstance(self._record.events[self._expiry], TimeExpired):
            return index < self._expiry
        return stamped is not None and not self.is_up(stamped)
