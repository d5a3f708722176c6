"""Plans a council, and writes the interim summary of a paused one."""

from dataclasses import replace
from pathlib import Path

from decision_arena.api.plan import Ask, Plan, plan_meeting
from decision_arena.core.events import Answer
from decision_arena.documents.own import is_own
from decision_arena.domain.brief import Brief
from decision_arena.domain.council import Setup, Summary
from decision_arena.domain.council_outline import as_text, outline
from decision_arena.domain.document import Document
from decision_arena.errors import UsageError, WaitingError, speaking
from decision_arena.records.files import check_file, replace_files
from decision_arena.records.home import StoredRun, find_run
from decision_arena.records.outputs import usual_prefix
from decision_arena.records.replaced import keep
from decision_arena.reports.council import paper
from decision_arena.reports.markdown import markdown
from decision_arena.reports.meeting import Minutes


def plan_council(ask: Ask, setup: Setup) -> Plan:
    if setup.continues:
        return _continued(ask, setup, find_run(setup.continues))
    if not ask.topic:
        raise UsageError("council.no_topic")
    return plan_meeting("council", ask, setup)


def pausing_answer(stored: StoredRun) -> Answer | None:
    """A council that waits on a question reaches no gate, so there a pause is given as the answer."""
    history = stored.history()
    has_begun = history.start.format == "council" and "gate/round/1" in history.bodies
    return Answer(text="pause", via="command") if has_begun and history.open_question else None


def tell_pause(stored: StoredRun) -> WaitingError | None:
    """Writes the interim summary, where there is one, and says where it is."""
    if not stored.history().notes("summary/"):
        return None
    path = Path(f"{usual_prefix(stored)}.interim.md")
    check_file(path)
    minutes = Minutes(stored.journal.events())
    keep(stored, [path] if path.is_file() and not is_own(path) else [])
    replace_files({path: markdown(minutes.with_provenance(paper(minutes))).encode()}, stored.id)
    return WaitingError("council.paused", path=path, run=stored.id)


def _continued(ask: Ask, setup: Setup, earlier: StoredRun) -> Plan:
    """It starts from the earlier council's latest summary. What is not given anew is carried over."""
    history, lang = earlier.history(), earlier.lang()
    if history.start.format != "council" or not history.notes("summary/"):
        with speaking(ask.lang or lang):
            raise UsageError("council.no_summary", run=earlier.id)
    brief, summary = Brief.model_validate(history.note("brief")), Summary.model_validate(history.notes("summary/")[-1])
    ask = replace(
        ask,
        topic=ask.topic or brief.topic,
        background=ask.background or brief.background,
        constraints=ask.constraints or brief.constraints,
        lang=ask.lang or (None if ask.topic else lang),
    )
    setup = setup.model_copy(update={"continues": earlier.id, "earlier": as_text(outline(summary, lang), lang)})
    plan = plan_meeting("council", ask, setup)
    if ask.paths:
        return plan
    documents = [Document.model_validate(value) for value in history.notes("document/")]
    carried = plan.intake.brief.model_copy(update={"unread": brief.unread})
    return replace(plan, intake=replace(plan.intake, brief=carried, documents=documents), sources=earlier.inputs())
