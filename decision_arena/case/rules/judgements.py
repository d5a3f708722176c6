"""Conditions with no figure: a certificate, a grade, a place, a feature. Only a plain answer settles one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from decision_arena.case.dates import DAY_OF_MONTH, date_of, date_quantity
from decision_arena.case.mention import narrow
from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.clauses import Clause
from decision_arena.case.rules.evidence import Evidence, Statement
from decision_arena.case.rules.figures import Reading
from decision_arena.case.rules.grades import Grade, grade_of, region_of, regions_in, without_grades
from decision_arena.case.rules.passages import parts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.case.units import convert, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

_SAYS_THE_SAME = 0.7
_SAME_SUBJECT = 0.5


@dataclass(frozen=True)
class Judge:
    clause: Clause
    today: Quantity
    """The day on which certificates must be valid, or the days between which it lies."""
    lang: Lang

    def read(self, evidence: Evidence) -> list[Reading]:
        clause = self.clause
        wanted = [*clause.terms.keys, *([f"ref {clause.wording.ref}"] if clause.wording.ref else [])]
        is_coded = grade_of(clause.text) or region_of(clause.text)
        statements = evidence.statements if is_coded else evidence.about(wanted)
        ways = [[r for s in statements for r in self._read(s, variant, evidence)] for variant in _variants(clause)]
        ways = [_settled(readings) for readings in ways]
        passed = [way for way in ways if way and all(reading.met for reading in way)]
        if passed and has("clause.or", without("clause.or_more", clause.text)):
            readings = passed[0]
        else:
            readings = _settled([reading for way in ways for reading in way])
        return self._recent(readings, evidence) if clause.window and has("judge.dated", clause.text) else readings

    def _read(self, statement: Statement, variant: str, evidence: Evidence) -> Iterator[Reading]:
        asked, ref = terms(without_grades(variant)), self.clause.wording.ref
        label = terms(without_grades(self.clause.wording.label))
        question = terms(statement.question)
        is_numbered = (
            bool(ref)
            and ref != "•"
            and statement.ref == ref
            and (not ref.isdigit() or self.clause.terms.share_in(statement.terms) > 0)
        )
        is_asked = is_numbered or (asked.share_in(question) >= _SAYS_THE_SAME and not asked.differs_from(question))
        is_asked = is_asked or (label.share_in(question) >= 0.9 and question.share_in(self.clause.terms) >= 0.9)
        if statement.place.is_heading and not asked.codes & statement.terms.codes:
            return
        pieces = [statement.answer] if is_asked else parts(statement.answer, r"[；;。]| but | however|(?=但)")
        pieces = (
            [statement.answer] if statement.place.block.cells and not is_asked and len(statement.cells) > 1 else pieces
        )
        for piece in pieces:
            said = f"{statement.question} ; {piece}"
            met = self._verdict(statement, variant, said, piece, is_asked)
            if met is None:
                continue
            reading = Reading(
                statement,
                met=met,
                working=said.strip(" ;").replace(" ; ", " | ")[:160],
                score=1 if met or is_asked or has("judge.lacking", said) else 0.5,
            )
            yield from self._in_date(reading, piece, evidence) if met else [reading]

    def _verdict(self, statement: Statement, variant: str, said: str, answer: str, is_asked: bool) -> bool | None:
        clause = self.clause
        asked, found = terms(without_grades(variant)), terms(said)
        share = 1.0 if is_asked else asked.share_in(found)
        is_credential = has("judge.credential", f"{clause.wording.label} {clause.text}")
        if asked.codes and not is_asked:
            holds_codes = asked.codes <= found.codes
            share = max(share, _SAYS_THE_SAME * (is_credential or share >= 0.45)) if holds_codes else min(share, 0.4)
        if (grade := grade_of(variant) or grade_of(clause.wording.label)) is not None:
            return _graded(grade, asked, share, said, answer, is_asked)
        if (region := region_of(clause.text)) and not is_credential:
            return _placed(region, share >= 0.25 or has("judge.located", said), answer, is_asked)
        if share < _SAME_SUBJECT or (not is_asked and asked.differs_from(found) and not asked.codes):
            return None
        if has("judge.forbids", clause.text):
            return _forborne(statement, share, said, answer, is_asked)
        if _denies(asked, said, answer, is_asked):
            return False if share >= _SAYS_THE_SAME or asked.codes else None
        if has("judge.qualified", answer) and not has("judge.qualified", clause.text):
            return None
        if is_credential and not _is_held(clause, statement, answer, is_asked):
            return None
        if is_asked:
            is_restated = asked.share_in(terms(answer)) >= _SAYS_THE_SAME or (
                is_credential and not _other_code(asked, answer)
            )
            return True if (is_restated or _says("answer.yes", answer)) and not _other_code(asked, answer) else None
        has_unmet_figure = any(
            a.quantity.unit != DATE and not a.is_window and a.quantity not in [b.quantity for b in amounts(said)]
            for a in amounts(variant)
            if a.quantity.unit
        )
        has_unmet_figure = has_unmet_figure or any(day[0] not in said for day in DAY_OF_MONTH.finditer(variant))
        has_unmet_figure = has_unmet_figure or any(
            a.mention.text not in said for a in amounts(variant) if not a.quantity.unit
        )
        return (
            True
            if share >= _SAYS_THE_SAME and not has_unmet_figure and not has("judge.loose_negation", answer)
            else None
        )

    def _in_date(self, reading: Reading, piece: str, evidence: Evidence) -> Iterator[Reading]:
        """A certificate counts only if it has not run out."""
        stated = [a.quantity for a in amounts(self.clause.text) if a.quantity.unit == DATE]
        day = stated[-1] if stated and has("judge.valid", self.clause.text) else self.today
        expiry = _expiry(reading.statement, piece, terms(self.clause.text))
        if (
            expiry is None
            and (following := evidence.after(reading.statement))
            and has("judge.same_paper", following.text)
        ):
            expiry = _expiry(following, following.text, terms(self.clause.text))
            reading = replace(reading, also=(following,)) if expiry else reading
        asked = f"{self.clause.wording.label} {self.clause.text}"
        if expiry is None or not (
            has("judge.credential", asked) or has("judge.valid", asked) or has("concepts.insurance", asked)
        ):
            yield reading
            return
        values = {"expiry": show(expiry, self.lang), "day": show(day, self.lang)}
        if expiry.value >= day.ends[-1] and not (
            has("judge.throughout", self.clause.text) and not stated and expiry.value < day.value + 10000
        ):
            yield replace(reading, working=tr(self.lang, "rules.in_date", **values))
        elif expiry.ends[-1] < day.value:
            yield replace(reading, met=False, working=tr(self.lang, "rules.expired", **values), score=0.9)
        else:
            yield from (
                replace(reading, met=met, working=tr(self.lang, "rules.expiry_unsure", **values))
                for met in (True, False)
            )

    def _recent(self, readings: list[Reading], evidence: Evidence) -> list[Reading]:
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
        for group in ([reading.statement for reading in readings], nearby):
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


def _settled(readings: list[Reading]) -> list[Reading]:
    """A lower grade, a plan or an old certificate counts against an option only if nothing shows it has the thing."""
    if any(reading.met for reading in readings):
        is_renewed = any(r.met and re.search(r"\d{4}-", r.working) for r in readings)
        return (
            [r for r in readings if r.met or r.score == 1 or (r.score > 0.5 and not is_renewed)]
            if is_renewed or not any(r.score == 0.9 for r in readings)
            else [r for r in readings if r.met is False]
        )
    return readings


def _variants(clause: Clause) -> list[str]:
    """The ways to meet it: "qualified (ACA or CIMA)" has two, and "single sign-on (SSO)" two spellings."""
    text = without("clause.or_more", clause.text)
    text = " ; ".join(part for at, part in enumerate(parts(text)) if not at or not has("clause.aside", part))
    text = pattern("judge.padding").sub(" ", text)
    if len(terms(text).atoms) == 0 and not grade_of(text):
        text = f"{clause.wording.label} ; {text}"
    if bracket := re.search(r"\(([^()]*)\)", text):
        outside, inside = text.replace(bracket[0], " "), bracket[1]
        if has("clause.aside", inside):
            return [outside]
        if has("clause.or", inside) or "/" in inside:
            return [
                f"{outside} ; {choice}"
                for choice in re.split(rf"[,、/]|{pattern('clause.or').pattern}", inside)
                if choice.strip()
            ]
        if terms(inside).codes and len(terms(inside).atoms) == 1:
            return [outside, f"{outside} ; {inside}"]
    codes = terms(text).codes
    if len(codes) > 1 and has("clause.or", text):
        named = [m[0] for m in re.finditer(r"[A-Z][A-Z\d]+(?:[ /-]?\d+)?", text)]
        return [re.sub("|".join(map(re.escape, set(named) - {name})) or "(?!)", " ", text) for name in named] or [text]
    return [text]


def _is_held(clause: Clause, statement: Statement, answer: str, is_asked: bool) -> bool:
    """A certificate that is only mentioned, or is someone else's, shows nothing."""
    if has("judge.third_party", answer) and not has("judge.third_party", clause.wording.whole):
        return False
    other_words = sum(a.weight for a in terms(answer).atoms if a.kind != "code" and not a.keys & clause.terms.keys)
    around = f"{statement.place.heading} ; {statement.text}"
    return is_asked or other_words < 2 or has("judge.holds", around) or has("concepts.certificate", around)


