"""The format `discovered`: profiles are found from a sample, and then held to the whole log."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

from hearts_events.advice import Message, advised
from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice, Question
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.discovery import repairing
from hearts_events.reading.guessing.discovery.proposal import Proposal
from hearts_events.reading.guessing.discovery.search import NotDiscovered, propose
from hearts_events.reading.guessing.discovery.writing import (
    NAME,
    difference,
    profile_text,
    sentences,
)
from hearts_events.reading.guessing.drafting import ROLES, drafts_of, with_notes
from hearts_events.reading.guessing.passages import Passage
from hearts_events.reading.guessing.rivals import with_rival
from hearts_events.reading.profiles.profile import parse_profile
from hearts_events.reading.profiles.reading import Matched
from hearts_events.reading.records import records_in
from hearts_events.wording import count, excerpt

_CRASH = re.compile(
    r"Traceback \(|Exception in thread|panicked at|^panic:|Segmentation fault|^at \S+ ?\("
)
_MOST_RIVALS = 5
_MOST_REPAIRS = 3


class _Repaired(Exception):
    """The reading has changed, so the log is read again from its start."""


class _Reader:
    """One reading, held to the whole log as that goes by."""

    def __init__(self, reading: Proposal, document: Document, options: ReadOptions) -> None:
        self._document, self._options, self._repairs_left = document, options, 0
        if repairing.can_be_repaired(reading):
            start = islice(records_in(document, reading.sample.source), repairing.RECORDS_COMPARED)
            reading = repairing.with_fitting_names(reading, list(start))
            self._repairs_left = _MOST_REPAIRS
        self.reading = reading

    def drafts(self, must_fit: bool) -> Iterator[Draft | Failure]:
        document, given = self._document, 0
        while True:
            records = records_in(document, self.reading.sample.source)
            matched = Matched(parse_profile(profile_text(self.reading)), records, self._options)
            drafts = drafts_of(
                self._checked(matched, must_fit), document.name, self._options, ROLES
            )
            drafts = with_notes(drafts, partial(self._notes, matched), matched.matching.unused)
            try:
                for draft in islice(drafts, given, None):
                    given += 1
                    yield draft
                return
            except _Repaired:
                self._repairs_left -= 1

    def _checked(self, matched: Matched, must_fit: bool) -> Iterator[Passage]:
        misfits = 0
        for passage in matched.passages():
            if self._repairs_left and (better := repairing.repaired(self.reading, passage)):
                self.reading = better
                raise _Repaired
            log = passage.log
            misfits += len(log.own) if must_fit and not passage.weight.is_believable else 0
            if 4 * misfits > log.own.stop:
                where = f" line {log.records[log.own.start].line}" if log.own.start else ""
                said = f"found plays at its start, but what follows{where} does not fit them"
                raise NotDiscovered(said)
            yield passage

    def _notes(self, matched: Matched) -> list[Message]:
        said = list[Message](sentences(self.reading))
        if unused := matched.matching.unused():
            is_text = self.reading.is_text
            kinds = count(len(unused), "kind") + (" of line" if is_text else " of field")
            example = excerpt(unused[0].example if is_text else unused[0].kind)
            note = f"not used: {kinds}, such as {example} (line {unused[0].line})"
            said.append(advised(note, "; --all lists them"))
        last = [record for record in matched.last if not record.fields]
        if crash := next((record for record in last if _CRASH.search(record.text)), None):
            said.append(
                f"the log ends in a traceback (line {crash.line}): {excerpt(last[-1].text, 80)}"
            )
        return said


def _survivors(document: Document, options: ReadOptions) -> list[Proposal]:
    """The readings that survive, best first, or only the one that the user chose."""
    readings = propose(document, options)[: _MOST_RIVALS + 1]
    if options.reading is None or len(readings) == 1:
        return readings
    if not 1 <= options.reading <= len(readings):
        raise FormatError(f"there is no reading {options.reading}; {len(readings)} fit the log")
    return [readings[options.reading - 1]]


def discover(document: Document, options: ReadOptions) -> str:
    """The profile of the best reading. Raises NotDiscovered if none fits."""
    best = _Reader(_survivors(document, options)[0], document, options)
    deque(best.drafts(must_fit=True), maxlen=0)
    return profile_text(best.reading)


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    try:
        readings = _survivors(document, options)
        best, *rivals = (_Reader(each, document, options) for each in readings)
        drafts = best.drafts(must_fit=True)
        for rival in rivals:
            drafts = with_rival(drafts, rival.drafts(must_fit=False), _which_of(readings))
        yield from drafts
    except NotDiscovered as error:
        raise error.explained() from None


def _which_of(readings: list[Proposal]) -> Question:
    ways = [difference(each, readings) for each in readings]
    return Question(
        "play",
        f"the plays can be read in {len(ways)} ways, and nothing in the log says which is right",
        readings[0].hands[0].plays[0].fact.line,
        choices=tuple(Choice(way, "reading", str(n)) for n, way in enumerate(ways, 1)),
    )


FORMAT = Format(NAME, lambda document, head: True, _read)
