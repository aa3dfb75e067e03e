"""One hand's facts as events, once it is known who sits where."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate, groupby

from hearts_events.events import observations as ev
from hearts_events.events.fields import MOST_CARDS
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.passing import pass_offset
from hearts_events.reading.building.facts import SCORE_KINDS, Dialect, Fact
from hearts_events.reading.building.hands import Hand, Play
from hearts_events.reading.building.logged import Entry, Gap, LoggedHand, Placed, Won
from hearts_events.reading.building.seating import Seating, split_names
from hearts_events.reading.building.turns import (
    LoggedTrick,
    order_by_seat,
    points_taken,
    seat_in_order,
)
from hearts_events.reading.numbers import NUMBER, whole_number
from hearts_events.rules.cards import BIT, UNSEEN, Card
from hearts_events.rules.model import Rules
from hearts_events.wording import count, excerpt

_SCORE = re.compile(rf"(?<![\w.]){NUMBER}(?!\w)")
_NAMED_SCORE = re.compile(rf"""([^\s:=,;|{{\[('"][^:=,;|'"]{{0,200}})['"]?\s*[:=]\s*({NUMBER})""")
Row = tuple[int | None, ...]


@dataclass
class Table:
    """`find` gives the seat of a label, if it has one."""

    dialect: Dialect
    seating: Seating
    rules: Rules

    def __post_init__(self) -> None:
        self.find = lru_cache(maxsize=256)(partial(_find, self.dialect, self.seating))

    def seat(self, label: str) -> int:
        if (seat := self.find(label)) is None:
            raise ValueError(f"{excerpt(label)} is not one of the players")
        return seat


def _find(dialect: Dialect, seating: Seating, label: str | None) -> int | None:
    """A name at the edge of a pattern may have caught the words beside it."""
    if not label:
        return None
    label = dialect.aliases.get(label, label)
    if (seat := seating.find(label)) is not None or dialect.order:
        return seat
    words = label.rstrip(".").split()
    parts = (part for n in range(len(words), 0, -1) for part in (words[-n:], words[:n]))
    return next((s for p in parts if (s := seating.find(" ".join(p))) is not None), None)


@dataclass
class ReadHand:
    """`claims` are the last points and totals that the log gives, by kind.

    Where scores are running, `passed_over` has the kinds of fact of which it kept only some.
    """

    logged: LoggedHand
    tricks: list[LoggedTrick] = field(default_factory=list)
    claims: dict[str, Row] = field(default_factory=dict)
    unused: list[Fact] = field(default_factory=list)
    passed_over: set[str] = field(default_factory=set)
    cards_seen: int = 0
    names_a_seat: bool = True
    totals_before: Row | None = None


class HandReader:
    """`number` counts the game's hands from 1, and `last` is the hand before this one."""

    def __init__(self, table: Table, hand: Hand, number: int, last: ReadHand | None) -> None:
        self._table, self._hand, self._number, self._last = table, hand, number, last
        self._totals = last.claims.get("totals") if last else None
        self._seats, self._dialect = table.rules.players, table.dialect
        self._read = ReadHand(LoggedHand(hand.line, ev.HandDealt() if hand.dealt else None))
        self._body = self._read.logged.body
        self._deal: dict[int, tuple[Card, ...]] = {}
        self._passes: dict[tuple[int, int | None], tuple[tuple[Card, ...], int]] = {}
        self._winners: list[tuple[int, int, Fact]] = []
        self._plays = self._winners_kept = 0
        self._is_dealt_after_a_pass = False
        self._scores_at: tuple[int, int] | None = None  # Their place in the body, and their line.

    def read(self, is_last: bool, weigh: bool) -> ReadHand:
        for play in self._hand.passed:
            if (seat := self._seat_of(play, self._hand.passed)) is not None:
                cards = self._passes.get((seat, None), ((), 0))[0]
                self._passes[seat, None] = (*cards, play.card), play.fact.line
        self._seat_plays()
        self._read.cards_seen = self._hand.seen.bit_count()
        for entry in self._hand.entries:
            if isinstance(entry, Play):
                self._plays += 1
                self._body.append(entry)
                continue
            try:
                if self._dialect.order and entry.get("seat") and self._is_no_player(entry):
                    self._read.unused.append(entry)
                elif handler := getattr(self, f"_on_{entry.kind}", None):
                    handler(entry)
            except ValueError as error:
                self._body.append(Gap(entry.line, entry.text, str(error)))
        self._settle_deal()
        self._settle_scores(is_last)
        self._settle_plays(is_last, weigh)
        self._settle_passes()
        if self._dialect.running_scores and len(self._winners) > self._winners_kept:
            self._read.passed_over.add("trick_winner")
        return self._read

    def _is_no_player(self, fact: Fact) -> bool:
        return None in map(self._table.find, fact.fields["seat"])

    def _cards(self, fact: Fact) -> tuple[Card, ...]:
        return tuple(filter(None, self._dialect.spelling.cards_of(fact)))

    def _seat_of(self, play: Play, among: list[Play]) -> int | None:
        if play.label is not None:
            return self._table.find(play.label)
        if play.place is None and self._dialect.order == "seat":
            play.place = next(n for n, each in enumerate(among) if each is play) % self._seats
        return None if play.place is None else self._table.seating.at_place(play.place)

    def _seat_plays(self) -> None:
        find = self._table.find
        for play in self._hand.plays:
            if play.label is None:
                play.seat = self._seat_of(play, self._hand.plays)
            elif (seat := find(play.label)) is not None:
                play.seat = seat
            elif not play.fault:
                self._hand.seen &= ~BIT[play.card]
                play.card, play.fault = UNSEEN, f"{excerpt(play.label)} is not one of the players"

    def _on_unreadable(self, fact: Fact) -> None:
        raise ValueError(fact.get("why"))

    def _on_unused(self, fact: Fact) -> None:
        self._read.unused.append(fact)

    def _on_deal(self, fact: Fact) -> None:
        seat, cards = self._table.seat(fact.get("seat")), self._cards(fact)
        if len(fact.fields.get("card", ())) == 1:
            cards = (*self._deal.get(seat, ()), *cards)
        elif seat in self._deal:
            self._read.unused.append(fact)
            return
        if len(cards) > MOST_CARDS:
            raise ValueError(f"{count(len(cards), 'card')} are too many for one hand")
        if not self._deal:
            self._is_dealt_after_a_pass = bool(self._passes) and not self._dialect.order
        self._deal[seat] = cards

    def _settle_deal(self) -> None:
        if self._deal:
            self._read.logged.deal = ev.HandDealt(
                hands=tuple(map(self._deal.get, range(self._seats))),
                after_pass=self._is_dealt_after_a_pass or self._dialect.deal_after_pass,
            )

    def _on_pass(self, fact: Fact) -> None:
        seat, cards, to = self._table.seat(fact.get("seat")), self._cards(fact), None
        if fact.get("to"):
            to = self._table.seat(fact.get("to"))
        elif "direction" in fact.fields:
            direction = fact.get("direction").lower()
            if not re.fullmatch("(left|right)[2-5]?|across", direction):
                raise ValueError(f"{excerpt(direction)} is not left, right or across")
            to = to_the_left(self._seats, seat, pass_offset(direction, self._seats))
        if not cards and self._dialect.order:
            return
        earlier, at = self._passes.get((seat, to), ((), -1))
        joins = bool(earlier) and len(fact.fields.get("card", ())) == 1
        cards = (*earlier, *cards) if joins else cards
        if to is None:
            self._passes[seat, to] = cards, fact.line
        elif joins:
            line = self._body[at].line  # type: ignore[union-attr]
            self._body[at] = Placed(ev.CardsPassed(seat=seat, to=to, cards=cards), line)
            self._passes[seat, to] = cards, at
        else:
            self._passes[seat, to] = cards, len(self._body)
            self._body.append(Placed(ev.CardsPassed(seat=seat, to=to, cards=cards), fact.line))

    def _on_trick_winner(self, fact: Fact) -> None:
        for label in fact.fields["seat"] if self._dialect.order else fact.fields["seat"][:1]:
            self._winners.append((self._plays, seat := self._table.seat(label), fact))
            if not self._dialect.order:
                self._body.append(Won(seat, fact.line))

    def _score_cells(self, fact: Fact, kind: str) -> dict[int, str]:
        texts, seating = fact.fields[kind], self._table.seating
        if labels := fact.fields.get("seat"):
            return dict(zip(map(self._table.seat, labels), texts, strict=False))
        if "place" in fact.fields:
            return {seating.at_place(int(fact.get("place"))): texts[0]}
        row = " ".join(texts)[:5000]
        if (":" in row or "=" in row) and len(named := _NAMED_SCORE.findall(row)) == self._seats:
            return {self._table.seat(label): text for label, text in named}
        if len(numbers := _SCORE.findall(row)) != self._seats:
            raise ValueError(f"{count(len(numbers), 'score')} found for {self._seats} players")
        return {seating.at_place(place): text for place, text in enumerate(numbers)}

    def _on_scores(self, fact: Fact) -> None:
        running, blank = self._dialect.running_scores, (None,) * self._seats
        if running and (self._plays < len(self._hand.plays) or not self._hand.plays):
            self._read.passed_over.add("scores")
            return
        for kind in [kind for kind in SCORE_KINDS if any(fact.fields.get(kind, ()))]:
            hands = 1 if kind == "points" else self._number
            cells = self._score_cells(fact, kind).items()
            scores = {seat: self._dialect.spelling.points_of(text, hands) for seat, text in cells}
            known = self._read.claims.get(kind, blank)
            row = list(known)
            for seat, score in scores.items():
                if running and row[seat] not in (None, score):
                    self._read.passed_over.add("scores")
                if running != "first" or row[seat] is None:
                    row[seat] = score
            self._read.claims[kind] = tuple(row)
            if not running:
                self._report(kind, scores, fact.line)
            elif self._scores_at is None:
                self._scores_at = len(self._body), fact.line

    def _report(self, kind: str, scores: dict[int, int], line: int) -> None:
        """They join the report just before them, if that lacks them."""
        last = self._body[-1] if self._body else None
        if isinstance(last, Placed) and _is_a_score(last):
            old = getattr(last.event, kind) or (None,) * self._seats
            if all(old[seat] is None for seat in scores):
                row = tuple(scores.get(seat, score) for seat, score in enumerate(old))
                self._body[-1] = last._replace(event=last.event.model_copy(update={kind: row}))
                return
        row = tuple(map(scores.get, range(self._seats)))
        self._body.append(Placed(ev.ScoreReported.model_validate({kind: row}), line))

    def _on_game_end(self, fact: Fact) -> None:
        if not self._hand.dealt:
            self._read.unused.append(fact)
            return
        labels = fact.fields.get("seat", [])
        if text := ", ".join(fact.fields.get("seats", ())):
            labels = [text] if self._table.find(text) is not None else split_names(text)
        winners = tuple(map(self._table.seat, labels))
        for at, entry in enumerate(self._body):
            if isinstance(entry, Placed) and isinstance(entry.event, ev.EndReported):
                named = tuple(dict.fromkeys((*(entry.event.winners or ()), *winners)))
                self._body[at] = entry._replace(event=ev.EndReported(winners=named or None))
                return
        self._body.append(Placed(ev.EndReported(winners=winners or None), fact.line))

    def _settle_scores(self, is_last: bool) -> None:
        """Running scores in a hand that the log stops in are no claim about its result."""
        whole = self._seats * self._table.rules.hand_size
        if self._scores_at and is_last and len(self._hand.plays) < whole:
            self._read.claims.clear()
            self._read.passed_over.add("scores")
        elif self._scores_at:
            at, line = self._scores_at
            self._body.insert(at, Placed(ev.ScoreReported.model_validate(self._read.claims), line))

    def _tricks(self) -> list[LoggedTrick]:
        """By the log's numbers, else by count. By seat, a seat's second card begins the next."""
        every = self._hand.plays
        if self._dialect.order != "seat" and not (every and every[0].fact.get("trick")):
            starts = range(0, len(every), self._seats)
            return [LoggedTrick(every[at : at + self._seats]) for at in starts]
        tricks = []
        for label, some in groupby(self._hand.plays, key=lambda play: play.fact.get("trick")):
            plays: list[Play] = []
            for play in some:
                again = self._dialect.order == "seat" and any(p.seat == play.seat for p in plays)
                if not label and (len(plays) == self._seats or again):
                    tricks.append(LoggedTrick(plays))
                    plays = []
                plays.append(play)
            tricks.append(LoggedTrick(plays, whole_number(label)))
        return tricks

    def _settle_plays(self, is_last: bool, weigh: bool) -> None:
        order, rules, read = self._dialect.order, self._table.rules, self._read
        tricks = read.tricks = self._tricks()
        if not tricks:
            return
        said = self._attach_claims(tricks)
        is_seated = any(play.seat is not None for play in self._hand.plays)
        read.names_a_seat = bool(is_seated or said or self._deal or read.claims) or any(
            trick.leader is not None for trick in tricks
        )
        if order == "seat":
            order_by_seat(tricks, rules, is_last, weigh)
        elif [play for play in self._hand.plays if play.seat is None and not play.fault] and (
            order or (said and not is_seated and not self._deal)
        ):
            seat_in_order(tricks, rules, self._fit)
        if order == "seat" or (order and said):
            self._rewrite_plays(tricks, said)
        if points := self._own_row(tricks[-1], "points", 1):
            read.claims["points"] = points
            self._body.append(
                Placed(ev.ScoreReported(points=points), tricks[-1].plays[-1].fact.line)
            )
        read.totals_before = self._own_totals(tricks)
        read.names_a_seat |= read.totals_before is not None

    def _own_totals(self, tricks: list[LoggedTrick]) -> Row | None:
        """The totals before this hand, where each play's record gives its player's."""
        return self._own_row(tricks[0], "totals", self._number - 1)

    def _own_row(self, trick: LoggedTrick, kind: str, hands: int) -> Row | None:
        texts = {play.seat: play.fact.get(kind) for play in trick.plays if kind in play.fact.fields}
        if not all(map(texts.get, range(self._seats))):
            return None
        with suppress(ValueError):
            points_of = self._dialect.spelling.points_of
            return tuple(points_of(texts[seat], hands) for seat in range(self._seats))
        return None

    def _attach_claims(self, tricks: list[LoggedTrick]) -> dict[int, list[tuple[int, Fact]]]:
        """Gives the claims of a winner by trick: one each if there are as many, else by place."""
        has_leaders = [play for play in self._hand.plays if play.leader]
        for trick in tricks if has_leaders else ():
            leaders = {self._table.find(play.leader) for play in trick.plays if play.leader}
            trick.leader_is_unknown = len(leaders) > 1 or None in leaders
            trick.leader = None if trick.leader_is_unknown else next(iter(leaders), None)
        said: dict[int, list[tuple[int, Fact]]] = {}
        one_each = len(self._winners) in (len(tricks), len(self._hand.plays) // self._seats)
        one_each &= not tricks[0].plays[0].fact.get("trick")
        sizes = () if one_each or not self._winners else (len(trick.plays) for trick in tricks)
        ends = {played: number for number, played in enumerate(accumulate(sizes))}
        for place, (plays_before, seat, fact) in enumerate(self._winners):
            if (at := place if one_each else ends.get(plays_before)) is not None:
                if tricks[at].winner != seat:
                    said.setdefault(at, []).append((seat, fact))
                tricks[at].winner = seat
        return said

    def _fit(self, tricks: list[LoggedTrick]) -> int:
        """How well these seats agree with the deal and the scores that the log gives."""
        plays = (play for trick in tricks for play in trick.plays if play.seat is not None)
        dealt = sum(play.card in self._deal.get(play.seat or 0, ()) for play in plays)
        claims, rules, last = self._read.claims, self._table.rules, self._last
        if last and last.totals_before and (own := self._own_totals(tricks)):
            return dealt + _alike(_rise(last.totals_before, own), points_taken(last.tricks, rules))
        claimed = (
            claims.get("points")
            or self._own_row(tricks[-1], "points", 1)
            or _rise(self._totals, claims.get("totals", ()))
        )
        return dealt + _alike(claimed, points_taken(tricks, rules))

    def _rewrite_plays(
        self, tricks: list[LoggedTrick], said: dict[int, list[tuple[int, Fact]]]
    ) -> None:
        """Puts the plays in their order, each trick's winner after its last card."""
        body = self._body
        places = [at for at, entry in enumerate(body) if isinstance(entry, Play)]
        for at, play in zip(places, [play for each in tricks for play in each.plays], strict=True):
            body[at] = play
        ends = list(accumulate(len(trick.plays) for trick in tricks))
        for number in sorted(said, reverse=True):
            in_order = [play for play in tricks[number].plays if play.ordered and not play.fault]
            if len(in_order) == len(tricks[number].plays) == self._seats:
                after = places[ends[number] - 1] + 1
                body[after:after] = [Won(seat, fact.line) for seat, fact in said[number]]
                self._winners_kept += len(said[number])

    def _settle_passes(self) -> None:
        """Where the log does not say whom a pass went to, it went to whoever plays its cards."""
        unaddressed = {seat: entry for (seat, to), entry in self._passes.items() if to is None}
        if not unaddressed:
            return
        player = {play.card: play.seat for play in self._hand.plays if play.seat is not None}
        steps = {
            seat: Counter((player[card] - seat) % self._seats for card in cards if card in player)
            for seat, (cards, _) in unaddressed.items()
        }
        usual = sum(steps.values(), Counter()).most_common(1)
        for at, (seat, (cards, line)) in enumerate(unaddressed.items() if usual else ()):
            own = [step for step, times in steps[seat].items() if times > max(1, len(cards) / 2)]
            to = (seat + (own[0] if own else usual[0][0])) % self._seats
            self._body.insert(at, Placed(ev.CardsPassed(seat=seat, to=to, cards=cards), line))


def _rise(before: Row | None, totals: Row) -> Row:
    """Totals that have fallen belong to a new game, unless one seat's moon brought them down."""
    falls = [(now or 0) < (was or 0) for now, was in zip(totals, before or (), strict=False)]
    if not before or sum(falls) > 1:
        return totals
    return tuple(
        None if now is None else now - (was or 0) for now, was in zip(totals, before, strict=False)
    )


def _alike(claimed: Row, taken: tuple[int, ...]) -> int:
    if claimed and sum(map(bool, taken)) == 1 and claimed != taken:  # A moon, awarded.
        return claimed[taken.index(max(taken))] == min(points or 0 for points in claimed)
    return sum(a == b for a, b in zip(claimed, taken, strict=False))


def _is_a_score(entry: Entry) -> bool:
    return isinstance(entry, Placed) and isinstance(entry.event, ev.ScoreReported)


def restate_scores(hand: ReadHand) -> None:
    """Leaves one report in the hand, which holds its claims as they now stand."""
    body = hand.logged.body
    places = [at for at, entry in enumerate(body) if _is_a_score(entry)]
    for at in reversed(places[bool(hand.claims) :]):
        del body[at]
    if places and hand.claims:
        line = body[places[0]].line  # type: ignore[union-attr]
        body[places[0]] = Placed(ev.ScoreReported.model_validate(hand.claims), line)
