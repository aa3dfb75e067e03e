"""Checks a game on a tape. It says "clean, with these scores" or "ask the fold", and no more.

It finds no faults. Whatever is wrong, hidden or unusual makes it give up on the game.
"""

from functools import lru_cache

import numpy as np

from hearts_events import limits
from hearts_events.game.core import situations
from hearts_events.game.core.choices import Turn, count_choices, makes_a_choice
from hearts_events.game.core.dealing import dead_cards, is_valid_deal
from hearts_events.game.core.ending import (
    Standing,
    game_ends,
    has_limit,
    totals_after,
    winning_sides,
)
from hearts_events.game.core.passing import (
    ANY_WAY,
    SCATTERED,
    cards_a_pass,
    pass_due,
    passes_each,
    passes_to,
)
from hearts_events.game.core.turns import holder, opener_due, places_between
from hearts_events.game.passing import pass_offset
from hearts_events.kernel import hands
from hearts_events.kernel.compiling import bare, called, inner, quick_entry
from hearts_events.kernel.records import HAND, Integers, Record, Records
from hearts_events.kernel.tape import (
    BLANK,
    CLOCK,
    DEAL,
    END,
    EXPOSURE,
    HIDDEN,
    MOON,
    PASS,
    SCORE,
    SEAT_SHIFT,
    TRICK,
)
from hearts_events.rules.cards import BIT, Mask
from hearts_events.rules.model import Rules
from hearts_events.rules.table import ADD

_ACE_OF_HEARTS = BIT["AH"]
_ACES = sum(BIT["A" + suit] for suit in "CDSH")

# A game as it is checked. `at` is a place on the tape, and `seq` the number of the event there.
CHECK = np.dtype(
    [
        ("hand", HAND),
        *((name, np.int64, (limits.PLAYERS,)) for name in ("given_to", "passed", "received")),
        ("totals", np.int64, (limits.PLAYERS,)),
        ("dealt", np.int64, (limits.PLAYERS,)),  # Before the pass; 0 unless the log shows that.
        *((name, np.int64) for name in ("at", "stop", "seq", "hands", "first_opener")),
        ("expiry", np.int64),  # The seq from which the time is up.
        ("watched", np.int64),  # The kinds of choice to count.
        *((name, np.int64) for name in ("sought", "found")),  # Situations, a bit each.
        ("award", np.int64),  # For a moon, where the shooter chooses.
        ("winners", np.int64),  # A bit a seat, once the game is over.
        ("hands_with_seats", np.int64),
        ("shows_passes", np.bool_),  # So a hand with no pass is known to be a hold.
        ("aces_are_high", np.bool_),  # The log itself shows a trick going to an ace.
    ],
    align=True,
)

