"""Conditions with no figure: a certificate, a grade, a place, a feature. Only a plain answer settles one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from decision_arena.case.dates import date_of, date_quantity, find_dates
from decision_arena.case.rules.conditions.accounting import is_admitted, is_lower, is_of_the_thing, is_plain_no
from decision_arena.case.rules.conditions.answers import (
    SAME_SUBJECT,
    SAYS_THE_SAME,
    denies,
    forborne,
    graded,
    in_steel,
    is_routine,
    is_taken_back,
    letters,
    other_code,
    rated,
    repeats_figures,
    says,
)
from decision_arena.case.rules.conditions.demands import in_words
from decision_arena.case.rules.conditions.grades import grade_of, is_listed, without_grades
from decision_arena.case.rules.conditions.lifetimes import is_to_come
from decision_arena.case.rules.conditions.places import placed, region_of
from decision_arena.case.rules.conditions.reservations import is_reservation
from decision_arena.case.rules.conditions.validity import EXPIRED, Validity
from decision_arena.case.rules.conditions.variants import variants
from decision_arena.case.rules.figures.contrasts import is_contrasted
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.units import convert, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr


@dataclass(frozen=True)
class Judge:
    clause: Clause
    today: Quantity
    """The day on which certificates must be valid, or the days between which it lies."""
    lang: Lang

    def read(self, evidence: Evidence) -> list[Reading]:
        clause = self.clause
        wanted = [*clause.terms.keys, *([f"ref {clause.wording.ref}"] if clause.wording.ref else [])]
        is_coded = grade_of(clause.text) or region_of(clause.text) or rated(clause.text, clause.text)
        statements = evidence.statements if is_coded else evidence.about(wanted)
        checks = {v: Validity(clause, terms(v), evidence, self.today, self.lang) for v in variants(clause)}
        ways = [[r for s in statements for r in self._read(s, variant, check)] for variant, check in checks.items()]
        ways = [_best_named(readings, variant) for readings, variant in zip(ways, checks, strict=True)]
        ways = [settled(self._with_pointed_denials(readings)) for readings in ways]
        passed = [way for way in ways if way and all(reading.met for reading in way)]
        if passed and has("clause.or", without("clause.or_more", clause.text)):
            readings = passed[0]
        else:
            readings = settled([reading for way in ways for reading in way])
        readings = [] if _is_outranked(clause, readings, evidence) else readings
        return self.recent(readings, evidence) if clause.window and has("judge.dated", clause.text) else readings

    def _with_pointed_denials(self, readings: list[Reading]) -> list[Reading]:
        """A plan to get the very thing asked for is not outweighed by a vaguer claim to have it."""
        shares = [(self.clause.terms.share_in(terms(reading.working)), reading) for reading in readings]
        claimed = max((share for share, reading in shares if reading.met), default=1)
        return [replace(r, score=1) if r.score == 0.5 and share > claimed else r for share, r in shares]

    def _read(self, statement: Statement, variant: str, validity: Validity) -> Iterator[Reading]:
        asked, ref = terms(without_grades(variant)), self.clause.wording.ref
        label = terms(without_grades(self.clause.wording.label))
        question = terms(statement.question)
        # A contract numbers its own clauses, so a number alone points back only from a row or a bare verdict.
        is_pointer = not ref.isdigit() and bool(statement.question or says("answer.complies", statement.answer))
        is_numbered = ref not in ("", "•") and statement.ref == ref
        is_numbered = is_numbered and (is_pointer or self.clause.terms.share_in(statement.terms) > 0)
        is_named = asked.share_in(question) >= SAYS_THE_SAME and not asked.differs_from(question)
        is_asked = is_numbered or (is_named and not _is_another_paper(asked, question))
        is_asked = is_asked or (label.share_in(question) >= 0.9 and question.share_in(self.clause.terms) >= 0.9)
        if statement.place.is_heading and not asked.codes & statement.terms.codes:
            return
        pieces = [statement.answer] if is_asked else parts(statement.answer, r"[；;。]| but | however|(?=但)")
        is_one_answer = len(statement.cells) > 1 or bool(asked.codes and asked.codes <= question.codes)
        pieces = [statement.answer] if statement.place.block.cells and is_one_answer else pieces
        for piece in (piece for piece in pieces if not all(map(is_routine, parts(piece)))):
            working = f"{statement.question} ; {piece}".strip(" ;").replace(" ; ", " | ")[:160]
            if has("judge.optional", piece) and (grade_of(variant) or rated(variant, variant)):
                piece = without("judge.optional", piece)
            said = f"{statement.question} ; {piece}"
            met = self._outright(variant, said, piece, is_asked)
            if met is None and not self.clause.is_opaque:
                met = self._verdict(statement, variant, said, piece, is_asked)
            is_open = has("judge.open", f"{piece} ; {statement.answer.partition(f'{piece} but ')[2]}")
            met = None if is_open or (met and self._is_not_out_yet(piece, asked, is_asked)) else met
            if met is None or (not met and has("judge.since_then", statement.answer.partition(piece)[2])):
                continue
            is_firm = met or self._is_firm(variant, statement, piece)
            if not is_firm and grade_of(variant):
                continue
            is_weak = grade_of(variant) or has("judge.future", said)
            reading = Reading(
                statement,
                met=met if is_firm else None,
                working=working,
                score=0.5 if is_weak and not (met or is_asked or has("judge.lacking", said)) else 1,
            )
            yield from validity.checked(reading, piece, is_paper(self.clause)) if met else [reading]

    def _is_firm(self, variant: str, statement: Statement, answer: str) -> bool:
        """Whether words that seem to fail an option can mean nothing else."""
        text = self.clause.text
        asked = f"{self.clause.wording.whole} ; {text} ; {statement.question}"
        if says("answer.no", answer) or region_of(text) or in_steel(variant, answer) is not None:
            return True
        if grade := grade_of(variant) or grade_of(self.clause.wording.label):
            return is_lower(grade, statement, answer, asked) or is_plain_no(answer, asked)
        if rated(variant, variant) is not None:
            return is_of_the_thing(answer, asked)
        return is_admitted(answer, asked) if has("judge.forbids", text) else is_plain_no(answer, asked)

    def _is_not_out_yet(self, answer: str, asked: Terms, is_asked: bool) -> bool:
        pointed = (p for p in parts(answer) if (is_asked or asked.keys & terms(p).keys) and has("judge.released", p))
        is_feature = not is_paper(self.clause) and not find_dates(self.clause.text)
        return is_feature and any(is_to_come(piece, self.today) for piece in pointed)

    def _outright(self, variant: str, said: str, answer: str, is_asked: bool) -> bool | None:
        """Answers that settle it without repeating the requirement: a rating or a date."""
        if is_contrasted(self.clause, said):
            return None
        is_dated = self.clause.window and has("judge.dated", variant) and not has("judge.forbids", self.clause.text)
        if is_asked and is_dated and any(len(day.text) > len(answer) / 2 for day in find_dates(answer)):
            return True
        if has("judge.future", answer):
            return None
        if (is_right_steel := in_steel(variant, said)) is not None:
            return is_right_steel
        if is_asked and says("answer.complies", answer) and rated(variant, said) is False:
            # The row's own words outweigh the "complies" beside them.
            return False
        return rated(variant, said if has("judge.credit", variant) else answer)

    def _verdict(self, statement: Statement, variant: str, said: str, answer: str, is_asked: bool) -> bool | None:
        clause = self.clause
        asked, found = terms(without_grades(variant)), terms(said)
        is_credential = has("judge.credential", f"{clause.wording.label} {clause.text}")
        share = 1.0 if is_asked else _share(variant, said, is_credential)
        if (grade := grade_of(variant) or grade_of(clause.wording.label)) is not None:
            answer = said if statement.is_own and is_listed(grade, statement.question, answer) else answer
            # A form gives the degree in one cell and its subject in another.
            said = f"{statement.place.block.text} ; {said}" if grade.is_schooling and statement.is_own else said
            met = graded(grade, asked, share, said, answer, is_asked)
            if met and is_taken_back(grade, clause.wording.whole, statement.answer):
                return None
            return met if not met or is_asked or repeats_figures(without_grades(variant), said) else None
        if (region := region_of(clause.text)) and not is_credential:
            return placed(region, share >= 0.25 or has("judge.located", said), said, answer, is_asked)
        question = terms(statement.question)
        if has("judge.forbids", clause.text) and question.weight >= 2 and question.share_in(clause.terms) >= 0.9:
            share = max(share, 0.6)
        if share < SAME_SUBJECT or (
            not is_asked and asked.differs_from(found) and not re.search(r"\d", "".join(asked.codes))
        ):
            return None
        if has("judge.forbids", clause.text):
            return forborne(statement, share, variant, answer, is_asked)
        if denies(asked, said, answer, is_asked):
            is_firm = (share >= SAYS_THE_SAME or asked.codes) and not has("judge.restored", statement.answer)
            return False if is_firm else None
        if has("judge.qualified", answer) and not has("judge.qualified", clause.text):
            return None
        if is_credential and not _is_held(clause, statement, answer, is_asked):
            return None
        if is_asked:
            return _is_a_yes(variant, said, answer, is_credential) or None
        pointed = [piece for piece in parts(answer) if asked.keys & terms(piece).keys or len(piece) < 8]
        is_plain = not has("judge.loose_negation", " ; ".join(pointed)) and repeats_figures(variant, said)
        # The one word that is missing may be the one that matters: "night" in "every night shift".
        needed = without("concepts.certificate", variant)
        missing = sum(atom.weight for atom in in_words(terms(needed)).atoms if not atom.keys & found.keys)
        is_whole = missing < 1 or (bool(asked.codes) and (is_credential or missing <= 1))
        return True if share >= SAYS_THE_SAME and is_plain and is_whole else None

    def recent(self, readings: list[Reading], evidence: Evidence) -> list[Reading]:
        """Met only with a date inside the window, in the same words or in a row about the same thing."""
        days = convert(self.clause.window, "day") if self.clause.window else None
        if not days or not readings or not all(reading.met for reading in readings):
            return readings
        places = {(r.statement.source, r.statement.place.block.table) for r in readings}
        nearby = [
            s
            for s in evidence.about(self.clause.terms.keys)
            if (s.source, s.place.block.table) in places
            and s.question
            and has("judge.date_row", s.question)
            and terms(s.question).keys & self.clause.terms.keys
        ]
        rows = {reading.statement.place for reading in readings if reading.statement.place.block.cells}
        beside = [each for each in evidence.statements if each.place in rows and not has("judge.future", each.text)]
        for group in ([reading.statement for reading in readings], beside, nearby):
            dated = [
                (a.quantity, s)
                for s in group
                for c, a in s.figures
                if a.quantity.unit == DATE
                and a.quantity.value <= self.today.ends[-1]
                and not has("judge.expiry", f"{a.before} {c.column}")
            ]
            if dated:
                day, statement = max(dated, key=lambda pair: pair[0].value)
                first, last = (
                    date_quantity(date_of(end) - timedelta(int(days.value)))
                    for end in (self.today.value, self.today.ends[-1])
                )
                met = True if day.value >= last.value else False if day.ends[-1] < first.value else None
                working = tr(
                    self.lang,
                    "rules.recent" if met else "rules.stale",
                    day=show(day, self.lang),
                    since=show(last if met else first, self.lang),
                )
                return [] if met is None else [replace(readings[0], met=met, working=working, also=(statement,))]
        return []


def is_paper(clause: Clause) -> bool:
    """Something that can run out. How recent a report must be is another question."""
    grade = grade_of(clause.text)
    if (
        clause.window
        or has("judge.feature", clause.text)
        or (grade and grade.ladder in ("ladders.degree", "ladders.title"))
    ):
        return False
    if (has("holder.lasting", clause.text) or has("judge.passed", clause.text)) and not has("judge.valid", clause.text):
        return False
    return any(
        has(key, clause.wording.whole)
        for key in ("judge.credential", "judge.valid", "concepts.insurance", "paper.kind")
    )


def _best_named(readings: list[Reading], variant: str) -> list[Reading]:
    """In a list of papers, a row with the whole name leaves no room for one with a part of it."""
    asked = terms(without("concepts.certificate", without_grades(variant)))
    shares = [asked.share_in(reading.statement.terms) for reading in readings]
    tables = [(r.statement.source, r.statement.place.block.table) for r in readings]
    whole = {table for table, share in zip(tables, shares, strict=True) if share == 1 and table[1] is not None}
    return [r for r, table, share in zip(readings, tables, shares, strict=True) if share == 1 or table not in whole]


def _is_outranked(clause: Clause, readings: list[Reading], evidence: Evidence) -> bool:
    """A first degree fails nobody whose papers also name a higher one."""
    grade = grade_of(clause.text)
    if grade is None or not grade.is_schooling or any(reading.met for reading in readings):
        return False
    pieces = (piece for each in evidence.statements if each.is_own for piece in parts(each.answer))
    held = [piece for piece in pieces if not has("judge.lacking", piece) and not has("judge.future", piece)]
    return any(rung >= grade.rung for piece in held for rung in grade.all_in(piece))


def _share(variant: str, said: str, is_credential: bool) -> float:
    """How much of a condition the words repeat. A standard's number decides it, either way."""
    asked, found = terms(without_grades(variant)), terms(said)
    share = asked.share_in(found)
    if is_credential and has("judge.holds", said):
        share = max(share, terms(without("concepts.certificate", without_grades(variant))).share_in(found))
    if not asked.codes:
        return share
    return (
        max(share, SAYS_THE_SAME * (is_credential or share >= 0.45)) if asked.codes <= found.codes else min(share, 0.4)
    )


