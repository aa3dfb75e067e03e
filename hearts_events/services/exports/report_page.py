"""The adjudication as one self-contained HTML page."""

from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.report.report import DecisionReport, GameReport
from hearts_events.errors import StoreError
from hearts_events.events.codec import encode
from hearts_events.events.decisions import (
    SCOREKEEPER,
    DecisionWithdrawn,
    RulingMade,
    ScoreCorrected,
)
from hearts_events.events.game import Game, chain
from hearts_events.explain.explaining import explained_report
from hearts_events.rules.cards import pretty
from hearts_events.services.keeping.store import Store
from hearts_events.services.table.live_game import CHANGED, UNDONE
from hearts_events.version import VERSION
from hearts_events.views import verdict
from hearts_events.views.names import short_names
from hearts_events.views.pages import score_html
from hearts_events.views.replay.states import PlayedCard, states_of_hand
from hearts_events.views.score_table import score_table
from hearts_events.wording import count, day_in_words, listing, printable, sentence

_Trick = tuple[PlayedCard, ...]


def render_page(template: str, **values: Any) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters.update(
        pretty=pretty, sentence=sentence, day=day_in_words, listing=listing, counted=count
    )
    text = (files("hearts_events.views.pages") / template).read_text(encoding="utf-8")
    page = environment.from_string(text).render(version=VERSION, **values)
    # Escaping for HTML leaves control codes, which would steer a terminal that prints the page.
    return "\n".join(map(printable, page.split("\n")))


def report_page(game: Game, store: Store | None = None) -> str:
    """With a store, the page is refused unless the store really holds this history."""
    head = chain(map(encode, game.events))[-1]
    if store and not (result := store.verify(game.id, head=head)).ok:
        raise StoreError(f"no report can be made: {result.problems[0].message}")
    judged = adjudicate(game)
    report = explained_report(judged)
    decisions = [each for each in report.decisions if not _was_made_while_recording(each, game)]
    standing = [d for d in decisions if d.status == "active" and d.type != "decision_withdrawn"]
    before = _without(game, standing) if standing else report
    return render_page(
        "report.html",
        report=report,
        before=before,
        standing=standing,
        set_aside=[each for each in decisions if each not in standing],
        slips=len(report.decisions) - len(decisions),
        words=verdict,
        short_names=short_names(report.players, 7),
        scores=score_html.scores_for_any_screen(score_table(report)),
        scores_style=score_html.STYLE,
        mended=[f for f in before.findings if f.key not in {g.key for g in report.findings}],
        findings=_drawn(judged, report),
        head=head,
        stored=store is not None,
    )


def _was_made_while_recording(decision: DecisionReport, game: Game) -> bool:
    """A row that outranks the cards is more than a slip put right, so the reader must see it."""
    event = game.events[decision.seq]
    overrules = isinstance(event, RulingMade) or (
        isinstance(event, ScoreCorrected) and event.stands
    )
    is_a_slip = decision.reason in (UNDONE, CHANGED) and not overrules
    return decision.by == SCOREKEEPER and is_a_slip


def _without(game: Game, decisions: list[DecisionReport]) -> GameReport:
    undone = (DecisionWithdrawn(seq=d.seq, by=d.by, reason=d.reason) for d in decisions)
    return explained_report(adjudicate(game.extended(undone)))


def _drawn(game: AuditedGame, report: GameReport) -> list[tuple[Finding, _Trick]]:
    tricks: dict[int, list[_Trick]] = {}
    drawn = []
    for finding in report.findings:
        hand, number = finding.hand or 0, finding.trick
        if number and hand not in tricks:
            *_, last = states_of_hand(game, hand)
            tricks[hand] = [*(trick.plays for trick in last.tricks), last.trick]
        played = number is not None and number <= len(tricks[hand])
        drawn.append((finding, tricks[hand][number - 1] if number and played else ()))
    return drawn
