"""Checks hands on a tape. It says "clean, with these scores" or "ask the fold", and no more.

It finds no faults. Whatever is wrong, hidden or unusual makes it stop before that hand.
"""

from functools import lru_cache

import numpy as np

from hearts_events import limits
from hearts_events.game.core import choices, situations
from hearts_events.game.core.choices import KINDS, Turn, count_choices, makes_a_choice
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
from hearts_events.game.core.turns import holder, opener_due, places_between, to_the_left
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

# What a log that need not show its passes may leave out of one.
NOTHING, WHOLE_PASS, PASSED_CARDS = range(3)

# A game as it is checked, all 0 at its start. `at` is a place on the tape, and `seq` the number of
# the event there.
CHECK = np.dtype(
    [
        ("hand", HAND),
        *((name, np.int64, (limits.PLAYERS,)) for name in ("given_to", "passed", "received")),
        ("totals", np.int64, (limits.PLAYERS,)),
        ("at_table", np.int64, (limits.PLAYERS,)),  # The totals that the log goes by.
        ("dealt", np.int64, (limits.PLAYERS,)),  # Before the pass; 0 unless the log shows that.
        ("at_play", np.int64, (limits.PLAYERS,)),
        *((name, np.int64) for name in ("at", "stop", "seq", "hands", "first_opener")),
        ("first_seq", np.int64),  # The events before this one are skipped.
        ("expiry", np.int64),  # The seq from which the time is up.
        ("watched", np.int64),  # The kinds of choice to count.
        *((name, np.int64) for name in ("sought", "found")),  # Situations, a bit each.
        ("award", np.int64),  # For a moon, where the shooter chooses.
        ("winners", np.int64),  # A bit a seat, once the game is over.
        *((name, np.int64) for name in ("offset", "left_out", "opener")),  # As in RESULT.
        ("seated", np.int64),  # The cards of this hand that are logged with their seats.
        ("shows_passes", np.bool_),  # So a hand with no pass is known to be a hold.
        *((name, np.bool_) for name in ("has_seats", "aces_are_high")),  # As in RESULT.
        # The rest is for some hands of a game whose others, and whose end, are the fold's.
        ("is_a_part", np.bool_),
        ("may_lack_passes", np.bool_),
        ("lacks_totals", np.bool_),  # An earlier hand has no score.
        ("lacks_a_row", np.bool_),  # The log's next totals cover an earlier hand too.
        *((name, np.bool_) for name in ("may_end", "may_end_at_table")),
    ],
    align=True,
)

# What is kept of each hand that has passed.
RESULT = np.dtype(
    [
        *((name, np.int64) for name in ("seq", "scored_at", "last_trick", "earlier_tricks")),
        *((name, np.int8) for name in ("opener", "shooter", "award")),
        ("offset", np.int8),  # Of the passes that are logged, and 0 if there is none.
        ("left_out", np.int8),  # Of the pass.
        *((name, np.bool_) for name in ("ace_exposed", "is_reported", "from_totals", "time_up")),
        ("has_seats", np.bool_),
        ("aces_are_high", np.bool_),  # The log itself shows a trick going to an ace.
    ],
    align=True,
)
# And its rows, of a number a seat. SHOWN is the deal as it is logged, before or after the pass, and
# PLAYED the cards that are logged as the seat's.
ROWS = 8
POINTS, TOTALS, AT_TABLE, TAKEN, TRICKS, DEALT, SHOWN, PLAYED = range(ROWS)


@lru_cache(maxsize=64)
def cycle_of(rules: Rules) -> Integers:
    """The offset of each pass. A cycle may be of any length, so the rules' record lacks it."""
    seats = rules.players
    offsets = [ANY_WAY if way == "any" else pass_offset(way, seats) for way in rules.pass_cycle]
    return np.array(offsets, np.int64)


def room_for_hands(rules: Rules, tape: Integers) -> tuple[Records, Integers]:
    """Results and rows for as many hands as the tape could hold."""
    most = len(tape) // (rules.players * rules.hand_size)
    return np.empty(most, RESULT), np.empty((most, ROWS, rules.players), np.int64)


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
def _numbers_after(word: int, seats: int) -> int:
    if word in (DEAL, SCORE):
        return 2 + seats if word == DEAL else 2 * seats
    return 3 if word == PASS else 2 if word == EXPOSURE else int(word in (TRICK, MOON, END))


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


@bare
def _hold_what_is_played(rules: Record, tape: Integers, check: Record) -> None:
    at, left = check.at, rules.seats * rules.hand_size
    for seat in range(rules.seats):
        check.hand.held[seat] = 0
    while left and at < check.stop and tape[at] not in (DEAL, SCORE, END):
        word = tape[at]
        if word >= 0:
            if 0 < word >> SEAT_SHIFT <= rules.seats:
                check.hand.held[(word >> SEAT_SHIFT) - 1] |= _card(word)
            left -= 1
        at += 1 + _numbers_after(word, rules.seats)


@inner
def _card(play: int) -> Mask:
    return 1 << (play & (1 << SEAT_SHIFT) - 1)


