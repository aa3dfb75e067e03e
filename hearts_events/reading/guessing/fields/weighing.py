"""The rules of Hearts that a reading's hands are held to. Its cost is how they fare."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from hearts_events.events.observations import CardsPassed
from hearts_events.game.core.play import breaks_hearts, playable
from hearts_events.game.ending import Row, added
from hearts_events.reading.building.logged import Placed
from hearts_events.reading.building.turns import opener
from hearts_events.reading.guessing.cost import Agreement, cost_of
from hearts_events.reading.guessing.fields.timeline import PlayedHand
from hearts_events.rules.cards import BIT, SUIT_MASKS, SUIT_OF, UNSEEN, mask_of

# How often a statement would fit by luck. For a test that is not listed, it is once in a table.
_CHANCES = {
    "deck": 0.39,  # A card has not been played yet in its hand.
    "following": 0.3,  # A seat that can follow suit does.
    "opening": 1 / 13,  # The lowest club is led.
    "restraint": 0.7,  # A point card is held back for as long as the rules say.
    "points": 0.1,
    "totals": 0.1,
    "zeros": 0.4,  # A seat that takes nothing is said to.
    "ending": 0.1,  # The game stops when the rules end it.
}
_CLAIMS = ("winner", "points", "totals", "zeros", "deal", "pass")
_FEWEST_PLAYS = 24
_REVOKES_IN_NONSENSE = 4  # A hand. Cards in no order make about twenty.
_SLIPS_IN_A_HAND = 2  # One miskeyed card is both a card repeated and a card lost.


class Weight:
    """With `suits_in_doubt`, it also counts which suit is held back."""

    def __init__(self, hands: Sequence[PlayedHand], suits_in_doubt: bool = False) -> None:
        self.hands = hands
        self._right: Counter[str] = Counter()
        self._wrong: Counter[str] = Counter()
        self.slips_by_hand = [self._count_cards(hand) for hand in hands]
        self.revokes, self._has_counted_scores = 0, False
        for hand, slips in zip(hands, self.slips_by_hand, strict=True):
            revokes = self._count_following(hand)
            self.revokes += 0 if slips or _has_a_gap(hand) else revokes
            self._count_turns(hand)
            self._count_holdings(hand)
            if suits_in_doubt:
                self._count_restraint(hand)

    def of(self, test: str) -> Agreement:
        """For a test of the cards. Those of the scores count only in the totals below."""
        chance = _CHANCES.get(test) or 1 / self.hands[0].rules.players
        return Agreement(self._right[test], self._wrong[test], chance)

    @property
    def cost(self) -> float:
        self._count_scores()
        return cost_of(map(self.of, self._right))

    @property
    def claims(self) -> int:
        """How many statements were read besides the plays."""
        return self.false_claims + sum(self._right[test] for test in _CLAIMS)

    @property
    def false_claims(self) -> int:
        self._count_scores()
        return sum(self._wrong[test] for test in _CLAIMS)

    @property
    def is_orderly(self) -> bool:
        """Whether the cards go through the deck once a hand, and are no listing of it."""
        places = [BIT[play.card].bit_length() for hand in self.hands for play in hand.plays]
        steps = Counter(b - a for a, b in pairwise(places))
        is_a_listing = 2 * max(steps.values(), default=0) > len(places)
        ordered = sum(hand.cards.bit_count() for hand in self.hands)
        whole = sum(slips <= _SLIPS_IN_A_HAND for slips in self.slips_by_hand)
        return (
            ordered >= max(_FEWEST_PLAYS, len(places) / 2)
            and not is_a_listing
            and 3 * whole >= 2 * len(self.hands)
        )

    @property
    def is_vouched_for(self) -> bool:
        """Whether the leaders or winners that the log states are mostly those of the cards."""
        stated = (self.of("lead"), self.of("winner"))
        return any(each.right > 2 * each.wrong + 3 for each in stated)

    @property
    def is_believable(self) -> bool:
        """Even the cheapest reading may be wrong, if the right one was never proposed."""
        hands, damaged = len(self.hands), sum(map(bool, self.slips_by_hand))
        # A slip in many hands is a habit of the log's that the reading has missed.
        if not self.is_orderly or damaged > max(2, hands / 4):
            return False
        if not self.is_vouched_for:
            is_followed = self.of("following").right > 3 * self.of("following").wrong
            is_long = any(
                len(hand.plays) > 3 * hand.rules.hand_size or hand.is_over for hand in self.hands
            )
            return is_followed and is_long and self.revokes <= (hands + 3) / 2
        return True

    @property
    def is_nonsense(self) -> bool:
        """Whether most hands make no sense, which no one bug of a program's brings about."""
        broken = sum(slips > _SLIPS_IN_A_HAND for slips in self.slips_by_hand)
        is_lawless = self.revokes > _REVOKES_IN_NONSENSE * len(self.hands)
        is_lawless |= (
            self.revokes > len(self.hands) > 1 and self.of("lead").wrong > self.of("lead").right
        )
        return broken > max(2, len(self.hands) / 2) or (is_lawless and not self.is_vouched_for)

    def _test(self, test: str, is_right: bool, times: int = 1) -> None:
        self._right[test] += times if is_right else 0
        self._wrong[test] += 0 if is_right else times

    def _count_cards(self, hand: PlayedHand) -> int:
        """Gives the cards that are lost or repeated. The log may stop in its last hand."""
        whole = hand.rules.players * hand.rules.hand_size
        played, distinct = len(hand.plays), mask_of(p.card for p in hand.plays).bit_count()
        may_stop = hand.is_over or hand is self.hands[-1]
        slips = played - distinct + (max(0, played - whole) if may_stop else abs(whole - played))
        self._test("deck", True, hand.cards.bit_count())
        self._test("deck", False, slips)
        return slips

    def _count_following(self, hand: PlayedHand) -> int:
        """Gives the revokes, which are few in the true order of play and many in any other."""
        followed = revokes = 0
        later: dict[int | None, int] = {}
        for trick in reversed(hand.read.tricks):
            led = SUIT_OF[trick.plays[0].card] if trick.plays[0].ordered else 0
            for play in trick.plays:
                card, held = BIT[play.card], later.get(play.seat, 0)
                if led and card and play is not trick.plays[0]:
                    followed += bool(card & led)
                    revokes += bool(held & led and not card & led)
                later[play.seat] = held | card
        self._test("following", True, followed)
        self._test("following", False, revokes)
        return revokes

    def _count_turns(self, hand: PlayedHand) -> None:
        logged, in_order = hand.read.tricks, hand.game.table.dialect.order != "seat"
        first = opener(logged, hand.rules)
        self._test("opening", first is not None and first == logged[0].plays[0].seat)
        # Where no seat is stated, the first winner who is named only shows where the others sit.
        is_anchored = not in_order or logged[0].leader is not None or bool(hand.plays[0].label)
        for trick, played, following in zip(logged, hand.tricks, [*logged[1:], None], strict=True):
            if not (trick.plays[0].ordered and trick.is_whole(hand.rules)):
                continue
            if trick.winner is not None:
                self._test("winner", trick.winner == played.winner, is_anchored)
                is_anchored = True
            if following and (
                following.leader is not None or (in_order and following.plays[0].label)
            ):
                self._test("lead", following.plays[0].seat == played.winner)

    def _count_holdings(self, hand: PlayedHand) -> None:
        logged, passed = hand.read.logged, 0
        for entry in logged.body:
            if isinstance(entry, Placed) and isinstance(entry.event, CardsPassed):
                passed |= (cards := mask_of(entry.event.cards or ()))
                self._count_held("pass", cards, hand, entry.event.to)
        for seat, dealt in enumerate(logged.deal.hands or () if logged.deal else ()):
            cards = mask_of(dealt or ())
            gives = 0 if logged.deal and logged.deal.after_pass else cards & passed
            self._test("deal", True, gives.bit_count())
            self._count_held("deal", cards & ~gives, hand, seat)

    def _count_held(self, test: str, cards: int, hand: PlayedHand, seat: int) -> None:
        self._test(test, True, (cards & hand.holdings[seat]).bit_count())
        self._test(test, False, (cards & hand.cards & ~hand.holdings[seat]).bit_count())

    def _count_restraint(self, hand: PlayedHand) -> None:
        table, held, broken = hand.rules.table, list(hand.holdings), False
        for number, trick in enumerate(hand.tricks if hand.is_undamaged else ()):
            for turn, (seat, card) in enumerate(trick.plays):
                led, cards = SUIT_OF[trick.plays[0][1]] if turn else 0, held[seat or 0]
                allowed = playable(table, cards, led, not number, broken)
                if allowed != cards and not cards & led and (turn or number):
                    self._test("restraint", bool(BIT[card] & allowed))
                broken = broken or breaks_hearts(table, BIT[card], led, cards)
                held[seat or 0] &= ~BIT[card]

    def _count_scores(self) -> None:
        """Totals are held to the last that were given, plus the hands since. It is slow."""
        if self._has_counted_scores:
            return
        self._has_counted_scores = True
        since: list[Row] = []
        for hand, following in pairwise([*self.hands, None]):
            if hand is None:
                break
            self._count_row("points", hand.read.claims.get("points"), hand.points)
            before = since if hand.previous else [(0,) * hand.rules.players]
            rows = [*hand.points, *hand.reported("points")]
            since = [added(total, row) for total in before[:3] for row in rows]
            self._count_row("totals", hand.read.claims.get("totals"), since, before[:1])
            since = hand.reported("totals") or since
            if following and hand.ends_the_game:
                self._test("ending", following.previous is None)

    def _count_row(
        self,
        test: str,
        said: Sequence[int | None] | None,
        rows: list[Row],
        before: Sequence[Row] = (),
    ) -> None:
        if said and rows:
            due = max(rows, key=lambda row: sum(a == b for a, b in zip(said, row, strict=False)))
            for seat, number in enumerate(said):
                is_zero = number == due[seat] == (before[0][seat] if before else 0)
                self._test("zeros" if is_zero else test, number == due[seat], number is not None)


