"""One game's matched lines as events."""

import re
from dataclasses import dataclass, field

from hearts_events.formats.base import Draft
from hearts_events.formats.seating import MOST_HANDS_SKIPPED, Seating, hand_is_full, whole_number
from hearts_events.formats.templates.games import split_names
from hearts_events.formats.templates.patterns import NUMBER, Match
from hearts_events.formats.templates.profile import Profile
from hearts_events.game import events as ev
from hearts_events.game.cards import UNSEEN, Card
from hearts_events.game.plain_lines import play_of
from hearts_events.game.rules import Rules
from hearts_events.wording import count, excerpt

_SCORE = re.compile(rf"(?<![\w.]){NUMBER}(?!\w)")
_NAMED_SCORE = re.compile(rf"""([^\s:=,;|{{\[('"][^:=,;|'"]{{0,200}})['"]?\s*[:=]\s*({NUMBER})""")


@dataclass
class _Hand:
    """`at` is where its `hand_dealt` stands among the events."""

    at: int
    announced: bool = False
    passed: bool = False
    scored: bool = False
    deal: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    played: list[Card] = field(default_factory=list)


class Drafter:
    def __init__(self, profile: Profile, seating: Seating, rules: Rules, line: int) -> None:
        self.draft = Draft(ev.GameStarted(players=seating.names), line, profile.implied)
        self.unused: list[Match] = []
        self._profile, self._seating, self._rules = profile, seating, rules
        self._hand: _Hand | None = None
        self._hands = 0
        self._number: int | None = None
        self._end: int | None = None

    def take(self, match: Match) -> None:
        handlers = {
            "hand_start": self._hand_start,
            "deal": self._deal,
            "pass": self._pass,
            "play": self._play,
            "trick_winner": self._trick_winner,
            "scores": self._scores,
            "game_end": self._game_end,
        }
        try:
            if match.kind == "bad_score":
                raise ValueError("the score is not a number")
            if match.kind in handlers:
                handlers[match.kind](match)
        except ValueError as error:
            self.draft.unreadable(match.text, error, match.line)

    def _seat(self, label: str) -> int:
        """A name at the edge of a pattern may have caught the words beside it."""
        words = label.rstrip(".").split()
        for size in range(len(words), 0, -1):
            for part in (words[-size:], words[:size]):
                if (seat := self._seating.find(" ".join(part))) is not None:
                    return seat
        return self._seating.seat(label)

    def _cards(self, match: Match) -> tuple[Card, ...]:
        codes, fields = self._profile.cards, match.fields
        if "cards" in fields:
            return codes.cards(" ".join(fields["cards"]))
        if "card" in fields:
            return tuple(map(codes.card, fields["card"]))
        return tuple(
            codes.card(r + s) for r, s in zip(fields["rank"], fields["suit"], strict=False)
        )

    def _new_hand(self, line: int) -> _Hand:
        self._hand = _Hand(len(self.draft.events))
        self._hands += 1
        self.draft.add(ev.HandDealt(), line)
        return self._hand

    def _hand_start(self, match: Match) -> None:
        hand, number = self._hand, whole_number(match.get("hand"))
        under_way = hand and len(hand.played) < self._rules.players * self._rules.hand_size
        if under_way and number is not None and number == self._number:
            return  # Some programs name the hand above every trick.
        if not hand or hand.played or hand.scored or (hand.announced and hand.deal):
            due = max(self._hands, self._number + 1 if self._number is not None else 1)
            if number is not None and (self._number is not None or not hand):
                for _ in range(number - due if number - due <= MOST_HANDS_SKIPPED else 0):
                    self._new_hand(match.line)
            hand = self._new_hand(match.line)
        hand.announced, self._number = True, number

    def _deal(self, match: Match) -> None:
        seat, cards, hand = self._seat(match.get("seat")), self._cards(match), self._hand
        rules = self._rules
        if hand and hand.played:
            over = len(hand.played) >= rules.players * rules.hand_size
            if not over and (len(cards) < rules.hand_size or len(hand.played) < rules.players):
                self.unused.append(match)
                return
        if not hand or hand.played or (hand.scored and hand.deal):
            hand = self._new_hand(match.line)
        if len(match.fields.get("card", ())) == 1:
            cards = (*hand.deal.get(seat, ()), *cards)
        elif seat in hand.deal:
            self.unused.append(match)
            return
        first = self.draft.events[hand.at]
        after_pass = (
            first.after_pass if isinstance(first, ev.HandDealt) and hand.deal else hand.passed
        )
        self.draft.events[hand.at] = ev.HandDealt(
            hands=tuple((hand.deal | {seat: cards}).get(n) for n in range(rules.players)),
            after_pass=after_pass or self._profile.deal_after_pass,
        )
        hand.deal[seat] = cards

    def _pass(self, match: Match) -> None:
        hand, seats = self._hand, self._rules.players
        if not hand or hand.played:
            hand = self._new_hand(match.line)
        seat, cards = self._seat(match.get("seat")), self._cards(match)
        steps = {"left": 1, "right": -1, "across": seats // 2}
        if match.get("to"):
            to = self._seat(match.get("to"))
        elif (direction := match.get("direction").lower()) in steps:
            to = (seat + steps[direction]) % seats
        else:
            raise ValueError(f"{excerpt(direction)} is not left, right or across")
        hand.passed = True
        if len(match.fields.get("card", ())) == 1:
            for at in range(len(self.draft.events) - 1, hand.at, -1)[: 4 * seats]:
                old = self.draft.events[at]
                if isinstance(old, ev.CardsPassed) and (old.seat, old.to) == (seat, to):
                    cards = (*(old.cards or ()), *cards)
                    self.draft.events[at] = ev.CardsPassed(seat=seat, to=to, cards=cards)
                    return
        self.draft.add(ev.CardsPassed(seat=seat, to=to, cards=cards), match.line)

    def _play(self, match: Match) -> None:
        try:
            cards = self._cards(match)
            seats = [self._seat(label) for label in match.fields.get("seat", ())]
            if not cards:
                raise ValueError("there is no card")
        except ValueError:
            self._count(UNSEEN, match.line)
            raise
        for at, card in enumerate(cards):
            self._count(card, match.line)
            seat = seats[at] if at < len(seats) else None
            self.draft.add(play_of(seat, card), match.line)

    def _count(self, card: Card, line: int) -> None:
        hand = self._hand
        if not hand or hand_is_full(hand.played, card, self._rules):
            hand = self._new_hand(line)
        hand.played.append(card)

    def _trick_winner(self, match: Match) -> None:
        self.draft.add(ev.TrickReported(winner=self._seat(match.get("seat"))), match.line)

    def _score_cells(self, match: Match, name: str) -> dict[int, str]:
        texts, seats = match.fields[name], self._rules.players
        if labels := match.fields.get("seat"):
            return dict(zip(map(self._seat, labels), texts, strict=False))
        row = " ".join(texts)[:5000]
        if len(named := _NAMED_SCORE.findall(row)) == seats:
            return {self._seat(label): text for label, text in named}
        if len(numbers := _SCORE.findall(row)) != seats:
            raise ValueError(f"{count(len(numbers), 'score')} found for {seats} players")
        return dict(enumerate(numbers))

    def _scores(self, match: Match) -> None:
        for name in ("points", "totals"):
            if name not in match.fields:
                continue
            hand, events = self._hand, self.draft.events
            hands = 1 if name == "points" else self._hands
            cells = self._score_cells(match, name).items()
            scores = {seat: self._profile.scores.points(text, hands) for seat, text in cells}
            last = events[-1] if events else None
            old = getattr(last, name, None) or (None,) * self._rules.players
            joins = isinstance(last, ev.ScoreReported) and all(old[seat] is None for seat in scores)
            if not joins:
                old = (None,) * self._rules.players
                # With no plays in the log, each row of scores is a hand.
                if "play" not in self._profile.patterns and (not hand or hand.scored):
                    hand = self._new_hand(match.line)
            row: dict[str, object] = {
                name: tuple(scores.get(seat, score) for seat, score in enumerate(old))
            }
            if joins:
                events[-1] = events[-1].model_copy(update=row)
            else:
                self.draft.add(ev.ScoreReported.model_validate(row), match.line)
            if hand and (hand.played or "play" not in self._profile.patterns):
                hand.scored = True

    def _game_end(self, match: Match) -> None:
        if self._hand is None:
            self.unused.append(match)
            return
        labels = match.fields.get("seat", [])
        if text := match.get("seats"):
            labels = [text] if self._seating.find(text) is not None else split_names(text)
        winners = tuple(map(self._seat, labels))
        if self._end is None:
            self._end = len(self.draft.events)
            self.draft.add(ev.EndReported(), match.line)
        if winners:
            earlier = getattr(self.draft.events[self._end], "winners", None) or ()
            named = tuple(dict.fromkeys((*earlier, *winners)))
            self.draft.events[self._end] = ev.EndReported(winners=named)
