"""The format `discovered`: a profile is found from a sample, and then held to the whole log."""

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from hearts_events.advice import advised
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.discovery.evidence import hands_played, weigh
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
from hearts_events.formats.profiles.reading import Matched
from hearts_events.formats.records import records_in
from hearts_events.formats.records.record import Record
from hearts_events.rules.cards import cards_in, mask_of
from hearts_events.wording import count, excerpt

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
    unused = matched.unused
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
    return Matched(parse_profile(profile_text(proposal)), records, proposal.user_rules)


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


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    try:
        found = discover(document, options.rules)
    except NotDiscovered as error:
        raise error.explained() from None
    profile = parse_profile(found.profile)
    matched = found.matched or Matched(
        profile, list(records_in(document, profile.source)), options.rules
    )
    yield from matched.drafts(document.name, found.sentences, options.ignore)


FORMAT = Format(NAME, lambda document, head: True, _read)