def _has_a_gap(hand: PlayedHand) -> bool:
    """In a hand that is not whole, a seat that plays twice in a trick shows a lost line."""
    seats = ([play.seat for play in trick.plays] for trick in hand.read.tricks)
    return not hand.is_played_out and any(len(set(each)) < len(each) for each in seats)


def trump_suit(hands: Sequence[PlayedHand]) -> int:
    """The suit which, as trumps, would explain who won the tricks much better; 0 if none would."""
    gains: Counter[int] = Counter()
    hands_with_trumps = 0
    for hand in hands:
        own: Counter[int] = Counter()
        logged = hand.read.tricks
        for trick, played, following in zip(logged, hand.tricks, logged[1:], strict=False):
            lead = following.plays[0]
            named = (
                lead.seat if trick.winner is None or (lead.label and lead.ordered) else trick.winner
            )
            for suit in SUIT_MASKS if trick.plays[0].ordered else ():
                trumps = [(BIT[card], seat) for seat, card in played.plays if BIT[card] & suit]
                if trumps and trick.plays[0].card != UNSEEN:
                    own[suit] += (max(trumps)[1] == named) - (played.winner == named)
        gains.update(own)
        hands_with_trumps += max(own.values(), default=0) > 1
    suit, gain = max(gains.items(), key=lambda pair: pair[1], default=(0, 0))
    openings = Weight(hands).of("opening")
    changes_each_hand = 3 * hands_with_trumps > len(hands) and openings.wrong > openings.right
    return suit if gain >= max(2, len(hands)) or changes_each_hand else 0
