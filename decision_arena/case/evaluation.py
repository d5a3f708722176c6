"""From a case file to the verdict that its evidence allows. A pure function: no model, no clock, no file."""

from collections.abc import Iterator
from decimal import Decimal

from decision_arena.case.cautions import low_price_notices
from decision_arena.case.formula import rounded
from decision_arena.case.matrix import build_matrix, option_statuses, unique
from decision_arena.case.ranking import Contest
from decision_arena.case.sensitivity import find_flips
from decision_arena.case.standings import build_standings, failures, show_total
from decision_arena.case.unknowns import find_unknowns
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile, Notice, Point
from decision_arena.domain.evaluation import Cell, Evaluation, Standing, Unknown, Verdict
from decision_arena.wording import listed, tr

VERSION = 1
CLOSE_CALL = Decimal("0.01")
"""A lead below this share of the winner's total is flagged."""


def evaluate(case: CaseFile) -> Evaluation:
    cells = build_matrix(case)
    contest = Contest(case, cells, option_statuses(case, cells))
    leader = contest.winner()
    judgement = bool(contest.options) and not case.doubts and _is_matter_of_judgement(case)
    scored = case.award is not None and len(contest.options) > 1
    winner = None if case.doubts or (judgement and not scored) else leader
    all_fail = bool(case.options) and not contest.options and not case.doubts
    verdict: Verdict = "adopt" if winner else "reject" if all_fail else "defer"
    standings = build_standings(case, cells, contest, winner)
    unknowns = find_unknowns(case, cells, contest, leader)
    if verdict == "defer" and not any(unknown.blocking for unknown in unknowns):
        unknowns.insert(0, _impasse(case, contest, judgement))
    margin, close = _margin(case, standings) if winner else ("", [])
    return Evaluation(
        version=VERSION,
        verdict=verdict,
        choice=winner,
        judgement=judgement,
        adoptable=[winner] if winner else _open_to_judgement(case, contest) if judgement else [],
        cells=cells,
        standings=standings,
        reasons=list(_reasons(case, cells, standings, winner, unknowns)),
        unknowns=unknowns,
        margin=margin,
        flips=find_flips(case, contest.known(), winner, contest.needed) if winner else [],
        notices=[*close, *low_price_notices(case, contest.options)],
    )


def _is_matter_of_judgement(case: CaseFile) -> bool:
    """Being within the user's own limits is no reason to adopt a lone proposal; winning a stated contest is."""
    if not case.has_documents:
        return True
    if case.award is not None:
        return case.award.assumed
    gates = [requirement for requirement in case.requirements if requirement.force == "gate"]
    documented = any(citation.file != TYPED for gate in gates for citation in gate.citations)
    return not gates or (len(case.options) == 1 and not documented)


def _open_to_judgement(case: CaseFile, contest: Contest) -> list[str]:
    """With no documents a gate cannot be checked, so it becomes a condition. With documents it must be shown."""
    if not case.has_documents:
        return contest.options
    live = [option for option in contest.options if contest.could_win(option)]
    return live if all(contest.statuses[option] == "eligible" for option in live) else []


def _impasse(case: CaseFile, contest: Contest, judgement: bool) -> Unknown:
    """Why nothing wins although no fact is missing."""
    known = contest.known()
    tied = [case.name_of(option) for option in contest.options if contest.could_win(option)]
    if not case.options:
        cause = "no_options" if case.has_documents else "no_named_options"
    elif known:
        cause = "tie"
    elif judgement:
        cause = "judgement"
    else:
        cause = "no_rule" if case.award is None else "no_result"
    return Unknown(
        text=tr(case.lang, f"case.{cause}", options=listed(case.lang, tied)),
        owner=tr(case.lang, "case.owner_sponsor"),
        consequence=tr(case.lang, f"case.{cause}_remedy"),
    )


def _margin(case: CaseFile, standings: list[Standing]) -> tuple[str, list[Notice]]:
    if len(standings) < 2 or standings[0].total is None or standings[1].total is None:
        return "", []
    lead = abs(standings[0].total - standings[1].total)
    # As a reader would subtract the two totals shown, unless that hides the lead.
    lead = abs(rounded(standings[0].total, 2) - rounded(standings[1].total, 2)) or lead
    first, second = (case.name_of(standing.option) for standing in standings[:2])
    text = tr(
        case.lang, "case.margin" if lead else "case.margin_tie", first=first, second=second, lead=show_total(case, lead)
    )
    is_close = lead <= abs(standings[0].total) * CLOSE_CALL
    return text, [Notice(kind="close", text=tr(case.lang, "case.close", margin=text))] if is_close else []


def _reasons(
    case: CaseFile, cells: list[Cell], standings: list[Standing], winner: str | None, unknowns: list[Unknown]
) -> Iterator[Point]:
    lang = case.lang
    if winner:
        yield from _winning_reasons(case, cells, standings, winner)
    elif blocking := [unknown for unknown in unknowns if unknown.blocking]:
        if len(blocking) == 1:
            yield Point(text=blocking[0].text, citations=blocking[0].citations)
        else:
            subjects = list(dict.fromkeys(case.name_of(u.subject) for u in blocking if u.subject))
            key = "case.reason_open_named" if 0 < len(subjects) <= 4 else "case.reason_open"
            yield Point(text=tr(lang, key, count=len(blocking), names=listed(lang, subjects)))
    for standing in standings:
        if standing.status == "disqualified":
            failed = failures(case, [cell for cell in cells if cell.option == standing.option])
            text = tr(lang, "case.reason_out", option=case.name_of(standing.option), failures=failed.text)
            yield Point(text=text, citations=failed.citations)


def _winning_reasons(case: CaseFile, cells: list[Cell], standings: list[Standing], winner: str) -> Iterator[Point]:
    lang, name = case.lang, case.name_of(winner)
    gates = {requirement.id for requirement in case.requirements if requirement.force == "gate"}
    passed = [cell for cell in cells if cell.option == winner and cell.requirement in gates]
    if passed:
        names = listed(lang, [case.name_of(cell.requirement) for cell in passed])
        key = "case.reason_passes_named" if len(passed) <= 6 else "case.reason_passes"
        quotes = unique(citation for cell in passed[:6] for citation in cell.citations[:1])
        yield Point(text=tr(lang, key, option=name, count=len(passed), names=names), citations=quotes)
    rivals = [standing for standing in standings[1:] if standing.status != "disqualified"]
    if not rivals or case.award is None:
        if len(standings) > 1:
            yield Point(text=tr(lang, "case.reason_only", option=name))
        return
    behind = listed(lang, [f"{case.name_of(rival.option)} {rival.shown}" for rival in rivals[:3] if rival.shown])
    totals = tr(lang, "case.totals", total=standings[0].shown, behind=behind) if behind and standings[0].shown else ""
    key = "case.reason_first_assumed" if case.award.assumed else "case.reason_first"
    text = tr(lang, key, option=name, rule=case.award.text.rstrip("。."), totals=totals)
    yield Point(text=text, citations=case.award.citations[:2])
