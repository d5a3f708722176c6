"""A model builds the case file in two steps: what is asked, then what each option offers, one option at a time."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from decision_arena.case.attribution import Attribution, with_own_files
from decision_arena.core.run import Run
from decision_arena.domain.base import Data
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile, Option
from decision_arena.domain.text import fold
from decision_arena.formats.decision.assembly import assemble
from decision_arena.formats.decision.facts import FactChecker, Findings
from decision_arena.formats.decision.framing import Framing, with_assumed_criteria
from decision_arena.formats.decision.replies import FactsReply, FrameReply
from decision_arena.formats.decision.table import NOTHING, Table, say_and_mend
from decision_arena.formats.decision.views import questions_view
from decision_arena.formats.dossier import Excerpt, Line, Place, places_of

PIECE_TOKENS = 24_000
"""Even where the window is larger: models miss more in a long text, and pieces are read in parallel."""
_OPENING_BLOCKS = 6
_ADDRESS_TOKENS = 5
GIVEN = "requirements"
"""The key of a note that a screening's runs begin with: a `Framed`."""


class Extracted(NamedTuple):
    case: CaseFile
    pieces: int


class Framed(Data):
    """What a job asks for, read once, so that all its candidates are asked the same."""

    run_id: str
    """The run that read it."""
    case: CaseFile
    pieces: int


