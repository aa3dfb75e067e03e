"""Record: make a log at the table. Each click is an appended event, and undo is a correction."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from hearts_events.api import live_game as recording
from hearts_events.api.games import AuditedGame, Event
from hearts_events.api.rules import Rules
from hearts_events.api.store import Store
from hearts_events.errors import HeartsError, RefusedError
from hearts_events.views.moments import find_state
from hearts_events.views.verdict import outcome

from .. import navigation, text
from ..components import card_picker, state_of
from ..rules_editor import edit_rules

Events = Callable[[AuditedGame], list[Event]]


def show() -> None:
    opened = navigation.opened_game()
    if opened is None or opened.draft:
        _set_up()
        return
    st.session_state.pop("started", None)
    game, report = opened.game, opened.game.report
    text.heading(report.title or "Recording", f"{report.rules_name} · {outcome(report)}")
    entry, scores = st.columns([3, 2], gap="medium")
    with entry:
        cards, points, deal, other = st.tabs(["Cards", "Score only", "Deal and pass", "Other"])
        with cards:
            _cards(game)
        with points:
            _score(game)
        with deal:
            _deal(game)
        with other:
            _other(game)
    with scores:
        with st.container(horizontal=True, vertical_alignment="center"):
            undo = partial(recording.undo, by="Scorekeeper")
            st.button("Undo", on_click=_append, args=(report.id, undo))
            navigation.link("replay", "Replay →", **opened.address)
            navigation.link("adjudicate", "Adjudicate →", **opened.address)
        if refusal := st.session_state.pop("refused", None):
            text.problem(refusal)
        for found in reversed(report.findings[-5:]):
            text.notice(f"{found.code}: {found.message}", "warn")
        unknown = ["…"] * len(report.players)
        rows = [[hand.number, *(hand.official or unknown)] for hand in report.hands[-15:]]
        rows.append(["Total", *(report.totals.official or unknown)])
        text.table(["Hand", *report.players], rows, numeric=True)


def _set_up() -> None:
    text.heading("Record a game", "Click in the cards as they fall, or just each hand's score.")
    rules = edit_rules(Rules.parse("standard"), "record")
    st.caption("The players, clockwise round the table")
    with st.container(horizontal=True):
        names = [
            st.text_input(f"Seat {seat + 1}", placeholder=f"Player {seat + 1}", width=170).strip()
            or f"Player {seat + 1}"
            for seat in range(Rules.parse(rules).players)
        ]
    title = st.text_input("Title", placeholder="Optional", width=356)
    if st.button("Start the game", type="primary"):
        # Kept until the game is shown, so that a double click starts one game.
        if "started" not in st.session_state:
            st.session_state["started"] = Store().new(names, rules, title=title.strip() or None)
        navigation.go("record", game=st.session_state["started"])
    st.divider()
    navigation.choose_game("record", "Or go on with a stored game")


def _append(game_id: str, events: Events) -> None:
    try:
        game = navigation.stored_game(game_id)
        Store().append(game_id, events(game), expect=len(game.record.game.events))
    except HeartsError as error:
        st.session_state["refused"] = error


def _cards(game: AuditedGame) -> None:
    game_id = game.record.game.id
    key = f"picker-{game_id}"
    # A plain list, as Streamlit may stop a run at any use of its state, even just after an append.
    done = st.session_state.setdefault(f"clicked-{game_id}", [0])

    def take_clicks() -> None:
        for click in state_of(key, "clicks") or ():
            if click["id"] > done[0]:
                _append(game_id, partial(recording.play, card=click["card"], seat=click["seat"]))
                done[0] = click["id"]

    state = find_state(game, None, None, None)
    deck, fallen = recording.cards_to_offer(game)
    under_way = recording.open_hand(game) is not None
    last = state.tricks[-1] if state.tricks else None
    shown = state.trick or (last.plays if last else ())
    data = {
        "players": game.record.players,
        "deck": deck,
        "fallen": fallen,
        "toMove": recording.whose_turn(game),
        "place": f"Hand {state.hand}, trick {len(state.tricks) + 1}"
        if under_way
        else f"Hand {state.hand + 1}, trick 1",
        "trick": [{"seat": play.seat, "card": play.card} for play in shown],
        "winner": last.winner if last and not state.trick else None,
        "done": done[0],
    }
    card_picker(key, data, take_clicks)


def _score(game: AuditedGame) -> None:
    keys = [f"points-{seat}" for seat in range(len(game.record.players))]

    def events(latest: AuditedGame) -> list[Event]:
        points = [st.session_state[key] for key in keys]
        st.session_state.update(dict.fromkeys(keys))
        if all(each is None for each in points):
            raise RefusedError("enter the hand's points; a blank is 0")
        return recording.score(latest, [each or 0 for each in points])

    with st.form("score", border=False):
        with st.container(horizontal=True):
            for key, name in zip(keys, game.record.players, strict=True):
                st.number_input(
                    text.label(name), value=None, step=1, key=key, placeholder="0", width=130
                )
        st.form_submit_button("Add the score", on_click=_append, args=(game.record.game.id, events))


def _deal(game: AuditedGame) -> None:
    seats = range(len(game.record.players))

    def events(latest: AuditedGame) -> list[Event]:
        typed = [
            [st.session_state[f"{kind}-{seat}"] for seat in seats] for kind in ("dealt", "passed")
        ]
        begun = recording.deal(latest, *typed)
        st.session_state.update({f"{kind}-{s}": "" for kind in ("dealt", "passed") for s in seats})
        return begun

    with st.form("deal", border=False):
        st.caption("Optional. Type what you know, such as 2C 10D QS, before the first card falls.")
        for seat, name in enumerate(game.record.players):
            dealt, passed = st.columns([3, 1])
            dealt.text_input(f"Dealt to {text.label(name)}", key=f"dealt-{seat}")
            passed.text_input("Passed", key=f"passed-{seat}")
        st.form_submit_button(
            "Begin a new hand", on_click=_append, args=(game.record.game.id, events)
        )


def _other(game: AuditedGame) -> None:
    players, rules = game.record.players, game.record.rules

    def button(name: str, kind: str, **fields: object) -> None:
        def events(latest: AuditedGame) -> list[Event]:
            return recording.other(latest, kind, **fields)

        st.button(name, on_click=_append, args=(game.record.game.id, events))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        seat = st.selectbox("Player", range(len(players)), format_func=players.__getitem__)
        button("Claims the rest", "rest_claimed", seat=seat)
        if rules.exposed_ace_doubles:
            button("Exposes A♥", "card_exposed", seat=seat, card="AH")
    with st.container(horizontal=True):
        for choice in ("add", "subtract") if rules.moon == "choose" else ():
            button(f"The shooter chooses to {choice}", "moon_chosen", choice=choice)
        if rules.minutes:
            button("Time is up", "time_expired")
        button("The game is over", "end_reported")
