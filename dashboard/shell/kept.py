"""What was typed or chosen outlives the page: leaving it, Back, a reload, a lost connection.

Streamlit forgets a widget that is not drawn, and a whole session on a reload. So each value is
also held in the server's memory, under a cookie that names the browser.
"""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from hearts_events import permission

T = TypeVar("T")
COOKIE = "hearts_events_browser"
_BROWSERS_KEPT = 50
_NO_DEFAULT = object()


@st.cache_resource(max_entries=_BROWSERS_KEPT, show_spinner=False)
def _values_of(browser: str, access_key: str | None) -> dict[str, Any]:
    return {}


def memory() -> dict[str, Any]:
    """This browser's values. Pages may put their own here, beside those of widgets."""
    cookie = st.context.cookies.get(COOKIE)
    own = st.session_state.setdefault("browser", secrets.token_hex(16))
    # A device that is handed on with another link must not show what was typed before.
    return _values_of(cookie if isinstance(cookie, str) else own, permission.caller().key)


def kept(
    widget: Callable[..., Any], *args: Any, key: str, start: Any = _NO_DEFAULT, **options: Any
) -> Any:
    """Draws a widget with its last value, or with `start` if it has none yet."""
    values = memory()
    if key not in st.session_state and (last := values.get(key, start)) is not _NO_DEFAULT:
        st.session_state[key] = last
    if widget is st.text_input:
        options.setdefault("live", True)
    drawn = widget(*args, key=key, **options)
    values[key] = st.session_state[key]
    return drawn


def one_of(choices: list[T], label: str, key: str) -> T:
    """Asks only if there is more than one."""
    chosen: T = kept(st.selectbox, label, choices, key=key) if choices[1:] else choices[0]
    return chosen


def decided_by(**options: Any) -> str:
    """The box for whoever decides, which every page shares."""
    return kept(st.text_input, "Decided by", key="decided-by", start="Director", **options) or ""


def value(key: str, otherwise: Any = None) -> Any:
    """A kept widget's value, whether or not it is on this page."""
    return st.session_state.get(key, memory().get(key, otherwise))


def put(key: str, new: Any) -> None:
    """Sets a kept widget's value. Call it from a callback, or before the widget is drawn."""
    st.session_state[key] = memory()[key] = new


def forget(prefix: str) -> None:
    """Sends every kept widget whose key begins so back to its start. Call it as `put`."""
    for values in (memory(), st.session_state):
        for key in [key for key in values if str(key).startswith(prefix)]:
            del values[key]
