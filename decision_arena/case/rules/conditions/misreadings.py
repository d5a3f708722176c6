"""A second look at a yes or a no, for the ways in which the right words mislead."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.accounting import is_only_spoken_of
from decision_arena.case.rules.conditions.answers import SAYS_THE_SAME, rated, says
from decision_arena.case.rules.conditions.demands import bans_in, likeness
from decision_arena.case.rules.conditions.echoes import Echo
from decision_arena.case.rules.conditions.grades import grade_of
from decision_arena.case.rules.conditions.judgements import is_paper
from decision_arena.case.rules.conditions.places import region_of
from decision_arena.case.rules.conditions.replies import replies
from decision_arena.case.rules.conditions.reservations import is_substitute
from decision_arena.case.rules.figures.accounts import kind_of
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without

_CITED = re.compile(r"(?:[Cc]lause |[Pp]aragraph |[Ss]ection |第)(\d+(?:\.\d+)*)")


@dataclass(frozen=True)
class Check:
    clause: Clause
    field: Sequence[Evidence]
    echoes: Sequence[Sequence[Echo]]

    def is_only_mentioned(self, statement: Statement, evidence: Evidence) -> bool:
        """A sentence may repeat every word of a feature and still not offer it."""
        text = self.clause.text
        if statement.question or is_paper(self.clause) or grade_of(text) or region_of(text) or rated(text, text):
            return False
        echoes = [echo for ways in self.echoes for echo in ways if not echo.demand.is_negative]
        every = [(echo, said) for echo in echoes for said in replies([statement], evidence)]
        # To repeat a whole phrase says more than to drop a name.
        is_offered = not every or any(echo.demand.core.weight > 2 or echo.is_offered(said) for echo, said in every)
        return not is_offered or any(echo.is_doubtful(said) for echo, said in every)

    def is_unexplained(self, statement: Statement) -> bool:
        text = self.clause.text
        grade, is_proof = grade_of(text), is_paper(self.clause) or has("judge.passed", text)
        if (grade and not is_proof) or region_of(text) or statement.question:
            return False
        is_ban = all(ways[0].demand.is_negative for ways in self.echoes)
        return is_only_spoken_of(statement.answer, self.clause.wording.whole, is_proof, is_ban)

    def is_misread(self, reading: Reading) -> bool:
        """It offers a substitute; or, to "must be X and must not Y", it says "not X", which is no denial of Y."""
        answer = reading.statement.answer
        if is_substitute(self.clause.text, answer) and not says("answer.yes", answer):
            return not has("judge.forbids", self.clause.text) and not has("judge.credential", self.clause.text)
        demands = [ways[0].demand for ways in self.echoes]
        if len({demand.is_negative for demand in demands}) < 2 and not has("demand.no_charge", self.clause.text):
            return False
        opening = next(iter(parts(reading.statement.answer)), "")
        is_denial = has("judge.loose_negation", opening) or says("answer.no", opening)
        return is_denial and not any(d.is_negative and d.core.keys & reading.statement.terms.keys for d in demands)

    def goes_on_to_break_it(self, statement: Statement) -> bool:
        """To "paid on acceptance, with no deposit", it adds a deposit."""
        first = self.echoes[0][0].demand.core if self.echoes else likeness("")
        bans = [[a for a in ban.atoms if not a.keys & first.keys] for ban in bans_in(self.clause.text)]
        pieces = [likeness(p).keys for p in parts(statement.answer) if not has("judge.loose_negation", p)]
        named = ((ban, [atom for atom in ban if atom.keys & keys]) for ban in bans for keys in pieces)
        is_broken = any(2 * len(atoms) >= len(ban) and sum(a.weight for a in atoms) >= 1 for ban, atoms in named)
        return is_broken and not says("answer.yes", statement.answer)

    def is_only_on_a_form(self, readings: Sequence[Reading], evidence: Evidence) -> bool:
        """It passes on a bare word in a form. A rival's terms grant the thing, so its own may refuse it unread."""
        if is_paper(self.clause) or region_of(self.clause.text) or not any(map(_is_a_term, evidence.statements)):
            return False
        rows = [r.statement for r in readings if r.met and r.statement.question and not _is_binding(r.statement)]
        is_claimed = all(kind_of(row) != "test" and len(row.answer) < 5 for row in rows)
        if not rows or len(rows) < len(readings) or not is_claimed:
            return False
        rivals = (each for each in self.field if each is not evidence)
        return not self._is_granted(evidence) and any(map(self._is_granted, rivals))

    def _is_granted(self, evidence: Evidence) -> bool:
        """A term repeats a demand, with no doubt, or with a denial if the demand is a ban."""
        return any(
            has("judge.loose_negation", said.answer) if echo.demand.is_negative else not echo.is_doubtful(said)
            for said in replies(filter(_is_a_term, evidence.statements), evidence)
            for echo, *_ in self.echoes
            if echo.demand.core.share_in(said.terms) >= SAYS_THE_SAME
        )

    def is_unsaid(self, readings: Sequence[Reading], evidence: Evidence) -> bool:
        """A form says yes, but the option's own papers or its contract have a reservation on the subject."""
        if is_paper(self.clause) or not readings or any(_is_binding(r.statement) or not r.met for r in readings):
            return False
        own = replies(filter(_is_binding, evidence.statements), evidence)
        echoes = [echo for ways in self.echoes for echo in ways if not echo.demand.is_negative]
        asked = terms(without("demand.filler", self.clause.text))
        return any(
            (echo.demand.core.share_in(said.terms) >= 0.5 or asked.share_in(said.statement.terms) >= 0.3)
            and (echo.is_doubtful(said) or has("echo.instead", said.answer))
            for echo in echoes
            for said in own
        )

    def is_excepted(self, readings: Sequence[Reading], evidence: Evidence) -> bool:
        """Another of its terms lets someone or something off, in the condition's words or by the clause's number."""
        if self.clause.force != "gate" or not readings or not all(reading.met for reading in readings):
            return False
        judged = {reading.statement for reading in readings}
        refs = {each.ref for each in judged if each.ref[:1].isdigit()}
        asked = terms(without("concepts.certificate", without("demand.filler", self.clause.text)))
        return any(
            asked.share_in(each.terms) >= 0.2 or refs & set(_CITED.findall(each.answer))
            for each in evidence.statements
            if not each.question and each not in judged and has("echo.excepts", each.answer) and _is_binding(each)
        )

    def is_asked_of_others(self, statement: Statement) -> bool:
        """What an option expects its own suppliers to hold says nothing of what it holds."""
        text = self.clause.text
        is_own_paper = is_paper(self.clause) and not has("judge.third_party", text) and not has("judge.of_others", text)
        found = find("judge.of_others", statement.answer) if is_own_paper else None
        return found is not None and not self.clause.terms.keys & terms(statement.answer[: found.start()]).keys

    def parts_denied(self, evidence: Evidence, readings: Sequence[Reading]) -> list[Reading]:
        """A form may ask for one condition over several rows, and a yes in one is no yes in the next."""
        rows = (evidence.after(r.statement) for r in readings if r.met and r.statement.question)
        whole, text = likeness(self.clause.text), without("clause.or_more", self.clause.text)
        if has("judge.forbids", text) or has("clause.or", text):
            return []
        return [
            said.reading(False)
            for said in replies(filter(None, rows), evidence)
            if (label := likeness(said.statement.question)).weight >= 2 and label.share_in(whole) == 1
            if is_only("answer.no", said.answer) or has("judge.open", said.answer)
        ]

    def has_a_figure_to_weigh(self, statement: Statement) -> bool:
        """The condition has a limit that was not understood. Words cannot show that another figure keeps it."""
        text = narrow(self.clause.text)
        if self.clause.window or grade_of(text) or find_dates(text):
            return False
        bounds = (
            m for key in ("at_least", "at_most", "below", "above") for m in pattern(f"before.{key}").finditer(text)
        )
        limits = {found[1] for bound in bounds if (found := re.match(r" ?(\d+)", text[bound.end() :]))}
        given = set(re.findall(r"\d+", statement.answer))
        return bool(limits) and not limits <= given and bool(given or not statement.question)


