"""The format `discovered`: a profile is found from a sample, and then held to the whole log."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hearts_events.advice import advised
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions, Unused
from hearts_events.formats.discovery.evidence import hands_played, weigh
from hearts_events.formats.discovery.marks import WIN_WORDS
from hearts_events.formats.discovery.proposal import (
    YOU,
    Proposal,
    codes_for,
    first_place,
    last_place,
)
from hearts_events.formats.discovery.search import NotDiscovered, propose
from hearts_events.formats.discovery.writing import NAME, profile_text, sentences
from hearts_events.formats.fields.lines import is_a_name, line_shapes, mask_lines
from hearts_events.formats.fields.shapes import Use
from hearts_events.formats.files.document import Document
from hearts_events.formats.profiles.profile import parse_profile
from hearts_events.formats.profiles.reading import Matched, match_log
from hearts_events.formats.records import records_in
from hearts_events.formats.records.record import Record
from hearts_events.rules.cards import cards_in, mask_of
from hearts_events.wording import count, excerpt

_SCORE_WORDS = re.compile(r"(?i)scor|point|pts\b|total|reward|penalt|punkt|pont|punt|result")
_TOTAL_WORDS = re.compile(r"(?i)total|cumul|overall|standing")
_CRASH = re.compile(
    r"Traceback \(|Exception in thread|panicked at|^panic:|Segmentation fault|^at \S+ ?\("
)
_REMEMBERED = 32
# A log is read again for its rules, its replay and its import.
_found: dict[tuple[bytes, object], "Discovered"] = {}


class Discovered(NamedTuple):
    """`matched` is the log as the profile reads it, if that is at hand."""

    profile: str
    sentences: list[str]
    matched: Matched | None = None


def discover(document: Document, user_rules: str | None) -> Discovered:
    """Raises NotDiscovered, with what was seen, unless one reading wins clearly."""
    options = (user_rules, document.encoding, document.ignored_columns)
    if known := _found.get(key := (hashlib.sha256(document.data()).digest(), options)):
        return known
    proposal = propose(document, user_rules)
    records = list(records_in(document, proposal.settings["source"]))
    proposal, matched = _completed(proposal, records)
    if not weigh(matched.games).is_sound:
        raise NotDiscovered("found plays at its start, but what follows does not fit them", 52)
    unused = matched.matching.unused(matched.out_of_place)
    unread = (*_unread(proposal, matched, unused), *proposal.settings.get("unread", ()))
    proposal = proposal.adding(unread=unread)
    said = sentences(proposal)
    if unused:
        kinds = count(len(unused), "kind") + (
            " of line" if proposal.settings["whole_lines"] else " of field"
        )
        example = unused[0].example if proposal.settings["whole_lines"] else unused[0].kind
        said.append(
            advised(
                f"not used: {kinds}, such as {excerpt(example)} (line {unused[0].line})",
                "; --all lists them",
            )
        )
    said += _crash(records)
    if len(_found) >= _REMEMBERED:
        _found.clear()
    _found[key] = Discovered(profile_text(proposal), said)
    return _found[key]._replace(matched=matched)


def _crash(records: list[Record]) -> list[str]:
    last = [record for record in records[-60:] if not record.fields]
    first = next((record for record in last if _CRASH.search(record.text)), None)
    if first is None:
        return []
    return [f"the log ends in a traceback (line {first.line}): {excerpt(last[-1].text, 80)}"]


def _matched(proposal: Proposal, records: list[Record]) -> Matched:
    return match_log(parse_profile(profile_text(proposal)), records, proposal.user_rules)


def _completed(proposal: Proposal, records: list[Record]) -> tuple[Proposal, Matched]:
    """The rest of the log may have other players, or rare ways of saying that a card is played."""
    matched = _matched(proposal, records)
    if not proposal.settings["whole_lines"]:
        return proposal, matched
    tries = [proposal.adding(only_listed_players=False)] * _has_many_cards_left(proposal, matched)
    for other in (*tries, None, None):
        other = other or _with_rare_plays(proposal, matched, records)
        if other is not proposal:
            again = _matched(other, records)
            if weigh(again.games).flawless > weigh(matched.games).flawless:
                proposal, matched = other, again
    return proposal, matched


def _has_many_cards_left(proposal: Proposal, matched: Matched) -> bool:
    """Whether lines with cards go on long after the last play read, or between two hands."""
    hands = [hand for _, hand in hands_played(matched.games)]
    lines = [
        (hand.tricks[0].plays[0].fact.line, hand.tricks[-1].plays[-1].fact.line) for hand in hands
    ]
    longest = max((last - first for first, last in lines), default=0)
    unmatched = matched.matching.unmatched
    starts = [*(first for first, _ in lines[1:]), unmatched[-1].line if unmatched else 0]
    gaps = [
        (last, start)
        for (_, last), start in zip(lines, starts, strict=False)
        if start - last > 1.5 * longest
    ]
    card = re.compile(codes_for(proposal.cards).regex, re.IGNORECASE)
    left = (
        r
        for low, high in gaps[:5]
        for r in unmatched
        if low < r.line < high and card.search(r.text)
    )
    return sum(1 for _ in zip(range(100), left, strict=False)) >= max(13, min(longest, 40))


def _with_rare_plays(proposal: Proposal, matched: Matched, records: list[Record]) -> Proposal:
    """With the lines that name the very cards that some hands lack."""
    codes, lacking = codes_for(proposal.cards), list[Record]()
    card = re.compile(codes.regex, re.IGNORECASE)
    for game, hand in hands_played(matched.games) if not codes.codes else ():
        rules = game.table.rules
        played = [play.card for trick in hand.tricks for play in trick.plays]
        if 0 < rules.players * rules.hand_size - len(played) <= rules.players and len(lacking) < 50:
            missing = cards_in(rules.table.deck & ~mask_of(played))
            for record in records[max(0, first_place(hand) - 5) : last_place(hand) + 6]:
                found = card.findall(record.text)
                lacking += [record] * (len(found) == 1 and codes.card(found[0]) in missing)
    main = next(iter(proposal.of_kind("play")), None)
    if not lacking or main is None or "card" not in main.roles:
        return proposal
    names = [
        re.sub(r"\d+", "\x02", name)
        for name in (*proposal.settings.get("players", ()), *proposal.settings.get("aliases", ()))
    ]
    by_name = "seat" in main.roles and is_a_name(main.roles["seat"][0])
    shapes = line_shapes(
        lacking, mask_lines(lacking, f"(?i:{codes.regex})"), names if by_name else []
    )
    uses = []
    for shape in (shape for shape in shapes if not shape.is_a_part and shape.card_fields):
        labels = [name for name in shape.labels if is_a_name(name) == by_name]
        labels.sort(key=lambda name: name not in main.roles.get("seat", ()))
        roles = {"card": (shape.card_fields or ())[:1]} | (
            {"seat": (labels[0],)} if labels and "seat" in main.roles else {}
        )
        uses.append(Use("play", shape, roles, YOU if "seat" in main.roles and not labels else None))
    tries = (proposal.adding(use) for use in uses[:6])
    return max(
        tries, key=lambda each: weigh(_matched(each, records).games).flawless, default=proposal
    )


def _unread(proposal: Proposal, matched: Matched, unused: list[Unused]) -> Iterator[str]:
    """What the log seems to claim beyond what was read. Words are evidence enough for that."""
    seen, is_text = weigh(matched.games), proposal.settings["whole_lines"]
    if is_text and _has_many_cards_left(proposal, matched):
        yield "play"
    words = [(each.kind, each.count, each.example) for each in unused]
    wins = sum(times for kind, times, _ in words if WIN_WORDS.search(kind))
    names_tricks = wins > seen.plays / proposal.seats / 2
    if names_tricks and not proposal.of_kind("trick_winner"):
        yield "trick_winner"
    read = {role for use in proposal.uses for role in use.roles}
    hint = _TOTAL_WORDS if "points" in read else _SCORE_WORDS
    is_hinted = any(
        hint.search(kind) and times >= seen.hands / 2 and (is_text or re.search(r"\d", example))
        for kind, times, example in words
    )
    if (
        "totals" not in read
        and (is_hinted or proposal.seems_scored)
        and (seen.hands > 1 or "points" not in read)
    ):
        yield "score"
    if wins and not names_tricks and not any(use.roles for use in proposal.of_kind("game_end")):
        yield "winner"


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    try:
        found = discover(document, options.rules)
    except NotDiscovered as error:
        raise error.explained() from None
    profile = parse_profile(found.profile)
    matched = found.matched or match_log(
        profile, records_in(document, profile.source), options.rules
    )
    for draft in matched.drafts(document.name, found.sentences):
        yield (
            draft
            if isinstance(draft, Failure)
            else replace(draft, start=draft.start.model_copy(update={"unread": profile.unread}))
        )


FORMAT = Format(NAME, lambda document, head: True, _read)
