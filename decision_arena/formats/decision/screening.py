"""A screening's runs: one reads what the job asks for, and one for each candidate checks a CV against that."""

from hashlib import sha256

from decision_arena.case.crosscheck import CrossCheck
from decision_arena.case.evaluation import evaluate
from decision_arena.case.masking import protected_condition_notices, without_protected_gates
from decision_arena.case.matrix import build_matrix
from decision_arena.case.rules.extract import check_gates
from decision_arena.core.events import End
from decision_arena.core.history import History
from decision_arena.core.run import Run
from decision_arena.domain.case import CaseFile, Option
from decision_arena.domain.document import Citation
from decision_arena.domain.screening import Assessment
from decision_arena.domain.text import fold
from decision_arena.formats.decision.amendments import scored
from decision_arena.formats.decision.debate import score
from decision_arena.formats.decision.extraction import Extraction, Framed
from decision_arena.formats.decision.protocol import Laid, assess, lay_table
from decision_arena.formats.intake import Intake
from decision_arena.wording import tr

PROTOCOL = 1
FRAMED = "framed"
"""The key of the note that the first run leaves for the others."""


async def screen(run: Run) -> End:
    intake = Intake.thaw(History(run.journal.events()))
    people = intake.identities.options() if intake.identities else []
    found = await (_candidate(run, intake, people[0]) if people else _job(run, lay_table(run, intake)))
    run.note("assessment", Assessment, lambda: found)
    return End(status="complete")


async def _job(run: Run, laid: Laid) -> Assessment:
    case, pieces, lang = laid.rules, 0, run.start.lang
    if run.start.engine == "model":
        # Told of several candidates, the model names criteria where the job states no rule for choosing.
        field = [Option(id=f"opt{n}", name=tr(lang, "screen.anyone", number=n)) for n in (1, 2)]
        case, pieces, _ = await Extraction(laid.table, laid.rules, field).what_is_asked(run)
    case = without_protected_gates(case).model_copy(update={"options": [], "facts": []})
    framed = run.note(FRAMED, Framed, lambda: Framed(run_id=run.start.run_id, case=case, pieces=pieces))
    notices = [*laid.warnings, *protected_condition_notices(laid.table.dossier.documents, lang), *framed.case.notices]
    case = framed.case.model_copy(update={"notices": notices})
    return Assessment(case=case, evaluation=evaluate(case))


async def _candidate(run: Run, intake: Intake, candidate: Option) -> Assessment:
    laid = lay_table(run, intake, by_rule=run.start.engine == "offline")
    table, case, second_reading = laid.table, laid.rules, None
    if run.start.engine == "model":
        case = (await Extraction(table, case, [candidate]).run(run)).case
        if failed := _failed_gates(case):
            # A wrong pass meets the rules in the review. A wrong rejection would never be looked at again.
            glance = CrossCheck(check_gates(intake.brief, laid.documents, case.lang, [candidate], failed))
            is_disputed = all(cell.status == "met" for cell in glance.evaluation.cells)
            second_reading = CrossCheck(lay_table(run, intake).rules) if is_disputed else glance
        elif case.award and case.award.assumed:
            marks = await score(table, case, f"scores/{candidate.id}", table.role("secretary"), candidate, run)
            case = scored(case, {candidate.id: [marks]}, table.dossier)
    case, evaluation = assess(case, second_reading)
    # Letters and digits alone, so that a CV sent as both PDF and Word is seen to be one.
    text = "".join(block.text for each in laid.documents if each.file in candidate.files for block in each.blocks)
    fingerprint = sha256("".join(filter(str.isalnum, fold(text))).encode()).hexdigest()
    case = case.model_copy(update={"notices": [*laid.warnings, *case.notices]})
    return Assessment(case=case, evaluation=evaluation, fingerprint=fingerprint)


def _failed_gates(case: CaseFile) -> list[Citation]:
    """Where they are stated."""
    failed = {cell.requirement for cell in build_matrix(case) if cell.status == "not_met"}
    return [citation for each in case.requirements if each.hard and each.id in failed for citation in each.citations]
