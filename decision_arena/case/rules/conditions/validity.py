"""Whether a certificate is in force. A date beside it that is not understood leaves that open."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.rules.conditions.lifetimes import Dated, dates_in, ending, is_lapsed, is_whole_term, term_in
from decision_arena.case.rules.conditions.occasions import day_needed
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.case.units import show
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import Lang, tr

EXPIRED = 0.9
"""The score of a reading that a later certificate overrides."""
_A_YEAR = 10000
_NEAR = 6
_SYSTEM = "management system, QMS, EMS, ISMS, 管理体系"
_NUMBER = re.compile(r"[A-Z]{1,6}-?\d{3,12}")
_PARTS = r"[，；;。、]|,(?!\d{3}| ?(?:19|20)\d\d)| and | but |[和及](?!格)"


@dataclass(frozen=True)
class _Words:
    statement: Statement
    text: str
    label: str = ""
    is_sure: bool = True
    """They are about this paper, and not only near it."""


@dataclass(frozen=True)
class Validity:
    clause: Clause
    name: Terms
    """What the paper is called."""
    evidence: Evidence
    today: Quantity
    lang: Lang

    @cached_property
    def day(self) -> Quantity:
        return day_needed(self.clause, self.today, self.evidence.statements)

    def checked(self, reading: Reading, piece: str, is_paper: bool) -> list[Reading]:
        """A degree or a feature is no paper that runs out, unless the words say that it does."""
        words = [*self._beside(reading.statement, piece), *self._following(reading.statement)]
        words = [each for each in words if is_paper or each.statement.place is reading.statement.place]
        is_ending = any(each.is_sure and has("paper.ending", f"{each.label} ; {each.text}") for each in words)
        is_its_subject = has("judge.feature", self.clause.text) and has("paper.ending", self.clause.text)
        if not is_paper and (is_its_subject or not is_ending):
            return [reading]
        dated = [(each, found) for each in words for found in dates_in(each.text, each.label)]
        expiry = self._expiry(words, [found for each, found in dated if each.is_sure])
        doubts = [each for each, found in dated if self._is_in_doubt(each, found, expiry, words)]
        doubts += [
            each
            for each in words
            if is_lapsed(each.text) and (each.is_sure or not expiry) and not _is_history(each, expiry)
        ]
        doubts += [] if expiry else self._elsewhere
        cited = doubts[:1] or [each for each, found in dated if each.is_sure and found.role == "end"][:1]
        reading = replace(reading, also=tuple(e.statement for e in cited if e.statement is not reading.statement))
        if expiry is None and not doubts:
            return [reading]
        values = {"day": show(self.day, self.lang), "expiry": show(expiry, self.lang) if expiry else ""}
        if expiry and expiry.ends[-1] < self.day.value:
            if not (doubts := [_Words(each, each.text) for each in self._renewals(reading.statement)]):
                return [replace(reading, met=False, working=tr(self.lang, "rules.expired", **values), score=EXPIRED)]
            reading = replace(reading, also=(doubts[0].statement,))
        is_short = expiry and has("judge.throughout", self.clause.text) and expiry.value < self.day.value + _A_YEAR
        if expiry and expiry.value >= self.day.ends[-1] and not doubts and not is_short:
            return [replace(reading, working=tr(self.lang, "rules.in_date", **values))]
        key = "rules.date_unclear" if doubts else "rules.expiry_unsure"
        working = tr(self.lang, key, words=doubts[0].text.strip()[:80] if doubts else "", **values)
        return [replace(reading, met=met, working=working) for met in (True, False)]

    def _renewals(self, old: Statement) -> Iterator[Statement]:
        """A paper has run out only if nothing that could be about it gives a later end or tells of a renewal."""
        numbers, table = set(_NUMBER.findall(without("terms.code", old.answer))), old.place.block.table
        for each in (each for each in self.evidence.statements if each.place is not old.place):
            days = (found.day for cell in each.cells for found in dates_in(cell.text) if found.day)
            is_later = any(day.value > self.day.value for day in days)
            is_renewed = has("paper.renewed", without("paper.not_renewed", each.text))
            if not (is_later or is_renewed) or has("judge.future", each.text) or is_lapsed(each.answer):
                continue
            is_neighbour = table is not None and (each.source, each.place.block.table) == (old.source, table)
            is_near = not is_neighbour and (is_renewed or not each.is_own) and not self._names_another(each.text)
            if numbers & set(_NUMBER.findall(each.text)) or (is_near and not self._is_other_matter(each.text)):
                yield each

    def _expiry(self, words: list[_Words], dated: list[Dated]) -> Quantity | None:
        days = sorted((found.day for found in dated if found.day), key=lambda day: day.value)
        ends = [found.day for found in dated if found.day and found.role == "end"]
        starts = [day for day in days if Dated(day, "start") in dated]
        if ends:
            last = max(ends, key=lambda day: day.value)
            # Renewed after it ran out, to a day that is not given.
            since = re.split(r"(?:19|20)\d\d", " ".join(each.text for each in words if each.is_sure))
            is_renewed = has("paper.renewed", without("paper.not_renewed", since[-1]))
            is_renewed = is_renewed or any(day.value > last.value for day in starts)
            return None if is_renewed and last.value < self.day.value else last
        months = next(filter(None, (term_in(f"{each.label} {each.text}") for each in words if each.is_sure)), None)
        if months and days:
            return ending((starts or days)[-1], months)
        is_period = len(days) == 2 and days[1] not in starts and is_whole_term(*days)
        return days[1] if is_period else None

    def _is_in_doubt(self, words: _Words, found: Dated, expiry: Quantity | None, every: list[_Words]) -> bool:
        day, must_be_valid = found.day, has("judge.valid", self.clause.wording.whole)
        if not words.is_sure:
            return not expiry and found.role == "end" and (day is None or day.value < self.day.ends[-1])
        if day is None:
            return found.role != "start" and not expiry
        if found.role == "end":
            return not expiry
        if found.role == "start" and day.value > self.day.ends[-1]:
            return True
        if expiry and (found.role or not self._foreign(words.text) or day.upto):
            return False
        is_current = any(has("paper.current", each.text) for each in every if each.is_sure)
        if found.role == "start":
            # An old date of issue does not show that a paper is still in force.
            starts = [f.day for each in every for f in dates_in(each.text, each.label) if f.day and f.role == "start"]
            is_recent = max(start.value for start in starts) + _A_YEAR > self.day.ends[-1]
            return must_be_valid and not is_recent and not is_current
        if not words.statement.question and has("paper.letterhead", words.statement.text):
            return False
        if day.value >= self.day.ends[-1]:
            return self._foreign(f"{words.label} ; {words.text}")
        if is_current and re.search(r"[a-z] in (?:[A-Z][a-z]+ )?\d{4}", words.text):
            return False
        # By custom, a bare year or month after a qualification is when it was gained.
        return must_be_valid or day.ends[-1] == day.value or not re.search(r"[A-Za-z年]|^\W*\d{4}\W*$", words.text)

    def _beside(self, statement: Statement, piece: str) -> Iterator[_Words]:
        """The rest of its row, or of its sentence as far as the next paper that is named."""
        place = statement.place
        yield from (_Words(statement, t, is_sure=False) for t in (place.lead, place.heading) if has("paper.ending", t))
        if place.block.cells:
            for cell in statement.cells:
                yield from self._in_parts(statement, cell.text, _heading(statement, cell.text, cell.column))
        else:
            yield from self._in_parts(statement, statement.answer, "", piece)

    def _in_parts(self, statement: Statement, text: str, label: str, piece: str = "") -> Iterator[_Words]:
        pieces = parts(text, _PARTS)
        shares = [self.name.share_in(terms(each)) * (not piece or each in piece) for each in pieces]
        first = shares.index(max(shares)) if pieces and max(shares) >= 0.4 else -1
        is_ours, lead = first <= 0 or not any(map(self._names_another, pieces[:first])), ""
        for at, each in enumerate(pieces):
            is_named = at == first or (at > first and shares[at] >= max(*shares, 0.4))
            is_ours = is_named or (is_ours and not self._names_another(each))
            is_aside = not is_named and self._foreign(each) and (at < first or self._is_other_matter(each))
            yield _Words(statement, each, lead or label, is_ours and not is_aside)
            lead = each if has("paper.ending", each) and not re.search(r"\d", each) else ""

    def _following(self, first: Statement) -> Iterator[_Words]:
        """The next cells, rows or sentences, for as long as they name no other paper."""
        statement: Statement | None = first
        is_entry, has_end = not self.name.share_in(terms(first.question)), False
        for _ in range(_NEAR):
            statement = self.evidence.after(statement) if statement else None
            if statement is None or statement.place.is_heading or self._names_another(statement.text):
                return
            is_signed = statement.place is not first.place and _is_a_signature(statement)
            if (is_signed or has("paper.dateline", statement.text)) and not statement.place.block.cells:
                return
            same_row = statement.place is first.place and bool(first.place.block.cells)
            # In a register, each row has its own paper and its own end.
            if has_end and not same_row and statement.place.block.cells:
                return
            for cell in statement.answering:
                heading = _heading(statement, cell.text, cell.column)
                has_end = has_end or (same_row and any(d.day and d.role == "end" for d in dates_in(cell.text, heading)))
                if statement.question:
                    is_plain = not self._foreign(statement.question) and not terms(statement.question).codes
                    if is_plain or (same_row and (is_entry or has("paper.ending", heading))):
                        yield _Words(statement, cell.text, heading)
                elif has("paper.same", cell.text) or not self._foreign(cell.text):
                    if not self._is_other_matter(cell.text) or has("paper.ending", cell.text):
                        yield from self._in_parts(statement, cell.text, "")
                elif has("paper.ending", cell.text):
                    yield _Words(statement, cell.text, is_sure=False)

    @cached_property
    def _elsewhere(self) -> list[_Words]:
        """Anywhere else, word that this paper, or one that is not named, has run out."""
        found = []
        for statement in self.evidence.about({*self.name.keys, "<certificate>", *terms(_SYSTEM).keys}):
            cells = [(cell.text, _heading(statement, cell.text, cell.column)) for cell in statement.cells]
            is_over = is_lapsed(statement.answer) or any(
                each.role == "end" and each.day and each.day.value < self.day.ends[-1]
                for text, label in cells
                if has("paper.ending", f"{label} ; {text}")
                for each in dates_in(text, label)
            )
            starts = [each.day for each in dates_in(statement.answer) if each.day and each.role != "end"]
            if starts and (months := term_in(statement.answer)):
                is_over = is_over or ending(starts[-1], months).value < self.day.ends[-1]
            is_named = terms(without("concepts.certificate", statement.text)).keys & self.name.keys
            if is_over and self._may_be_it(statement.text):
                found.append(_Words(statement, statement.text))
            elif is_over and (is_named or has("judge.credential", statement.text)):
                found += [] if self._names_another(statement.text) else [_Words(statement, statement.text)]
        return found

    def _may_be_it(self, text: str) -> bool:
        """A standard's certificate also goes by its subject, with no number."""
        is_unnumbered = has("terms.code", self.clause.text) and not has("terms.code", text)
        is_paper = has("paper.system", text) or has("concepts.certificate", text)
        return is_unnumbered and is_paper and not has("paper.other", text)

    def _foreign(self, text: str) -> bool:
        """It has words that are neither the paper's name nor the usual ones about a paper."""
        for key in ("paper.end", "paper.start", "paper.ending", "paper.plain", "concepts.certificate"):
            text = without(key, text)
        known = self.name.keys | self.clause.terms.keys
        return sum(a.weight for a in terms(text).atoms if a.kind != "code" and not a.keys & known) >= 1

    def _is_other_matter(self, text: str) -> bool:
        others = terms(text).concepts - self.clause.terms.concepts - {"<certificate>", "<validity>"}
        return (bool(others) or has("paper.other_matter", text)) and not has("paper.lapsed", text)

    def _names_another(self, text: str) -> bool:
        plain = without("paper.lapsed", text)
        standards = {code for m in pattern("terms.code").finditer(plain) for code in terms(m[0]).codes}
        if standards or self.name.share_in(terms(text)) >= 0.9:
            return bool(standards) and not standards & self.name.codes
        initials = re.search(r"(?:^|[:;,] ?)([A-Z]{2,6}) ?\(", plain)
        if initials and not terms(initials[1]).codes & self.clause.terms.codes:
            return True
        is_dated_by_name = re.match(r"(?:(?:My|Our|The) )?([A-Z]{2,6}) (?!\d)", plain.strip())
        if is_dated_by_name and not terms(is_dated_by_name[1]).codes & self.clause.terms.codes:
            return True
        if any(not terms(m[0]).keys & self.clause.terms.keys for m in pattern("paper.other").finditer(plain)):
            return True
        named = (
            re.search(r"(?:[A-Za-z']+\)? |[一-鿿]{2,6})$", plain[: m.start()][-30:])
            for m in pattern("paper.kind").finditer(plain)
        )
        return any(self._foreign(word[0]) or bool(terms(word[0]).codes - self.name.codes) for word in named if word)


