"""Orders the candidates of a screening. Neither a name nor a file's name or place has any part in it."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from decision_arena.batch.workbooks import Page, Row, write_workbook
from decision_arena.case.matrix import limits_text
from decision_arena.core.history import History
from decision_arena.domain.case import CaseFile
from decision_arena.domain.text import fold
from decision_arena.reports.places import quotation
from decision_arena.reports.screening import assessment_in, finding
from decision_arena.wording import Lang, listed, tr

_STATUSES = ("eligible", "undetermined", "disqualified")
_MOST_QUOTES = 8


@dataclass
class Candidate:
    """Only what the workbook shows, since a screening holds them all at once."""

    file: str
    record: str
    run_id: str
    name: str
    fingerprint: str
    status: str
    merit: tuple[int, int, int, bool, Decimal, int]
    """Lower is better."""
    total: Decimal | None
    preferences: list[str]
    reason: str
    quotes: str
    notes: list[str]
    rank: int = 0
    shortlisted: bool = False


@dataclass
class Ranking:
    candidates: list[Candidate] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    """Why each file was not assessed."""
    duplicates: dict[str, str] = field(default_factory=dict)
    """The file that each one repeats."""
    left_out: int = 0
    """How many are level with the last on the shortlist, and not on it."""

    @property
    def shortlist(self) -> list[Candidate]:
        return [each for each in self.candidates if each.shortlisted]

    def settle(self, top: int, lang: Lang) -> None:
        self._set_duplicates_aside()
        self.candidates.sort(key=lambda each: (each.merit, each.fingerprint, each.file))
        by_name = defaultdict(list)
        for at, each in enumerate(self.candidates):
            before = self.candidates[at - 1]
            each.rank = before.rank if at and before.merit == each.merit else at + 1
            each.shortlisted = at < top and each.status != "disqualified"
            by_name[fold(each.name)].append(each)
        for group in (group for group in by_name.values() if len(group) > 1):
            for each in group:
                others = [other.file for other in group[:4] if other is not each]
                each.notes.append(tr(lang, "screen.same_name", files=listed(lang, others)))
        last = [each.rank for each in self.shortlist[-1:]]
        self.left_out = sum(each.rank in last and not each.shortlisted for each in self.candidates)

    def _set_duplicates_aside(self) -> None:
        first: dict[tuple[str, str], Candidate] = {}
        for each in sorted(self.candidates, key=lambda each: each.file):
            kept = first.setdefault((each.fingerprint, fold(each.name)), each)
            if kept is not each:
                self.duplicates[each.file] = kept.file
        self.candidates = list(first.values())


def candidate_in(history: History, file: str, record: str, job: CaseFile) -> Candidate:
    found, lang = assessment_in(history), history.start.lang
    case, result = found.case, finding(found)
    person = next(person for person in history.note("identities")["people"] if person["candidate"])
    sign = 1 if case.award and case.award.direction == "lowest" else -1
    standing = (_STATUSES.index(result.status), result.broken, result.open)
    notes = [notice.text for notice in case.notices if notice.text not in {each.text for each in job.notices}]
    notes += [warning[lang] for warning in history.notes("document/")[-1]["warnings"]]
    notes += [] if person["aliases"] else [tr(lang, "screen.no_name")]
    return Candidate(
        file=file,
        record=record,
        run_id=history.start.run_id,
        name=person["name"],
        fingerprint=found.fingerprint,
        status=result.status,
        merit=(*standing, result.total is None, sign * (result.total or Decimal(0)), -len(result.preferences)),
        total=result.total,
        preferences=result.preferences,
        reason=result.reason.text,
        quotes="\n".join(quotation(each, lang) for each in result.reason.citations[:_MOST_QUOTES]),
        notes=notes,
    )


def write_ranking(path: Path, title: str, ranking: Ranking, job: CaseFile, cautions: list[str]) -> None:
    lang = job.lang

    def say(key: str, **values: object) -> str:
        return tr(lang, f"screen.{key}", **values)

    ranked: list[Row] = [
        [
            *(each.rank, each.name, tr(lang, f"report.status_{each.status}"), say("yes") * each.shortlisted),
            *("" if each.total is None else each.total, len(each.preferences), each.reason, each.quotes),
            *("\n".join(each.notes), each.file, each.record, each.run_id),
        ]
        for each in ranking.candidates
    ]
    columns = {"rank": 7, "candidate": 20, "status": 15, "shortlist": 9, "score": 8, "preferences": 12, "reason": 46}
    columns |= {"quotes": 64, "notes": 30, "file": 24, "record": 28, "run": 24}
    others = [[file, say("unread"), reason] for file, reason in ranking.unread.items()]
    others += [[file, say("duplicate"), say("same_as", file=first)] for file, first in ranking.duplicates.items()]
    asked = [
        [r.name, tr(lang, f"report.force_{r.force}"), limits_text(r, lang), quotation(r.citations[0], lang)]
        for r in job.requirements
    ]
    asked += [[say("warning"), "", "", point.text] for point in (*job.doubts, *job.notices)]
    counts = say("counts", ranked=len(ranked), unread=len(ranking.unread), duplicates=len(ranking.duplicates))
    about = [" ".join([tr(lang, "report.caution_hiring"), *cautions]), say("how_ranked"), counts]
    pages = [
        Page(say("sheet_ranking"), about, "screen", columns, ranked),
        Page(say("sheet_others"), [counts], "screen", {"file": 40, "status": 16, "reason": 80}, sorted(others)),
        Page(say("requirements"), [], "screen", {"requirement": 30, "force": 16, "limit": 18, "quotes": 80}, asked),
    ]
    write_workbook(path, title, pages, lang)
