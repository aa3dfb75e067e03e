"""Fields that name a player: the winner of a trick or of a game, or whoever leads or plays."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from hearts_events.game.ending import Row
from hearts_events.game.reducer import finish_trick
from hearts_events.reading.guessing.fields.doubt import Check, Doubt
from hearts_events.reading.guessing.fields.shapes import Shape
from hearts_events.reading.guessing.fields.timeline import LogPlace, PlayStep, Timeline

# A game's winner is named once, which is too seldom for arithmetic to tell them from its loser.
WIN_WORDS = re.compile(r"(?i)(?<![a-z])(?:win|won|victor|vence|ganad|gan[aóh]|gagn|gewinn|sieg)")
WINNER, LEADER = "the trick's winner", "the trick's leader"
_BITS_A_NEW_LABEL = 2
_CLOSING_LINES = 3
_FEWEST_HANDS = 3  # A line must fill a share of so many to be a habit of the log's.


class Mention(NamedTuple):
    """`seat` is None if the label is not yet known for a player's."""

    row: int
    label: str
    seat: int | None
    moment: LogPlace


def mentions(shape: Shape, field: str, timeline: Timeline, stop: int) -> list[Mention]:
    """A player who is named several times in one trick counts once, the last time."""
    found: dict[tuple[int, str], Mention] = {}
    for row in range(shape.rows_before(stop)):
        moment, labels = timeline.at(shape.closes[row]), shape.texts((field,), row)
        hand = moment.behind.hand
        is_one_a_trick = len(labels) == len(hand.tricks) > 1
        for number, label in enumerate(labels if is_one_a_trick or not labels[1:] else ()):
            if is_one_a_trick:
                step = moment.behind._replace(number=number)
                moment = LogPlace(step, step, True)
            if label and moment.can_be_judged:
                key = id(moment.behind.trick) + moment.has_begun, label
                earlier = found.pop(key, None)
                seat = earlier.seat if earlier else hand.game.table.find(label)
                found[key] = Mention(row, label, seat, moment)
    return list(found.values())


def link(
    pairs: Iterable[tuple[str, int | None]], taken: Iterable[int | None] = ()
) -> dict[str, int]:
    """Gives each label the seat that it goes with most often, and no seat to two labels."""
    seats: dict[str, int] = {}
    used = set(taken)
    for (label, seat), _ in Counter(pairs).most_common():
        if label not in seats and seat is not None and seat not in used:
            seats[label] = seat
            used.add(seat)
    return seats


def _winner(step: PlayStep) -> int | None:
    return step.trick.winner if step.logged.is_whole(step.hand.rules) else None


def _winning(step: PlayStep) -> int | None:
    return finish_trick(step.hand.rules, step.trick.plays[: step.turn + 1]).winner


def _place_of(seat: int | None, step: PlayStep) -> int | None:
    return _next_seat(step, seat, -(step.leader or 0))


def _follower(is_ahead: bool, by: int, moment: LogPlace) -> int | None:
    step = moment.ahead if is_ahead else moment.behind
    return _next_seat(step, step.leader, by)


def _next_seat(step: PlayStep, seat: int | None, by: int = 1) -> int | None:
    return None if seat is None else (seat + by) % step.hand.rules.players


_Role = Callable[[LogPlace], int | None]
# For a field that follows what it speaks of, for one that comes before it, and for either.
_AFTERWARDS: list[tuple[str, _Role]] = [(WINNER, lambda m: _winner(m.behind))]
_BEFOREHAND: list[tuple[str, _Role]] = [
    (LEADER, lambda m: None if m.ahead is m.behind and m.has_begun else m.ahead.leader),
    (WINNER, lambda m: _winner(m.ahead)),
]
_ANYWHERE: list[tuple[str, _Role]] = [
    (LEADER, lambda m: m.behind.leader),
    ("the player", lambda m: m.behind.seat),
    ("the next seat", lambda m: _next_seat(m.behind, m.behind.seat)),
    *(("a follower", partial(_follower, False, by)) for by in (1, 2, 3)),
    ("who is winning", lambda m: _winning(m.behind)),
    ("the winner's place", lambda m: _place_of(_winner(m.behind), m.behind)),
    ("the winning place", lambda m: _place_of(_winning(m.behind), m.behind)),
]
_TO_COME: list[tuple[str, _Role]] = [
    ("the next player", lambda m: m.ahead.seat),
    *(("a follower", partial(_follower, True, by)) for by in (1, 2, 3)),
]
_OF_OTHER_THINGS: list[tuple[str, _Role]] = [
    ("the suit led", lambda m: "CDSH".find(m.behind.trick.plays[0][1][1])),
    ("the suit to be led", lambda m: "CDSH".find(m.ahead.trick.plays[0][1][1])),
]


class Role(NamedTuple):
    """`links` gives seats to the labels that were not known."""

    check: Check
    links: dict[str, int]
    is_said_afterwards: bool

    @property
    def cost(self) -> float:
        return self.check.cost + _BITS_A_NEW_LABEL * len(self.links)


def best_role(said: list[Mention], seats: int) -> Role:
    """Who leads a trick is who won the last, so only the ends of hands can tell the two apart."""
    at_ends = any(each.moment.is_between_hands and each.moment.has_begun for each in said)
    is_cut = not said[-1].moment.behind.hand.is_over and not said[-1].moment.behind.hand.previous
    afterwards = said[0].moment.has_begun and (at_ends or is_cut)
    roles = [*(_AFTERWARDS if afterwards else _BEFOREHAND), *_ANYWHERE]
    # A program goes on from the winner that it names, even a wrong one.
    if not afterwards or 2 * sum(each.moment.ahead.turn == 0 for each in said) < len(said):
        roles += _TO_COME
    nameless = [each._replace(seat=None) for each in said]
    tried = [(said, role) for role in roles] + [(nameless, role) for role in _OF_OTHER_THINGS]
    found = [_held_to(some, *role, seats) for some, role in tried]
    is_last = said[-1].moment.ahead is said[-1].moment.behind
    if (
        at_ends
        and not is_last
        and not (as_leader := _held_to(said, *_BEFOREHAND[0], seats))[0].misses
    ):
        found.append(as_leader)
    return min((Role(*each, afterwards) for each in found), key=lambda role: role.cost)


