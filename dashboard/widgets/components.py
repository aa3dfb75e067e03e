"""The parts that run in the browser, such as the card table and the score pad."""

import fnmatch
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

_FOLDER = files("hearts_events.dashboard") / "browser"


@cache
def asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def assets_named(pattern: str) -> list[str]:
    return fnmatch.filter((each.name for each in (_FOLDER).iterdir()), pattern)


def component(style: str, *scripts: str) -> Any:
    """The scripts are joined, and the last one exports."""
    return st.components.v2.component(
        f"hearts_{scripts[-1]}",
        css=asset("cards.css") + asset(f"{style}.css"),
        js="\n".join(asset(f"{script}.js") for script in ("cards", "outbox", *scripts)),
    )


def state_of(key: str, name: str) -> Any:
    return (st.session_state.get(key) or {}).get(name)
