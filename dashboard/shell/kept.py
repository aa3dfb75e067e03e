"""What was typed, chosen or uploaded outlives the page: a link, Back, a reload, a restart.

Streamlit forgets a widget that is not drawn, and a whole session on a reload. So each value is
also held in the server's memory and on its disk, under a cookie that names the browser.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from hearts_events import permission
from hearts_events.errors import HeartsError
from hearts_events.services.keeping.store import Store

from .kept_files import SECONDS_KEPT, KeptFiles

T = TypeVar("T")
COOKIE = "hearts_events_browser"
_BROWSERS_IN_MEMORY = 100
_NO_DEFAULT = object()


class _Browser(NamedTuple):
    values: dict[str, Any]
    files: KeptFiles | None = None


@st.cache_resource(max_entries=_BROWSERS_IN_MEMORY, ttl=SECONDS_KEPT, show_spinner=False)
def _browser_named(store: str, cookie: str, caller: permission.Caller) -> _Browser:
    files = KeptFiles(Path(store), cookie, caller)
    return _Browser(files.load(), files)


def _browser() -> _Browser:
    if isinstance(cookie := st.context.cookies.get(COOKIE), str):
        # A device that is handed on with another link must not show what was typed before.
        st.session_state["browser"] = _browser_named(str(Store().path), cookie, permission.caller())
    # The cookies go if the connection drops, and a browser may refuse them.
    browser: _Browser = st.session_state.setdefault("browser", _Browser({}))
    return browser


def memory() -> dict[str, Any]:
    """This browser's values. Pages may put their own here, beside those of widgets.

    Those that `kept_json` can write outlive a restart.
    """
    return _browser().values


@contextmanager
def saving() -> Iterator[None]:
    """Around a page. Callbacks have run by its start, and the page may take long."""
    values, files = _browser()
    if files:
        files.save(values)
    try:
        yield
        _unsent().clear()
    except HeartsError:  # The page is shown as far as it got.
        _unsent().clear()
        raise
    finally:
        if files:
            files.save(values)


def _unsent() -> set[str]:
    """Streamlit sends a value that we set only once, and a run that is cut short may lose it."""
    keys: set[str] = st.session_state.setdefault("unsent", set())
    return keys


def is_only_in_memory(key: str) -> bool:
    files = _browser().files
    return files is not None and key in files.only_in_memory


def forget_everything() -> None:
    """Call it from a callback."""
    memory().clear()
    for key in set(st.session_state) - {"browser", "pages"}:
        del st.session_state[key]


def kept(
    widget: Callable[..., Any], *args: Any, key: str, start: Any = _NO_DEFAULT, **options: Any
) -> Any:
    """Draws a widget with its last value, or with `start` if it has none yet."""
    values = memory()
    if key not in st.session_state and (last := values.get(key, start)) is not _NO_DEFAULT:
        put(key, last)
    elif key in st.session_state and key in _unsent():
        put(key, st.session_state[key])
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
    _unsent().add(key)


def forget(prefix: str) -> None:
    """Sends every kept widget whose key begins so back to its start. Call it as `put`."""
    for values in (memory(), st.session_state):
        for key in [key for key in values if str(key).startswith(prefix)]:
            del values[key]
