"""Choosing rules. What the user changed is kept apart from the rules that it changes."""

from dataclasses import dataclass, field

import streamlit as st

from hearts_events.errors import RulesError
from hearts_events.services.rules import (
    HOUSE_RULES,
    OPTIONS,
    PRESETS,
    VARIANTS,
    Rules,
    option_in_words,
    parse_name,
    rules_in_words,
    write_value,
)

from ..shell import kept
from . import text

_VARIANT_LABELS = {
    "jd": "Jack of diamonds",
    "spot": "Spot hearts",
    "sun": "Shoot the sun",
    "always-pass": "Always pass",
    "timed": "Timed",
}
_USUAL = ("target", "moon", "pass_cycle", "opening", *HOUSE_RULES)


@dataclass
class _Changes:
    """`preset` and `variants` are None until they are touched."""

    preset: str | None = None
    variants: tuple[str, ...] | None = None
    typed: dict[str, str] = field(default_factory=dict)


def _changes(key: str) -> _Changes:
    changes: _Changes = kept.memory().setdefault(f"rules-{key}", _Changes())
    return changes


def reset(key: str) -> None:
    kept.memory().pop(f"rules-{key}", None)


def use(key: str, rules: str) -> None:
    """Whole rules take the place of the changes so far, and options are added to them."""
    name = parse_name(rules)
    if name.preset:
        kept.memory()[f"rules-{key}"] = _Changes(name.preset, name.variants)
    _changes(key).typed |= {option: write_value(value) for option, value in name.settings.items()}


def change(key: str, start: Rules) -> str | None:
    """As little as turns `start` into the rules chosen, so that what was assumed stays assumed."""
    changes = _changes(key)
    variants = start.variants if changes.variants is None else changes.variants
    typed = [f"{name}={_readable(name, value)}" for name, value in changes.typed.items()]
    if changes.preset is None and set(variants) >= set(start.variants):
        added = "".join(f"+{each}" for each in variants if each not in start.variants)
        return ",".join(filter(None, [added, *typed])) or None
    own = start.name.partition(",")[2] if changes.preset is None else ""
    return ",".join(
        filter(None, ["+".join([changes.preset or start.preset, *variants]), own, *typed])
    )


def _readable(name: str, value: str) -> str:
    value = value.replace(",", "/").strip() or "none"
    try:
        if name in OPTIONS:
            OPTIONS[name].read(value)
    except ValueError as error:
        raise RulesError(f"“{OPTIONS[name].meaning}” takes {error}") from None
    return value


def edit_rules(start: Rules, key: str) -> Rules | None:
    """None, with a message, while the choices make no sense together."""
    changes = _changes(key)
    preset, variants = changes.preset or start.preset, changes.variants
    variants = start.variants if variants is None else variants

    def set_preset() -> None:
        changes.preset = st.session_state[f"{key}-preset"]

    def set_variants() -> None:
        changes.variants = tuple(st.session_state[f"{key}-variants"])

    st.selectbox(
        "Rules",
        PRESETS,
        format_func=lambda name: f"{PRESETS[name].title}: {PRESETS[name].summary}",
        key=_showing(f"{key}-preset", preset),
        on_change=set_preset,
    )
    st.pills(
        "Variants",
        VARIANTS,
        selection_mode="multi",
        wrap=True,
        format_func=_VARIANT_LABELS.__getitem__,
        key=_showing(f"{key}-variants", list(variants)),
        on_change=set_variants,
    )
    try:
        rules = start.amend(change(key, start) or "")
        shown, trouble = rules, None
    except RulesError as error:
        rules, shown, trouble = None, Rules.parse(preset), error
    others = [name for name in OPTIONS if name not in _USUAL]
    for title, names in (("House rules", _USUAL), ("Every other option", others)):
        # A closed one is not drawn, which spares the browser thirty widgets.
        if (box := st.expander(title, key=f"{key}-{title}", on_change="rerun")).open:
            with box, st.container(horizontal=True, vertical_alignment="bottom"):
                for name in names:
                    _option(key, name, changes, write_value(shown.options()[name]))
    if trouble:
        text.problem(trouble)
    else:
        text.item("", f"{rules_in_words(shown)}.")
    return rules


def _showing(widget: str, value: object) -> str:
    if st.session_state.get(widget) != value:
        st.session_state[widget] = value
    return widget


def _option(key: str, name: str, changes: _Changes, as_it_stands: str) -> None:
    option, widget = OPTIONS[name], f"{key}-option-{name}"

    def take() -> None:
        changes.typed[name] = st.session_state[widget]

    _showing(widget, changes.typed.get(name, as_it_stands))
    if option.choices:
        words = {write_value(c): text.plain(option_in_words(name, c))[:-1] for c in option.choices}
        st.selectbox(option.meaning, words, 0, words.__getitem__, widget, on_change=take, width=330)
    else:
        st.text_input(option.meaning, key=widget, on_change=take, width=330, live=True)
