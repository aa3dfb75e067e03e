"""The one place that decides where a hand begins, and which mentions of a card are its play."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from hearts_events import limits
from hearts_events.errors import past_limit
from hearts_events.game.core.turns import lowest_club
from hearts_events.game.reducer import finish_trick
from hearts_events.reading.building.facts import KINDS, SCORE_KINDS, Dialect, Fact
from hearts_events.reading.numbers import decimal, whole_number
from hearts_events.rules.cards import BIT, UNSEEN, Card, Mask, mask_of, pretty
from hearts_events.rules.model import Rules

MOST_HANDS_SKIPPED = 1_000
_ALL_KINDS = (*KINDS, "unreadable")
_FACTS_AT_A_TIME = 1_000
_OPEN_HANDS = 3  # A later fact can still change these.


class Play(Struct, gc=False):
    """`label` and `place` are the log's name for the player, and their place in a list by seat.

    `shown` counts the prints of the table until this card was on it. `seat` is worked out later.
    """

    card: Card
    fact: Fact
    label: str | None = None
    place: int | None = None
    leader: str | None = None
    shown: int = 0
    fault: str | None = None
    seat: int | None = None
    ordered: bool = True


@dataclass
class Hand:
    """What the log says of one hand, in its order. Nothing is dealt before the first hand."""

    line: int
    dealt: bool = True
    announced: bool = False
    begun: bool = False
    scored: bool = False
    entries: list[Play | Fact] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    passed: list[Play] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    seen: Mask = 0
    dealt_to: set[str] = field(default_factory=set)

    def add(self, play: Play) -> None:
        self.entries.append(play)
        self.plays.append(play)
        self.cards.append(play.card)
        self.seen |= BIT[play.card]
        self.begun = True

    def refill(self, entries: list[Play | Fact]) -> None:
        self.entries, self.begun = entries, True
        self.plays = [entry for entry in entries if isinstance(entry, Play)]
        self.cards = [play.card for play in self.plays]
        self.seen = mask_of(self.cards)


def hand_is_full(played: Sequence[Card], card: Card, rules: Rules) -> bool:
    """Whether the card begins another hand, in a log that does not say where hands begin.

    Counting alone would let one lost or doubled line shift every later hand.
    """
    whole = rules.players * rules.hand_size
    if len(played) < whole - 2 * rules.players or not played:
        return False
    if card == played[0] != UNSEEN:
        return True
    if len(played) < whole:
        return False
    if rules.opening == "lowest_club" and BIT[card] == lowest_club(rules.table.deck):
        return True
    seen = [card for card in played if card != UNSEEN]
    doubled = len(seen) - len(set(seen))
    return len(played) >= whole + doubled or card in seen


def split_hands(facts: Iterable[Fact], dialect: Dialect, rules: Rules) -> Iterator[Hand]:
    """The hands, after one that holds whatever comes before the first."""
    splitter, facts = _Splitter(dialect, rules), iter(facts)
    while some := list(islice(facts, _FACTS_AT_A_TIME)):
        splitter.take(some)
        if len(splitter.hands[-1].entries) > limits.MATCHES_IN_A_HAND:
            place = f"line {some[-1].line}: a hand has"
            raise past_limit(place, limits.MATCHES_IN_A_HAND, "matches")
        yield from splitter.settled()
    splitter.finish()
    yield from splitter.hands


class _Splitter:
    def __init__(self, dialect: Dialect, rules: Rules) -> None:
        self.hands = [Hand(0, dealt=False)]
        self._dialect, self._rules, self._seats = dialect, rules, rules.players
        self._whole = rules.players * rules.hand_size
        self._number: int | None = None
        self._turn: str | None = None
        self._leader: str | None = None
        self._may_be_false = False
        self._prints = self._scores_in_a_row = self._hands_settled = 0
        self._printed: set[str | None] = set()
        self._held: dict[str | None, tuple[set[Card], Fact]] = {}
        self._gone: dict[str | None, list[Play]] = {}

    @property
    def _hand(self) -> Hand:
        return self.hands[-1]

    def take(self, facts: list[Fact]) -> None:
        handlers = {kind: getattr(self, f"_on_{kind}", self._keep) for kind in _ALL_KINDS}
        for fact in facts:
            if fact.card:
                self._scores_in_a_row = 0
                self._add(Play(fact.card, fact, fact.fields["seat"][0], None, None, self._prints))
                continue
            kind = fact.kind
            self._scores_in_a_row = self._scores_in_a_row + 1 if kind == "scores" else 0
            if self._may_be_false and kind in ("scores", "trick_winner", "hand_start", "deal"):
                self._undo_false_start()
            try:
                handlers[kind](fact)
            except ValueError as error:
                if kind in ("play", "attempt"):
                    self._add(Play(UNSEEN, fact, fact.get("seat") or None, fault=str(error)))
                else:
                    self._keep(Fact("unreadable", {"why": [str(error)]}, fact.line, fact.text))

    def settled(self) -> list[Hand]:
        """Hands over those that nothing more can change."""
        settled, self.hands = self.hands[:-_OPEN_HANDS], self.hands[-_OPEN_HANDS:]
        self._hands_settled += len(settled)
        return settled

    def finish(self) -> None:
        self._undo_false_start()
        self._play_last_held()
        hand, first = self._hand, self._hand.plays[: self._seats]
        if (
            self._dialect.passes_like_plays
            and not hand.passed
            and 0 < len(hand.plays) < self._whole
        ):
            opener = lowest_club(self._rules.table.deck)
            one_giver = len(first) > 1 and first[0].label == first[1].label is not None
            if one_giver or not any(BIT[play.card] & opener for play in first):
                self._take_back_the_pass()

    def _keep(self, fact: Fact) -> None:
        self._hand.entries.append(fact)

    def _new_hand(self, line: int) -> Hand:
        self._play_last_held()
        self._may_be_false = False
        self.hands.append(Hand(line))
        return self._hand

    def _on_hand_start(self, fact: Fact) -> None:
        hand, number = self._hand, whole_number(fact.get("hand"))
        under_way = hand.dealt and len(hand.plays) < self._whole
        if under_way and number is not None and number == self._number:
            return  # Some programs name the hand above every trick.
        if not hand.dealt or hand.begun or hand.scored or (hand.announced and hand.dealt_to):
            so_far = self._hands_settled + len(self.hands) - 1
            due = max(so_far, self._number + 1 if self._number is not None else 1)
            if number is not None and (
                self._number is not None or not (hand.dealt or self._dialect.seats)
            ):
                for _ in range(number - due if number - due <= MOST_HANDS_SKIPPED else 0):
                    self._new_hand(fact.line)
            hand = self._new_hand(fact.line)
        hand.announced, self._number = True, number

    def _on_turn(self, fact: Fact) -> None:
        self._turn = fact.get("seat")

    def _on_leader(self, fact: Fact) -> None:
        self._leader = fact.get("seat")

    def _with_a_seat(self, fact: Fact) -> Fact:
        if "seat" in fact.fields or self._turn is None:
            return fact
        return replace(fact, fields=fact.fields | {"seat": [self._turn]})

    def _on_deal(self, fact: Fact) -> None:
        fact, hand = self._with_a_seat(fact), self._hand
        size, seat = sum(map(bool, self._dialect.spelling.cards_of(fact))), fact.get("seat")
        is_short = size < self._rules.hand_size
        over = len(hand.plays) >= self._whole
        reprinted = hand.plays and not over and (is_short or len(hand.plays) < self._seats)
        if reprinted or (self._dialect.order and hand.plays and size < self._rules.hand_size - 2):
            self._keep(replace(fact, kind="unused"))
            return
        if not hand.dealt or hand.plays or (hand.scored and hand.dealt_to):
            hand = self._new_hand(fact.line)
        hand.dealt_to.add(seat)
        self._keep(fact)

    def _on_pass(self, fact: Fact) -> None:
        if not self._hand.dealt or self._hand.plays:
            self._new_hand(fact.line)
        self._keep(self._with_a_seat(fact))

    def _plays_in(self, fact: Fact) -> list[Play]:
        cards = self._dialect.spelling.cards_of(fact)
        labels = fact.fields.get("seat") or ([self._turn] if self._turn is not None else [])
        by_place = self._dialect.order == "seat" and not labels
        if len(labels) < len(cards) and not by_place:
            cards = tuple(filter(None, cards))
        plays = [
            Play(card, fact, labels[n] if n < len(labels) else None, shown=self._prints)
            for n, card in enumerate(cards)
            if card
        ]
        if by_place and len(cards) > 1:
            for play, place in zip(plays, (n for n, c in enumerate(cards) if c), strict=True):
                play.place = place % self._seats
        return plays[::-1] if self._dialect.last_card_first else plays

    def _on_play(self, fact: Fact) -> None:
        plays = self._plays_in(fact)
        if not plays and not self._dialect.order:
            raise ValueError("there is no card")
        for play in plays:
            self._add(play)

    def _on_attempt(self, fact: Fact) -> None:
        """A card that the same player follows with another was refused, unless it won a trick."""
        hand, plays = self._hand, self._plays_in(fact)
        last = hand.entries[-1] if hand.entries else None
        same = isinstance(last, Play) and last.fact.kind == "attempt"
        same = same and bool(plays) and hand.plays[-1].label == plays[0].label
        if same and len(hand.plays) < self._whole and not self._has_just_won():
            self._leader = hand.plays[-1].leader
            hand.refill(hand.entries[:-1])
        for play in plays:
            self._add(play)

    def _has_just_won(self) -> bool:
        cards = self._hand.cards
        trick = tuple(enumerate(cards[-self._seats :]))
        is_whole = len(cards) % self._seats == 0
        return is_whole and finish_trick(self._rules, trick).winner == self._seats - 1

    def _on_table(self, fact: Fact) -> None:
        """Only the cards that were not on the table at its last print are plays."""
        label = fact.get("seat") or None
        if label is None or label in self._printed:
            self._prints, self._printed = self._prints + 1, set()
        self._printed.add(label)
        plays, played = self._plays_in(fact), self._hand.plays
        under_way = len(played) % self._seats
        recent = played[-under_way - self._seats :]
        if len(plays) > self._seats:  # All of the hand so far, or of another.
            recent = played if [p.card for p in plays[:3]] == self._hand.cards[:3] else []
        elif len(plays) > 1 and not {p.card for p in plays} <= {p.card for p in recent}:
            recent = played[len(played) - under_way :]
        on_the_table = {play.card for play in recent}
        for play in plays:
            if play.card not in on_the_table:
                self._add(play)

    def _on_held(self, fact: Fact) -> None:
        """A card that has left a reprinted hand was played. A trick is each seat's next one."""
        label = self._with_a_seat(fact).get("seat") or None
        cards = set(filter(None, self._dialect.spelling.cards_of(fact)))
        before = self._held.get(label, (set(), fact))[0]
        if before and self._hand.begun and len(gained := cards - before) == 1:
            raise ValueError(f"{pretty(gained.pop())} was not in this hand when it was last shown")
        if not self._hand.dealt or (cards - before and before and self._hand.plays):
            self._new_hand(fact.line)
            before = set()
        if cards - before:  # The deal, or the hand after the pass.
            self._gone[label], self._hand.begun = [], False
        elif len(gone := before - cards) == 1:
            self._prints += 1
            self._gone[label].append(Play(gone.pop(), fact, label, shown=self._prints))
            self._hand.begun = True
        self._held[label] = (cards, fact)
        self._add_held_tricks()

    def _add_held_tricks(self) -> None:
        while len(self._gone) == self._seats and all(self._gone.values()):
            for play in [plays.pop(0) for plays in self._gone.values()]:
                self._hand.add(play)
        # A lead is seen as such only while every other seat is shown with its card still held.
        waiting = [plays[0] for plays in self._gone.values() if plays]
        if len(waiting) == 1 and all(
            fact.at > waiting[0].fact.at
            for label, (_, fact) in self._held.items()
            if label != waiting[0].label
        ):
            waiting[0].leader = waiting[0].label

    def _play_last_held(self) -> None:
        """An empty hand is seldom printed, and a seat's last card can only have been played."""
        if self._held and len(self._hand.plays) == self._whole - self._seats:
            for label, (cards, fact) in self._held.items():
                if len(cards) == 1 and not self._gone.get(label):
                    self._gone[label] = [Play(cards.pop(), fact, label)]
            at = max(n for n, each in enumerate(self._hand.entries) if isinstance(each, Play)) + 1
            later, self._hand.entries[at:] = self._hand.entries[at:], []
            self._add_held_tricks()
            self._hand.entries += later
        self._held, self._gone = {}, {}

    def _add(self, play: Play) -> None:
        play.leader, self._leader = self._leader, None
        hand = self.hands[-1]
        is_new = not hand.seen & BIT[play.card]
        if is_new and 0 < len(hand.cards) < self._whole and not self._may_be_false:
            hand.add(play)
        else:
            self._add_at_an_edge(play)

    def _add_at_an_edge(self, play: Play) -> None:
        """The card may be the first of a hand."""
        if len(self._hand.cards) > 1 or self._hand.cards == [play.card]:
            self._undo_false_start()
        hand, dialect = self._hand, self._dialect
        may_begin = not (dialect.hands_are_marked and hand.announced)
        if not hand.dealt or (may_begin and hand_is_full(hand.cards, play.card, self._rules)):
            is_short = hand.dealt and len(hand.plays) < self._whole
            hand, self._may_be_false = self._new_hand(play.fact.line), is_short
        is_repeat = dialect.order and hand.seen & BIT[play.card]
        hand.add(play)
        if is_repeat:
            self._weigh_repeats(may_begin)

    def _undo_false_start(self) -> None:
        """A miskeyed card may look like an opening lead, until what follows fills up the hand."""
        if not self._may_be_false:
            return
        before, hand = self.hands[-2:]
        played = len(before.plays) + len(hand.plays)
        self._may_be_false = played < self._whole
        if played == self._whole and set(before.cards).isdisjoint(hand.cards[1:]):
            before.refill([*before.entries, *self.hands.pop().entries])

    def _weigh_repeats(self, may_begin: bool) -> None:
        """One card twice is a fault. Several were the pass, or belong to the next hand."""
        hand = self._hand
        again = [n for n, card in enumerate(hand.cards) if card in hand.cards[:n]]
        if self._dialect.passes_like_plays and not hand.passed:
            passed = hand.cards[: self._seats * self._rules.pass_size]
            if sum(hand.cards[n] in passed for n in again) > 1:
                self._take_back_the_pass()
        elif may_begin and len(again) > self._seats + 1 and again[0] >= self._seats:
            first = hand.plays[again[0] - again[0] % self._seats]
            at = next(n for n, entry in enumerate(hand.entries) if entry is first)
            moved, hand.entries[at:] = hand.entries[at:], []
            hand.refill(hand.entries)
            self._new_hand(first.fact.line).refill(moved)

    def _take_back_the_pass(self) -> None:
        hand = self._hand
        hand.passed = hand.plays[: self._seats * self._rules.pass_size]
        last = max((n for n, e in enumerate(hand.entries) if e is hand.passed[-1]), default=-1)
        kept = [e for e in hand.entries[:last] if isinstance(e, Fact) and e.kind == "deal"]
        hand.refill([*kept, *hand.entries[last + 1 :]])

    def _on_scores(self, fact: Fact) -> None:
        fact, hand, dialect = self._with_a_seat(fact), self._hand, self._dialect
        texts = [text for kind in SCORE_KINDS for text in fact.fields.get(kind, ())[:2]]
        is_one_number = len(texts) == 1 and decimal(texts[0]) is not None
        if dialect.order and "seat" not in fact.fields and is_one_number:
            place = [str((self._scores_in_a_row - 1) % self._seats)]
            fact = replace(fact, fields=fact.fields | {"place": place})
        if not dialect.has_plays and (not hand.dealt or self._repeats_a_score(fact)):
            hand = self._new_hand(fact.line)
        elif dialect.running_scores and not hand.begun and len(self.hands) > 1:
            hand = self.hands[-2]  # The scores that a hand starts from are those of the last.
        hand.entries.append(fact)
        hand.scored |= bool(hand.plays) or not dialect.has_plays

    def _repeats_a_score(self, fact: Fact) -> bool:
        """With no plays in the log, each row of scores is a hand."""
        row = self._hand.entries[len(self._hand.entries) - self._scores_in_a_row + 1 :]
        return self._hand.scored and (
            self._scores_in_a_row == 1
            or any(
                isinstance(earlier, Fact)
                and earlier.get("seat") == fact.get("seat")
                and any(kind in earlier.fields and kind in fact.fields for kind in SCORE_KINDS)
                for earlier in row
            )
        )
