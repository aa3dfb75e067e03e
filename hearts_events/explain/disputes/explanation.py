"""A hand's score explained down to its tricks, and to the rules that applied."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.report.reporting import decision_reports
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.core.points import Haul, points_for, sole_taker, value_of
from hearts_events.game.ending import added, carried, narrowed, winners_after
from hearts_events.game.scoring import Score, moon_score
from hearts_events.rules.cards import BIT, cards_in, pretty
from hearts_events.rules.words import option_in_words
from hearts_events.wording import listing


class TakenCard(NamedTuple):
    """A scoring card and where it went. `trick` is None if it came with a claim or the kitty."""

    card: str
    seat: int
    trick: int | None
    value: int
    in_kitty: bool = False

    @property
    def where(self) -> str:
        if self.in_kitty:
            return "in the kitty"
        return f"in trick {self.trick}" if self.trick else "by the claim"


def cards_taken(entry: HandResult) -> list[TakenCard]:
    rules, haul = entry.log.record.rules, entry.hand.haul
    if haul is None:
        return []
    trick_of = {c: n for n, trick in enumerate(entry.hand.tricks, start=1) for _, c in trick.plays}
    taken = [
        TakenCard(
            card,
            seat,
            trick_of.get(card),
            value_of(rules.table, BIT[card], haul.ace_exposed),
            bool(BIT[card] & entry.hand.kitty),
        )
        for seat, cards in enumerate(haul.cards)
        for card in cards_in(cards & rules.table.scoring_cards)
    ]
    return sorted(taken, key=lambda each: each.trick or rules.hand_size + 1)


def explain_hand(game: AuditedGame, entry: HandResult) -> list[str]:
    game, haul, score = game.in_hand(entry.log.number), entry.hand.haul, entry.score
    if haul is None or score is None:
        reasons = [each.why for each in entry.unchecked if each.what in ("play", "score")]
        lines = [f"The cards give no score: {(reasons or ['the hand is unfinished'])[0]}."]
        if entry.reported.points:
            lines.append(
                f"The score as written is used: {game.record.scores(entry.reported.points)}."
            )
    else:
        taken = cards_taken(entry)
        lines = [_seat_line(name, seat, taken) for seat, name in enumerate(game.record.players)]
        lines += _rules_applied(game, entry, haul, score)
        lines.append(f"The cards give {game.record.scores(score.points)}.")
        if entry.log.number in game.record.standing_rows and entry.reported.points:
            row = game.record.scores(entry.reported.points)
            lines.append(f"The score was corrected to {row}, whatever the cards give.")
    for decision in decision_reports(game):
        if decision.seq in entry.ruled.rulings:
            lines.append(f"Ruling by {decision.by}: {decision.summary}.")
    if entry.ruled.rulings and entry.ruled.points:
        lines.append(f"The official score is {game.record.scores(entry.ruled.points)}.")
    lines += _jumps(game, entry)
    if entry.log.number > game.ending.counted:
        lines.append(f"It is not counted: the game was over after hand {game.ending.counted}.")
    return lines


def _jumps(game: AuditedGame, entry: HandResult) -> Iterator[str]:
    before, points, after = entry.before.official, entry.ruled.points, entry.official_totals
    if before and points and after:
        sides = game.record.rules.table.sides
        rows = narrowed(added(before.totals, points), sides), narrowed(after, sides)
        for name, landed, total in zip(game.record.columns(sides), *rows, strict=True):
            if landed != total:
                yield f"{name} landed on exactly {landed}, which becomes {total}."


def _seat_line(name: str, seat: int, taken: list[TakenCard]) -> str:
    by_trick: dict[str, list[str]] = {}
    for each in taken:
        if each.seat == seat:
            by_trick.setdefault(each.where, []).append(pretty(each.card))
    if not by_trick:
        return f"{name} took no scoring card."
    parts = "; ".join(f"{' '.join(cards)} {where}" for where, cards in by_trick.items())
    return f"{name} took {parts} (worth {sum(each.value for each in taken if each.seat == seat)})."


def _rules_applied(game: AuditedGame, entry: HandResult, haul: Haul, score: Score) -> list[str]:
    rules, name = game.record.rules, game.record.name
    lines = []
    if haul.ace_exposed and rules.exposed_ace_doubles:
        lines.append("A♥ was exposed, so every heart counts double.")
    for seat, cards in enumerate(haul.cards):
        if rules.doubling_card and cards & BIT[rules.doubling_card]:
            lines.append(f"{pretty(rules.doubling_card)} doubles {name(seat)}'s points.")
        if rules.no_trick_points and not haul.tricks[seat] and score.shooter is None:
            lines.append(f"{name(seat)} took no trick, which scores {rules.no_trick_points}.")
    for seat, cards in enumerate(haul.cards):
        if points_for(rules.table, cards) < score.points[seat] == rules.hand_floor:
            lines.append(f"{name(seat)} scores {rules.hand_floor}, the least that a hand can.")
    if score.shooter is None:
        if sole_taker(rules.table._replace(moon_needs=0), haul) is not None and rules.moon_needs:
            lines.append(f"It is no moon, as {option_in_words('moon_needs', rules.moon_needs)}.")
        return lines
    who, size = name(score.shooter), rules.sun_points if score.sun else rules.moon_points
    feat = "every trick and shot the sun" if score.sun else "every point card and shot the moon"
    award = {
        "add": f"{size} is added to each {'other player' if rules.teams == 'none' else 'opponent'}",
        "subtract": f"{size} is subtracted from {who}",
        "multiply": f"those points are multiplied by {rules.moon_multiplier}",
    }[score.award or "add"]
    together = " and partner" * rules.table.team_moon
    lines.append(f"{who}{together} took {feat}, so {award}.")
    if rules.moon == "safety" and score.award == "subtract":
        lines.append(_why_subtracted(game, entry, haul, score.shooter))
    elif rules.moon == "choose":
        lines.append(
            "That was the shooter's choice." if entry.log.choice else "No choice is logged."
        )
    return lines


def _why_subtracted(game: AuditedGame, entry: HandResult, haul: Haul, shooter: int) -> str:
    record, rules = game.record, game.record.rules
    if before := entry.before.official:
        if_added = carried(rules, before.totals, moon_score(rules, haul, shooter, "add").points)
        if winners := winners_after(rules, before, if_added):
            return (
                "This is the safety shoot: adding would have ended the game at "
                f"{record.scores(if_added)}, won by {listing(map(record.name, winners))}."
            )
    return "The log subtracts it, and the totals or the limit are not known well enough to object."
