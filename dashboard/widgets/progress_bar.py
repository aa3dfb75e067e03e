"""A bar for long work, which shows the steps that the work itself reports."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime.scriptrunner import RerunException, StopException

from hearts_events.progress import Step, watched_by

_SECONDS_APART = 0.25


class _Bar:
    def __init__(self, title: str, lines: int | None) -> None:
        self.slot, self._title, self._lines = st.empty(), title, lines
        self.interruption: BaseException | None = None
        self._drawn_at = time.monotonic()
        self._reached: dict[str, tuple[int, int]] = {}

    def __call__(self, step: Step) -> None:
        last, rounds = self._reached.get(step.what, (0, 1))
        rounds += step.number < last
        self._reached[step.what] = step.number, rounds
        if self.interruption or time.monotonic() - self._drawn_at < _SECONDS_APART:
            return
        self._drawn_at, of = time.monotonic(), step.of or self._lines
        words = f"{self._title}: {step.what} {step.number:,}" + (f" of {of:,}" if of else "")
        words += f" (pass {rounds})" * (rounds > 1)
        try:
            self.slot.progress(min(1.0, step.number / of) if of else 0.0, words)
        except (RerunException, StopException) as interruption:
            self.interruption = interruption


@contextmanager
def progress_bar(title: str, lines: int | None = None) -> Iterator[None]:
    """Quick work shows nothing. `lines` is the length of the file, if only one is being read.

    A click waits for the end of the block, so that no save is cut short. Keep the result inside it.
    """
    bar = _Bar(title, lines)
    try:
        with watched_by(bar):
            yield
    finally:
        if bar.interruption:
            raise bar.interruption
        bar.slot.empty()
