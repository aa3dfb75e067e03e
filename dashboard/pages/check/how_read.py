"""How a profile read a log, and an editor for that profile."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

import streamlit as st

from hearts_events.advice import without_advice
from hearts_events.errors import HeartsError
from hearts_events.services.logs import profiling
from hearts_events.services.logs.auditing import Batch, Reading
from hearts_events.services.logs.files import Document, ReadOptions, options_for
from hearts_events.services.logs.profiling import FirstHand, Input
from hearts_events.wording import count

from ...shell import kept
from ...widgets import text
from ...widgets.paging import paged
from . import marked_hand

STARTER = """\
# Copy a line of each kind from the log, and put placeholders where it varies.
name = "my-program"

[patterns]
play = "{seat} plays {card}"

# The rest are optional. Remove the # from those that the log has.
# hand_start = "Hand {hand}"
# deal = "{seat} is dealt {cards}"
# trick_winner = "{seat} takes the trick"
# scores = "Points: {points}"

# For JSON or a table, put source = "json" or "table" below the name, and name the fields:
# play = { at = "tricks[].plays[]", seat = "player", card = "card" }
"""


class _Shown(NamedTuple):
    """`profile` is None if discovery refused the log."""

    profile: str | None
    hand: FirstHand


@dataclass
class Profiles:
    """The profiles of one upload. Streamlit forgets a widget's text once it is off the page."""

    uploaded: str | None = None
    edited: str | None = None
    # For each profile that the editor was filled with, what it holds now.
    typed: dict[str, str] = field(default_factory=dict)
    # The text that was last turned down, and why.
    mistake: tuple[str, str] | None = None
    way_back: str = "Start again"
    key: str = field(default_factory=secrets.token_hex)
    _shown: dict[tuple[str, ReadOptions], _Shown] = field(default_factory=dict, init=False)

    @property
    def in_use(self) -> str | None:
        return self.uploaded if self.edited is None else self.edited

    def forget_logs(self) -> None:
        self._shown.clear()

    def shown(self, log: Input, options: ReadOptions, was_read: bool) -> _Shown:
        if (key := (log.document.name, options)) not in self._shown:
            profile = log.profile or None
            if was_read and not profile:
                profile = profiling.profile_of(log.document, options)
            self._shown[key] = _Shown(profile, _hand_of(log.document, profile, options.rules))
        return self._shown[key]

    def check(self, start: str) -> None:
        typed = self.typed.get(start, start)
        self.mistake = (typed, why) if (why := profiling.mistake_in(typed)) else None
        if not self.mistake:
            self.edited = None if typed == self.uploaded else typed
            self._refill()

    def go_back(self) -> None:
        self.edited = self.mistake = None
        self._refill()

    def _refill(self) -> None:
        self.typed.clear()
        self.key = secrets.token_hex()


def _hand_of(document: Document, profile: str | None, rules: str | None) -> FirstHand:
    """The check has reported whatever goes wrong here."""
    with suppress(HeartsError):
        if profile and (hand := profiling.first_hand(document, profile, rules)).lines:
            return hand
    with suppress(HeartsError):
        return profiling.opening_lines(document)
    return FirstHand([], [])


def show(profiles: Profiles, logs: dict[str, Input], options: ReadOptions, batch: Batch) -> None:
    st.subheader("How it was read", anchor=False)
    with st.container():
        name = kept.one_of(list(logs), "Log to show", key="reading-log")
        reading = batch.readings.get(name)
        with st.spinner("Reading the first hand"):
            shown = profiles.shown(logs[name], options_for(name, options), was_read=bool(reading))
        _summary(reading, shown)
        marked_hand.show(shown.hand)
        _unused(reading, shown.hand)
    if profiles.edited is None:
        origin = "uploaded" if logs[name].profile else "discovered" if reading else None
        profiles.way_back = f"Go back to the {origin} profile" if origin else "Start again"
    _editor(profiles, logs[name], shown.profile or STARTER, batch)


def _summary(reading: Reading | None, shown: _Shown) -> None:
    if reading is None and shown.profile is None:
        st.write("No profile could be discovered for this log. You can write one below.")
    elif reading is None:
        st.write("The profile read no game from this log. You can change it below.")
    elif reading.chosen:
        text.lines(map(text.plain, reading.chosen))


def _unused(reading: Reading | None, hand: FirstHand) -> None:
    if not reading or not reading.unused:
        return
    noun = "field" if hand.shows_fields else "line"
    with st.expander(f"{count(len(reading.unused), 'kind')} of {noun} not used in the whole log"):
        rows = [[f"{each.count:,}", each.kind, each.line, each.example] for each in reading.unused]
        text.table(["Count", "Kind", "First line", "Example"], rows)


def _editor(profiles: Profiles, log: Input, start: str, batch: Batch) -> None:
    key = f"profile-{profiles.key}-{hash(start)}"
    if key not in st.session_state:
        st.session_state[key] = profiles.typed.get(start, start)

    def keep() -> None:
        profiles.typed[start] = st.session_state.get(key, start)

    def check() -> None:
        keep()
        profiles.check(start)

    typed = st.text_area("The profile", key=key, height=340, on_change=keep)
    with st.container(horizontal=True):
        st.button("Check again with this profile", type="primary", on_click=check)
        # Not the typed text, which reaches the server only after a click here has been answered.
        st.download_button(
            "Download the starter profile" if start is STARTER else "Download the profile in use",
            start,
            re.sub(r"[^\w.-]+", "-", PurePath(log.document.name).stem) + ".toml",
            on_click="ignore",
        )
        st.button(
            profiles.way_back,
            on_click=profiles.go_back,
            disabled=profiles.edited is None and typed == start,
        )
    _outcome(profiles, typed, start, batch)


def _outcome(profiles: Profiles, typed: str, start: str, batch: Batch) -> None:
    """Beside the buttons, as the results are out of sight from there."""
    if profiles.mistake and profiles.mistake[0] == typed:
        text.problem(f"The profile has a mistake, so it was not used: {profiles.mistake[1]}")
    elif typed != start:
        text.notice("Check again to use your changes, and to download them.", "warn")
    elif profiles.edited is not None:
        hands, findings = batch.counts["hands"], batch.findings.total()
        result = f"{count(hands, 'hand')} and {count(findings, 'finding')}"
        text.notice(
            f"Your edited profile is in use. It gives {result}.", "good" if hands else "warn"
        )
        with paged(batch.errors, 3, "profile-errors") as failures:
            for failure in failures:
                text.notice(
                    f"Not read: {failure.source}: {without_advice(failure.message)}", "warn"
                )
    if len({*batch.readings, *(failure.source for failure in batch.errors)}) > 1:
        st.caption("An edited profile is used for all of the logs that you gave.")
