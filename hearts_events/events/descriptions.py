"""Events in a few plain words."""

from collections.abc import Sequence

from hearts_events.events import decisions as dec
from hearts_events.events import observations as ev
from hearts_events.rules.cards import pretty
from hearts_events.wording import by_name, column_names, excerpt, listing


def describe(event: dec.Event, players: Sequence[str]) -> str:
    def name(seat: int | None) -> str:
        if seat is None:
            return "The next seat"
        return players[seat] if seat < len(players) else f"Seat {seat}"

    match event:
        case ev.GameStarted():
            return f"{listing(event.players)} sit down"
        case ev.HandDealt():
            return "The cards are dealt"
        case ev.CardsPassed() if event.seat == event.to:
            return f"{name(event.seat)} holds"
        case ev.CardsPassed():
            cards = " ".join(map(pretty, event.cards)) if event.cards else "unseen cards"
            return f"{name(event.seat)} passes {cards} to {name(event.to)}"
        case ev.CardPlayed():
            return f"{name(event.seat)} plays {pretty(event.card)}"
        case ev.CardExposed():
            return f"{name(event.seat)} exposes {pretty(event.card)}"
        case ev.RestClaimed():
            return f"{name(event.seat)} claims the rest"
        case ev.MoonChosen():
            return f"The shooter chooses to {event.choice}"
        case ev.TimeExpired():
            return "Time runs out"
        case ev.TrickReported():
            return f"The log gives the trick to {name(event.winner)}"
        case ev.ScoreReported():
            rows = (("points", event.points), ("totals", event.totals))
            said = "; ".join(
                f"{kind} {by_name(column_names(players, len(row)), row)}"
                for kind, row in rows
                if row
            )
            return f"The log reports {said or 'no score'}"
        case ev.EndReported():
            won = f", won by {listing(map(name, event.winners))}" if event.winners else ""
            return f"The log ends the game{won}"
        case ev.LineUnreadable():
            return f"A line cannot be read: {excerpt(event.text.strip())}"
    return "A decision is made"
