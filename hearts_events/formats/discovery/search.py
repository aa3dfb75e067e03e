"""From a sample of a log to the proposal that its evidence supports."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.formats.discovery.claims import with_deals, with_passes, with_winners
from hearts_events.formats.discovery.marks import (
    with_game_starts,
    with_game_winners,
    with_hand_starts,
)
from hearts_events.formats.discovery.plays import Rivals, Sample, find_plays
from hearts_events.formats.discovery.proposal import Proposal, codes_for
from hearts_events.formats.discovery.scores import (
    best_fits,
    looks_like_scores,
    score_columns,
    share_of_totals,
    with_own_totals,
    with_scores,
)
from hearts_events.formats.discovery.spellings import Spellings, code_spellings, find_spellings
from hearts_events.formats.discovery.streams import card_sources
from hearts_events.formats.discovery.suits import with_suits
from hearts_events.formats.fields.lines import is_a_name, line_shapes, mask_lines, name_sets
from hearts_events.formats.fields.shapes import field_shapes, with_joined_cards
from hearts_events.formats.files.document import Document
from hearts_events.formats.records import Source, records_in
from hearts_events.formats.records.record import CARD_FIELD, Record
from hearts_events.wording import count

_SAMPLE_RECORDS = {"text": 16_000, "html": 16_000, "json": 8_000, "table": 2_000}
_SAMPLE_SIZE = 1_000_000
_HANDS_SAMPLED = 18


class NotDiscovered(FormatError):
    """`cards` is how many spelled cards were seen."""

    def __init__(self, seen: str, cards: int = 0) -> None:
        super().__init__(seen)
        self.cards = cards

    def explained(self) -> FormatError:
        return FormatError(
            "unknown format: "
            + str(self)
            + advised(
                "",
                ". Name a format with --format (`hearts-events formats` lists them), "
                "name a table's columns with --column, or describe the log in a profile",
                format="",
                column="",
            )
        )


def _sources(document: Document) -> Iterator[Source]:
    head = document.head()
    lines = [line for line in head.split("\n", 200)[:200] if line.strip()]
    if re.search(r"""\{\s*u?["']|^\s*\[\s*\[""", head):
        yield "json"
    if len(re.findall(r"(?i)<(?:br|/p|/div|/tr|/li|/span)\b", head)) > 10:
        yield "html"
    widths = [Counter(line.count(delimiter) for line in lines) for delimiter in ",;\t|"]
    is_even = any(width and rows > 0.8 * len(lines) for c in widths for width, rows in c.items())
    if document.is_zip or is_even or all(line.count(",") > 1 or "\t" in line for line in lines):
        yield "table"
    if not document.is_zip:
        yield "text"


def start_of(document: Document, size: int = _SAMPLE_SIZE) -> Document:
    """Enough of the log to go by. A workbook, or one JSON value, cannot be cut."""
    text = "" if document.is_zip else document.text()
    cut = text.rfind("\n", 0, size) if len(text) > size else -1
    if cut < 0 or text[: text.find("\n")].rstrip().endswith(("[", "{", ",")):
        return document
    return replace(document, content=text[:cut].encode(), is_piece=True)


def _samples(records: Sequence[Record], source: Source, rules: str | None) -> Iterator[Sample]:
    """Under each guess at the cards, and for text at the players' names."""
    is_text = source in ("text", "html")
    values = (value for record in records for value in record.fields.values())
    texts = (
        [r.text for r in records]
        if is_text
        else [t for v in values for t in (v if isinstance(v, list) else [v])]
    )
    settings = {"source": source, "whole_lines": is_text}
    spelled = find_spellings(texts)
    shapes = [] if is_text else field_shapes(records)

    def under(spellings: Spellings) -> Iterator[Sample]:
        masked = mask_lines(records, spellings.regex) if is_text else []
        for names in [*name_sets(masked), []]:
            own = line_shapes(records, masked, names) if is_text else shapes
            sources = card_sources(own, codes_for(spellings.rivals[0]))
            yield Sample(settings, own, sources, spellings, rules, len(records))

    yield from under(spelled) if spelled else ()
    for spellings in code_spellings(texts) if not (spelled and is_text) else ():
        yield from under(spellings)
    if spelled:
        return
    whole = line_shapes(records, mask_lines(records, None), []) if is_text else shapes
    joined = [with_joined_cards(shape) if len(shape.opens) >= 52 else None for shape in whole]
    for shape in list(filter(None, joined))[:1]:
        own = [shape, *(each for each, new in zip(whole, joined, strict=True) if new is None)]
        for spellings in code_spellings(map(str, shape.fields[CARD_FIELD])):
            sources = card_sources([shape], codes_for(spellings.rivals[0]))
            yield Sample(settings, own, sources, spellings, rules, len(records))


def propose(document: Document, user_rules: str | None) -> Proposal:
    """Raises NotDiscovered, with what was seen, unless one reading wins clearly."""
    start = start_of(document)
    # By content, as the same log is asked about when its format is chosen and when it is read.
    sample = replace(start, name="", content=start.data(), known_encoding=start.encoding)
    found = _search(sample, user_rules, start is document)
    if isinstance(found, NotDiscovered):
        raise found
    return found


@lru_cache(maxsize=1)
def _search(start: Document, user_rules: str | None, is_all: bool) -> Proposal | NotDiscovered:
    try:
        return _best_proposal(start, user_rules, is_all)
    except NotDiscovered as error:
        return error


def _best_proposal(start: Document, user_rules: str | None, is_all: bool) -> Proposal:
    best: Proposal | None = None
    cards = 0
    for source in _sources(start):
        try:
            records = list(islice(records_in(start, source), _SAMPLE_RECORDS[source]))
        except FormatError:
            if source == "text" or start.is_zip:
                raise
            continue
        is_whole = is_all and len(records) < _SAMPLE_RECORDS[source]
        for sample in _samples(records, source, user_rules):
            if best and best.cards.keys() != sample.spellings.rivals[0].keys():
                break
            if sample.spellings.regex:
                cards = max(cards, _count_cards(sample))
            try:
                plays = find_plays(sample)
            except Rivals:
                seen = "the tricks can be read in order of play or by seat, and nothing says which"
                raise NotDiscovered(seen, cards) from None
            if plays and (found := _with_claims(plays, sample, is_whole)):
                best = max(best or found, found, key=_coverage)
                if best.settings.get("players") and best.of_kind("scores") and _names_serve(best):
                    break
        if best and (best.of_kind("scores") or _has_own_totals(best) or source != "table"):
            break
    if best is None:
        seen = f"found {count(cards, 'card')}, but no order of play"
        raise NotDiscovered(
            seen if cards else "found no cards, and no rows of Hearts scores", cards
        )
    _refuse_other_games(best, cards)
    return best


def _count_cards(sample: Sample) -> int:
    whole = (s for s in sample.sources if len(s.fields) == 1 and not s.shape.is_a_part)
    return sum(len(cards) for source in whole for cards in source.cards)


def _coverage(proposal: Proposal) -> tuple[float, ...]:
    seen, kinds = proposal.evidence, {use.kind for use in proposal.uses}
    is_named = bool(proposal.settings.get("players"))
    return *seen.wholeness, seen.is_vouched_for, len(kinds), is_named, _names_serve(proposal)


def _names_serve(proposal: Proposal) -> bool:
    """False if a pattern's only words were taken for names, and then name nobody."""
    return not any(
        any(is_a_name(name) and (name,) not in use.roles.values() for name in use.shape.fields)
        and not re.search(r"[^\W\d]", use.shape.words)
        for use in proposal.uses
        if use.shape.card_fields is not None
    )


def _with_claims(plays: Proposal, sample: Sample, is_whole: bool) -> Proposal | None:
    proposal = plays.up_to_hand(_HANDS_SAMPLED, sample.stop)
    is_whole &= proposal.stop == sample.stop
    if not proposal.hands:
        return None
    if proposal.cards != sample.spellings.rivals[0]:
        sample = sample._replace(sources=card_sources(sample.shapes, codes_for(proposal.cards)))
    proposal = with_hand_starts(proposal, sample.shapes)
    if proposal.seats_are_known:
        proposal = with_winners(proposal, sample)
    proposal = with_deals(proposal, sample)
    columns = score_columns(proposal, sample.shapes)
    settled = (
        with_suits(each, columns) if "suits" in each.cards else each
        for each in dict.fromkeys((with_own_totals(proposal), proposal))
    )
    proposal = next(settled)
    if _has_own_totals(proposal) and share_of_totals(proposal) < 0.7:
        proposal = next(settled)
    fits = [] if _has_own_totals(proposal) else best_fits(proposal, columns)
    proposal = with_scores(proposal, fits)
    proposal = replace(proposal, seems_scored=not fits and any(map(looks_like_scores, columns)))
    proposal = with_game_starts(with_passes(proposal, sample), sample.shapes)
    proposal = with_game_winners(proposal, sample.shapes, is_whole)
    proposal = _with_headings(proposal)
    writable = [
        use
        for use in proposal.uses
        if use.shape.write(use.roles) is not None and use.facts(proposal.stop)
    ]
    labels = {
        label
        for fact in proposal.facts
        if fact.kind == "play"
        for label in fact.fields.get("seat", ())
    }
    players_change = len(labels) > proposal.seats + 1
    if sample.settings["whole_lines"] and proposal.settings.get("players") and not players_change:
        proposal = proposal.adding(only_listed_players=True)
    proposal = replace(proposal, uses=tuple(writable))
    return proposal if proposal.evidence.is_sound else None


def _with_headings(proposal: Proposal) -> Proposal:
    """Columns by seat are headed by their players, perhaps with a word that they all share."""
    headings = [re.split(r"([\s_.]+)", name) for name in proposal.uses[0].roles.get("cards", ())]
    players = proposal.settings.get("players") or [str(seat) for seat in range(proposal.seats)]
    by_seat = proposal.settings["order"] == "seat" and not proposal.settings["whole_lines"]
    if not by_seat or len(headings) != proposal.seats or not players[0].isdigit():
        return proposal
    shared = set(headings[0]).intersection(*headings)
    names = ["".join(w for w in words if w not in shared).strip(" _.") for words in headings]
    is_named = all(names) and not names[0].isdigit() and len(set(names)) == len(names)
    return proposal.seating(players, names) if is_named else proposal


def _has_own_totals(proposal: Proposal) -> bool:
    return any("totals" in use.roles for use in proposal.of_kind("play"))


def _refuse_other_games(proposal: Proposal, cards: int) -> None:
    seen, rules = proposal.evidence, proposal.games[0].table.rules
    tricks = f"found {count(seen.plays // proposal.seats, 'trick')}"
    if seen.trump_suit and not (rules.hearts_trump and seen.trump_suit == "H"):
        why = "they are played with trumps, so the game is not Hearts"
        raise NotDiscovered(f"{tricks}, but {why}", cards)
    leads = [[trick.plays[0].card for trick in hand.tricks] for _, hand in proposal.hands]
    opens_with_clubs = seen.club_openings > seen.hands / 2
    opens_with_clubs |= seen.hands > 2 and all(hand[0][1] == "C" for hand in leads)
    early_hearts = sum(card[1] == "H" for hand in leads for card in hand[:4])
    holds_hearts_back = seen.hands > 4 and early_hearts < seen.hands / 5
    is_scored = proposal.of_kind("scores") or _has_own_totals(proposal)
    if not (proposal.user_rules or opens_with_clubs or holds_hearts_back or is_scored):
        said = f"{tricks}, but nothing shows the game to be Hearts"
        raise NotDiscovered(advised(said, "; if it is, give {flags}", rules=""), cards)