def settled(readings: list[Reading]) -> list[Reading]:
    """A lower grade, a plan or an old certificate counts against an option only if nothing shows it has the thing."""
    if any(reading.met for reading in readings):
        is_renewed = any(r.met and re.search(r"\d{4}-", r.working) for r in readings)
        return (
            [r for r in readings if r.met or r.score == 1 or (r.score > 0.5 and not is_renewed)]
            if is_renewed or not any(r.score == EXPIRED for r in readings)
            else [r for r in readings if not r.met]
        )
    return readings


def _is_another_paper(asked: Terms, label: Terms) -> bool:
    """Each name has a word that the other lacks."""
    gaps = (one.weight * (1 - one.share_in(other)) for one, other in ((asked, label), (label, asked)))
    return "<certificate>" in asked.keys and not asked.codes and all(gap > 0.9 for gap in gaps)


def _is_a_yes(variant: str, said: str, answer: str, is_credential: bool) -> bool:
    """For a row that asks the very question."""
    asked, rest = terms(without_grades(variant)), re.split("[,;(]", without("demand.free", answer))[1:]
    if other_code(asked, answer) or (not is_credential and any(map(is_reservation, rest))):
        return False
    is_restated = asked.share_in(terms(answer)) >= SAYS_THE_SAME or (is_credential and _describes_it(answer))
    return (is_restated and letters(variant) <= letters(said)) or says("answer.yes", answer)


def _describes_it(answer: str) -> bool:
    """Under a paper's name, only a number, a date, a class or a word of having it is a yes. A dash is none."""
    is_shown = bool(re.search(r"\d", answer) or terms(answer).codes or grade_of(answer))
    is_shown = is_shown or any(has(key, answer) for key in ("judge.at_hand", "coverage.all", "coverage.stated"))
    return is_shown and not has("judge.unshown", answer)


def _is_held(clause: Clause, statement: Statement, answer: str, is_asked: bool) -> bool:
    """A certificate that is only mentioned, or is someone else's, shows nothing."""
    if has("judge.third_party", answer) and not has("judge.third_party", clause.wording.whole):
        return False
    if has("judge.short_of", answer) and not has("judge.short_of", clause.text):
        return False
    other_words = sum(a.weight for a in terms(answer).atoms if a.kind != "code" and not a.keys & clause.terms.keys)
    around = f"{statement.place.heading} ; {statement.text}"
    is_dated = bool(statement.question) and bool(find_dates(answer))
    return is_asked or is_dated or other_words < 2 or has("judge.holds", around) or has("concepts.certificate", around)