def _held_to(
    said: list[Mention], name: str, role: _Role, seats: int
) -> tuple[Check, dict[str, int]]:
    pairs = [(each, due) for each in said if (due := role(each.moment)) is not None]
    unknown = ((each.label, due) for each, due in pairs if each.seat is None)
    links = link(unknown, {each.seat for each in said})
    misses = [each.row for each, due in pairs if links.get(each.label, each.seat) != due]
    # Where one seat wins most tricks, a label that never changes could be linked to it by luck.
    usual = max(Counter(due for _, due in pairs).values()) / (len(pairs) + 1) if links else 0
    return Check(name, len(pairs) - len(misses), misses, max(1 / seats, usual)), links


def doubts_of_players(shape: Shape, field: str, timeline: Timeline, stop: int) -> Iterator[Doubt]:
    if not (said := mentions(shape, field, timeline, stop)):
        return
    says_win = bool(WIN_WORDS.search(shape.words_for(field)))
    if all(each.moment.is_between_hands for each in said) and len(said) <= len(timeline.hands):
        yield from _of_games(shape, field, said, says_win, stop)
    elif is_once_a_trick(said, timeline) and _names_players(said, timeline.seats, says_win):
        check = best_role(said, timeline.seats).check
        rows = [row for row in check.misses if not _repeats_a_claim(said, row)]
        if rows and check.is_clear and check.role in (WINNER, LEADER):
            what = f"seems to name {check.role}, and the cards give another"
            yield Doubt("trick_winner", shape, field, rows, what, ("winner",))
        elif rows and not check.is_clear and not _winners_were_read(timeline):
            what = "names a player once a trick, as a winner would, but the cards do not agree"
            yield Doubt("trick_winner", shape, field, rows, what, ("winner",))


def _winners_were_read(timeline: Timeline) -> bool:
    return any(trick.winner is not None for trick in timeline.hands[0].read.tricks)


def _repeats_a_claim(said: list[Mention], row: int) -> bool:
    """The winner that was read has its own finding."""
    each = said[bisect_left(said, row, key=lambda mention: mention.row)]
    return each.seat is not None and each.seat == each.moment.behind.logged.winner


def is_once_a_trick(said: list[Mention], timeline: Timeline) -> bool:
    """In a good share of the tricks, and seldom two players in one.

    Only the hands that have it count, as a program may begin to log it at any time.
    """
    by_trick = groupby(said, key=lambda each: id(each.moment.behind.trick))
    labels = [len({each.label for each in some}) for _, some in by_trick]
    whole = [len(hand.tricks) for hand in timeline.hands if hand.is_undamaged]
    its_own = [len(hand.tricks) for hand in {each.moment.behind.hand for each in said}]
    judged = max(sum(its_own), sum(whole[:_FEWEST_HANDS]))
    return 3 * len(labels) >= judged and sum(labels) < 2 * len(labels)


def _names_players(said: list[Mention], seats: int, says_win: bool) -> bool:
    """Players that are known, or as many other names as there are seats, who change in a hand."""
    labels = {each.label for each in said}
    is_known = sum(each.seat is None for each in said) <= len(said) / 20
    if is_known and says_win:
        return True
    hands = {each.moment.behind.hand for each in said}
    if len({(each.moment.behind.hand, each.label) for each in said}) < 2 * len(hands):
        return False
    if is_known:
        return len(labels) > 2 or (len(labels) == seats and not min(labels).isdigit())
    return len(labels) == seats and not any(label.lstrip("-").isdigit() for label in labels)


def _of_games(
    shape: Shape, field: str, said: list[Mention], is_a_winner: bool, stop: int
) -> Iterator[Doubt]:
    """A player who is named as a game ends has the lowest score, or else the highest."""
    ends = [each for each in said if each.seat is not None and each.moment.has_begun]
    has_a_name = not all(each.label.isdigit() for each in ends)
    is_at_the_end = all(each.moment.behind.hand.ends_the_game for each in ends)
    is_at_the_end &= shape.closes[-1] >= stop - _CLOSING_LINES
    if len(ends) == len(said) and (is_a_winner or (has_a_name and is_at_the_end)):
        picks = (min,) if is_a_winner else (min, max)
        if rows := [each.row for each in ends if not _stands_out(shape, each, picks)]:
            what = "seems to name a winner, and the scores give another"
            yield Doubt("winner", shape, field, rows, what, ("game-winner",))


def _stands_out(shape: Shape, each: Mention, picks: Iterable[Callable[[Row], int]]) -> bool:
    """Until the game is over, it may be the hand that was won."""
    hand, seats = each.moment.behind.hand, {each.seat or 0}
    rows = [*hand.totals[:1], *([] if hand.ends_the_game else hand.points)]
    # A program that shuffles its players may number them apart from their seats, and list how.
    numbers = [str(seat) for seat in range(hand.rules.players)]
    for order in shape.records[each.row].fields.values() if each.label in numbers else ():
        if sorted(order) == numbers:
            seats |= {list(order).index(each.label), int(order[int(each.label)])}
    return not rows or any(row[s] == pick(row) for row in rows for pick in picks for s in seats)