# What is kept of each hand that has passed.
RESULT = np.dtype(
    [
        *((name, np.int64, (limits.PLAYERS,)) for name in ("points", "totals", "taken", "tricks")),
        ("dealt", np.int64, (limits.PLAYERS,)),
        *((name, np.int64) for name in ("seq", "shooter", "last_trick", "earlier_tricks")),
        *((name, np.bool_) for name in ("ace_exposed", "is_reported", "time_up")),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def cycle_of(rules: Rules) -> Integers:
    """The offset of each pass. A cycle may be of any length, so the rules' record lacks it."""
    seats = rules.players
    offsets = [ANY_WAY if way == "any" else pass_offset(way, seats) for way in rules.pass_cycle]
    return np.array(offsets, np.int64)


@inner
def _next_is(mark: int, tape: Integers, check: Record) -> bool:
    while check.at < check.stop and tape[check.at] == CLOCK:
        _skip(0, check)
    return bool(check.at < check.stop and tape[check.at] == mark)


@inner
def _skip(numbers: int, check: Record) -> None:
    check.at += 1 + numbers
    check.seq += 1


@inner
def _deal(rules: Record, tape: Integers, check: Record) -> bool:
    """Lays out a sound deal, and says if it is one. Where none is logged, the plays show it."""
    hand, seats, at = check.hand, rules.seats, check.at
    hand.fallen = hand.finished = hand.trick = hand.led = hand.played = hand.takers = 0
    hand.turn = hand.kitty_taker = -1
    hand.broken = hand.ace_exposed = False
    hidden = 0
    for seat in range(seats):
        hand.taken[seat] = hand.tricks[seat] = 0
        check.given_to[seat] = check.passed[seat] = check.received[seat] = 0
        hidden += tape[at + 3 + seat] == HIDDEN
        hand.held[seat] = max(tape[at + 3 + seat], 0)
    _skip(2 + seats, check)
    if hidden == seats:
        _hold_what_is_played(rules, tape, check)
    dealt = 0
    for seat in range(seats):
        dealt |= hand.held[seat]
    hand.dead = dead_cards(rules, dealt)
    return is_valid_deal(rules, hand.held) and tape[at + 2] in (0, hand.dead)


@inner
def _hold_what_is_played(rules: Record, tape: Integers, check: Record) -> None:
    at, left = check.at, rules.seats * rules.hand_size
    while left and at < check.stop and tape[at] not in (DEAL, SCORE, END):
        word = tape[at]
        if word >= 0:
            if 0 < word >> SEAT_SHIFT <= rules.seats:
                check.hand.held[(word >> SEAT_SHIFT) - 1] |= _card(word)
            left -= 1
        at += 4 if word == PASS else 3 if word == EXPOSURE else 2 if word in (TRICK, MOON) else 1


@inner
def _card(play: int) -> Mask:
    return 1 << (play & (1 << SEAT_SHIFT) - 1)


@inner
def _pass(rules: Record, cycle: Integers, tape: Integers, check: Record, is_made: bool) -> bool:
    """`is_made` says that the seats already hold the cards that they are passed."""
    hand, seats = check.hand, rules.seats
    offset = pass_due(cycle, check.hands)  # type: ignore[arg-type]
    scatters = offset == SCATTERED
    passes = moved = 0
    while _next_is(PASS, tape, check):
        giver, to, cards = tape[check.at + 1], tape[check.at + 2], tape[check.at + 3]
        if giver >= seats or to >= seats or check.given_to[giver] >> to & 1:
            return False
        if offset == ANY_WAY:
            offset = places_between(seats, giver, to)
        if not passes_to(seats, offset, giver, to) or cards & moved:
            return False
        size = cards_a_pass(rules, scatters) if offset else 0
        if cards.bit_count() != size or cards & ~hand.held[to if is_made else giver]:
            return False
        check.given_to[giver] |= 1 << to
        check.passed[giver] |= cards
        check.received[to] |= cards
        passes, moved = passes + 1, moved | cards
        _skip(3, check)
    for seat in range(0 if is_made else seats):
        hand.held[seat] = hand.held[seat] & ~check.passed[seat] | check.received[seat]
    return offset in (0, ANY_WAY) or passes == seats * passes_each(rules, scatters)


@inner
def _expose(rules: Record, tape: Integers, check: Record) -> bool:
    while _next_is(EXPOSURE, tape, check):
        seat, card = tape[check.at + 1], tape[check.at + 2]
        if seat >= rules.seats or not card & check.hand.held[seat]:
            return False
        check.hand.ace_exposed |= card == _ACE_OF_HEARTS
        _skip(2, check)
    return True


@inner
def _open(rules: Record, check: Record, play: int) -> bool:
    """The holder of the first card has the turn, if the opening may be that seat's."""
    seat = holder(check.hand.held[: rules.seats], _card(play))
    if seat is None:
        return False
    check.hand.turn = seat + 0
    if not check.hands:
        check.first_opener = check.hand.turn
    due = opener_due(rules, check.first_opener, check.hands)
    return due is None or bool(due == check.hand.turn)


@inner
def _play_out(rules: Record, tape: Integers, check: Record, counts: Integers) -> Mask:
    """Gives the cards of the last trick, or 0 unless every play is there and is legal."""
    hand = check.hand
    _next_is(CLOCK, tape, check)
    if check.at == check.stop or tape[check.at] < 0:
        return 0
    if not _open(rules, check, tape[check.at]):
        return 0
    has_seats = tape[check.at] >> SEAT_SHIFT > 0
    check.hands_with_seats += has_seats
    last_led = ever_led = trick = discarded = 0
    is_looking = True
    for number in range(1, rules.hand_size + 1):
        trick = led = 0
        for _ in range(rules.seats):
            _next_is(CLOCK, tape, check)
            if check.at == check.stop or tape[check.at] < 0:
                return 0
            card, seat = _card(tape[check.at]), (tape[check.at] >> SEAT_SHIFT) - 1
            legal = hands.legal(rules, hand)
            if not card & legal or (seat >= 0 and seat != hand.turn):
                return 0
            if check.watched and makes_a_choice(card, led, last_led):
                fallen = hand.fallen | trick
                turn = Turn(card, legal, led, last_led, ever_led, fallen, hand.broken)
                count_choices(rules, check.watched, turn, counts)
            if is_looking:
                held, fallen = hand.held[hand.turn], hand.fallen | trick
                position = situations.Position(held, led, ever_led, fallen, discarded, hand.broken)
                check.found |= situations.of_position(rules, position)
                is_looking = situations.may_yet_arise(rules, check.sought & ~check.found, position)
                discarded |= card & ~led if led else 0
            trick, led = trick | card, led or hands.suit_of(card)
            hands.play(rules, hand, card)
            _skip(0, check)
        last_led, ever_led = led, ever_led | led
        is_reported = _next_is(TRICK, tape, check)
        if is_reported:
            if tape[check.at + 1] != hand.turn:
                return 0
            _skip(1, check)
        if has_seats and (is_reported or number < rules.hand_size):
            suit = trick & rules.trumps or trick & led
            check.aces_are_high |= suit & _ACES != 0 and suit.bit_count() > 1
    return trick


@inner
def _choose(tape: Integers, check: Record) -> None:
    if _next_is(MOON, tape, check):
        check.award = tape[check.at + 1]
        _skip(1, check)


@bare
def _agrees(rules: Record, tape: Integers, check: Record, result: Record) -> bool:
    """Whether the scores that the log reports are right, and are each given for every seat."""
    seats, marks = rules.seats, 0
    with_points = with_totals = 0
    while _next_is(SCORE, tape, check):
        for seat in range(seats):
            points, total = tape[check.at + 1 + seat], tape[check.at + 1 + seats + seat]
            if points not in (BLANK, result.points[seat]):
                return False
            if total not in (BLANK, result.totals[seat]):
                return False
            with_points |= (points != BLANK) << seat
            with_totals |= (total != BLANK) << seat
        marks += 1
        _skip(2 * seats, check)
    result.is_reported = marks > 0
    everyone = (1 << seats) - 1
    # Where totals jump, they alone may not show what a hand scored.
    by_totals = not with_points and with_totals == everyone and not rules.exact_count
    return not marks or by_totals or (with_points == everyone and with_totals in (0, everyone))


@called
def note_scored(rules: Record, check: Record, points: Integers, before: Standing) -> None:
    """Notes the situations of a hand that has been scored."""
    sought, taken = check.sought & ~check.found, hands.haul(rules, check.hand)
    if sought & situations.IN_A_HAND:
        check.found |= situations.of_hand(rules, taken)
    if sought & situations.IN_A_GAMES_MOON:
        check.found |= situations.of_moon_in_game(rules, taken, before)
    if sought & situations.IN_THE_TOTALS:
        check.found |= situations.of_totals(rules, before, points[: rules.seats])  # type: ignore[arg-type]


@called
def _settle(rules: Record, tape: Integers, check: Record, result: Record) -> bool:
    """Scores the hand that is played out, and takes what the log says of it and of the game."""
    seats, hand = rules.seats, check.hand
    _choose(tape, check)
    scored_at = check.seq if _next_is(SCORE, tape, check) else check.seq - 1
    result.time_up = check.expiry <= scored_at
    before = Standing(check.totals[:seats], check.hands, result.time_up)
    result.shooter = hands.score(rules, hand, result.points, before, check.award)
    note_scored(rules, check, result.points, before)
    totals = totals_after(rules, check.totals[:seats], result.points[:seats])
    for seat, total in enumerate(totals):
        result.totals[seat] = total
        result.taken[seat], result.tricks[seat] = hand.taken[seat], hand.tricks[seat]
        result.dealt[seat] = check.dealt[seat]
    result.ace_exposed = hand.ace_exposed
    if not _agrees(rules, tape, check, result):
        return False
    is_declared, named = _next_is(END, tape, check), 0
    if is_declared:
        named = tape[check.at + 1]
        _skip(1, check)
        _next_is(CLOCK, tape, check)
    before = Standing(check.totals[:seats], check.hands, check.expiry <= check.seq)
    if not result.is_reported and result.time_up != (check.expiry < check.seq):
        return False
    is_over = game_ends(rules, before, totals)
    if is_over or (is_declared and not has_limit(rules)):
        for side in winning_sides(rules, before, totals):
            check.winners |= _seats_of(rules, 1 << side)
    for seat in range(seats):
        check.totals[seat] = result.totals[seat]
    return not is_declared or (check.winners != 0 and _seats_of(rules, named) in (0, check.winners))


@bare
def _seats_of(rules: Record, some: int) -> int:
    """These seats with their partners, a bit each."""
    seats = 0
    for seat in range(rules.seats):
        for partner in range(seat % rules.sides, rules.seats, rules.sides):
            seats |= (some >> partner & 1) << seat
    return seats


@bare
def played_hand(
    rules: Record, cycle: Integers, tape: Integers, check: Record, counts: Integers
) -> Mask:
    """Checks the next hand from its deal to its last card. Gives its last trick, or else 0."""
    is_hidden = tape[check.at + 3] == HIDDEN
    is_after_the_pass = tape[check.at + 1] != 0 or is_hidden
    if not _deal(rules, tape, check):
        return 0
    if not (_pass(rules, cycle, tape, check, is_after_the_pass) and _expose(rules, tape, check)):
        return 0
    check.shows_passes |= check.passed[0] != 0
    is_shown = not is_hidden and (check.shows_passes or not is_after_the_pass)
    for seat in range(rules.seats):
        dealt = check.hand.held[seat] & ~check.received[seat] | check.passed[seat]
        check.dealt[seat] = dealt if is_shown else 0
        if check.given_to[seat]:
            check.found |= situations.of_pass(len(cycle), check.hands)
    return _play_out(rules, tape, check, counts)


@quick_entry
def check_game(
    table: Records,
    cycle: Integers,
    tape: Integers,
    checks: Records,
    counts: Integers,
    results: Records,
) -> bool:
    """Whether the game is clean. `checks` has one record, and `results` room for every hand."""
    rules, check = table[0], checks[0]
    check.stop, check.seq = len(tape), 1
    first = 0
    while _next_is(DEAL, tape, check) and not check.winners and check.hands < len(results):
        result = results[check.hands]
        result.seq, check.award = check.seq, ADD
        result.last_trick = played_hand(rules, cycle, tape, check, counts)
        result.earlier_tricks = check.hand.fallen & ~result.last_trick
        if not (result.last_trick and _settle(rules, tape, check, result)):
            return False
        # After a hand with no score, the log's totals no longer show what each hand scored.
        if result.is_reported != results[0].is_reported:
            return False
        if check.seq - first > limits.EVENTS_WITH_NO_PLAY:  # The reader may refuse so many.
            return False
        check.hands, first = check.hands + 1, check.seq
    return bool(check.hands and check.at == check.stop)
