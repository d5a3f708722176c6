"""Limits that are not written as an amount: none at all, and a time of day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from decision_arena.case.mention import narrow
from decision_arena.case.numerals import chinese_number
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import DATE

_CLOCK = re.compile(
    r"(?<![\d.:])(?P<hour>[012]?\d|[一二三四五六七八九十]{1,2}(?=点))"
    r"(?:(?::|\.(?=\d\d ?[ap]\.?m))(?P<minute>[0-5]\d)"
    r"|[点时](?:(?P<half>半)|(?P<after>[0-5]?\d)分)?|(?= ?[ap]\.?m\b))"
    r"(?P<part> ?[ap]\.?m\b)?",
    re.I,
)


def read_none(clause: Clause, evidence: Evidence) -> list[Reading]:
    """ "Lose no orders" is answered by the count headed "Orders lost", and by nothing headed otherwise."""
    if not has("figure.zero", clause.text):
        return []
    text = without("figure.zero", clause.text)
    demand = re.split(r"\b(?:must|shall)\b", text)[-1]
    asked, core = _counted(f"{clause.wording.label} ; {text}"), _counted(without("figure.setting", demand))
    found = []
    for statement in evidence.about(core.keys):
        for cell, amount in statement.figures:
            label = _counted(cell.label)
            is_count = cell.text.strip() == amount.mention.text and dimension(amount.quantity.unit) in ("", "share")
            if is_count and core.weight >= 1.5 and core.share_in(label) == 1 == label.share_in(asked):
                working = f"{cell.label.strip(' ;')}: {cell.text}"
                found.append(Reading(statement, met=not amount.quantity.value, working=working))
    return found


def _counted(words: str) -> Terms:
    return terms(re.sub(r"\blos(?:t|s|es)\b", "lose", without("figure.neutral", words), flags=re.I))


@dataclass(frozen=True)
class _Deadline:
    minutes: int
    words: str


def read_time_of_day(clause: Clause, evidence: Evidence) -> list[Reading]:
    """The time by which a daily task is done. One that is not plainly for that task settles nothing."""
    limits = list(_deadlines(clause.text))
    if len(limits) != 1 or clause.formality:
        return []
    limit = limits[0]
    asked = terms(f"{clause.wording.label} ; {limit.words}")
    given = [
        (statement, each, asked.share_in(terms(f"{statement.question} ; {each.words}")))
        for statement in evidence.statements
        if all(amount.quantity.unit != DATE for _, amount in statement.figures)
        for each in _deadlines(statement.answer)
        if abs(each.minutes - limit.minutes) <= 240
    ]
    # An offer's only such time may let it through in any words.
    named = [one for one in given if one[2] >= 0.5]
    alone = [one for one in given if len(given) == 1 and one[0].is_own and 0 <= limit.minutes - one[1].minutes <= 60]
    return [
        Reading(statement, met=each.minutes <= limit.minutes, working=_working(each, limit))
        for statement, each, _ in named or alone
    ]


def _deadlines(text: str) -> Iterator[_Deadline]:
    for piece in parts(narrow(text)) if _CLOCK.search(narrow(text)) else ():
        for found in _CLOCK.finditer(piece):
            before, after = piece[: found.start()], piece[found.end() :]
            if has("figure.in_time", f"{before} ; {after}") or has("figure.in_time", after):
                hour = int(found["hour"] if found["hour"].isdigit() else chinese_number(found["hour"]) or 0)
                hour += 12 * (hour < 12 and has("figure.later_in_day", f"{before[-3:]} {found['part'] or ''}"))
                minute = 30 if found["half"] else int(found["minute"] or found["after"] or 0)
                yield _Deadline(60 * hour + minute, f"{before} ; {after}")


def _working(given: _Deadline, limit: _Deadline) -> str:
    first, second = (f"{each.minutes // 60:02}:{each.minutes % 60:02}" for each in (given, limit))
    return f"{first} {'≤' if given.minutes <= limit.minutes else '>'} {second}"
