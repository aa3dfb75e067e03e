"""Which columns are the players': every likely set is weighed, and the best one taken."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, cast

from hearts_events import limits
from hearts_events.formats.score_sheet import words
from hearts_events.formats.score_sheet.arithmetic import Fit, Scoring, fit_of, rules_for, scorings
from hearts_events.formats.score_sheet.columns import Column
from hearts_events.game.ending import Row

# What headings are worth, in possible rows.
_A_NAME_LEFT_OUT = 1.2
_MOST_FOR_NAMES = 2.4
_AN_ASIDE_TAKEN = 0.6
_A_NAME_TWICE = 1.0
_ACROSS_A_GAP = 3.0
_FOUR_PLAYERS = 0.5
_AGAINST_THE_RULES = 1.0
_CLEAR_LEAD = 0.5

_USUAL_SEATS = range(2, 7)
_FEW_COLUMNS = 9  # With no more than these, every combination is tried.
_HANDS_WITH_NO_SCORE = 6
_SHARE_THAT_PROVES_A_PAIR = 0.65


class Choice(NamedTuple):
    """`totals` are the running totals beside the points. `rival` is a set that fits as well."""

    players: list[Column]
    fit: Fit
    by_headings: bool
    totals: list[Column]
    rival: list[Column]


class _Weighed(NamedTuple):
    score: float
    fit: Fit
    columns: list[Column]


def choose_players(columns: list[Column], user: str | None, search: bool) -> Choice | None:
    """The columns that the headings suggest, unless the arithmetic speaks for others."""
    free = [column for column in columns if column.given in (None, "player")]
    numeric = [column for column in free if column.is_numeric or column.given]
    suggested = _by_headings(free)
    named = sum(column.is_named for column in numeric)
    weighed = []
    if len(suggested) > 1:
        fit = _best_fit(suggested, _scorings_for(suggested, user), only_telling=False)
        weighed.append(_weigh(suggested, fit, named, user))
    if weighed and weighed[0].fit.share == 1 and _is_beyond_doubt(weighed[0]):
        search = False
    for proposal in _proposals(numeric, suggested) if search else ():
        strict = [scoring for scoring in _scorings_for(proposal, user) if scoring.is_strict]
        fit = _best_fit(proposal, strict, only_telling=True)
        if fit.is_telling and not _is_a_chance_pair(proposal, fit, suggested):
            weighed.append(_weigh(proposal, fit, named, user))
    if not weighed:
        return None
    best = max(weighed, key=lambda each: each.score)
    spare = [column for column in columns if column.given in (None, "totals")]
    players, totals = _with_totals(best.columns, spare)
    own = {column.at for column in (*players, *totals)}
    close = (
        each.columns
        for each in weighed
        if each.fit.is_telling
        and best.score - each.score < _CLEAR_LEAD
        # Columns that share none with the best may be another game, and are weighed later.
        and len(own & (theirs := {column.at for column in each.columns})) > 0
        and (len(theirs) != len(players) or not theirs <= own)
    )
    return Choice(players, best.fit, best.columns is suggested, totals, next(close, []))


def _is_beyond_doubt(weighed: _Weighed) -> bool:
    return weighed.fit.evidence >= 2 and all(any(column.points) for column in weighed.columns)


def _is_a_chance_pair(proposal: list[Column], fit: Fit, suggested: list[Column]) -> bool:
    """Any two players of a larger game often score what a two-player hand could give."""
    others = {each.heading for each in suggested} - {each.heading for each in proposal}
    is_among_players = len(proposal) == 2 and any(others)
    return is_among_players and fit.share < _SHARE_THAT_PROVES_A_PAIR


def _by_headings(columns: list[Column]) -> list[Column]:
    chosen = [each for each in columns if each.given or (each.is_named and each.is_numeric)]
    if not chosen:
        return [each for each in columns if each.heads_totals and each.is_numeric]
    if _straddles_a_gap(chosen):
        main = Counter(column.block for column in chosen).most_common(1)[0][0]
        chosen = [column for column in chosen if column.block == main or column.given]
    first, last = chosen[0].at, chosen[-1].at
    # Somebody who has yet to score has an empty column, and so has an unused one.
    for column in columns:
        if column.is_named and column.heading and not any(cell.text for cell in column.cells):
            is_early = len(chosen) < 4 and len(column.cells) < _HANDS_WITH_NO_SCORE
            is_beside = any(abs(each.at - column.at) < 3 for each in chosen)
            is_a_name = not words.is_a_game_s_title(column.heading) and ":" not in column.heading
            if (
                is_a_name
                and not column.given
                and (first < column.at < last or is_early * is_beside)
            ):
                chosen.append(column)
    return sorted(chosen, key=lambda column: column.at)


def _straddles_a_gap(columns: list[Column]) -> bool:
    """Empty columns may part all the players alike. Otherwise they set off a side table."""
    if columns[0].block == columns[-1].block:
        return False
    return len(set(Counter(column.block for column in columns).values())) > 1


def _proposals(numeric: list[Column], suggested: list[Column]) -> Iterator[list[Column]]:
    given = {column.heading or column.at: column.at for column in reversed(numeric) if column.given}
    seen = {tuple(column.at for column in suggested)}
    for proposal in _sets_of(numeric, suggested):
        key = tuple(column.at for column in proposal)
        if key not in seen and set(given.values()) <= set(key):
            seen.add(key)
            yield proposal


def _sets_of(numeric: list[Column], suggested: list[Column]) -> Iterator[list[Column]]:
    for columns in (suggested, numeric):
        for seats in _USUAL_SEATS:
            if len(columns) <= _FEW_COLUMNS:
                yield from map(list, combinations(columns, seats))
                continue
            for stride in (1, 2, 3):
                reach = stride * (seats - 1) + 1
                for start in range(len(columns) - reach + 1):
                    yield columns[start : start + reach : stride]


def _weigh(columns: list[Column], fit: Fit, named: int, user: str | None) -> _Weighed:
    if not (among := _scorings_for(columns, user)):
        return _Weighed(-2 * _MOST_FOR_NAMES, Fit(), columns)
    names = [column.heading for column in columns if column.is_named and column.is_numeric]
    # With no header, a column's only claim is that it is there.
    worth = 1 if any(column.heading for column in columns) else 0.5
    score = fit.evidence - worth * min(_MOST_FOR_NAMES, _A_NAME_LEFT_OUT * (named - len(names)))
    score += _FOUR_PLAYERS * (len(columns) == 4)
    score -= _ACROSS_A_GAP * _straddles_a_gap(columns)
    score -= _AGAINST_THE_RULES * (rules_for(among[0].rules.players, user) is None)
    repeated = {name for name in names if names.count(name) > 1 and name}
    score -= _A_NAME_TWICE * any(words.role_of(name) is None for name in repeated)
    for column in columns:
        if column.counts_hands:
            score -= min(2.0, 0.4 * len(column.cells))
        elif not column.is_named:
            score -= _AN_ASIDE_TAKEN / (len(columns) if column.heads_totals else 1)
        elif len(column.cells) >= _HANDS_WITH_NO_SCORE and set(column.points) == {0}:
            score -= _A_NAME_LEFT_OUT
    return _Weighed(score, fit, columns)


def _scorings_for(columns: list[Column], user: str | None) -> tuple[Scoring, ...]:
    if len(columns) > limits.PLAYERS:
        return ()
    may_be_teams = len(columns) == 2 or all(words.names_a_team(each.heading) for each in columns)
    own = scorings(len(columns), user)
    return own + scorings(len(columns), user, teams=True) if may_be_teams else own


def _best_fit(columns: list[Column], among: Sequence[Scoring], only_telling: bool) -> Fit:
    """As points or as the steps between totals, either of which may be written negative."""
    points = _whole_rows([column.points for column in columns])
    best = fit_of(points, among, only_telling)
    if best.share < 1 or best.weight < 1:
        steps = _whole_rows([column.steps for column in columns])
        fits = [best, fit_of(steps, among, only_telling)]
        if any(sum(row) < 0 for row in points):
            fits.append(fit_of(_negated(points), among, only_telling))
        if 2 * sum(sum(row) < 0 for row in steps[1:]) >= len(steps[1:]) > 0:
            # Falling totals begin at a target, or end with the first hand.
            falling = fit_of([*_negated(steps[1:]), *points[-1:]], among, only_telling)
            fits.append(falling)
        best = max(fits, key=lambda fit: fit.evidence)
    return best


def _whole_rows(columns: list[list[int | None]]) -> list[Row]:
    return [cast(Row, row) for row in zip(*columns, strict=True) if any(row) and None not in row]


def _negated(rows: list[Row]) -> list[Row]:
    return [tuple(-n for n in row) for row in rows]


def _with_totals(chosen: list[Column], spare: list[Column]) -> tuple[list[Column], list[Column]]:
    """The points and the running totals, if the sheet has both; `chosen` may be either."""
    taken = {column.at for column in chosen}
    others = {each.at: each for each in spare if each.at not in taken and each.is_numeric}
    if len(others) < len(chosen):
        return chosen, []
    for headed in (
        [each for each in others.values() if each.given],
        [each for each in others.values() if each.heads_totals],
    ):
        if len(headed) == len(chosen) and _agreement(headed, chosen) <= _agreement(chosen, headed):
            return chosen, headed
    pairings = []
    for shift in (sign * n for n in range(1, len(chosen) + 5) for sign in (1, -1)):
        if all(column.at + shift in others for column in chosen):
            twins = [others[column.at + shift] for column in chosen]
            pairings += [(chosen, twins), (twins, chosen)]
    best = max(pairings, key=lambda pair: _agreement(*pair), default=None)
    return best if best and _agreement(*best) >= 0.5 else (chosen, [])


def _agreement(points: list[Column], totals: list[Column]) -> float:
    """The share of the points by which the totals move, with the newest hand last or first."""
    shares = []
    for order in (1, -1):
        agreeing = compared = 0
        for own, running in zip(points, totals, strict=True):
            before = pending = 0
            for scored, cell in list(zip(own.points, running.cells, strict=True))[::order]:
                pending += scored or 0
                if cell.value is not None:
                    compared += bool(pending)
                    agreeing += bool(pending) and abs(cell.value - before) == abs(pending)
                    before, pending = cell.value, 0
        shares.append(agreeing / compared if compared else 0.0)
    return max(shares)
