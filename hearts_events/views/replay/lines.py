"""Another line from a moment of a game: the user's cards, and the computer's for the other seats.

A line lists every card played in it. Another pass comes first, as its seat and cards: 2.QS.KS.AS.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.steps import due_in, moments_of, own_cards, standing_in
from hearts_events.engine.review import players
from hearts_events.engine.review.grading import before_playing, views_of
from hearts_events.engine.review.position import position_of
from hearts_events.errors import RefusedError
from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardExposed, CardPlayed, HandDealt
from hearts_events.game.core.points import points_for
from hearts_events.game.legality import legal_cards
from hearts_events.game.passing import offsets_of, passes_of
from hearts_events.game.reducer import Due, HandState, empty_table, evolve, is_over, seat_to_move
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.game.seat_view import View, seat_view
from hearts_events.kernel.deals import sample
from hearts_events.rules.cards import Mask, cards_in, mask_of
from hearts_events.rules.model import Rules
from hearts_events.views.cards import cards_text
from hearts_events.views.replay.frames import direction_of, standing_at, views_at
from hearts_events.views.replay.moments import hand_at, index_of_step
from hearts_events.views.replay.states import states_of_hand
from hearts_events.views.replay.table_frame import Frame, table_frame, trick_row


class _Start(NamedTuple):
    """Where a line leaves the game.

    `world` is the hand so far with every card known, or empty if that cannot be made. `seen` is
    the hand so far for the `viewer`, who has no seat if all hands are shown.
    """

    user: int
    viewer: int | None
    world: list[Event]
    seen: list[Event]
    table: HandState


def other_line(
    game: AuditedGame, step: str, cards: Sequence[str], seat: int | None = None
) -> Frame:
    """The frames of the cards as far as they are legal, and then of the computer's replies."""
    index = index_of_step(game, step)
    entry, rules = game.entries[hand_at(game, index) - 1], game.record.rules
    moments = [moment for moment in moments_of(game, entry) if moment.at <= index]
    view = views_at(game, entry, moments, seat)[-1]
    is_pass = "." in cards[0]
    if is_pass:
        start = None if view.table.begun else _after_a_pass(entry, cards[0], seat)
    else:
        start = _at_a_card(entry, [moment.event for moment in moments], view, seat)
    if start is None:
        return {"cards": [], "frames": []}
    due = Due("hold", due_in(entry).opener)
    plays = _legal_part(rules, start, cards[is_pass:])
    if not (plays or is_pass):
        return {"cards": [], "frames": []}
    score = None
    if start.world:
        replies = partial(
            players.play_on, rules, due, opener=start.user, standing=standing_in(entry)
        )
        plays += replies([*start.world, *plays], [start.user], "quick")
        rest = list(replies([*start.world, *plays], [], "medium"))
        end = reduce(partial(evolve, rules), plays + rest, start.table)
        haul = haul_of(rules, end.tricks, end.ace_exposed)
        score = score_hand(rules, haul, entry.before.official, entry.log.choice).points
    game = game.in_hand(entry.log.number)
    state = list(states_of_hand(game, entry.log.number))[len(moments) - 1]
    standing = standing_at(game, entry, moments[-1], state)
    frames = [standing | frame for frame in _frames(game, entry, start, plays)]
    if is_pass:
        passed = cards_text(cards[0].split(".")[1:])
        frames[0]["text"] = f"{game.record.name(start.user)} passes {passed} instead"
    return {
        "cards": [*cards[:is_pass], *(play.card for play in plays)],
        "frames": frames[not is_pass :],
        "score": score,
        # A seat learns how the hand really went only once it has played its own line out.
        "real": entry.ruled.points if seat is None or frames[-1]["lineOver"] else None,
        "imagined": bool(start.world) and start.viewer is not None,
    }


def _at_a_card(entry: HandResult, seen: list[Event], view: View, seat: int | None) -> _Start | None:
    """A seat's view must not give the real cards away, so its line is played on made-up ones."""
    rules, table, user = entry.log.record.rules, view.table, view.to_move
    if user is None or seat not in (None, user):
        return None
    try:
        views = before_playing(entry, views_of(entry, seen, user), user)
        held, dead = _whole_deal(rules, views, user, table.held if seat is None else None, ())
    except RefusedError:
        return _Start(user, seat, [], seen, table)
    plays = table.plays
    hands = [own | mask_of(c for s, c in plays if s == each) for each, own in enumerate(held)]
    world: list[Event] = [
        HandDealt(hands=tuple(map(cards_in, hands)), dead=cards_in(dead), after_pass=True),
        *(event for event in seen if isinstance(event, CardExposed)),
        *(CardPlayed(seat=player, card=card) for player, card in plays),
    ]
    viewer = None if seat is None and held == table.held else user
    return _Start(user, viewer, world, seen, _folded(entry, world))


