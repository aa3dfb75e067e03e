"""A report with its explanations. They take further audits, so ask once and keep the result."""

from collections.abc import Sequence

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.report.report import GameReport
from hearts_events.auditing.report.reporting import report_of
from hearts_events.explain.house_rules import HouseRule, house_rules_for, with_house_rules


def explained_report(
    game: AuditedGame, house_rules: Sequence[HouseRule] | None = None
) -> GameReport:
    """The report, with the house rules and the repairs that would clear its findings.

    Give `house_rules` if they have been looked for already.
    """
    if not game.findings:
        return report_of(game)
    from hearts_events.explain.repairs import repairs_for

    if house_rules is None:
        house_rules = house_rules_for(game)
    repairs, outlook = repairs_for(game, house_rules)
    findings = with_house_rules(game.findings, house_rules)
    return report_of(game).model_copy(
        update={"findings": findings, "repairs": repairs, "repair_outlook": outlook}
    )