def _says(key: str, answer: str) -> bool:
    return any(is_only(key, piece) for piece in re.split(r"[，,;；。:：(（]| [-–—] |\. ", narrow(answer))[:6])


def _other_code(asked: Terms, answer: str) -> bool:
    """ISO 9001 is no answer to ISO 14001."""
    families = {re.sub(r"\d.*", "", code) for code in asked.codes if re.search(r"\d", code)}
    given = terms(answer).codes
    return not asked.codes & given and any(re.sub(r"\d.*", "", code) in families for code in given)


def _denies(asked: Terms, said: str, answer: str, is_asked: bool) -> bool:
    pieces = [piece for piece in parts(said) if is_asked or asked.keys & terms(piece).keys]
    is_row = said.strip(" ;") != answer.strip(" ;")
    if (is_row or is_asked) and _says(
        "answer.no",
        answer.split(" ; ")[0] if _says("answer.yes", answer) and not has("answer.deviates", answer) else answer,
    ):
        return True
    pieces = (
        [answer]
        if is_row
        else [
            *pieces,
            *(p for p in parts(said) if terms(without("judge.lacking", without("judge.future", p))).weight < 1.5),
        ]
    )
    for piece in pieces:
        if has("judge.lacking", piece) or (has("judge.future", piece) and not (is_row and _says("answer.yes", answer))):
            return True
        for none in pattern("judge.none").finditer(narrow(piece)):
            following = terms(piece[none.end() :][:30]).atoms[:1]
            if following and following[0].keys & asked.keys:
                return True
    return False


