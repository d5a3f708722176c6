"""Applies the edits in the comparison table: requirements down the side, options across the top."""

from collections.abc import Iterator
from contextlib import contextmanager

from decision_arena.case.corrections import typed
from decision_arena.case.corrections.cells import Found, Line
from decision_arena.case.corrections.editor import Editor
from decision_arena.case.corrections.stored import judgement_column
from decision_arena.case.corrections.typed import UnclearError
from decision_arena.case.matrix import cell_of
from decision_arena.case.quantities import find_quantities, parse_quantity
from decision_arena.case.units import convert, is_money, plain
from decision_arena.domain.case import Fact, Measure, Requirement
from decision_arena.domain.evaluation import CellStatus
from decision_arena.domain.quantity import Quantity
from decision_arena.domain.text import fold, one_line
from decision_arena.wording import Words, words


class Faults:
    """Every cell that could not be understood, so that the person can mend them all at once."""

    def __init__(self) -> None:
        self.found: list[Words] = []

    @contextmanager
    def at(self, line: Line, column: str) -> Iterator[None]:
        try:
            yield
        except UnclearError as error:
            text = one_line(line.text(column))[:60]
            key = "workbook.fault" if text else "workbook.fault_empty"
            self.found.append(words(key, cell=line.address(column), text=text, cause=error.words))


