"""The guard on the ruling: a model may be more cautious than the evidence, on a quote, and never less."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from decision_arena.domain.case import Notice, Point
from decision_arena.domain.debate import Speech
from decision_arena.domain.evaluation import Evaluation
from decision_arena.domain.ruling import Action, Dissent, Question, Ruling, Weighed
from decision_arena.formats.decision.floor import Floor, choice_of, claims_in
from decision_arena.formats.decision.replies import RulingReply, WeighedReply
from decision_arena.formats.prose import option_id
from decision_arena.wording import listed, tr


def objections(floor: Floor, reply: RulingReply) -> list[str]:
    """Why the evidence does not allow this verdict, worded for the model. Empty when it does."""
    evaluation = floor.evaluation
    allowed = f"adopt {' or '.join(evaluation.adoptable)}" if evaluation.adoptable else evaluation.verdict
    if reply.verdict == "adopt":
        fine = choice_of(floor.case, reply) in evaluation.adoptable
        return [] if fine else [f"the evidence does not allow adopting {reply.choice}; it allows: {allowed}"]
    if evaluation.judgement or reply.verdict == evaluation.verdict:
        return []
    if reply.verdict == "reject":
        return [f"reject needs every option to fail a hard requirement; the evidence allows: {allowed}"]
    if any(point.citations for point in _model_reasons(floor, reply)):
        return []
    return [f"to defer against the evaluation ({allowed}), give a reason with an exact quote and no figure of your own"]


def build_ruling(floor: Floor, reply: RulingReply, speeches: Sequence[Speech]) -> Ruling:
    """From a reply to which there are no objections."""
    case, prose, as_of = floor.case, floor.prose, floor.table.brief.as_of
    choice = choice_of(case, reply)
    made = {claim.id for claim in claims_in(speeches)}
    accepted = _weighed(
        floor, reply.accepted, made - {c.id for c in claims_in(speeches) if c.unlocated and not c.citations}
    )
    conditions = [Point(text=prose.flagged(text)) for text in reply.conditions]
    return Ruling(
        verdict=reply.verdict,
        choice=case.name_of(choice) or None,
        reasons=_reasons(floor, reply),
        conditions=[*_checks(floor, choice), *conditions] if choice else [],
        accepted=accepted,
        dismissed=_weighed(floor, reply.dismissed, made - {each.claim for each in accepted}),
        dissent=list(_dissent(floor, reply, speeches)),
        risks=[prose.flagged(risk) for risk in reply.risks],
        actions=[
            Action(
                task=prose.flagged(action.task),
                owner=prose.readable(action.owner),
                due=as_of + timedelta(days=action.due_in_days),
                priority=action.priority,
            )
            for action in reply.actions
        ],
        questions=[
            Question(option=option, text=prose.flagged(question.text))
            for question in reply.questions
            if (option := option_id(case, question.option))
        ],
    )


def as_ruled(floor: Floor, reply: RulingReply) -> Evaluation:
    """The evaluation without the sentences that the ruling has overtaken. Its verdict and figures stay as computed."""
    evaluation, lang = floor.evaluation, floor.case.lang
    agrees = (reply.verdict, choice_of(floor.case, reply)) == (evaluation.verdict, evaluation.choice)
    if agrees and not (evaluation.judgement and reply.reasons):
        return evaluation
    unknowns = [unknown for unknown in evaluation.unknowns if unknown.subject or not evaluation.judgement]
    if reply.verdict != "defer":
        unknowns = []
    standings = [
        standing if standing.status == "disqualified" else standing.model_copy(update={"reason": None})
        for standing in evaluation.standings
    ]
    if evaluation.verdict == reply.verdict:
        standings = evaluation.standings
    notices = list(evaluation.notices)
    if evaluation.verdict not in ("defer", reply.verdict):
        computed = verdict_text(floor, evaluation.verdict, evaluation.choice)
        notices.insert(0, Notice(kind="caution", text=tr(lang, "decision.more_cautious", computed=computed)))
    return evaluation.model_copy(update={"unknowns": unknowns, "standings": standings, "notices": notices})


def verdict_text(floor: Floor, verdict: str | None, choice: str | None) -> str:
    return floor.table.course(verdict, floor.case.name_of(choice))


def _model_reasons(floor: Floor, reply: RulingReply) -> list[Point]:
    """Where there are documents, a reason with an invented quote or figure is left out."""
    points = []
    for reason in reply.reasons:
        citations, lost = floor.table.dossier.locate(reason.quotes)
        if not (floor.case.has_documents and (lost or floor.prose.unchecked(reason.text))):
            points.append(Point(text=floor.prose.flagged(reason.text), citations=citations))
    return points


def _reasons(floor: Floor, reply: RulingReply) -> list[Point]:
    evaluation, argued = floor.evaluation, _model_reasons(floor, reply)
    if evaluation.verdict == reply.verdict and not (evaluation.judgement and evaluation.verdict == "defer"):
        # Where the documents settle the case, only a reason with a quote stands beside code's.
        return [*evaluation.reasons, *(point for point in argued if point.citations or evaluation.judgement)]
    out = sum(standing.status == "disqualified" for standing in evaluation.standings)
    failures = evaluation.reasons[len(evaluation.reasons) - out :]
    if not argued and evaluation.verdict == reply.verdict:
        return evaluation.reasons
    return [*(argued or [Point(text=floor.prose.flagged(reply.summary))]), *failures]


def _checks(floor: Floor, choice: str) -> Iterator[Point]:
    """Hard requirements that no document shows to be met or broken."""
    lang = floor.case.lang
    unknown = {
        cell.requirement for cell in floor.evaluation.cells if cell.option == choice and cell.status == "unknown"
    }
    unchecked = [r for r in floor.case.requirements if r.hard and r.id in unknown]
    for gate in (requirement for requirement in unchecked if requirement.force == "gate"):
        yield Point(
            text=tr(lang, "decision.condition_gate", text=gate.text.rstrip("。.")), citations=gate.citations[:1]
        )
    if formal := [requirement for requirement in unchecked if requirement.force == "administrative"]:
        names = listed(lang, list(dict.fromkeys(requirement.name for requirement in formal)))
        yield Point(
            text=tr(lang, "decision.condition_checks", names=names),
            citations=[c for r in formal for c in r.citations[:1]],
        )


def _weighed(floor: Floor, replies: Sequence[WeighedReply], allowed: set[str]) -> list[Weighed]:
    once = {reply.claim: reply for reply in replies if reply.claim in allowed}
    return [Weighed(claim=claim, reason=floor.prose.flagged(reply.reason)) for claim, reply in once.items()]


def _dissent(floor: Floor, reply: RulingReply, speeches: Sequence[Speech]) -> Iterator[Dissent]:
    """Taken from each speaker's last position by code, so that no summary can lose it."""
    ruled = (reply.verdict, choice_of(floor.case, reply))
    for speech in {speech.speaker: speech for speech in speeches}.values():
        if (speech.verdict, speech.choice) != ruled:
            position = verdict_text(floor, speech.verdict, speech.choice)
            text = tr(floor.case.lang, "decision.dissent", position=position, text=speech.text.split("\n")[0])
            yield Dissent(speaker=speech.speaker, text=text)
