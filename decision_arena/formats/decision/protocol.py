"""The decision format: statement, advocacy and inquiry beside the blind round, later rounds, draft, ruling."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from decision_arena.case.cautions import few_bids_notices
from decision_arena.case.collusion import likeness_notices
from decision_arena.case.crosscheck import CrossCheck
from decision_arena.case.evaluation import evaluate
from decision_arena.case.instructions import withhold_instructions
from decision_arena.case.masking import protected_condition_notices, without_protected_gates
from decision_arena.case.rules.extract import extract_case
from decision_arena.core.events import Answer, End, Question
from decision_arena.core.history import History
from decision_arena.core.run import Run
from decision_arena.domain.base import Data
from decision_arena.domain.case import CaseFile, Notice
from decision_arena.domain.debate import Speech
from decision_arena.domain.document import Document
from decision_arena.domain.evaluation import Evaluation
from decision_arena.domain.ruling import Outcome
from decision_arena.domain.text import fold
from decision_arena.errors import UsageError
from decision_arena.formats.decision.amendments import amended, scored
from decision_arena.formats.decision.debate import Debate
from decision_arena.formats.decision.extraction import Extraction
from decision_arena.formats.decision.floor import Floor, choice_of, claims_in, speeches_of
from decision_arena.formats.decision.offline import Voice
from decision_arena.formats.decision.replies import DraftReply, RulingReply
from decision_arena.formats.decision.statement import statement
from decision_arena.formats.decision.table import Table, say_and_mend
from decision_arena.formats.decision.verdict import as_ruled, build_ruling, objections, verdict_text
from decision_arena.formats.dossier import Dossier, content_hash
from decision_arena.formats.intake import Intake, relocated
from decision_arena.settings import Role, Settings
from decision_arena.wording import tr

PROTOCOL = 1
"""Raised whenever keys, prompts or the order of calls change, since an unfinished run could then not be replayed."""
HOLD, GO_ON = "case", "continue"
"""The key of the question that holds a run after its case file, and its answer. The notes `held/…` are the versions."""


class Provisional(Data):
    """The result before any debate."""

    verdict: str
    choice: str
    judgement: bool


async def decide(run: Run) -> End:
    intake = Intake.thaw(History(run.journal.events()))
    run.watcher.stage("statement")
    review = await _open(run, intake)
    floor, table = review.floor, review.floor.table

    run.gate("advocacy")
    debate = Debate(floor)
    await debate.open(run)
    review.case = scored(review.case, debate.scores, table.dossier)
    review.reassess(run)
    while await debate.carry_on(run):
        review.reassess(run)

    run.gate("draft")
    run.watcher.stage("draft")
    secretary = table.role("secretary")
    draft = await run.say("draft", secretary, floor.prompt(run, "draft", secretary), returns=DraftReply, stage="draft")
    floor.record(run, speeches_of(run)[-1].number + 1, "draft", secretary, draft)
    review.reassess(run, draft)

    run.gate("ruling")
    run.watcher.stage("ruling")
    outcome = await _rule(run, review, debate)
    return End(status="degraded" if outcome.absent or table.brief.unread else "complete")


@dataclass
class Review:
    case: CaseFile
    """Before the debate's amendments, which `floor.case` has."""
    floor: Floor
    second_reading: CrossCheck | None
    warnings: list[Notice]
    """Kept from the models, since they quote what was withheld."""
    pieces: int

    def reassess(self, run: Run, draft: DraftReply | None = None) -> None:
        settled = (draft.upheld, draft.overruled) if draft else ()
        self.floor.update(*assess(amended(self.case, claims_in(speeches_of(run)), *settled), self.second_reading))


def assess(case: CaseFile, second_reading: CrossCheck | None) -> tuple[CaseFile, Evaluation]:
    evaluation = evaluate(case)
    if second_reading is None:
        return case, evaluation
    notices = [*case.notices, *second_reading.disagreements(case, evaluation)]
    dispute = second_reading.dispute(case, evaluation)
    case = case.model_copy(update={"notices": notices, "doubts": [*case.doubts, *filter(None, [dispute])]})
    return case, evaluate(case) if dispute else evaluation


class Laid(NamedTuple):
    table: Table
    rules: CaseFile
    """What the rules alone make of the documents."""
    documents: list[Document]
    warnings: list[Notice]


def lay_table(run: Run, intake: Intake, *, by_rule: bool = True) -> Laid:
    """All that comes before the first call. Without `by_rule`, `rules` holds only the people."""
    lang, brief = run.start.lang, intake.brief
    documents, warnings = withhold_instructions(sorted(intake.documents, key=content_hash), lang)
    people = intake.identities.options() if intake.identities else []
    rules = extract_case(brief, documents, lang, people) if by_rule else CaseFile(lang=lang, options=people)
    rules = _fair(intake, rules)
    # Shared documents go first, so that the requests about each option begin alike.
    owned = {file for option in rules.options for file in option.files}
    dossier = Dossier([brief.as_document(), *sorted(documents, key=lambda document: document.file in owned)])
    team = [Role.model_validate(role) for role in run.start.team]
    table = Table(
        brief, lang, Settings.model_validate(run.start.settings), team, dossier, intake.identities is not None
    )
    run.seed = dossier.seed
    run.note("seed", int, lambda: run.seed)
    return Laid(table, rules, documents, warnings)


