"""Choosing rules: a preset, the variants as switches, and every option."""

import streamlit as st

from hearts_events.api.rules import OPTIONS, PRESETS, VARIANTS, Rules, write_value

_VARIANT_LABELS = {
    "jd": "Jack of diamonds",
    "spot": "Spot hearts",
    "sun": "Shoot the sun",
    "always-pass": "Always pass",
    "timed": "Timed",
}


def edit_rules(start: Rules, key: str) -> str:
    """Gives the name of the rules as edited. Raises RulesError for a mix that makes no sense."""
    key = f"{key}-{start.name}"
    presets = list(PRESETS)
    preset = st.selectbox(
        "Preset",
        presets,
        presets.index(start.preset),
        lambda name: f"{name}: {PRESETS[name].summary}",
        key=f"{key}-preset",
    )
    with st.container(horizontal=True):
        variants = [
            name
            for name, effect in VARIANTS.items()
            if st.toggle(_VARIANT_LABELS[name], name in start.variants, f"{key}-{name}", effect)
        ]
    head = "+".join([preset, *variants])
    # What the game had beyond its preset is kept while only the variants change.
    kept = start.name.partition(",")[2] if preset == start.preset else ""
    base = Rules.parse(f"{head},{kept}")
    changes = []
    with st.expander("Every option"), st.container(horizontal=True):
        for name, value in base.options().items():
            option, shown = OPTIONS[name], write_value(value)
            widget, title = f"{key}-{head}-{name}", name.replace("_", " ").capitalize()
            if option.choices:
                choices = [write_value(choice) for choice in option.choices]
                new = st.selectbox(
                    title, choices, choices.index(shown), key=widget, help=option.meaning, width=200
                )
            else:
                new = st.text_input(title, shown, key=widget, help=option.meaning, width=200)
            changes += [f"{name}={new}"] if new != shown else []
    return Rules.parse(",".join([head, kept, *changes])).name
