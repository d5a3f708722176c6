"""The ranking as a reader checks it: each total with its working, and a reason for everyone who did not win."""

from collections.abc import Mapping
from decimal import Decimal

from decision_arena.case.formula import Values, filled, rounded
from decision_arena.case.matrix import is_open, unique
from decision_arena.case.ranking import Contest, compare, in_order, points, total
from decision_arena.case.units import plain, show
from decision_arena.domain.case import AwardRule, CaseFile, Measure, Point, Term
from decision_arena.domain.evaluation import Cell, Part, Standing
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import listed, tr


def sole_measure(case: CaseFile) -> Measure | None:
    """The measure that is the whole rule, as price is under lowest price."""
    if case.award is None or len(case.award.terms) != 1 or case.award.terms[0].weight != 1:
        return None
    return next((measure for measure in case.measures if measure.id == case.award.terms[0].formula.strip()), None)


def show_total(case: CaseFile, amount: Decimal) -> str:
    measure = sole_measure(case)
    if measure and measure.unit:
        return show(Quantity(value=amount, unit=measure.unit), case.lang)
    # A total that is to be as low as possible is a cost, not a score.
    is_score = case.award is not None and case.award.direction == "highest"
    return tr(case.lang, "case.points", points=_score(amount)) if is_score else plain(rounded(amount, 2))


def show_weight(weight: Decimal) -> str:
    return f"{plain(rounded(weight * 100, 2))}%" if weight < 1 else plain(rounded(weight, 2))


def build_standings(case: CaseFile, cells: list[Cell], contest: Contest, winner: str | None) -> list[Standing]:
    field = contest.known()
    ranked = _ranked(case, case.award, field) if case.award else {}
    rest = sorted((o.id for o in case.options if o.id not in ranked), key=lambda o: o not in contest.options)
    standings = []
    for option in sorted([*ranked, *rest], key=lambda option: option != winner):
        standing = ranked.get(option) or Standing(option=option, status="eligible")
        standing = standing.model_copy(update={"status": contest.statuses[option]})
        own = [cell for cell in cells if cell.option == option]
        reason = None if option == winner else _reason(case, standing, own, decided=winner is not None)
        standings.append(standing.model_copy(update={"reason": reason}))
    return standings


def failures(case: CaseFile, cells: list[Cell]) -> Point:
    """The hard requirements broken among one option's cells."""
    requirements = {requirement.id: requirement for requirement in case.requirements if requirement.hard}
    broken = [cell for cell in cells if cell.status == "not_met" and cell.requirement in requirements]
    texts = [tr(case.lang, "case.broke", name=requirements[c.requirement].name, working=c.working) for c in broken]
    quotes = (q for cell in broken for q in [*cell.citations, *requirements[cell.requirement].citations[:1]])
    return Point(text=tr(case.lang, "case.semicolon").join(texts), citations=unique(quotes))


def _ranked(case: CaseFile, rule: AwardRule, field: Mapping[str, Values]) -> dict[str, Standing]:
    members, order = list(field.values()), in_order(rule, field)
    ranked: dict[str, Standing] = {}
    for place, option in enumerate(order):
        tied = place and compare(rule, field[order[place - 1]], field[option], members) == 0
        amount = total(rule, field[option], members)
        ranked[option] = Standing(
            option=option,
            status="eligible",
            rank=ranked[order[place - 1]].rank if tied else place + 1,
            total=rounded(amount, 4),
            shown=show_total(case, amount),
            parts=[] if sole_measure(case) else [_part(rule, term, field[option], members) for term in rule.terms],
        )
    return ranked


def _part(rule: AwardRule, term: Term, values: Values, field: list[Values]) -> Part:
    earned, working = points(rule, term, values, field), filled(term.formula, values, field, plain)
    if term.weight != 1:
        working = f"{show_weight(term.weight)} × " + (f"({working})" if " " in working else working)
    if " " in working:
        working += f" = {_score(earned)}"
    return Part(name=term.name, points=rounded(earned, 4), working=working)


def _score(amount: Decimal) -> str:
    """Two places, or up to four where that is the exact figure."""
    exact = rounded(amount, 4)
    return plain(exact) if exact == amount != rounded(amount, 2) else f"{rounded(amount, 2):,.2f}"


def _reason(case: CaseFile, standing: Standing, cells: list[Cell], *, decided: bool) -> Point | None:
    lang = case.lang
    if standing.status == "disqualified":
        failed = failures(case, cells)
        return Point(text=tr(lang, "case.loser_out", failures=failed.text), citations=failed.citations)
    if decided and case.award and standing.rank:
        text = tr(
            lang, "case.loser_behind", rule=case.award.text.rstrip("。."), total=standing.shown, rank=standing.rank
        )
        return Point(text=text, citations=case.award.citations[:1])
    if decided:
        return Point(text=tr(lang, "case.loser_cannot_catch_up"))
    requirements = {requirement.id: requirement for requirement in case.requirements}
    unsettled = [requirements[c.requirement].name for c in cells if is_open(c, requirements[c.requirement])]
    return Point(text=tr(lang, "case.loser_held", names=listed(lang, unsettled))) if unsettled else None