@inner
def _pass(rules: Record, cycle: Integers, tape: Integers, check: Record, is_made: bool) -> bool:
    """`is_made` says that the seats already hold the cards that they are passed."""
    hand, seats = check.hand, rules.seats
    offset = pass_due(cycle, check.hands)  # type: ignore[arg-type]
    scatters = offset == SCATTERED
    passes = hidden = moved = 0
    while _next_is(PASS, tape, check):
        giver, to, cards = tape[check.at + 1], tape[check.at + 2], tape[check.at + 3]
        if giver >= seats or to >= seats or check.given_to[giver] >> to & 1:
            return False
        if offset == ANY_WAY:
            offset = places_between(seats, giver, to)
        size = cards_a_pass(rules, scatters) if offset else 0
        if cards == HIDDEN:
            hidden, cards, size = hidden + (offset != 0), 0, 0
        if not passes_to(seats, offset, giver, to) or cards & moved:
            return False
        if cards.bit_count() != size or cards & ~hand.held[to if is_made else giver]:
            return False
        check.given_to[giver] |= 1 << to
        check.passed[giver] |= cards
        check.received[to] |= cards
        passes, moved = passes + 1, moved | cards
        _skip(3, check)
    check.offset, check.left_out = offset if passes else 0, NOTHING
    if offset and not passes and check.may_lack_passes:
        check.left_out = NOTHING if offset == ANY_WAY else WHOLE_PASS
        return is_made or _find_the_pass(rules, tape, check, offset == ANY_WAY)
    if hidden:
        check.left_out = PASSED_CARDS
        is_whole = check.is_a_part and hidden == passes == seats and not scatters
        return is_whole and (is_made or _find_the_pass(rules, tape, check, False))
    for seat in range(0 if is_made else seats):
        hand.held[seat] = hand.held[seat] & ~check.passed[seat] | check.received[seat]
    return offset in (0, ANY_WAY) or passes == seats * passes_each(rules, scatters)


@bare
def _find_the_pass(rules: Record, tape: Integers, check: Record, may_hold: bool) -> bool:
    """Whether the plays show the cards of the deal, after a pass that the log does not show."""
    hand, seats = check.hand, rules.seats
    _hold_what_is_played(rules, tape, check)
    moved = 0
    for giver in range(seats):
        seat = to_the_left(seats, giver, check.offset)
        moved |= hand.held[seat] & ~check.dealt[seat]
        possible = check.dealt[seat] | check.dealt[giver] if check.offset else ~hand.dead
        if hand.held[seat] & ~possible:
            return False
    if moved:
        check.left_out = check.left_out or WHOLE_PASS
        return is_valid_deal(rules, hand.held)
    for seat in range(seats):
        hand.held[seat] = check.dealt[seat]
    return may_hold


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
    check.hand.turn = check.opener = seat + 0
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
    has_seats = check.has_seats = tape[check.at] >> SEAT_SHIFT > 0
    last_led = ever_led = trick = discarded = seated = 0
    is_looking = True
    for number in range(1, rules.hand_size + 1):
        trick = led = 0
        for _ in range(rules.seats):
            play = tape[np.uint64(check.at)] if check.at < check.stop else CLOCK
            if play < 0:
                _next_is(CLOCK, tape, check)
                if check.at == check.stop or tape[check.at] < 0:
                    return 0
                play = tape[check.at]
            card, seat = _card(play), (play >> SEAT_SHIFT) - 1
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
            seated |= card if seat >= 0 else 0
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
    check.seated = seated
    return trick


@inner
def _choose(tape: Integers, check: Record) -> None:
    if _next_is(MOON, tape, check):
        check.award = tape[check.at + 1]
        _skip(1, check)


@bare
def _agrees(rules: Record, tape: Integers, check: Record, result: Record, rows: Integers) -> bool:
    """Whether the scores that the log reports are right, and are each given for every seat."""
    seats, marks = rules.seats, 0
    with_points = with_totals = 0
    while _next_is(SCORE, tape, check):
        for seat in range(seats):
            points, total = tape[check.at + 1 + seat], tape[check.at + 1 + seats + seat]
            if points not in (BLANK, rows[POINTS, seat]):
                return False
            if total not in (BLANK, rows[AT_TABLE, seat]):
                return False
            with_points |= (points != BLANK) << seat
            with_totals |= (total != BLANK) << seat
        marks += 1
        _skip(2 * seats, check)
    result.is_reported, result.from_totals = marks > 0, marks > 0 and not with_points
    if with_totals and check.lacks_a_row:
        return False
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
def _score(rules: Record, tape: Integers, check: Record, result: Record, rows: Integers) -> bool:
    """Scores the hand that is played out, and takes what the log says that it scored."""
    seats, hand, points = rules.seats, check.hand, rows[POINTS]
    _choose(tape, check)
    is_scored = _next_is(SCORE, tape, check)
    result.scored_at = check.seq if is_scored else result.seq
    result.time_up = check.expiry <= (check.seq if is_scored else check.seq - 1)
    before = Standing(check.totals[:seats], check.hands, result.time_up)
    at_table = Standing(check.at_table[:seats], check.hands, result.time_up)
    known = None if check.lacks_totals else before
    result.shooter = hands.score(rules, hand, points, known, check.award)
    note_scored(rules, check, points, at_table)
    for seat, total in enumerate(totals_after(rules, before.totals, points)):
        rows[TOTALS, seat] = total
    for seat, total in enumerate(totals_after(rules, at_table.totals, points)):
        rows[AT_TABLE, seat] = total
    return _agrees(rules, tape, check, result, rows)


