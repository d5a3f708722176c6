"""Two readings of one dossier. The model's outranks the rules', and the rules are its safety net."""

from collections.abc import Iterator, Sequence

from decision_arena.case.evaluation import evaluate
from decision_arena.case.matrix import unique
from decision_arena.case.ranking import readings
from decision_arena.case.standings import failures
from decision_arena.case.units import show
from decision_arena.domain.case import CaseFile, Notice, Option, Point, Requirement
from decision_arena.domain.document import Citation
from decision_arena.domain.evaluation import Cell, Evaluation
from decision_arena.domain.quantity import Quantity
from decision_arena.domain.text import fold
from decision_arena.wording import listed, tr


def same_option(option: Option, among: Sequence[Option]) -> Option | None:
    """By name, or else by its files, or else by the one name that holds or is held by one of its own."""
    ours = [fold(name) for name in (option.name, *option.aliases)]

    def akin(other: Option) -> bool:
        return any(a in b or b in a for a in ours for b in map(fold, (other.name, *other.aliases)))

    named = [other for other in among if fold(other.name) == ours[0]]
    filed = [other for other in among if set(other.files) & set(option.files)]
    return next((found[0] for found in (named, filed, list(filter(akin, among))) if len(found) == 1), None)


def overlaps(first: Sequence[Citation], second: Sequence[Citation]) -> bool:
    return any(
        (a.file, a.block) == (b.file, b.block) and (fold(a.quote) in fold(b.quote) or fold(b.quote) in fold(a.quote))
        for a in first
        for b in second
    )


def same_requirement(requirement: Requirement, among: Sequence[Requirement]) -> Requirement | None:
    """The one that quotes the same words, or sets the same limits, or failing that rests on the same block."""
    places = {(citation.file, citation.block) for citation in requirement.citations}
    near = [other for other in among if places & {(c.file, c.block) for c in (*other.citations, *other.replaces)}]
    ranked = [
        *(other for other in near if requirement.limits and other.limits == requirement.limits),
        *(other for other in near if overlaps(requirement.citations, [*other.citations, *other.replaces])),
        *(other for other in among if requirement.limits and other.hard and other.limits == requirement.limits),
        *(other for other in near if not requirement.limits),
    ]
    return ranked[0] if ranked else None


class CrossCheck:
    def __init__(self, rules: CaseFile) -> None:
        self.rules = rules
        self.evaluation = evaluate(rules)

    def disagreements(self, case: CaseFile, evaluation: Evaluation) -> Iterator[Notice]:
        """Where the rules reached another answer on a hard requirement, or read another price."""
        cells = {(cell.option, cell.requirement): cell for cell in evaluation.cells}
        options = {o.id: found.id for o in self.rules.options if (found := same_option(o, case.options))}
        hard = [requirement for requirement in case.requirements if requirement.hard]
        gates = [requirement for requirement in self.rules.requirements if requirement.hard]
        requirements = {r.id: match.id for r in gates if (match := same_requirement(r, hard))}
        for theirs in self.evaluation.cells:
            ours = cells.get((options.get(theirs.option, ""), requirements.get(theirs.requirement, "")))
            if ours is None or theirs.status in ("unknown", ours.status):
                continue
            if ours.status != "unknown" or theirs.status == "not_met":
                model, rules = (tr(case.lang, f"case.read_{c.status}", working=c.working) for c in (ours, theirs))
                quotes = [*ours.citations, *theirs.citations]
                yield _disagreement(case, ours.option, ours.requirement, (model, rules), quotes)
        yield from self._price_disagreements(case, options)

    def dispute(self, case: CaseFile, evaluation: Evaluation) -> Point | None:
        """When the two readings lead to different decisions, neither is trusted without a person's look."""
        if evaluation.verdict == "defer":
            return None
        chosen = next((option for option in case.options if option.id == evaluation.choice), None)
        twin = same_option(chosen, self.rules.options) if chosen else None
        cells = [c for c in self.evaluation.cells if twin and c.option == twin.id and self._outweighs(c, case)]
        if (failed := failures(self.rules, cells)).text:
            text = tr(case.lang, "case.dispute_out", option=case.name_of(evaluation.choice), failures=failed.text)
            return Point(text=text, citations=failed.citations)
        if self.evaluation.choice is None or (twin and twin.id == self.evaluation.choice):
            return None
        ours = case.name_of(evaluation.choice) or tr(case.lang, "case.nobody")
        text = tr(case.lang, "case.dispute_winner", model=ours, rules=self.rules.name_of(self.evaluation.choice))
        return Point(text=text, citations=unique(c for reason in self.evaluation.reasons[:2] for c in reason.citations))

    def _outweighs(self, cell: Cell, case: CaseFile) -> bool:
        """Whether a failure that the rules found is sure enough to hold up the model's winner."""
        ours = next(requirement for requirement in self.rules.requirements if requirement.id == cell.requirement)
        theirs = same_requirement(ours, [requirement for requirement in case.requirements if requirement.hard])
        if not self.rules.doubts:
            return cell.basis == "computed" or theirs is not None
        # Rules that met something they did not understand yield to the model's figures, but not to its bare word.
        return cell.basis == "computed" and theirs is not None and not theirs.limits and not theirs.replaces

    def _price_disagreements(self, case: CaseFile, options: dict[str, str]) -> Iterator[Notice]:
        prices = [[measure for measure in each.measures if measure.is_price] for each in (case, self.rules)]
        if [len(found) for found in prices] != [1, 1] or prices[0][0].unit != prices[1][0].unit:
            return
        [ours], [theirs] = prices
        for their_option, option in options.items():
            pair = readings(case, option, ours), readings(self.rules, their_option, theirs)
            if all(pair) and not set(pair[0]) & set(pair[1]):
                model, rules = (
                    listed(case.lang, [show(Quantity(value=v, unit=ours.unit), case.lang) for v in p]) for p in pair
                )
                facts = [*case.standing(option, ours.id), *self.rules.standing(their_option, theirs.id)]
                yield _disagreement(case, option, ours.id, (model, rules), [c for f in facts for c in f.citations])


def _disagreement(case: CaseFile, option: str, subject: str, read: tuple[str, str], quotes: list[Citation]) -> Notice:
    names = {"option": case.name_of(option), "name": case.name_of(subject)}
    text = tr(case.lang, "case.disagreement", model=read[0], rules=read[1], **names)
    return Notice(kind="disagreement", text=text, citations=unique(quotes))
