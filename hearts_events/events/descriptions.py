"""Events and decisions in a few plain words."""

from collections.abc import Mapping, Sequence

from hearts_events.errors import RulesError
from hearts_events.events import decisions as dec
from hearts_events.events import observations as ev
from hearts_events.rules.cards import pretty
from hearts_events.rules.model import Rules
from hearts_events.wording import excerpt, listing, numbers


def describe(
    event: dec.Event,
    players: Sequence[str],
    hands: Mapping[dec.Address, int] = {},
    recorded: Sequence[dec.Event] = (),
) -> str:
    """For a decision, `hands` numbers each deal's address, and `recorded` is the game's events."""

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
            said = listing(f"{kind} {numbers(row)}" for kind, row in rows if row)
            return f"The log reports {said or 'no score'}"
        case ev.EndReported():
            won = f", won by {listing(map(name, event.winners))}" if event.winners else ""
            return f"The log ends the game{won}"
        case ev.LineUnreadable():
            return f"A line cannot be read: {excerpt(event.text.strip())}"
        case dec.RecordCorrected():
            return "; ".join(_edit(edit, players, hands, recorded) for edit in event.edits)
        case dec.RulesCorrected():
            return f"Change the rules to {_rules_name(event)}"
        case dec.RulingMade():
            number = hands.get(event.hand) if event.hand is not None else None
            hand = f"hand {number}" if number else f"the hand dealt at seq {event.hand}"
            subject = hand if event.finding is None else f"finding {event.finding}"
            return _ruling(event, subject, [name(seat) for seat in range(len(players))])
        case dec.DecisionWithdrawn():
            return f"Withdraw the decision at seq {event.seq}"
        case dec.GameArchived():
            return "Archive the game"


def _edit(
    edit: dec.Edit,
    players: Sequence[str],
    hands: Mapping[dec.Address, int],
    recorded: Sequence[dec.Event],
) -> str:
    place = f"seq {edit.seq}"
    if isinstance(edit.seq, int) and edit.seq < len(recorded):
        begun = [n for deal, n in hands.items() if isinstance(deal, int) and deal <= edit.seq]
        place += f" in hand {begun[-1]}" if begun else ""
        place += f' ("{describe(recorded[edit.seq], players)}")'
    if edit.event is None:
        return f"Strike {place}"
    where = f"Replace {place} with" if edit.op == "replace" else f"After {place} add"
    return f'{where} "{describe(edit.event, players)}"'


def _rules_name(event: dec.RulesCorrected) -> str:
    try:
        return event.rules if isinstance(event.rules, str) else Rules.parse(event.rules).name
    except RulesError:
        return "rules that this release does not know"


def _ruling(ruling: dec.RulingMade, subject: str, names: list[str]) -> str:
    if ruling.action == "stand":
        return f"Let {subject} stand"
    if ruling.action == "adjust":
        changes = zip(names, ruling.adjust or (), strict=False)
        return f"On {subject}, adjust {listing(f'{who} by {n:+d}' for who, n in changes if n)}"
    if ruling.action == "void":
        passing = "moves on" if ruling.pass_moves_on else "is repeated"
        return f"On {subject}, void the hand; the pass {passing}"
    known = ruling.seat is not None and ruling.seat < len(names)
    offender = names[ruling.seat or 0] if known else "the offender"
    penalty = "the hand's whole points" if ruling.penalty is None else f"{ruling.penalty} points"
    return f"On {subject}, give {penalty} to {offender} and {ruling.others} to the rest"
