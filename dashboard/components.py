"""The two parts that run in the browser: the card table and the card picker."""

import fnmatch
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st


@cache
def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def assets_named(pattern: str) -> list[str]:
    return fnmatch.filter(
        (each.name for each in (files(__package__) / "assets").iterdir()), pattern
    )


def component(name: str, *scripts: str) -> Any:
    """One with the style sheet of its name. The scripts are joined, and the last one exports."""
    return st.components.v2.component(
        f"hearts_{name}",
        css=asset("cards.css") + asset(f"{name}.css"),
        js="\n".join(asset(f"{script}.js") for script in ("cards", "outbox", *scripts)),
    )


def card_picker(key: str, data: dict[str, Any], on_clicks: Callable[[], None]) -> None:
    """The state `clicks` holds every click that has not yet been acknowledged."""
    component("picker", "picker")(key=key, data=data, on_clicks_change=on_clicks)


def state_of(key: str, name: str) -> Any:
    return (st.session_state.get(key) or {}).get(name)