class Extraction:
    def __init__(self, table: Table, rules: CaseFile, people: Sequence[Option]) -> None:
        self._table, self._rules, self._people = table, rules, people
        self._dossier, self._secretary = table.dossier, table.role("secretary")
        self._flagged = [c for r in rules.requirements if r.force == "gate" for c in r.citations[:1]]

    async def run(self, run: Run) -> Extracted:
        if given := run.journal.get(GIVEN):
            framed = Framed.model_validate((given.body or {})["value"])
            case, pieces = framed.case.model_copy(update={"options": list(self._people)}), framed.pieces
            found = await self._offers(run, case)
        else:
            case, pieces, reply = await self.what_is_asked(run)
            found = await self._offers(run, case) if case.has_documents else self._stated_offers(case, reply)
        facts = [fact for findings in found for fact in findings.facts]
        notices = [*case.notices, *(notice for findings in found for notice in findings.notices)]
        return Extracted(case.model_copy(update={"facts": facts, "notices": notices}), pieces)

    async def what_is_asked(self, run: Run) -> tuple[CaseFile, int, FrameReply]:
        """With the number of pieces read."""
        bare = self._table.prompt("frame", self._secretary, NOTHING, **self._frame_context(NOTHING, whole=True))
        room = self._table.room(bare) - min(len(self._flagged), 100) * _ADDRESS_TOKENS
        excerpts = self._pieces(self._dossier.lines, room)
        replies: list[FrameReply] = []
        if len(excerpts) > 1:
            reads = {f"frame/{n}": partial(self._frame, f"frame/{n}", e, False) for n, e in enumerate(excerpts, 1)}
            replies = list((await run.together(reads)).values())
        pieces = [self._framed(reply).case for reply in replies]
        gist = self._dossier.best(self._worth_rereading(pieces), room) if pieces else excerpts[0]
        reply = await self._frame("frame", gist, True, run)
        ignored = {place for r in (*replies, reply) for at in r.ignored if (place := self._dossier.place(at))}
        case = assemble(self._framed(reply).case, pieces, ignored, self._rules, self._people)
        return with_assumed_criteria(with_own_files(case, self._dossier.sources), reply), len(excerpts), reply

    def _pieces(self, lines: Sequence[Line], room: int) -> list[Excerpt]:
        fits = sum(line.tokens for line in lines) <= min(room, PIECE_TOKENS * 3 // 2)
        return self._dossier.pieces(lines, room if fits else min(room, PIECE_TOKENS))

    def _framed(self, reply: FrameReply) -> Framing:
        return Framing(reply, self._dossier, self._table.brief.as_of, self._table.lang)

    def _frame_context(self, excerpt: Excerpt, *, whole: bool) -> dict[str, Any]:
        flagged = [self._dossier.address(c) for c in self._flagged if (c.file, c.block) in excerpt.places]
        return {
            "whole": whole,
            "flagged": list(dict.fromkeys(flagged)),
            "people": [person.name for person in self._people],
            "has_documents": self._rules.has_documents,
            "rules": self._rules,
        }

    async def _frame(self, key: str, excerpt: Excerpt, whole: bool, run: Run) -> FrameReply:
        context = self._frame_context(excerpt, whole=whole)
        return await say_and_mend(
            run,
            key,
            self._secretary,
            partial(self._table.prompt, "frame", self._secretary, excerpt, **context),
            lambda reply: self._framed(reply).problems,
            returns=FrameReply,
            stage="extraction" if self._rules.has_documents else "statement",
            exact=True,
        )

    def _worth_rereading(self, pieces: Sequence[CaseFile]) -> list[Place]:
        """What must be seen together: an addendum beside the clause that it amends, a formula beside its weights."""
        gates = [requirement for piece in pieces for requirement in piece.requirements if requirement.force == "gate"]
        cited = [
            *(citation for piece in pieces if piece.award for citation in piece.award.citations),
            *(citation for piece in pieces for point in piece.doubts for citation in point.citations),
            *(citation for piece in pieces for option in piece.options for citation in option.citations),
            *(citation for gate in sorted(gates, key=lambda gate: not gate.limits) for citation in gate.citations),
            *(citation for piece in pieces for point in piece.background for citation in point.citations),
        ]
        typed = [line.place for line in self._dossier.select(lambda place: place[0] == TYPED)]
        openings = [(file, position) for file in self._dossier.labels for position in range(_OPENING_BLOCKS)]
        return [*typed, *places_of(cited), *openings]

    async def _offers(self, run: Run, case: CaseFile) -> list[Findings]:
        questions = questions_view(case, self._dossier)
        if not questions:
            return []
        checker = FactChecker(case, self._dossier, self._table.brief.as_of)
        reads: dict[str, Callable[[Run], Awaitable[Findings]]] = {}
        for option in case.options:
            context: dict[str, Any] = {"case": case, "option": option, "questions": questions}
            room = self._table.room(self._table.prompt("facts", self._secretary, NOTHING, **context))
            for number, excerpt in enumerate(self._pieces(material(self._table, case, option, room), room), 1):
                key = f"facts/{option.id}/{number}"
                reads[key] = partial(self._offer, key, option, excerpt, context, checker)
        return list((await run.together(reads)).values())

    async def _offer(
        self, key: str, option: Option, excerpt: Excerpt, context: dict[str, Any], checker: FactChecker, run: Run
    ) -> Findings:
        reply = await say_and_mend(
            run,
            key,
            self._secretary,
            partial(self._table.prompt, "facts", self._secretary, excerpt, **context),
            lambda reply: checker.check(option.id, reply.facts).problems,
            returns=FactsReply,
            stage="extraction",
            exact=True,
        )
        return checker.check(option.id, reply.facts)

    def _stated_offers(self, case: CaseFile, reply: FrameReply) -> list[Findings]:
        """With no documents, the statement itself gives the figures that the user typed, by name."""
        checker = FactChecker(case, self._dossier, self._table.brief.as_of)
        subjects = {fold(m.name): m.id for m in case.measures} | {fold(r.name): r.id for r in case.requirements}
        facts = [fact.model_copy(update={"subject": subjects.get(fold(fact.subject), "")}) for fact in reply.facts]
        return [
            checker.check(
                option.id, [f for f in facts if len(case.options) == 1 or fold(f.option) == fold(option.name)]
            )
            for option in case.options
        ]


def material(table: Table, case: CaseFile, option: Option, room: int) -> list[Line]:
    """An option's own files and the shared ones. A long tender is cut to cited clauses and what names the option."""
    rivals = {file for other in case.options if other is not option for file in other.files}
    lines = table.dossier.select(lambda place: place[0] not in rivals)
    if sum(line.tokens for line in lines) <= min(room, PIECE_TOKENS) or not option.files:
        return lines
    cited = places_of(citation for item in (*case.requirements, case.award) if item for citation in item.citations)
    tenders = {file for file, _ in cited} - {TYPED, *option.files}
    attribution, kept = Attribution(case, table.dossier.sources), set(cited)
    return [
        line
        for line in lines
        if line.place[0] not in tenders or line.place in kept or option.id in attribution.named_in(line.text)
    ]