def _fair(intake: Intake, case: CaseFile) -> CaseFile:
    return without_protected_gates(case) if intake.identities else case


async def _open(run: Run, intake: Intake) -> Review:
    table, rules, documents, warnings = lay_table(run, intake)
    lang, brief, dossier, fair = run.start.lang, intake.brief, table.dossier, partial(_fair, intake)
    people = intake.identities.options() if intake.identities else []
    read, pieces, second_reading = rules, 0, None
    if intake.corrected is not None:
        read = relocated(intake.corrected, dossier.documents)
    elif run.start.engine == "model":
        run.gate("extraction")
        (read, pieces), second_reading = await Extraction(table, rules, people).run(run), CrossCheck(rules)
    case = run.note("case", CaseFile, lambda: fair(read))
    if run.journal.get("setup") and (corrected := _hold(run, case, second_reading)):
        # As with a corrected workbook: what the second reading found is by now in the case file, to be settled there.
        case, second_reading = fair(corrected), None
    floor = Floor(table, *assess(case, second_reading))
    first = floor.evaluation
    result = Provisional(verdict=first.verdict, choice=case.name_of(first.choice), judgement=first.judgement)
    run.note("provisional", Provisional, lambda: result)
    run.note("speech/1", Speech, lambda: statement(case, first, brief.topic, table.role("secretary").title(lang)))
    warnings += (
        protected_condition_notices(dossier.documents, lang) if intake.identities else likeness_notices(case, documents)
    )
    return Review(case, floor, second_reading, warnings, pieces)


def _hold(run: Run, case: CaseFile, second_reading: CrossCheck | None) -> CaseFile | None:
    """Waits while a person looks, and gives their last version of the case file if it differs."""

    def read(answer: Answer) -> None:
        if fold(answer.text) not in (GO_ON, "继续"):
            raise UsageError("web.not_continue")

    shown = run.note("held/0", CaseFile, lambda: assess(case, second_reading)[0])
    run.ask(HOLD, Question(text=tr(run.start.lang, "web.hold_question"), choices=[GO_ON]), read)
    last = CaseFile.model_validate(History(run.journal.events()).notes("held/")[-1])
    return None if last == shown else last


async def _rule(run: Run, review: Review, debate: Debate) -> Outcome:
    floor, table = review.floor, review.floor.table
    chair, speeches, lang = table.role("decision_maker"), speeches_of(run), table.lang
    prompt = partial(floor.prompt, run, "ruling", chair)
    reply = await say_and_mend(
        run, "ruling", chair, prompt, partial(objections, floor), returns=RulingReply, stage="ruling"
    )
    warnings = [*review.warnings, *few_bids_notices(floor.case, floor.evaluation, table.dossier.documents)]
    if objections(floor, reply):
        wanted = verdict_text(floor, reply.verdict, choice_of(floor.case, reply))
        warnings.insert(0, Notice(kind="overruled", text=tr(lang, "decision.overruled", wanted=wanted)))
        reply = Voice(prompt()).ruling().model_copy(update={"risks": [], "accepted": [], "dismissed": []})
    floor.record(run, speeches[-1].number + 1, "ruling", chair, reply)
    outcome = Outcome(
        case=floor.case.model_copy(update={"notices": [*warnings, *floor.case.notices]}),
        evaluation=as_ruled(floor, reply),
        ruling=build_ruling(floor, reply, speeches),
        rounds=debate.rounds,
        stopped=debate.stopped,
        absent=[table.advisors[seat].title(lang) for seat in debate.absent],
        coverage=_coverage(run, review),
    )
    return run.note("outcome", Outcome, lambda: outcome)


def _coverage(run: Run, review: Review) -> str:
    dossier, lang = review.floor.table.dossier, run.start.lang
    if len(dossier.documents) == 1:
        return ""
    values = {"files": len(dossier.documents) - 1, "pieces": review.pieces}
    reader = "model" if review.pieces == 1 else "pieces" if review.pieces else "rules"
    read = tr(
        lang, "decision.read_by_person" if run.journal.get("corrections") else f"decision.read_by_{reader}", **values
    )
    seen = sum(line.tokens for line in dossier.lines if line.place in review.floor.excerpt.places)
    share = seen * 100 // sum(line.tokens for line in dossier.lines)
    return read + (tr(lang, "decision.debate_saw", share=share) if share < 100 and run.start.engine == "model" else "")
