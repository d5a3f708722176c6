"""Puts one case file together from the pieces that a model read, raising what the rules found and it missed."""

import re
from collections.abc import Sequence

from decision_arena.case.crosscheck import same_option, same_requirement
from decision_arena.domain.brief import TYPED
from decision_arena.domain.case import CaseFile, Notice, Option, Requirement
from decision_arena.domain.text import fold
from decision_arena.formats.dossier import Place, places_of
from decision_arena.wording import listed, tr

_NAMED_IN_A_NOTICE = 8


def assemble(
    final: CaseFile, pieces: Sequence[CaseFile], ignored: set[Place], rules: CaseFile, people: Sequence[Option]
) -> CaseFile:
    """`final` read everything, or else what the `pieces` cited. `ignored` is what the model set aside by name."""
    requirements = list(final.requirements)
    for requirement in (requirement for piece in pieces for requirement in piece.requirements):
        if same_requirement(requirement, requirements) is None and not ignored & set(places_of(requirement.citations)):
            requirements.append(requirement.model_copy(update={"measure": None}))
    notices = [notice for case in (*pieces, final) for notice in case.notices]
    notices += _raise_missed(final, requirements, ignored, rules)
    subjects = [] if people else _subjects(final, rules)
    notices += [
        Notice(kind="disagreement", text=tr(final.lang, "decision.no_option", name=o.name), citations=o.citations[:1])
        for o in subjects
    ]
    others = [option for case in (*pieces, rules) for option in case.options if option not in subjects]
    case = final.model_copy(
        update={
            "options": list(people) or _options(final, others),
            "requirements": requirements,
            "notices": notices,
        }
    )
    if case.award is None and rules.award is not None and not case.doubts:
        raised = Notice(kind="missed", text=tr(case.lang, "decision.award_raised"), citations=rules.award.citations)
        tie_breaks = [each for each in rules.award.tie_breaks if each.subject in {m.id for m in rules.measures}]
        award = rules.award.model_copy(update={"tie_breaks": tie_breaks})
        case = case.model_copy(update={"award": award, "measures": rules.measures, "notices": [*notices, raised]})
    return _numbered(case)


def _raise_missed(
    final: CaseFile, requirements: list[Requirement], ignored: set[Place], rules: CaseFile
) -> list[Notice]:
    """Adds to `requirements` the gates that the model passed over in silence, and reports those it played down."""
    missed, demoted = [], []
    read = list(requirements)
    for gate in (requirement for requirement in rules.requirements if requirement.force == "gate"):
        match = same_requirement(gate, read)
        typed = any(citation.file == TYPED for citation in gate.citations)
        if match is None and (typed or not ignored & set(places_of(gate.citations))):
            missed.append(gate)
            requirements.append(gate.model_copy(update={"measure": None}))
        elif match is None or not match.hard:
            demoted.append(gate)
    return [
        Notice(
            kind=kind,
            text=tr(
                final.lang,
                key,
                count=len(gates),
                names=listed(final.lang, [g.name for g in gates[:_NAMED_IN_A_NOTICE]]),
            ),
            citations=[citation for gate in gates for citation in gate.citations[:1]],
        )
        for kind, key, gates in (
            ("missed", "decision.gates_raised", missed),
            ("disagreement", "decision.gates_demoted", demoted),
        )
        if gates
    ]


def _subjects(final: CaseFile, rules: CaseFile) -> list[Option]:
    """What the rules took for an option, and the model knew of and took for the matter at hand, such as a borrower."""
    goal = fold(final.goal)
    unlisted = (option for option in rules.options if final.options and same_option(option, final.options) is None)
    return [option for option in unlisted if any(fold(name) in goal for name in (option.name, *option.aliases))]


def _options(final: CaseFile, others: Sequence[Option]) -> list[Option]:
    options = list({fold(option.name): option for option in final.options}.values())
    # A file from which the model took the options or the rules is no missed option's own.
    shared = {c.file for item in (*final.options, *final.requirements, final.award) if item for c in item.citations}
    for other in others:
        match = same_option(other, options)
        free = [file for file in other.files if not any(file in option.files for option in options)]
        if match is not None and not match.files:
            options[options.index(match)] = match.model_copy(update={"files": free})
        elif match is None and (set(free) - shared or not final.options):
            options.append(other.model_copy(update={"files": free}))
    ordered = sorted(options, key=lambda option: fold(option.name))
    return [option.model_copy(update={"id": f"opt{number}"}) for number, option in enumerate(ordered, 1)]


def _numbered(case: CaseFile) -> CaseFile:
    """Gives requirements and measures their ids, whatever the model called them."""
    ids = {measure.id: f"val{number}" for number, measure in enumerate(case.measures, 1)}
    requirements = [
        requirement.model_copy(update={"id": f"req{number}", "measure": ids.get(requirement.measure or "")})
        for number, requirement in enumerate(case.requirements, 1)
    ]
    measures = [measure.model_copy(update={"id": ids[measure.id]}) for measure in case.measures]
    award = case.award
    if award is not None:
        subjects = {requirement.name: requirement.id for requirement in requirements} | ids
        formulas = [re.sub(r"[^\W\d]\w*", lambda name: ids.get(name[0], name[0]), term.formula) for term in award.terms]
        terms = [term.model_copy(update={"formula": f}) for term, f in zip(award.terms, formulas, strict=True)]
        tie_breaks = [each.model_copy(update={"subject": subjects[each.subject]}) for each in award.tie_breaks]
        award = award.model_copy(update={"terms": terms, "tie_breaks": tie_breaks})
    return case.model_copy(update={"requirements": requirements, "measures": measures, "award": award})
