"""Our notation, written."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.seating import Seating
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.steps import moments_of
from hearts_events.events import observations as ev
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game
from hearts_events.reading.known.notation.words import in_quotes, quoted
from hearts_events.wording import folded, numbers
from hearts_events.writing.export import Export, dropped


def write(game: Game) -> Export:
    judged = adjudicate(game)
    record, rules = judged.record, judged.record.rules
    first = judged.entries[0].log.start if judged.entries else len(record.events)
    events: list[Event] = list(record.events[1:first])
    for entry in judged.entries:
        events += [] if entry.log.deal else [ev.HandDealt()]
        events += [moment.event for moment in moments_of(judged, entry)]
    fitting = [event for event in events if not ev.misfit(event, rules.players, rules.table.sides)]
    more = ["events that name no seat at the table"] if len(fitting) < len(events) else []
    return Export(_text(judged, fitting) + "\n", dropped(judged, *more))


def _text(game: AuditedGame, events: Sequence[Event]) -> str:
    """`events` are observations that fit the table, with seats wherever they are known."""
    names, title = _names(game.record.seating, 1), game.record.title
    lines = []
    if title:
        plain = title.isprintable() and not set(title) & {"#", '"'}
        lines.append(f"Game: {title if plain else in_quotes(title)}")
    lines.append(f"Players: {', '.join(names)}")
    if game.corrected.rules_origin != "assumed":
        lines.append(f"Rules: {game.record.rules.name}")
    if day := game.record.played_on:
        lines.append(f"Date: {day}")
    hands = played = 0
    for are_plays, run in groupby(events, key=lambda event: isinstance(event, ev.CardPlayed)):
        if are_plays:
            plays = [event for event in run if isinstance(event, ev.CardPlayed)]
            while plays:
                room = len(names) - played % len(names)
                lines.append(_trick(plays[:room], names))
                played, plays = played + len(plays[:room]), plays[room:]
            continue
        for event in run:
            if isinstance(event, ev.HandDealt):
                hands, played = hands + 1, 0
                lines += ["", f"Hand {hands}"]
                before, names = names, _names(game.record.seating, hands)
                seats = zip(before, names, strict=True)
                lines += [f"Substitute {old}: {new}" for old, new in seats if old != new]
            lines += _lines(event, names)
    return "\n".join(lines) + "\n"


def _names(seating: Seating, hand: int) -> list[str]:
    """Numbered, if one name would stand for two seats."""
    players, seats = seating.in_hand(hand), {(seat, folded(n)) for seat, n in seating.places()}
    if len({name for _, name in seats}) < len(seats):
        players = tuple(f"{name} {seat + 1}" for seat, name in enumerate(players))
    return [quoted(name) for name in players]


def _trick(plays: list[ev.CardPlayed], names: list[str]) -> str:
    words: list[str] = []
    previous = None
    for number, play in enumerate(plays):
        in_order = previous is not None and play.seat == (previous + 1) % len(names)
        repeats = any(earlier.seat == play.seat for earlier in plays[:number])
        if play.seat is not None and (repeats or not in_order):
            words.append(names[play.seat] + ("" if words else ":"))
        words.append(play.card)
        previous = play.seat
    return " ".join(words)


def _lines(event: Event, names: list[str]) -> Iterator[str]:
    match event:
        case ev.HandDealt():
            for name, cards in zip(names, event.hands or (), strict=False):
                yield f"{'Holds' if event.after_pass else 'Deal'} {name}: {_cards(cards)}"
            if event.dead:
                yield f"Dead: {_cards(event.dead)}"
        case ev.CardsPassed():
            yield f"Pass {names[event.seat]} to {names[event.to]}: {_cards(event.cards)}"
        case ev.CardExposed():
            yield f"Expose {names[event.seat]}: {event.card}"
        case ev.TrickReported():
            yield f"Won: {names[event.winner]}"
        case ev.RestClaimed():
            yield f"Claim: {names[event.seat]}"
        case ev.MoonChosen():
            yield f"Moon: {event.choice}"
        case ev.TimeExpired():
            yield "Time: up"
        case ev.ScoreReported():
            if event.points:
                yield f"Score: {numbers(event.points)}"
            if event.totals:
                yield f"Totals: {numbers(event.totals)}"
        case ev.EndReported():
            winners = ", ".join(names[seat] for seat in event.winners or ())
            yield f"Winner: {winners}" if winners else "End"
        case ev.LineUnreadable():
            yield f"Unreadable: {in_quotes(event.text)}"


def _cards(cards: Sequence[str] | None) -> str:
    return " ".join(cards) if cards else "?"
