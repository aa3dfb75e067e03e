"""How much a reading's tricks look like Hearts. Only a right reading scores well here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from hearts_events.errors import FormatError
from hearts_events.formats.building.games import ReadGame
from hearts_events.formats.building.meanings import ReadHand
from hearts_events.formats.building.turns import LoggedTrick, opener, revokes
from hearts_events.rules.cards import BIT, SUIT_MASKS, SUIT_OF, SUITS, UNSEEN, mask_of
from hearts_events.rules.model import Rules

# Cards in no order follow the suit led one time in four, and legal play about three in four.
_FOLLOWING = 0.45
_FEWEST_PLAYS = 24


@dataclass
class Evidence:
    """Counts over a reading's hands.

    A hand is `flawless` if no card is lost or repeated, and `whole` if at most two are. It is
    `played_out` if it has all its tricks, and `complete` if it has those or has a reason to stop.
    """

    hands: int = 0
    whole: int = 0
    flawless: int = 0
    complete: int = 0
    played_out: int = 0
    plays: int = 0
    repeats: int = 0
    revokes: int = 0
    followers: int = 0
    followed: int = 0
    leads: int = 0
    leads_due: int = 0
    # Tricks that their leader did not win, and those of them whose winner the log bears out.
    lead_changes: int = 0
    lead_changes_stated: int = 0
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
        return (
            not is_a_listing
            and self.plays >= _FEWEST_PLAYS
            and 3 * self.whole >= 2 * self.hands > 0
        )

    @property
    def is_vouched_for(self) -> bool:
        """Whether the turns and winners that the log states are those that the cards give."""
        return self.lead_changes_stated >= max(3, 0.6 * self.lead_changes, self.plays / 20)

    @property
    def is_sound(self) -> bool:
        """What the log states can vouch for a program that revokes freely, or for half a hand."""
        if not self.is_orderly:
            return False
        # A slip in many hands is a habit of the log's that the reading has missed.
        if self.hands - self.flawless > max(2, self.hands / 4):
            return False
        if 2 * self.complete < self.hands - (self.is_vouched_for and not self.revokes):
            return False
        is_followed = self.followed >= _FOLLOWING * self.followers
        if self.is_vouched_for and (
            is_followed or self.lead_changes_stated > 0.9 * self.lead_changes
        ):
            return True
        return is_followed and self.revokes <= (self.hands + 3) / 2

    @property
    def trump_suit(self) -> str | None:
        suit, gain = max(self.trumps.items(), key=lambda pair: pair[1], default=(None, 0))
        in_some_hands = 3 * self.hands_with_trumps > self.hands > 2 * self.club_openings
        return suit if gain >= max(2, self.hands) or in_some_hands else None

    @property
    def wholeness(self) -> tuple[float, ...]:
        """For ranking readings: hands that are played out, and little beside them."""
        share = round(self.whole / self.hands, 1)
        return min(self.played_out, 3), share, 2 * self.flawless > self.hands


def hands_played(games: Iterable[ReadGame | FormatError]) -> Iterator[tuple[ReadGame, ReadHand]]:
    for game in games:
        if isinstance(game, ReadGame):
            yield from ((game, hand) for hand in game.hands if hand.tricks)


def weigh(games: Iterable[ReadGame | FormatError]) -> Evidence:
    evidence, hands = Evidence(), list(hands_played(games))
    for game, hand in hands:
        rules = game.table.rules
        _count_cards(evidence, hand.tricks, rules, is_last=hand is hands[-1][1])
        trumps = _count_turns(evidence, hand.tricks, rules, game.table.dialect.order != "seat")
        evidence.trumps.update(trumps)
        evidence.hands_with_trumps += max(trumps.values(), default=0) > 1
    return evidence


def _count_cards(
    evidence: Evidence, tricks: list[LoggedTrick], rules: Rules, is_last: bool
) -> None:
    ordered = [trick for trick in tricks if trick.plays[0].ordered]
    cards = [play.card for trick in ordered for play in trick.plays]
    whole, distinct = rules.players * rules.hand_size, mask_of(cards).bit_count()
    in_step = len(cards) % rules.players == 0
    # A hand may end with its last scoring card, or leave out its last trick, which is forced.
    is_scored = 2 * distinct > whole and not rules.table.scoring_cards & ~mask_of(cards)
    stops_early = in_step and (is_scored or len(cards) == whole - rules.players)
    due = min(whole, sum(len(trick.plays) for trick in tricks)) if is_last else whole
    slips = len(cards) - distinct + (0 if stops_early else abs(due - len(cards)))
    # After a slip in a trick that is listed by seat, the order of the rest is unknown.
    is_cut_short = 3 <= len(ordered) < len(tricks) == rules.hand_size
    evidence.hands += 1
    evidence.whole += slips <= 2 or (is_cut_short and distinct >= len(cards) - 1)
    evidence.flawless += not slips
    evidence.complete += stops_early or distinct >= whole - 2
    evidence.played_out += distinct >= whole - 2
    evidence.plays += len(cards)
    evidence.repeats += len(cards) - cards.count(UNSEEN) - distinct
    evidence.revokes += revokes(tricks) if in_step or not slips else 0
    evidence.steps.update(BIT[b].bit_length() - BIT[a].bit_length() for a, b in pairwise(cards))


def _count_turns(
    evidence: Evidence, tricks: list[LoggedTrick], rules: Rules, in_order: bool
) -> Counter[str]:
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
        if winner != trick.plays[0].seat and (following or trick.winner is not None):
            is_named = following and (
                following.leader is not None or (in_order and following.plays[0].label)
            )
            stated = leader if is_named else trick.winner
            evidence.lead_changes += 1
            evidence.lead_changes_stated += stated == winner
        named = leader if trick.winner is None else trick.winner
        for suit in set(suits) - {suits[0], SUIT_OF[UNSEEN]} if named is not None else ():
            best = max((p for p in trick.plays if BIT[p.card] & suit), key=lambda p: BIT[p.card])
            trumps[SUITS[SUIT_MASKS.index(suit)]] += (best.seat == named) - (winner == named)
    return trumps
