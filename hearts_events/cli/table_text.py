"""The card table at one moment, in a terminal."""

from collections.abc import Iterable

from hearts_events.cli.output import say, table
from hearts_events.cli.report_text import show_finding
from hearts_events.views.cards import cards_text
from hearts_events.views.replay.states import PlayedCard, State
from hearts_events.views.verdict import GameReport
from hearts_events.wording import listing, numbers


def show_state(state: State, report: GameReport, with_findings: bool) -> None:
    players = report.players_in(state.hand or 1)

    def name(seat: int | None) -> str:
        return "?" if seat is None else players[seat]

    def plays(cards: Iterable[PlayedCard]) -> str:
        return ", ".join(f"{name(play.seat)} {cards_text([play.card])}" for play in cards)

    place = f", hand {state.hand}" * bool(state.hand)
    place += f", trick {state.trick_number}" * bool(state.trick_number)
    say(f"Step {state.address}{place}: {state.description}", "bold")
    say()
    rows = [
        [
            player + " *" * (seat == state.to_move),
            cards_text(state.hands[seat], state.hidden[seat]),
            str(state.points[seat]),
            str(state.totals[seat]) if state.totals else "?",
        ]
        for seat, player in enumerate(players)
    ]
    table(["Player", "Holds", "Taken", "Total"], rows, right=[2, 3])
    say()
    for number, trick in enumerate(state.tricks, start=1):
        say(f"Trick {number:>2}: {plays(trick.plays)}; won by {name(trick.winner)}")
    if state.trick:
        say(f"On the table: {plays(state.trick)}")
    if state.dead:
        say(f"Dead: {cards_text(state.dead)}")
    if state.to_move is not None:
        broken = "broken" if state.hearts_broken else "not broken"
        choice = f": {cards_text(state.legal)}" if state.legal else ""
        say(f"Hearts are {broken}. {name(state.to_move)} is to play{choice}")
    if state.team_totals:
        say(f"The teams' totals are {numbers(state.team_totals)}")
    if state.score:
        say(f"The hand scores {numbers(state.score)}")
    if state.finished:
        say(f"The game is over: won by {listing(map(name, state.winners))}")
    for finding in report.findings if with_findings else ():
        if finding.hand == state.hand and finding.seq <= state.seq:
            show_finding(finding, report.id)