def right_way_round(asked: str, readings: list[Reading]) -> list[Reading]:
    """A no may be the good answer."""
    if has("demand.cannot", asked):
        barred = [r for r in readings if _is_the_wanted_no(asked, r.statement)]
        rest = (r for r in readings if r not in barred and not has("demand.tried", r.statement.question))
        readings = [*(replace(r, met=True) for r in barred), *rest]
    return [reading for reading in readings if reading.met or not _only_sounds_bad(asked, reading.statement)]


def _is_a_term(statement: Statement) -> bool:
    return not statement.question and kind_of(statement) == "contract"


def _is_binding(statement: Statement) -> bool:
    return statement.is_own or kind_of(statement) == "contract"


def _is_the_wanted_no(asked: str, statement: Statement) -> bool:
    """A row says "cannot be deleted", where the condition is that it cannot be."""
    ours, theirs = (find("demand.cannot", text) for text in (asked, statement.answer))
    if not ours or not theirs or not statement.question:
        return False
    wanted = {key for found in pattern("demand.cannot").finditer(ours.string) for key in _first_word(found)}
    return bool(wanted & _first_word(theirs)) and len(parts(statement.answer)) == 1


def _first_word(after: re.Match[str]) -> frozenset[str]:
    return next((atom.keys for atom in terms(after.string[after.end() :]).atoms), frozenset())


def _only_sounds_bad(asked: str, statement: Statement) -> bool:
    """A question put the other way round, or a timetable for fitting something that exists."""
    label, answer = statement.question, statement.answer
    if has("judge.forbids", asked):
        return has("demand.clean", label) and says("answer.yes", answer)
    is_reversed = has("demand.burden", label) and not has("demand.burden", asked) and says("answer.no", answer)
    is_timetable = has("demand.timetable", answer) and not has("judge.lacking", answer)
    return is_reversed or (is_timetable and not has("judge.credential", asked))