def _after_a_pass(entry: HandResult, given: str, seat: int | None) -> _Start | None:
    rules, direction = entry.log.record.rules, direction_of(entry)
    (named, *cards), seats = given.split("."), range(rules.players)
    user = next((each for each in seats if str(each) == named and seat in (None, each)), None)
    if user is None or direction in ("hold", "any"):
        return None
    offsets, real = offsets_of(rules, direction), entry.hand.known.at_deal.held
    if not len(cards) == len({*cards} & {*cards_in(real[user])}) == len(offsets):
        return None
    with suppress(RefusedError):
        views = views_of(entry, [], user)
        held, dead = _whole_deal(rules, views, user, real if seat is None else None, offsets)
        viewer = None if seat is None and held == real else user
        deal = HandDealt(hands=tuple(map(cards_in, held)), dead=cards_in(dead))
        # The others chose before they saw any pass, so theirs stand.
        kept = [each.event for each in entry.log.passes if each.event.seat != user]
        is_whole = sum(len(each.cards or ()) for each in kept) == len(offsets) * (len(seats) - 1)
        if viewer is not None or not is_whole or entry.hand.impossible:
            others = (each for each in seats if each != user)
            kept = list(
                players.passes(rules, direction, deal, others, "medium", standing_in(entry))
            )
        world: list[Event] = [deal, *passes_of(rules, direction, user, cards), *kept]
        return _Start(user, viewer, world, world, _folded(entry, world))
    return None


def _whole_deal(
    rules: Rules,
    views: Sequence[View],
    user: int,
    real: tuple[Mask, ...] | None,
    offsets: Sequence[int],
) -> tuple[tuple[Mask, ...], Mask]:
    """Each seat's cards and the dead ones: the real cards if they are all known, or a sample."""
    position = position_of(rules, views, user, 0, offsets)
    table, unseen = position.table, int(position.dealer.cards.sum())
    if real and tuple(cards.bit_count() for cards in real) == table.sizes:
        return real, unseen & ~sum(real)
    *drawn, dead = sample(position.dealer, position.seed, 1)[0].tolist()
    return tuple(known | more for known, more in zip(table.held, drawn, strict=True)), dead


def _folded(entry: HandResult, events: Sequence[Event]) -> HandState:
    rules = entry.log.record.rules
    return reduce(partial(evolve, rules), events, empty_table(rules, due_in(entry)))


def _legal_part(rules: Rules, start: _Start, cards: Sequence[str]) -> list[CardPlayed]:
    table, plays = start.table, []
    for card in cards:
        turn = seat_to_move(rules, table)
        seat = start.user if turn is None else turn
        if is_over(rules, table) or card not in cards_in(legal_cards(rules, table, seat)):
            break
        plays.append(CardPlayed(seat=seat, card=card))
        table = evolve(rules, table, plays[-1])
    return plays


def _frames(
    game: AuditedGame, entry: HandResult, start: _Start, plays: Sequence[CardPlayed]
) -> list[Frame]:
    """The first is from before the plays."""
    rules, table, viewer = game.record.rules, start.table, start.viewer
    events, before, frames = list(start.seen), None, []
    for play in (None, *plays):
        if play:
            events.append(play)
            table = evolve(rules, table, play)
        turn = seat_to_move(rules, table)
        view = View(events[-1], table, start.user if turn is None and not table.begun else turn)
        if viewer is not None:
            own = (0, 0) if start.seen is start.world else own_cards(entry, viewer)
            view = seat_view(rules, events, viewer, due_in(entry), own)._replace(
                to_move=view.to_move
            )
        frame = table_frame(game, view, before, viewer)
        taken = haul_of(rules, view.table.tricks).cards
        frame["points"] = [points_for(rules.table, each) for each in taken]
        frames.append(
            frame | {"trickRow": trick_row(rules, frame), "lineOver": is_over(rules, table)}
        )
        before = view
    return frames
