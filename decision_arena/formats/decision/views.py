"""The case file, the evaluation and the speeches as lines of a prompt. Every line is one line, whatever it holds."""

from collections.abc import Iterable, Iterator, Sequence

from decision_arena.case.matrix import limits_text
from decision_arena.domain.case import CaseFile, Requirement
from decision_arena.domain.debate import Claim, Speech
from decision_arena.domain.document import Citation
from decision_arena.domain.evaluation import Evaluation
from decision_arena.domain.text import estimate_tokens, one_line
from decision_arena.formats.dossier import Dossier
from decision_arena.wording import tr

_QUOTE_LENGTH = 200


def within(lines: Iterable[str], room: int, case: CaseFile) -> str:
    """As many lines as fit, and how many did not."""
    kept, left_out = [], 0
    for line in map(one_line, lines):
        room -= estimate_tokens(line)
        if room < 0:
            left_out += 1
        else:
            kept.append(line)
    return "\n".join([*kept, *([tr(case.lang, "decision.left_out", count=left_out)] if left_out else [])])


def questions_view(case: CaseFile, dossier: Dossier) -> list[str]:
    """What to find out about each option."""
    asked = [r for r in case.requirements if r.force != "term" and not r.measure]
    lines = [_requirement(case, requirement, dossier) for requirement in asked]
    for measure in [] if case.award and case.award.assumed else case.measures:
        capped = [_requirement(case, r, dossier).split(" ", 1)[1] for r in case.requirements if r.measure == measure.id]
        lines.append(" ".join([f"{measure.id} [value] {measure.name} ({measure.unit or '-'})", *capped]))
    if lines and case.award and not case.award.assumed:
        lines.append(f"award: {case.award.text} {_at(case.award.citations, dossier)}")
    return [one_line(line) for line in lines]


def case_lines(case: CaseFile, dossier: Dossier) -> Iterator[str]:
    for option in case.options:
        yield f"{option.id} {option.name} {' '.join(dossier.labels[file] for file in option.files)}"
    if case.award:
        terms = " + ".join(f"{term.weight} * ({term.formula})" for term in case.award.terms)
        yield f"award: {case.award.text} => {case.award.direction} {terms} {_at(case.award.citations, dossier)}"
    for measure in case.measures:
        yield f"{measure.id} {measure.name}"
    for requirement in sorted(case.requirements, key=lambda requirement: requirement.force != "gate"):
        if requirement.force != "term":
            yield _requirement(case, requirement, dossier)


def evaluation_lines(case: CaseFile, evaluation: Evaluation, dossier: Dossier) -> Iterator[str]:
    if evaluation.judgement:
        yield tr(case.lang, "decision.view_judgement", options=", ".join(evaluation.adoptable) or "-")
    else:
        yield f"verdict: {evaluation.verdict} {evaluation.choice or ''}"
    for standing in evaluation.standings:
        total = f"#{standing.rank} {standing.shown}" if standing.rank else ""
        parts = "; ".join(f"{part.name} {part.working}" for part in standing.parts)
        yield f"{standing.option} {standing.status} {total} {parts}"
    yield from (
        f"margin: {text}" for text in [evaluation.margin, *(flip.text for flip in evaluation.flips[:3])] if text
    )
    for unknown in evaluation.unknowns:
        if unknown.subject or not evaluation.judgement:
            yield f"unknown: {unknown.text} {unknown.consequence if case.has_documents else ''}"
    yield from (
        f"warning: {notice.text}" for notice in [*case.notices, *evaluation.notices] if notice.kind != "unlocated"
    )
    for cell in sorted(evaluation.cells, key=lambda cell: cell.status == "met"):
        if cell.basis != "silent":
            yield f"{cell.option} {cell.requirement} {cell.status}: {cell.working} {_at(cell.citations, dossier)}"
    capped = {requirement.measure for requirement in case.requirements}
    for fact in case.facts:
        if fact.quantity and fact.subject.startswith("val") and fact.subject not in capped and not fact.superseded:
            yield f"{fact.option} {fact.subject} = {fact.quantity.value:f} {_at(fact.citations, dossier)}"


def speeches_view(case: CaseFile, speeches: Sequence[Speech], dossier: Dossier) -> list[str]:
    """One text per speech. Advisors go unnamed, so that a point is weighed and not its author."""
    views = []
    for speech in speeches:
        who = tr(case.lang, f"decision.view_{speech.stage}", round=speech.round)
        lines = [f"## {speech.number}. {who}: {speech.verdict} {speech.choice or ''}", f"> {speech.text}"]
        lines += [_claim(claim, dossier) for claim in speech.claims]
        lines += [f"alternative: {alternative}" for alternative in speech.alternatives]
        views.append("\n".join(map(one_line, lines)))
    return views


def _requirement(case: CaseFile, requirement: Requirement, dossier: Dossier) -> str:
    test = f"[value] {limits_text(requirement, case.lang)}" if requirement.limits else "[met]"
    text = requirement.text[:_QUOTE_LENGTH]
    return (
        f"{requirement.id} {requirement.force} {requirement.name} {test} “{text}” {_at(requirement.citations, dossier)}"
    )


def _claim(claim: Claim, dossier: Dossier) -> str:
    tags = [claim.stance, claim.option, claim.requirement, claim.answers and f"answers {claim.answers}"]
    tags += [claim.echoes and f"repeats {claim.echoes}", "QUOTE NOT FOUND" if claim.unlocated else None]
    if fact := claim.amendment:
        reading = f"{fact.quantity.value:f} {fact.quantity.unit}" if fact.quantity else f"met={fact.met}"
        tags.append(f"AMENDS {fact.option} {fact.subject}: {reading}")
    quotes = " ".join(f"[{dossier.address(c)}] “{c.quote[:_QUOTE_LENGTH]}”" for c in claim.citations)
    return f"{claim.id} ({', '.join(filter(None, tags))}) {claim.text} {quotes}"


def _at(citations: Sequence[Citation], dossier: Dossier) -> str:
    return "".join(dict.fromkeys(f"[{dossier.address(c)}]" for c in citations if c.file in dossier.labels))