def _is_a_signature(statement: Statement) -> bool:
    """The day that ends a paper, alone or after a name."""
    place, days = statement.place, find_dates(statement.text)
    is_last = place.position >= len(place.document.blocks) - 2 and len(place.block.text) < 50
    is_plain = not any(has(key, statement.text) for key in ("paper.end", "paper.ending", "paper.start"))
    return is_last and is_plain and len(days) == 1 and days[0].end >= len(statement.text) - 1


def _is_history(words: _Words, expiry: Quantity | None) -> bool:
    """The certificate before this one has run out, or this one is being renewed in good time."""
    is_dated = any(found.role == "end" and found.day for found in dates_in(words.text, words.label))
    return bool(expiry) and (is_dated or has("paper.renewing", words.text))


def _heading(statement: Statement, text: str, column: str) -> str:
    """What a cell is headed: by its column, by the first row of a table with no marked header, or by its row."""
    block, blocks = statement.place.block, statement.place.document.blocks
    if not block.header and block.cells and text in block.cells:
        above = blocks[max(statement.place.position - 40, 0) : statement.place.position]
        top = next((each.cells for each in above if each.table == block.table and each.cells), [])
        is_header = len(top) == len(block.cells) and not re.search(r"\d", "".join(top))
        column = top[block.cells.index(text)] if is_header else column
    is_told = is_only("paper.end_column", column) or has("paper.end", column) or has("paper.start", column)
    return column if is_told else statement.question or column