def _graded(grade: Grade, asked: Terms, share: float, said: str, answer: str, is_asked: bool) -> bool | None:
    pieces = parts(answer, r"[，；;。、]|,(?!\d{3})")
    held = [(found, piece) for piece in pieces for found in grade.all_in(piece)]
    if not held:
        if is_asked and share and (_says("answer.yes", answer) or _says("answer.no", answer)):
            return not _says("answer.no", answer)
        return None
    if not grade.is_schooling:
        question = said.removesuffix(answer)
        held = [
            (found, piece)
            for found, piece in held
            if is_asked
            or asked.share_in(terms(f"{question} {piece}")) >= _SAME_SUBJECT
            or (asked.codes and asked.codes <= terms(f"{question} {piece}").codes)
        ]
    firm = [
        (found, piece) for found, piece in held if not has("judge.lacking", piece) and not has("judge.future", piece)
    ]
    reached = [grade.is_reached_by(found) for found, _ in firm]
    if True in reached:
        if grade.is_schooling:
            is_part_time = has("judge.part_time", said) and has("judge.full_time", grade.text)
            return None if is_part_time or (asked.atoms and not asked.share_in(terms(said)) and not is_asked) else True
        piece = firm[reached.index(True)][1]
        bracket = re.search(r"\(([^()]*)\)", narrow(grade.text))
        is_kind = not bracket or terms(bracket[1]).share_in(terms(f"{said}")) >= _SAYS_THE_SAME
        return True if is_kind and (share >= 0.6 or asked.codes) and not asked.differs_from(terms(piece)) else None
    return False if held and None not in reached else None


def _placed(region: str, is_about: bool, answer: str, is_asked: bool) -> bool | None:
    inside, outside = regions_in(region, answer)
    if not (is_about or is_asked) or (
        has("judge.office", answer) and not is_asked and not has("judge.located", answer)
    ):
        return None
    if inside and not outside and not has("judge.future", answer) and not has("judge.lacking", answer):
        return True
    if outside and (is_asked or has("judge.located", answer)) and not has("judge.loose_negation", answer):
        return False
    return (
        (not _says("answer.no", answer))
        if is_asked and not inside and (_says("answer.yes", answer) or _says("answer.no", answer))
        else None
    )


def _forborne(statement: Statement, share: float, said: str, answer: str, is_asked: bool) -> bool | None:
    """For a condition that forbids something, a denial meets it."""
    if is_asked and _says("answer.complies", answer):
        return not has("answer.deviates", answer)
    is_denied = has("judge.loose_negation", answer) or _says("answer.no", answer) or answer.strip() == "0"
    if statement.question and has("judge.forbids", statement.question):
        return (
            True
            if _says("answer.yes", answer) or (has("judge.loose_negation", answer) and not _says("answer.no", answer))
            else None
        )
    if is_denied:
        return True if share >= 0.6 else None
    return False if share >= 0.9 and (not statement.question or _says("answer.yes", answer)) else None


def _expiry(statement: Statement, piece: str, asked: Terms) -> Quantity | None:
    found = []
    for cell, amount in statement.figures:
        if amount.quantity.unit != DATE or amount.mention.text not in f"{piece} {statement.question}":
            continue
        is_range_end = re.fullmatch(r"\s*(?:至|到|[-–—~]|to)\s*", amount.before) and has(
            "judge.expiry", f"{statement.text} {cell.column}"
        )
        is_range_start = re.match(r"\s*(?:起?至|[-–—~]|to\b)", amount.after)
        if (
            (
                is_range_end
                or has("judge.expiry", f"{amount.before[-40:]} ; {amount.after[:8]} ; {cell.column} ; {cell.row[-12:]}")
            )
            and not has("judge.issued", amount.before[-14:])
            and not is_range_start
        ):
            found.append(amount)
    if len(found) > 1 and not statement.question:
        # Several certificates in one sentence: the first date after this one's name is its own.
        text = statement.cells[0].text
        own = [a for a in found if asked.share_in(terms(text[: a.mention.start])) >= asked.share_in(terms(text))]
        return (own or found)[0].quantity
    return max((amount.quantity for amount in found), key=lambda day: day.value, default=None)
