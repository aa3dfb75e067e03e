"""The adjudication as one self-contained HTML page."""

from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from hearts_events.analysis.explanation import explain_hand
from hearts_events.api.store import Store
from hearts_events.auditing.audited_game import AuditedGame, adjudicate
from hearts_events.auditing.findings import Finding
from hearts_events.errors import StoreError
from hearts_events.events.codec import encode
from hearts_events.events.game import Game, chain
from hearts_events.rules.cards import pretty
from hearts_events.rules.options import write_settings, write_value
from hearts_events.version import VERSION
from hearts_events.views.replay import PlayedCard, states_of_hand
from hearts_events.views.verdict import unchecked_lines, verdict_sentence
from hearts_events.wording import printable


class _Drawn(NamedTuple):
    finding: Finding
    trick: tuple[PlayedCard, ...]


def report_page(game: Game, store: Store | None = None) -> str:
    """With a store, the page is refused unless the store really holds this history."""
    head = chain(map(encode, game.events))[-1]
    if store and not (result := store.verify(game.id, head=head)).ok:
        raise StoreError(f"no report can be made: {result.problems[0].message}")
    judged = adjudicate(game)
    report = judged.report
    telling = [
        entry
        for entry in judged.entries
        if entry.ruled.rulings or (entry.score and (entry.findings or entry.shooter is not None))
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters.update(pretty=pretty, value=write_value, settings=write_settings)
    template = (files(__package__) / "report.html").read_text(encoding="utf-8")
    page = environment.from_string(template).render(
        report=report,
        running=[hand.totals_after for hand in report.hands],
        verdict=verdict_sentence(report),
        findings=_drawn(judged),
        unchecked=unchecked_lines(report),
        explained=[(entry.log.number, explain_hand(judged, entry)) for entry in telling],
        head=head,
        last_seq=len(game.events) - 1,
        stored=store is not None,
        version=VERSION,
    )
    # Escaping for HTML leaves control codes, which would steer a terminal that prints the page.
    return "\n".join(map(printable, page.split("\n")))


def _drawn(game: AuditedGame) -> list[_Drawn]:
    tricks: dict[int, list[tuple[PlayedCard, ...]]] = {}
    drawn = []
    for finding in game.findings:
        hand, number = finding.hand or 0, finding.trick
        if number and hand not in tricks:
            *_, last = states_of_hand(game, hand)
            tricks[hand] = [*(trick.plays for trick in last.tricks), last.trick]
        played = number is not None and number <= len(tricks[hand])
        drawn.append(_Drawn(finding, tricks[hand][number - 1] if number and played else ()))
    return drawn
