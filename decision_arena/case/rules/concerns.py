"""What was not understood never decides a case. Where it could matter, it lifts a failure or stops a ruling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from decision_arena.case.matrix import build_matrix, option_statuses
from decision_arena.case.ranking import Contest
from decision_arena.domain.case import CaseFile, Fact, Point
from decision_arena.domain.document import Citation
from decision_arena.wording import tr

_MOST_OF_A_KIND = 3
_SHOWN = 160


@dataclass(frozen=True)
class Concern:
    key: str
    """Its text in `locales/rules.toml`. With none it only lifts failures."""
    citation: Citation
    option: str | None = None
    """None where it bears on all."""
    lifts: frozenset[str] = frozenset()
    """The requirements on which a failure is no longer certain."""
    could_help: bool = False
    """It matters even for an option that is behind."""
    needs_rivals: bool = False
    """It bears only on the order of the options."""
    unless_left: int = 0
    """It matters only if some options are left in the contest, and fewer than this."""
    shown: str = ""
    """What to quote, where that is more than the citation."""


class Ledger:
    """The words that the case file rests on."""

    def __init__(self, citations: Iterable[Citation]) -> None:
        self._quotes: dict[tuple[str, int | None], set[str]] = {}
        for citation in citations:
            self._quotes.setdefault((citation.file, citation.block), set()).add(citation.quote)
        self.files = {file for file, _ in self._quotes}

    def __contains__(self, citation: Citation) -> bool:
        quotes = self._quotes.get((citation.file, citation.block), ())
        return any(quote in citation.quote or citation.quote in quote for quote in quotes)


def settled(case: CaseFile, concerns: Sequence[Concern]) -> CaseFile:
    case = case.model_copy(update={"facts": _without_unsure_failures(case, concerns)})
    cells = build_matrix(case)
    contest = Contest(case, cells, option_statuses(case, cells))
    ahead = {option for option in contest.options if contest.could_win(option)}
    doubts: dict[tuple[str, str | None], dict[Citation, Point]] = {}
    for concern in concerns:
        if concern.unless_left and not 0 < len(contest.options) < concern.unless_left:
            continue
        field = contest.options if concern.could_help else ahead
        if concern.key and concern.option in (None, *field) and (len(contest.options) > 1 or not concern.needs_rivals):
            quote = (concern.shown or concern.citation.quote)[:_SHOWN].rstrip("。.")
            text = tr(case.lang, f"rules.{concern.key}", option=case.name_of(concern.option), quote=quote)
            point = Point(text=text, citations=[concern.citation])
            doubts.setdefault((concern.key, concern.option), {})[concern.citation] = point
    points = {c: point for kind in doubts.values() for c, point in list(kind.items())[:_MOST_OF_A_KIND]}
    return case.model_copy(update={"doubts": [*case.doubts, *points.values()] if case.options else []})


def _without_unsure_failures(case: CaseFile, concerns: Sequence[Concern]) -> list[Fact]:
    subjects = {requirement.id: requirement.subject for requirement in case.requirements}
    lifting = [concern for concern in concerns if concern.lifts]
    lifted = {
        (cell.option, subjects[cell.requirement]): concern.citation
        for cell in build_matrix(case)
        for concern in (lifting if cell.status == "not_met" else [])
        if cell.requirement in concern.lifts and concern.option in (None, cell.option)
    }

    def reopened(fact: Fact, cause: Citation) -> Fact:
        working = tr(case.lang, "rules.lifted", quote=cause.quote[:_SHOWN].rstrip("。."))
        return fact.model_copy(update={"superseded": True, "working": working, "citations": [*fact.citations, cause]})

    return [reopened(f, cause) if (cause := lifted.get((f.option, f.subject))) else f for f in case.facts]
