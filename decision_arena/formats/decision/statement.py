"""Stage 1 as a speech: the secretary reads out the case file, each point with its quote."""

from decision_arena.domain.case import CaseFile, Point
from decision_arena.domain.debate import Claim, Speech
from decision_arena.domain.evaluation import Evaluation
from decision_arena.wording import listed, tr


def statement(case: CaseFile, evaluation: Evaluation, topic: str, speaker: str) -> Speech:
    lang = case.lang
    gates = [requirement for requirement in case.requirements if requirement.force == "gate"]
    out = [case.name_of(standing.option) for standing in evaluation.standings if standing.status == "disqualified"]
    names = listed(lang, [option.name for option in case.options])
    sentences = [
        tr(lang, "decision.statement_goal", goal=case.goal or topic),
        tr(lang, "decision.statement_options" if names else "decision.statement_no_options", names=names),
        tr(lang, "decision.statement_requirements", count=len(case.requirements), gates=len(gates)),
        tr(lang, "decision.statement_out", names=listed(lang, out)) if out else "",
    ]
    points: list[tuple[Point, str | None, str | None]] = [(point, None, None) for point in case.background]
    for option in case.options:
        points.append(
            (
                Point(text=tr(lang, "decision.statement_option", name=option.name), citations=option.citations),
                option.id,
                None,
            )
        )
    for gate in gates:
        points.append(
            (Point(text=tr(lang, "decision.statement_gate", name=gate.name), citations=gate.citations), None, gate.id)
        )
    if case.award:
        points.append(
            (
                Point(text=tr(lang, "decision.statement_award", text=case.award.text), citations=case.award.citations),
                None,
                None,
            )
        )
    claims = [
        Claim(id=f"c1.{n}", stance="neutral", option=option, requirement=gate, text=p.text, citations=p.citations)
        for n, (p, option, gate) in enumerate(points, 1)
    ]
    return Speech(number=1, stage="statement", speaker=speaker, text="\n".join(filter(None, sentences)), claims=claims)
