"""A profile in the making, which can be tried on a sample without being written."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hearts_events.reading.building.facts import KINDS, PLAY_KINDS
from hearts_events.reading.building.games import read_games
from hearts_events.reading.building.seating import label_key, seated
from hearts_events.reading.guessing.cost import MARGIN
from hearts_events.reading.guessing.discovery.samples import Sample
from hearts_events.reading.guessing.discovery.spellings import Settings, codes_for
from hearts_events.reading.guessing.discovery.streams import CardSource, card_sources
from hearts_events.reading.guessing.fields.lines import is_a_name
from hearts_events.reading.guessing.fields.shapes import Fields, Shape, Use
from hearts_events.reading.guessing.fields.timeline import PlayedHand, Timeline
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.profiles.profile import Profile, Scale

YOU = "You"
# The price of a role that the user has given, which outweighs any evidence.
TOLD = -1e6
_PRICE_OF_A_PATTERN = 0.25


@dataclass(frozen=True, eq=False)
class Proposal:
    """`settings` are the profile's keys. It is tried on the sample's records before `stop`.

    `price` is for what it assumes, in the same bits as the rest of its cost.
    """

    sample: Sample
    stop: int
    uses: tuple[Use, ...] = ()
    settings: Settings = field(default_factory=dict)
    codes: Settings | None = None
    scale: tuple[int, int] = (1, 0)
    price: float = 0
    weighs_suits: bool = False

    def adding(self, *uses: Use, price: float = 0, **settings: Any) -> "Proposal":
        price += self.price + sum(_PRICE_OF_A_PATTERN * (1 + use.shape.is_a_part) for use in uses)
        added = replace(
            self, uses=(*self.uses, *uses), settings=self.settings | settings, price=price
        )
        if not (uses or settings):  # Its games are the same, and need not be built again.
            vars(added).update({n: v for n, v in vars(self).items() if n in ("timeline", "weight")})
        return added

    def changing(self, old: Use, new: Use) -> "Proposal":
        return replace(self, uses=tuple(new if use is old else use for use in self.uses))

    def of_kind(self, *kinds: str) -> list[Use]:
        return [use for use in self.uses if use.kind in kinds]

    def is_free(self, shape: Shape, fields: Fields) -> bool:
        """Whether the fields have no role yet. Shapes may share records, and so fields."""
        return not any(
            not {name for names in use.roles.values() for name in names}.isdisjoint(fields)
            and (use.shape is shape or not set(use.shape.opens).isdisjoint(shape.opens))
            for use in self.uses
        )

    def find(self, label: str) -> int | None:
        return self.hands[0].game.table.find(label) if self.settings.get("players") else None

    @property
    def cards(self) -> Settings:
        return self.codes or self.sample.spellings.rivals[0]

    @property
    def sources(self) -> list[CardSource]:
        is_as_sampled = self.cards == self.sample.spellings.rivals[0]
        return (
            self.sample.sources
            if is_as_sampled
            else card_sources(self.sample.shapes, codes_for(self.cards))
        )

    @property
    def is_text(self) -> bool:
        return self.sample.source in ("text", "html")

    @property
    def seats(self) -> int:
        return int(self.settings["seats"])

    @property
    def names_each_player(self) -> bool:
        return any("seat" in use.roles for use in self.of_kind(*PLAY_KINDS, "turn"))

    @property
    def seats_are_known(self) -> bool:
        """Whether a seat is the same player from one hand to the next, scores aside."""
        return self.settings["order"] == "seat" or bool(self.settings.get("players"))

    @property
    def is_writable(self) -> bool:
        return all(use.is_writable(self.stop) for use in self.uses)

    @property
    def reads_names_and_scores(self) -> bool:
        rows = [row for hand in self.hands[:2] for row in hand.read.claims.values()]
        # Words such as "Hand" and "Total" may have been taken for names, which hides what they say.
        has_false_names = any(
            is_a_name(name) and name not in use.roles.get("seat", ())
            for use in self.of_kind("scores")
            for name in use.shape.fields
        )
        is_whole = bool(rows) and not any(None in row for row in rows)
        return bool(self.settings.get("players")) and is_whole and not has_false_names

    @cached_property
    def profile(self) -> Profile:
        return Profile.model_construct(
            source=self.sample.source,
            whole_lines=self.is_text,
            patterns={use.kind: () for use in self.uses},
            cards=codes_for(self.cards),
            scores=Scale(scale=self.scale[0], offset=self.scale[1]),
            **self.settings,
        )

    @cached_property
    def timeline(self) -> Timeline:
        facts = [(use.before, fact) for use in self.uses for fact in use.facts(self.stop)]
        facts.sort(key=lambda each: (each[1].at, not each[0], KINDS.index(each[1].kind)))
        said = (fact for _, fact in facts)
        return Timeline.of(read_games(said, self.profile.dialect, self.sample.options.rules))

    @property
    def hands(self) -> list[PlayedHand]:
        return self.timeline.hands

    @cached_property
    def weight(self) -> Weight:
        return Weight(self.hands, self.weighs_suits)

    @property
    def cost(self) -> float:
        return self.price + self.weight.cost

    def has_other_tricks_than(self, other: "Proposal") -> bool:
        """In a hand that neither finds damaged."""
        return any(
            [play.card for play in ours.plays] != [play.card for play in theirs.plays]
            for ours, theirs in zip(self.hands, other.hands, strict=False)
            if ours.is_undamaged and theirs.is_undamaged and ours.is_over and theirs.is_over
        )

    def up_to_hand(self, number: int, stop: int) -> "Proposal":
        """The same, tried on so many hands of the records before `stop`."""
        if len(self.hands) > 1 and stop > self.stop:
            # As far again as those hands should take, to judge by the first ones.
            length = self.hands[-1].places[0] / (len(self.hands) - 1)
            stop = min(stop, int(1.3 * length * (number + 1)) + 1)
        wide = self if stop == self.stop else replace(self, stop=stop)
        return (
            wide if len(wide.hands) <= number else replace(self, stop=wide.hands[number].places[0])
        )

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
        if not seats:
            return self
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


def improved(reading: Proposal, generator: Callable[[Proposal], Iterable[Proposal]]) -> Proposal:
    """Takes the cheapest of what the generator proposes, for as long as the cost falls.

    A claim that would accuse the log has to save a whole margin. Left unread, it is a question.
    """
    while True:
        cheaper = [
            each
            for each in generator(reading)
            if each.hands
            and each.is_writable
            and reading.cost - each.cost
            > (MARGIN if each.weight.false_claims > reading.weight.false_claims else 1e-6)
        ]
        if not cheaper:
            return reading
        reading = min(cheaper, key=lambda each: round(each.cost, 6))
