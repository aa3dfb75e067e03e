"""How much a reading's tricks look like Hearts. Only a right reading gives the marks counted here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from hearts_events.errors import FormatError
from hearts_events.formats.building.games import ReadGame
from hearts_events.formats.building.meanings import ReadHand
from hearts_events.formats.building.turns import LoggedTrick, opener, revokes
from hearts_events.game.cards import BIT, SUIT_MASKS, SUIT_OF, SUITS, UNSEEN, mask_of
from hearts_events.game.rules import Rules

# Cards in no order follow the suit led one time in four, and legal play about three in four.
_FOLLOWING = 0.45
_FEWEST_PLAYS = 24


@dataclass
class Evidence:
    """A hand is `whole` if it has every card, or all but a slip's worth, in a known order."""

    hands: int = 0
    whole: int = 0
    flawless: int = 0
    complete: int = 0
    plays: int = 0
    repeats: int = 0
    revokes: int = 0
    followers: int = 0
    followed: int = 0
    leads: int = 0
    leads_due: int = 0
    # The same, for tricks that their leader did not win.
    lead_changes: int = 0
    lead_changes_due: int = 0
    club_openings: int = 0
    # For each suit, how many more tricks would go to the seat named if that suit were trumps.
    trumps: Counter[str] = field(default_factory=Counter)
    hands_with_trumps: int = 0
    # From each card to the next. In a listing of the deck, one step is the usual one.
    steps: Counter[int] = field(default_factory=Counter)

    @property
    def rightly_led(self) -> float:
        return self.leads_due / self.leads if self.leads else 1

    @property
    def is_orderly(self) -> bool:
        is_a_listing = 2 * max(self.steps.values(), default=0) > self.plays
        return not is_a_listing and self.plays >= _FEWEST_PLAYS and 3 * self.whole >= 2 * self.hands > 0

    def is_sound(self, turns_are_stated: bool) -> bool:
        """Where the log states its turns, they can vouch for a program that revokes freely."""
        if not self.is_orderly:
            return False
        is_vouched_for = turns_are_stated and self.rightly_led >= 0.75
        is_vouched_for &= self.lead_changes_due >= max(3, 0.6 * self.lead_changes)
        if 2 * self.complete < self.hands - (is_vouched_for and not self.revokes):
            return False
        if is_vouched_for:
            return True
        few_revokes = self.revokes <= (self.hands + 3) / 2 + 0.5 * self.hands * turns_are_stated
        return few_revokes and self.followed >= _FOLLOWING * self.followers

    @property
    def trump_suit(self) -> str | None:
        suit, gain = max(self.trumps.items(), key=lambda pair: pair[1], default=(None, 0))
        return suit if gain >= max(2, self.hands) or 2 * self.hands_with_trumps > self.hands else None


def hands_played(games: Iterable[ReadGame | FormatError]) -> Iterator[tuple[ReadGame, ReadHand]]:
    for game in games:
        if isinstance(game, ReadGame):
            yield from ((game, hand) for hand in game.hands if hand.tricks)


def weigh(games: Iterable[ReadGame | FormatError]) -> Evidence:
    evidence, hands = Evidence(), list(hands_played(games))
    for game, hand in hands:
        rules = game.table.rules
        tricks = [trick for trick in hand.tricks if trick.plays[0].ordered]
        cards = [play.card for trick in tricks for play in trick.plays]
        size, distinct = rules.players * rules.hand_size, mask_of(cards).bit_count()
        if hand is hands[-1][1] and sum(len(trick.plays) for trick in hand.tricks) < size:
            size = sum(len(trick.plays) for trick in hand.tricks)  # The log may simply stop.
        stops_early = 2 * distinct > size and not rules._scoring_cards & ~mask_of(cards)
        slips = len(cards) - distinct + (0 if stops_early else abs(size - len(cards)))
        # After a slip in a trick that is listed by seat, the order of the rest is unknown.
        is_cut_short = 3 <= len(tricks) < len(hand.tricks) == rules.hand_size
        evidence.hands += 1
        evidence.whole += slips <= 2 or (is_cut_short and distinct >= len(cards) - 1)
        evidence.flawless += (
            not slips and len(cards) % rules.players == 0 or not slips and hand is hands[-1][1]
        )
        evidence.complete += stops_early or distinct >= rules.players * rules.hand_size - 2
        evidence.plays += len(cards)
        evidence.repeats += len(cards) - cards.count(UNSEEN) - distinct
        evidence.revokes += (
            revokes(hand.tricks) if not slips or len(cards) % rules.players == 0 else 0
        )
        evidence.steps.update(BIT[b].bit_length() - BIT[a].bit_length() for a, b in pairwise(cards))
        trumps = _count_turns(evidence, hand.tricks, rules)
        evidence.trumps.update(trumps)
        evidence.hands_with_trumps += max(trumps.values(), default=0) > 1
    return evidence


def _count_turns(evidence: Evidence, tricks: list[LoggedTrick], rules: Rules) -> Counter[str]:
    """Gives how much better each suit, as trumps, would explain who won the tricks."""
    trumps: Counter[str] = Counter()
    first = opener(tricks, rules)
    evidence.leads += first is not None
    evidence.leads_due += first is not None and first == tricks[0].plays[0].seat
    evidence.club_openings += first is not None and first == tricks[0].plays[0].seat
    for trick, following in pairwise([*tricks, None]):
        if trick is None or not trick.plays[0].ordered:
            continue
        suits = [SUIT_OF[play.card] for play in trick.plays]
        evidence.followers += len(suits) - 1
        evidence.followed += suits.count(suits[0]) - 1
        winner = trick.as_played(rules).winner if trick.is_whole(rules) else None
        if winner is None:
            continue
        leader = following.plays[0].seat if following and following.plays[0].ordered else None
        evidence.leads += leader is not None
        evidence.leads_due += leader == winner
        if leader is not None and winner != trick.plays[0].seat:
            evidence.lead_changes += 1
            evidence.lead_changes_due += leader == winner
        named = leader if trick.winner is None else trick.winner
        for suit in set(suits) - {suits[0], SUIT_OF[UNSEEN]} if named is not None else ():
            best = max((p for p in trick.plays if BIT[p.card] & suit), key=lambda p: BIT[p.card])
            trumps[SUITS[SUIT_MASKS.index(suit)]] += (best.seat == named) - (
                winner == named
            )
    return trumps
