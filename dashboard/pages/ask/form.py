"""The widgets of the Ask page. Each shows a part of the address, and writes its changes there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from hearts_events.services.rules import PRESETS
from hearts_events.services.table.advising import Memory, other_seats, player_at, ways_to_pass
from hearts_events.views.cards import SUIT_SYMBOLS, cards_by_suit, cards_text, suits_in
from hearts_events.wording import count

from ...widgets import text
from . import address

_PLACES = {"holding": "Your hand", "trick": "Trick", "gone": "Gone", "passed": "Passed"}
_PROMPTS = {
    "holding": "Tap every card that you hold now.",
    "trick": "Tap the cards of this trick in the order of play. Leave it empty if you lead.",
    "gone": "Tap any cards that you remember from earlier tricks.",
    "passed": "Tap the cards that you passed.",
}


def show(memory: Memory) -> None:
    place = st.segmented_control(
        "Which cards to tap",
        _PLACES,
        default="holding",
        required=True,
        format_func=_PLACES.__getitem__,
        key="ask-place",
        on_change=address.tapped,
        label_visibility="collapsed",
    )
    with st.container(gap="xsmall", key="he-ask-cards"):
        text.item("", _PROMPTS[place])
        _cards(memory, place)
    list_the_cards(memory)
    if ways := ways_to_pass(memory.rules):
        _bound(
            st.pills,
            "The pass goes (with a full hand, this asks what to pass)",
            ways,
            key="to",
            value=memory.to if memory.to in ways else None,
            write=lambda way: address.change(to=way or ""),
        )
    with st.expander("Voids, points, totals and rules"):
        _voids(memory)
        _bound(
            st.text_input,
            "Points taken this hand, starting with yours and going left",
            key="taken",
            value=address.get("taken"),
            write=lambda points: address.change(taken=points.strip()),
            placeholder=", ".join(["0", "13", *["0"] * (memory.rules.players - 2)]),
        )
        _bound(
            st.text_input,
            "Totals before this hand, starting with yours and going left",
            key="totals",
            value=address.get("totals"),
            write=lambda totals: address.change(totals=totals.strip()),
            placeholder=", ".join(["60", "95", *["50"] * (memory.rules.players - 2)]),
        )
        _bound(
            st.selectbox,
            "Rules: choose a preset, or type a name such as standard+jd",
            list(dict.fromkeys([*PRESETS, memory.rules.name])),
            key="rules",
            value=memory.rules.name,
            write=address.change_rules,
            accept_new_options=True,
        )


def list_the_cards(memory: Memory) -> None:
    text.lines(
        f"{label}: {cards_text(cards)} ({count(len(cards), 'card')})"
        for name, label in _PLACES.items()
        if (cards := getattr(memory, name))
    )


def _bound(
    widget: Callable[..., Any],
    *arguments: Any,
    key: str,
    value: object,
    write: Callable[[Any], None],
    **options: Any,
) -> None:
    key = f"ask-{key}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(*arguments, key=key, on_change=lambda: write(st.session_state[key]), **options)


def _cards(memory: Memory, place: str) -> None:
    chosen: Sequence[str] = getattr(memory, place)
    for suit, cards in cards_by_suit(set(memory.rules.removed_cards) - set(chosen)).items():
        _bound(
            st.pills,
            suit,
            cards,
            key=f"{place}-{suit}",
            value=[card for card in dict.fromkeys(chosen) if card in cards],
            write=partial(_write_cards, place, cards),
            selection_mode="multi",
            format_func=_card_label,
            label_visibility="collapsed",
            wrap=True,
        )


def _write_cards(place: str, row: Sequence[str], tapped: Sequence[str]) -> None:
    """New cards go last, which keeps the trick in the order of play."""
    before = getattr(address.memory(with_points=False), place)
    kept = [card for card in before if card in tapped or card not in row]
    address.change(**{place: " ".join(dict.fromkeys([*kept, *tapped]))})


def _card_label(card: str) -> str:
    name = cards_text([card])
    return f"{name[:-1]}:red[{name[-1]}]" if card[1] in "DH" else name


def _voids(memory: Memory) -> None:
    voids = {
        name: suits_in(cards)
        for name, cards in zip(other_seats(memory.rules), memory.voids[1:], strict=True)
    }

    def write(name: str, suits: list[str]) -> None:
        pairs = (f"{who}={''.join(own)}" for who, own in (voids | {name: suits}).items() if own)
        address.change(void=" ".join(pairs))

    for seat, name in enumerate(voids, start=1):
        _bound(
            st.pills,
            f"{player_at(memory.rules, seat).capitalize()} has no",
            SUIT_SYMBOLS,
            key=f"void-{name}",
            value=voids[name],
            write=partial(write, name),
            selection_mode="multi",
            format_func=SUIT_SYMBOLS.__getitem__,
        )
