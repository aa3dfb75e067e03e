"""The pass: which cards changed hands, and so how much is known as play begins."""

from collections.abc import Iterator
from itertools import permutations

from hearts_events.auditing.cut.hand_log import HandLog, Noted
from hearts_events.auditing.findings import Finding, Note
from hearts_events.auditing.infer.holdings import Holdings, after_passes, after_unknown_pass
from hearts_events.auditing.infer.pass_direction import check_direction, is_scatter, left_out
from hearts_events.events.observations import CardsPassed
from hearts_events.game.core.passing import cards_a_pass
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.reducer import is_hidden
from hearts_events.rules.cards import UNSEEN, mask_of, pretty_cards, repeated
from hearts_events.wording import count

NO_PASS_READ = "no pass was read"
CARDS_NOT_SHOWN = "the log does not show which cards were passed"


def check_pass(hand: HandLog, deal: Holdings, due: str) -> tuple[Holdings | None, list[Note]]:
    """The holdings are None if the pass is impossible, so that nobody can say what they were."""
    seats = hand.record.rules.players
    if not hand.passes:
        return _without_a_pass(hand, deal, due)
    wrong_way = check_direction(hand, due)
    notes: list[Note] = [wrong_way] if wrong_way else []
    passes = [noted for noted in hand.passes if noted.event.seat != noted.event.to]
    if not passes:
        return deal, notes
    scattered = is_scatter(hand, due)
    bad_passes = list(_check_cards(hand, deal, passes, not wrong_way, scattered))
    notes += bad_passes
    if any(found.seat is not None for found in bad_passes):
        return None, notes

    events = [noted.event for noted in passes]
    missing = _missing(events, seats, scattered)
    if missing and not wrong_way and _past_the_pass(hand):
        if _always_logged(hand):
            giver, to = missing[0]
            finding = left_out(hand, due, giver, to if scattered else None)
            return after_unknown_pass(deal), [*notes, finding]
        names = ", ".join(map(hand.record.name, dict(missing)))
        notes.append(hand.not_checked("pass", f"no pass was read for {names}"))
    if any(map(is_hidden, events)):
        notes.append(hand.not_checked("pass", CARDS_NOT_SHOWN))
    holdings = after_passes(deal, events, missing)
    one_each = len({event.to for event in events}) == len(events) == seats
    if wrong_way and not ((not missing if scattered else one_each) and holdings.fit(hand)):
        # The direction is already reported, and may be the log's slip rather than the table's.
        notes.append(hand.not_checked("pass", "the passed cards did not go where the log says"))
        return after_unknown_pass(deal), notes
    return holdings, notes


def _missing(passes: list[CardsPassed], seats: int, scattered: bool) -> list[tuple[int, int]]:
    """The giver and receiver of each pass that is not logged, if it went the same way."""
    if scattered:
        logged = {(event.seat, event.to) for event in passes}
        return [(a, b) for a, b in permutations(range(seats), 2) if (a, b) not in logged]
    offset, givers = passes[0].to - passes[0].seat, {event.seat for event in passes}
    return [(seat, to_the_left(seats, seat, offset)) for seat in range(seats) if seat not in givers]


def _without_a_pass(hand: HandLog, deal: Holdings, due: str) -> tuple[Holdings, list[Note]]:
    if due == "hold" or not _past_the_pass(hand):
        return deal, []
    if _always_logged(hand) or _played_as_dealt(hand, deal):
        return deal, [] if due == "any" else [left_out(hand, due)]
    if hand.plays and (due != "any" or not deal.fit(hand)):
        return after_unknown_pass(deal), [hand.not_checked("pass", NO_PASS_READ)]
    return after_unknown_pass(deal), []


def _past_the_pass(hand: HandLog) -> bool:
    return bool(hand.plays) or hand.closed


def _always_logged(hand: HandLog) -> bool:
    lost_lines = any(gap.plays_before == 0 for gap in hand.gaps) or hand.deal is None
    return hand.record.start.logs_passes and not lost_lines


def _played_as_dealt(hand: HandLog, deal: Holdings) -> bool:
    """Whether the whole hand's plays match a deal that was logged before any pass."""
    seats = len(deal.held)
    if not deal.all_shown or deal.after_pass or len(hand.plays) != hand.whole:
        return False
    if any(card == UNSEEN for _, card in hand.plays):
        return False
    if any(seat is None for seat, _ in hand.plays):
        # Without seats, a trick shows it by holding one card from each hand as dealt.
        tricks = (hand.plays[at : at + seats] for at in range(0, hand.whole, seats))
        masks = (mask_of(card for _, card in trick) for trick in tricks)
        return all(mask & held for mask in masks for held in deal.held)
    return deal.fit(hand)


def _check_cards(
    hand: HandLog,
    deal: Holdings,
    passes: list[Noted[CardsPassed]],
    right_way: bool,
    scattered: bool,
) -> Iterator[Finding]:
    """A finding that names a seat is a pass that is impossible."""
    rules = hand.record.rules
    size = cards_a_pass(rules.table, scattered)
    sizes = {len(noted.event.cards) for noted in passes if noted.event.cards is not None}
    all_shown = len(passes) == rules.players and all(noted.event.cards for noted in passes)
    if all_shown and not scattered and len(sizes) == 1 and sizes != {size}:
        size = sizes.pop()
        message = f"every seat passed {count(size, 'card')}, not {rules.pass_size}"
        yield hand.finding("bad-pass", passes[0].at, message, legal_if={"pass_size": size})

    made: set[tuple[int, int | None]] = set()
    passed = 0
    for index, _, event in passes:
        if event.cards is None:
            continue
        cards = mask_of(event.cards)
        if not deal.after_pass:
            own = deal.possible[event.seat]
        else:
            own = deal.possible[event.to] if right_way else rules.table.deck
        proof, giving = 0, (event.seat, event.to if scattered else None)
        if giving in made:
            message = "passed a second time"
        elif proof := repeated(event.cards):
            message = f"passed {pretty_cards(proof)} more than once"
        elif len(event.cards) != size:
            message = f"passed {count(len(event.cards), 'card')}, not {size}"
        elif proof := cards & ~own:
            whose = "the receiver does not hold" if deal.after_pass else "was not dealt to them"
            message = f"passed {pretty_cards(proof)}, which {whose}"
        elif proof := cards & passed:
            twice = "was passed already" if scattered else "another seat passed too"
            message = f"passed {pretty_cards(proof)}, which {twice}"
        else:
            made.add(giving)
            passed |= cards
            continue
        message = f"{hand.record.name(event.seat)} {message}"
        yield hand.finding("bad-pass", index, message, seat=event.seat, evidence=proof)
