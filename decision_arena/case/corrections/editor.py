"""Changes to a case file, each marked as a person's and put on record with what stood before."""

from collections.abc import Sequence
from itertools import count

from decision_arena.case.matrix import limits_text, unique
from decision_arena.case.standings import show_weight
from decision_arena.case.units import show
from decision_arena.domain.case import AwardRule, CaseFile, Fact, Measure, Notice, Point, Requirement
from decision_arena.domain.document import Citation
from decision_arena.wording import listed, tr


class Editor:
    def __init__(self, case: CaseFile) -> None:
        self.case = case
        self.reason = ""
        """Why the person made the changes that follow."""
        self._used = {item.id for item in case.requirements} | {item.id for item in case.measures}
        self._used |= {fact.subject for fact in case.facts}

    def say(self, key: str, **values: object) -> str:
        return tr(self.case.lang, f"workbook.{key}", **values)

    def note(self, text: str, citations: Sequence[Citation] = ()) -> None:
        text += self.say("because", reason=self.reason) if self.reason else ""
        self.update(notices=[*self.case.notices, Notice(kind="correction", text=text, citations=list(citations))])

    def changed(self, what: str, old: str, new: str, citations: Sequence[Citation] = ()) -> None:
        if old != new:
            nothing = self.say("nothing")
            self.note(self.say("changed", what=what, old=old or nothing, new=new or nothing), citations)

    def update(self, **changes: object) -> None:
        self.case = self.case.model_copy(update=changes)

    def new_id(self, stem: str) -> str:
        fresh = next(f"{stem}{n}" for n in count(1) if f"{stem}{n}" not in self._used)
        self._used.add(fresh)
        return fresh

    def set_facts(self, facts: list[Fact], also_outranks: Sequence[str] = (), was: str | None = None) -> None:
        """The facts share an option and a subject. One with no figure and no judgement says that nothing is known."""
        option, subject = facts[0].option, facts[0].subject
        old = [fact for each in dict.fromkeys([subject, *also_outranks]) for fact in self.case.standing(option, each)]
        working = self.say("by_person") + (self.say("colon", text=self.reason) if self.reason else "")
        new = [fact.model_copy(update={"source": "person", "working": fact.working or working}) for fact in facts]
        outranked = set(map(id, old))
        kept = [f.model_copy(update={"superseded": True}) if id(f) in outranked else f for f in self.case.facts]
        self.update(facts=[*kept, *new])
        what = self.say("of_option", option=self.case.name_of(option), name=self.case.name_of(subject))
        before, after = was or self._readings(old), self._readings(new)
        citations = unique(citation for fact in old for citation in fact.citations)
        self.note(self.say("changed", what=what, old=before, new=after), citations)

    def set_requirement(self, new: Requirement) -> None:
        old = next((each for each in self.case.requirements if each.id == new.id), None)
        if new == old:
            return
        lang, new = self.case.lang, new.model_copy(update={"source": "person"})
        if old is None:
            self.update(requirements=[*self.case.requirements, new])
            details = listed(lang, [*filter(None, [self.say(f"force_{new.force}"), limits_text(new, lang)])])
            self.note(self.say("added_requirement", name=new.name, details=details))
            return
        self.update(requirements=[new if each is old else each for each in self.case.requirements])
        parts = {
            "name": (old.name, new.name),
            "text": (old.text, new.text),
            "force": (self.say(f"force_{old.force}"), self.say(f"force_{new.force}")),
            "limit": (limits_text(old, lang), limits_text(new, lang)),
            "measure": (self.case.name_of(old.measure), self.case.name_of(new.measure)),
        }
        for part, (before, after) in parts.items():
            self.changed(self.say(f"{part}_of", name=old.name), before, after, old.citations[:1])

    def remove_requirement(self, old: Requirement) -> None:
        self.update(
            requirements=[each for each in self.case.requirements if each.id != old.id],
            facts=[fact for fact in self.case.facts if fact.subject != old.id],
        )
        if award := self.case.award:
            tie_breaks = [tie_break for tie_break in award.tie_breaks if tie_break.subject != old.id]
            self.update(award=award.model_copy(update={"tie_breaks": tie_breaks}))
        force = self.say(f"force_{old.force}")
        self.note(self.say("removed_requirement", name=old.name, force=force), old.citations[:1])

    def add_measure(self, measure: Measure) -> None:
        self.update(measures=[*self.case.measures, measure])
        self.note(self.say("added_measure", name=measure.name))

    def set_award(self, new: AwardRule | None) -> None:
        old = self.case.award
        if new == old:
            return
        if new is not None:
            # The sentence that the documents gave no longer describes the sum.
            is_stale = old is None or (
                new.text == old.text and (new.terms, new.direction) != (old.terms, old.direction)
            )
            new = new.model_copy(update={"source": "person", "text": self._rule(new) if is_stale else new.text})
        self.update(award=new)
        before, after = (self._rule(rule) if rule else "" for rule in (old, new))
        if before == after and old and new:
            before, after = _differences(old, new), _differences(new, old)
        self.changed(self.say("award_rule"), before, after, old.citations[:1] if old else [])
        if old and new and sum(t.weight for t in old.terms) in (1, 100):
            total = sum(term.weight for term in new.terms)
            if total not in (0, sum(term.weight for term in old.terms)):
                self.note(self.say("weights_sum", total=f"{total:.0%}" if total < 10 else total))

    def settle(self, doubt: Point) -> None:
        self.update(doubts=[each for each in self.case.doubts if each != doubt])
        self.note(self.say("settled", doubt=doubt.text), doubt.citations)

    def raise_doubt(self, doubt: Point) -> None:
        self.update(doubts=[*self.case.doubts, doubt])
        self.note(self.say("raised", doubt=doubt.text))

    def _rule(self, rule: AwardRule) -> str:
        terms = [term.name if term.weight == 1 else f"{term.name} × {show_weight(term.weight)}" for term in rule.terms]
        return self.say("rule", terms=" + ".join(terms), direction=self.say(rule.direction).lower())

    def _readings(self, facts: list[Fact]) -> str:
        readings = (
            show(fact.quantity, self.case.lang) if fact.quantity else self.say("met" if fact.met else "not_met")
            for fact in facts
            if fact.quantity or fact.met is not None
        )
        return " / ".join(dict.fromkeys(readings)) or self.say("unknown")


def _differences(ours: AwardRule, theirs: AwardRule) -> str:
    """Only JSON can change these parts of a rule, so they are shown as JSON."""
    differing = {name for name in AwardRule.model_fields if getattr(ours, name) != getattr(theirs, name)}
    return ours.model_dump_json(include=differing - {"source", "citations"})
