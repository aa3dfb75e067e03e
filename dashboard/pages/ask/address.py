"""The position lives in the page's address, under the names of the `advise` command's options."""

import streamlit as st

from hearts_events.services.rules import Rules
from hearts_events.services.table.advising import Memory, read_memory

_POSITION, _ASKED, _TAPPED = "ask-position", "ask-asked", "ask-tapped"
_BY_LINK = "ask-by-link"


def keep_in_step() -> None:
    """After a tap the address is written. Otherwise it is read, and a new one is answered at once.

    A quick second tap arrives with the address from before the first, so that cannot be trusted.
    """
    given = {name: " ".join(st.query_params.get_all(name)) for name in st.query_params}
    if given != st.session_state.get(_POSITION):
        if st.session_state.get(_TAPPED):
            st.query_params.from_dict(st.session_state[_POSITION])
        else:
            st.session_state[_POSITION], st.session_state[_ASKED] = given, "holding" in given
            st.session_state[_BY_LINK] = True
    st.session_state[_TAPPED] = False


def get(name: str) -> str:
    return str(st.session_state[_POSITION].get(name, ""))


def memory(with_points: bool = True) -> Memory:
    return read_memory(
        Rules.parse(get("rules") or "standard"),  # Never a file: the address is anybody's.
        get("holding"),
        trick=get("trick"),
        gone=get("gone"),
        voids=filter(None, [get("void")]),
        passed=get("passed"),
        to=get("to"),
        taken=get("taken") if with_points else None,
        totals=get("totals") if with_points else None,
    )


def change(**parts: str) -> None:
    """The answer waits until it is asked for, as a position is seldom whole between two taps."""
    st.session_state[_ASKED] = False
    position = st.session_state[_POSITION] | parts
    st.session_state[_POSITION] = {name: value for name, value in position.items() if value}
    tapped()


def change_rules(name: str | None) -> None:
    """The cards stay. The seats and the passes may differ under other rules."""
    change(rules=name or "", void="", to="", taken="", totals="")


def clear() -> None:
    st.session_state[_POSITION] = {}
    st.session_state.pop("ask-place", None)
    change()


def ask() -> None:
    st.session_state[_ASKED], st.session_state[_BY_LINK] = True, False
    tapped()


def tapped() -> None:
    """Every widget's callback ends here."""
    st.session_state[_TAPPED] = True


def came_by_link() -> bool:
    """Whether the address asked the question, and not a tap on Ask."""
    return bool(st.session_state[_BY_LINK])


def is_asked() -> bool:
    return bool(st.session_state[_ASKED])
