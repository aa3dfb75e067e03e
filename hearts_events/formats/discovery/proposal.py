"""A profile in the making, which can be tried on a sample without being written."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from json import dumps, loads
from typing import Any

from hearts_events.formats.building.facts import KINDS, PLAY_KINDS, Fact
from hearts_events.formats.building.games import ReadGame, read_games
from hearts_events.formats.building.meanings import ReadHand
from hearts_events.formats.building.seating import label_key, seated
from hearts_events.formats.discovery.evidence import Evidence, hands_played, weigh
from hearts_events.formats.fields.shapes import Use
from hearts_events.formats.profiles.cards import CardCodes
from hearts_events.formats.profiles.profile import Profile, Scale

YOU = "You"


@lru_cache(maxsize=64)
def _codes(settings: str) -> CardCodes:
    return CardCodes.model_validate(loads(settings))


def codes_for(settings: Mapping[str, Any]) -> CardCodes:
    return _codes(dumps(settings))


@dataclass(frozen=True, eq=False)
class Proposal:
    """`settings` are the profile's keys. It is tried on the records before `stop`."""

    uses: tuple[Use, ...]
    cards: dict[str, Any]
    settings: dict[str, Any]
    user_rules: str | None
    stop: int
    scale: dict[str, int] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    seems_scored: bool = False

    def adding(self, *uses: Use, **settings: Any) -> "Proposal":
        return replace(self, uses=(*self.uses, *uses), settings=self.settings | settings)

    def remarking(self, remark: str) -> "Proposal":
        return replace(self, remarks=(*self.remarks, remark))

    def of_kind(self, *kinds: str) -> list[Use]:
        return [use for use in self.uses if use.kind in kinds]

    @property
    def seats(self) -> int:
        return int(self.settings["seats"])

    @property
    def turns_are_stated(self) -> bool:
        named = any("seat" in use.roles for use in self.of_kind(*PLAY_KINDS, "turn", "leader"))
        return named and (self.settings["order"] == "play" or bool(self.of_kind("leader")))

    @property
    def names_each_player(self) -> bool:
        return any("seat" in use.roles for use in self.of_kind(*PLAY_KINDS, "turn"))

    @property
    def seats_are_known(self) -> bool:
        """Whether a seat is the same player from one hand to the next, scores aside."""
        return self.settings["order"] == "seat" or bool(self.settings.get("players"))

    @cached_property
    def profile(self) -> Profile:
        return Profile.model_construct(
            patterns={use.kind: () for use in self.uses},
            cards=codes_for(self.cards),
            scores=Scale(**self.scale),
            **self.settings,
        )

    @cached_property
    def facts(self) -> list[Fact]:
        facts = [(use.before, fact) for use in self.uses for fact in use.facts(self.stop)]
        facts.sort(key=lambda each: (each[1].at, not each[0], KINDS.index(each[1].kind)))
        return [fact for _, fact in facts]

    @cached_property
    def games(self) -> list[ReadGame]:
        games = read_games(self.facts, self.profile.dialect, self.user_rules)
        return [game for game in games if isinstance(game, ReadGame)]

    @cached_property
    def hands(self) -> list[tuple[ReadGame, ReadHand]]:
        return list(hands_played(self.games))

    @cached_property
    def evidence(self) -> Evidence:
        return weigh(self.games)

    def up_to_hand(self, number: int, stop: int) -> "Proposal":
        """The same, tried on so many hands of the records before `stop`."""
        if len(self.hands) > 1 and stop > self.stop:
            # As far again as those hands should take, to judge by the first ones.
            length = first_place(self.hands[-1][1]) / (len(self.hands) - 1)
            stop = min(stop, int(1.3 * length * (number + 1)) + 1)
        wide = self if stop == self.stop else replace(self, stop=stop)
        if len(wide.hands) <= number:
            return wide
        return replace(self, stop=first_place(wide.hands[number][1]))

    def seating(self, labels: Sequence[str], names: Sequence[str] = ()) -> "Proposal":
        """With the log's labels for the seats in order, shown as `names` if there are such."""
        shown = [re.sub("['`’]s$", "", name) for name in names or labels]
        numbers = [[str(first + seat) for seat in range(len(labels))] for first in (0, 1)]
        first = numbers.index(list(labels)) if list(labels) in numbers else None
        renamed = dict(zip(self.settings.get("players", ()), shown, strict=False))
        aliases = {
            a: renamed.get(name, name) for a, name in self.settings.get("aliases", {}).items()
        }
        find = seated(shown, first).find
        aliases |= {
            label: name
            for seat, (label, name) in enumerate(zip(labels, shown, strict=True))
            if label != name and (first is None or find(label) != seat)
        }
        first = self.settings.get("first_seat") if first is None else first
        return self.adding(players=tuple(shown), first_seat=first, aliases=aliases)

    def linking(self, seats: Mapping[str, int]) -> "Proposal":
        """With these further labels for the seats. Names take the place of numbers and of "you"."""
        players = list(self.settings.get("players") or map(str, range(self.seats)))
        if not self.settings.get("players"):
            numbers = {int(label) - seat for label, seat in seats.items() if label.isdigit()}
            first = numbers.pop() if len(numbers) == 1 and numbers <= {0, 1} else 0
            by_seat = {seat: label for label, seat in seats.items()}
            return self.seating([by_seat.get(n, str(first + n)) for n in range(self.seats)])
        names = list(players)
        aliases = dict(self.settings.get("aliases", {}))
        for label, seat in seats.items():
            is_a_stand_in = players[seat] == YOU or label_key(players[seat])[-1].isdigit()
            if is_a_stand_in and not label.isdigit() and label.casefold() != YOU.casefold():
                names[seat] = label
        aliases |= {label: players[seat] for label, seat in seats.items() if label != names[seat]}
        return self.adding(aliases=aliases).seating(players, names)


def first_place(hand: ReadHand) -> int:
    return min(play.fact.at for play in hand.tricks[0].plays)


def last_place(hand: ReadHand) -> int:
    return max(play.fact.at for play in hand.tricks[-1].plays)


def link(pairs: Iterable[tuple[str, int]], taken: Iterable[int] = ()) -> dict[str, int]:
    """Gives each label the seat that it goes with most often, and no seat to two labels."""
    seats: dict[str, int] = {}
    for (label, seat), _ in Counter(pairs).most_common():
        if label not in seats and seat not in (*seats.values(), *taken):
            seats[label] = seat
    return seats