@called
def _goes_on_or_ends(
    rules: Record, tape: Integers, check: Record, result: Record, rows: Integers
) -> bool:
    """Takes what the log says of the game after a hand. A part of a game must simply go on."""
    is_declared, named = _next_is(END, tape, check), 0
    if is_declared:
        named = tape[check.at + 1]
        _skip(1, check)
        _next_is(CLOCK, tape, check)
    if not result.is_reported and result.time_up != (check.expiry < check.seq):
        return False
    before = Standing(check.totals[: rules.seats], check.hands, check.expiry <= check.seq)
    totals = rows[TOTALS]
    if check.is_a_part:
        at_table = Standing(check.at_table[: rules.seats], check.hands, before.time_up)
        if check.may_end_at_table and game_ends(rules, at_table, rows[AT_TABLE]):
            return False
        is_over = check.may_end and game_ends(rules, before, totals)
        return _next_is(DEAL, tape, check) and not (is_over or is_declared)
    if game_ends(rules, before, totals) or (is_declared and not has_limit(rules)):
        for side in winning_sides(rules, before, totals):
            check.winners |= _seats_of(rules, 1 << side)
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
    for seat in range(rules.seats):
        check.dealt[seat] = check.hand.held[seat]
    if not (_pass(rules, cycle, tape, check, is_after_the_pass) and _expose(rules, tape, check)):
        return 0
    check.shows_passes |= check.passed[0] != 0
    can_be_undone = check.shows_passes and not (is_hidden or check.left_out)
    for seat in range(rules.seats):
        check.at_play[seat] = check.hand.held[seat]
        if is_after_the_pass:
            dealt = check.hand.held[seat] & ~check.received[seat] | check.passed[seat]
            check.dealt[seat] = dealt if can_be_undone else 0
        if check.given_to[seat]:
            check.found |= situations.of_pass(len(cycle), check.hands)
    return _play_out(rules, tape, check, counts)


@bare
def _keep(
    rules: Record, tape: Integers, check: Record, result: Record, rows: Integers, at: int
) -> None:
    """For a hand that has passed, whose deal is at this place."""
    hand = check.hand
    result.earlier_tricks = hand.fallen & ~result.last_trick
    result.opener, result.award, result.ace_exposed = check.opener, check.award, hand.ace_exposed
    result.offset, result.left_out = check.offset, check.left_out
    result.has_seats, result.aces_are_high = check.has_seats, check.aces_are_high
    for seat in range(rules.seats):
        check.totals[seat], check.at_table[seat] = rows[TOTALS, seat], rows[AT_TABLE, seat]
        rows[TAKEN, seat], rows[TRICKS, seat] = hand.taken[seat], hand.tricks[seat]
        rows[DEALT, seat], rows[SHOWN, seat] = check.dealt[seat], max(tape[at + 3 + seat], 0)
        rows[PLAYED, seat] = check.at_play[seat] & check.seated


@quick_entry
def check_hands(
    table: Records,
    cycle: Integers,
    tape: Integers,
    checks: Records,
    counts: Integers,
    results: Records,
    all_rows: Integers,
) -> int:
    """Passes hand after hand, while `results` has room, and gives how many.

    `checks` has one record, whose `at` and `seq` are left just after the last of them. What it has
    `found`, and the `counts`, may include a part of the next hand.
    """
    rules, check = table[0], checks[0]
    check.stop, check.seq = len(tape), max(check.seq, 1)
    while check.seq < check.first_seq and check.at < check.stop:
        _skip(_numbers_after(tape[check.at], rules.seats), check)
    passed, first = 0, check.seq - 1
    while _next_is(DEAL, tape, check) and not check.winners and passed < len(results):
        result, rows, at = results[passed], all_rows[passed], check.at
        result.seq, check.award, check.aces_are_high = check.seq, ADD, False
        result.last_trick = played_hand(rules, cycle, tape, check, counts)
        if not (
            result.last_trick
            and _score(rules, tape, check, result, rows)
            and _goes_on_or_ends(rules, tape, check, result, rows)
            # After a hand with no score, the log's totals no longer show what each hand scored.
            and result.is_reported == results[0].is_reported
            and check.seq - first <= limits.EVENTS_WITH_NO_PLAY  # The reader may refuse more.
        ):
            check.at, check.seq = at, result.seq
            break
        _keep(rules, tape, check, result, rows, at)
        for kind in range(KINDS if check.watched else 0):  # Once taken, it is counted no further.
            check.watched &= ~((counts[kind, choices.TAKEN] > 0) << kind)
        check.hands, passed, first = check.hands + 1, passed + 1, check.seq
    return passed