class Comparison:
    def __init__(self, editor: Editor, faults: Faults) -> None:
        self._editor, self._faults = editor, faults
        self._options = [option.id for option in editor.case.options]
        self._typed: dict[tuple[str, str], tuple[Quantity | None, str]] = {}

    def apply(self, table: Found) -> None:
        """Limits first, then figures, then judgements, so that the order of the rows changes nothing."""
        editor = self._editor
        for row in table.deleted:
            if row.kind == "requirement":
                editor.reason = ""
                editor.remove_requirement(self._requirement(row.subject))
        subjects = []
        for line in table.lines:
            editor.reason = one_line(line.text("reason"))
            subjects.append(self._subject(line))
        for step in (self._figure, self._judgement):
            for line, subject in zip(table.lines, subjects, strict=True):
                editor.reason = one_line(line.text("reason"))
                for option in self._options if subject else ():
                    if subject and (line.edited(option) or line.edited(judgement_column(option))):
                        step(line, option, subject)

    def _requirement(self, identifier: str) -> Requirement:
        return next(each for each in self._editor.case.requirements if each.id == identifier)

    def _measure(self, identifier: str | None) -> Measure | None:
        return next((each for each in self._editor.case.measures if each.id == identifier), None)

    def _subject(self, line: Line) -> Requirement | Measure | None:
        if line.was is None:
            return self._added(line)
        if line.was.kind == "requirement":
            return self._revised(line, self._requirement(line.was.subject))
        fixed = ["force", "limit", *map(judgement_column, self._options)]
        for column in filter(line.edited, fixed + self._options * (line.was.kind == "result")):
            with self._faults.at(line, column):
                raise UnclearError("computed" if line.was.kind == "result" else "not_a_requirement")
        return self._measure(line.was.subject)

    def _added(self, line: Line) -> Requirement | Measure | None:
        editor, name = self._editor, one_line(line.text("name") or line.text("text"))
        with self._faults.at(line, "name"):
            taken = [each.name for each in editor.case.requirements] + [each.name for each in editor.case.measures]
            if not name or fold(name) in map(fold, taken):
                raise UnclearError("name_taken" if name else "name_needed")
            with self._faults.at(line, "force"):
                if force := typed.choice(line.text("force"), typed.FORCES, "unclear_force"):
                    new = Requirement(id=editor.new_id("req"), name=name, text=name, force=force)
                    return self._revised(line, new)
                units = (parse_quantity(line.text(option)) for option in self._options)
                unit = next((quantity.unit for quantity in units if quantity and quantity.unit), "")
                is_price = is_money(unit) and not any(each.is_price for each in editor.case.measures)
                editor.add_measure(Measure(id=editor.new_id("val"), name=name, unit=unit, is_price=is_price))
                return editor.case.measures[-1]
        return None

    def _revised(self, line: Line, old: Requirement) -> Requirement:
        changes: dict[str, object] = {
            column: one_line(line.text(column))
            for column in ("name", "text")
            if line.edited(column) and line.text(column)
        }
        with self._faults.at(line, "force"):
            if line.edited("force"):
                changes["force"] = typed.choice(line.text("force"), typed.FORCES, "unclear_force")
                if changes["force"] is None:
                    del changes["force"]
                    raise UnclearError("unclear_force")
        with self._faults.at(line, "limit"):
            if line.edited("limit"):
                offered = [fact for option in self._options for fact in self._editor.case.standing(option, old.subject)]
                figures = [fact.quantity for fact in offered if fact.quantity]
                like = [limit.quantity for limit in old.limits] or figures
                limits = typed.limits(line.text("limit"), old.limits, like)
                units = {limit.quantity.unit for limit in limits}
                if figures and not all(any(convert(figure, unit) for figure in figures) for unit in units):
                    raise UnclearError("other_unit")
                changes["limits"] = limits
        self._editor.set_requirement(old.model_copy(update=changes))
        return self._requirement(old.id)

    def _figure(self, line: Line, option: str, subject: Requirement | Measure) -> None:
        requirement = subject if isinstance(subject, Requirement) else None
        if not line.edited(option) or (requirement and not self._holds_figure(line, option, requirement)):
            return
        with self._faults.at(line, option):
            identifier = requirement.subject if requirement else subject.id
            quantity = self._typed_figure(line.text(option), option, identifier, requirement)
            earlier, cell = self._typed.get((option, identifier), (quantity, ""))
            if earlier != quantity:
                raise UnclearError("two_figures", cell=cell)
            self._typed[option, identifier] = quantity, line.address(option)
            standing = [fact.quantity for fact in self._editor.case.standing(option, identifier)]
            if not cell and standing != [quantity]:
                self._editor.set_facts([Fact(option=option, subject=identifier, quantity=quantity)], [subject.id])

    def _holds_figure(self, line: Line, option: str, requirement: Requirement) -> bool:
        """Where there is no figure to give, the cell holds a judgement or the ground for one."""
        text = line.text(option)
        if not requirement.limits or (text and _status_in(text)):
            return False
        return not (line.edited(judgement_column(option)) and not find_quantities(text))

    def _typed_figure(self, text: str, option: str, subject: str, requirement: Requirement | None) -> Quantity | None:
        if not text or _status_in(text) == "unknown":
            return None
        case, measure = self._editor.case, self._measure(subject)
        like = [fact.quantity for fact in case.standing(option, subject) if fact.quantity]
        like = [*like, *(limit.quantity for limit in requirement.limits)] if requirement else []
        if measure:
            rivals = (fact.quantity for fact in case.facts if fact.subject == subject and not fact.superseded)
            like = [*(q for q in rivals if q and q.unit == measure.unit), Quantity(value=0, unit=measure.unit)]
        quantity = typed.figure(text, like)
        if measure and measure.maximum is not None and not 0 <= quantity.value <= measure.maximum:
            raise UnclearError("off_scale", maximum=plain(measure.maximum))
        if measure and measure.is_price and quantity.value <= 0:
            raise UnclearError("price_not_positive")
        return quantity

    def _judgement(self, line: Line, option: str, requirement: Requirement | Measure) -> None:
        if not isinstance(requirement, Requirement):
            return
        has_figure = line.edited(option) and self._holds_figure(line, option, requirement)
        column = judgement_column(option) if line.edited(judgement_column(option)) else option
        if has_figure and (column == option or not line.text(column)):
            return
        with self._faults.at(line, column):
            if column == option and not _status_in(line.text(option)):
                raise UnclearError("judgement_needed", cell=line.address(judgement_column(option)))
            status, ground = typed.judgement(line.text(column))
            if column != option and line.edited(option) and not has_figure:
                ground = ground or one_line(line.text(option))
            self._judge(option, requirement, status, ground, has_figure=has_figure)

    def _judge(
        self, option: str, requirement: Requirement, status: CellStatus, ground: str, *, has_figure: bool
    ) -> None:
        editor, case = self._editor, self._editor.case
        facts = [
            f for each in dict.fromkeys([requirement.subject, requirement.id]) for f in case.standing(option, each)
        ]
        facts = [fact for fact in facts if fact.citations or fact.source == "person"]
        now = cell_of(option, requirement, facts, case.lang)
        if now.status == status and now.basis != "conflict":
            return
        # A measure's figure also ranks the option, so a judgement cannot take its place.
        fixed = cell_of(option, requirement, [f for f in facts if has_figure or f.subject != requirement.id], case.lang)
        if fixed.status not in ("unknown", status) or fixed.basis == "conflict":
            raise UnclearError("against_figure", working=fixed.working)
        met = None if status == "unknown" else status == "met"
        working = editor.say("by_person") + editor.say("colon", text=ground) if ground else ""
        fact = Fact(option=option, subject=requirement.id, met=met, working=working)
        was = editor.say(now.status) + (editor.say("bracket", text=now.shown) if now.basis == "computed" else "")
        reason, editor.reason = editor.reason, editor.reason or ground
        editor.set_facts([fact], was=was)
        editor.reason = reason


def _status_in(text: str) -> CellStatus | None:
    try:
        return typed.judgement(text)[0]
    except UnclearError:
        return None
