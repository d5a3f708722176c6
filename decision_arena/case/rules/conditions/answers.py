"""What an answer in words says: yes or no, a grade, a rating."""

import re

from decision_arena.case.dates import DAY_OF_MONTH, find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.demands import likeness
from decision_arena.case.rules.conditions.grades import Grade, is_in_subject
from decision_arena.case.rules.options.evidence import Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.domain.quantity import DATE

SAYS_THE_SAME = 0.7
SAME_SUBJECT = 0.5
_NOT_YET = ("lacking", "future", "preparing", "akin")
_CLAUSES = r"[，；;。]|,(?!\d{3})| and (?=(?:we |I )?(?:are|am|plan|intend|expect|hope|will|do|have)\b)"
_NUMBER = re.compile(r"\b[Nn]o\.(?= ?[A-Z]{0,6}[ /-]?\d)")
_VERSION = re.compile(r"(?:(?<=[A-Z]{3})|(?<=[A-Z]{3} ))\d\.\d(?![\d%])")
_PART = re.compile(r"(?:EN|ISO|IEC|BS) ?(\d+-\d{1,3})(?!\d)")
_BOARDS = ("2", "1", "0", "NF")
"""Classes of formaldehyde emission, from the worst."""
_BOARD = re.compile(rf"(?<![A-Za-z])E({'|'.join(_BOARDS)}) ?级")
_STEELS = ("201", "304", "304L", "316", "316L")
"""From the worst."""
_STEEL = re.compile(rf"(?:SUS|AISI|(?<![A-Za-z\d.,-]))(?P<grade>{'|'.join(_STEELS)})(?![A-Za-z\d升元]|[.,]\d)")
_RATING = re.compile(r"(?<![A-Za-z])(IP|[A-Z]{1,3})(\d{2,4})(?![\dA-Za-z])")


def says(key: str, answer: str) -> bool:
    return any(
        is_only(key, piece) for piece in re.split(r"[，,;；。:：(（]| [-–—] |\. ", _NUMBER.sub(" ", narrow(answer)))[:6]
    )


def other_code(asked: Terms, answer: str) -> bool:
    """ISO 9001 is no answer to ISO 14001."""
    families = {re.sub(r"\d.*", "", code) for code in asked.codes if re.search(r"\d", code)}
    given = terms(answer).codes
    return not asked.codes & given and any(re.sub(r"\d.*", "", code) in families for code in given)


def rated(asked: str, said: str) -> bool | None:
    """A rating such as IP54 or R160, against a requirement for it or better. IP's two digits are separate scales."""
    if has("judge.credit", asked):
        wanted_grade, held = (_credit_grades(text) for text in (asked, said))
        return min(held) >= min(wanted_grade) if wanted_grade and len(held) == 1 and has("judge.credit", said) else None
    if boards := _BOARD.findall(asked):
        reached = {_BOARDS.index(each) >= min(map(_BOARDS.index, boards)) for each in _BOARD.findall(said)}
        return reached.pop() if len(reached) == 1 else None
    if has("figure.at_best", re.split(_RATING, narrow(said))[0]):
        return None
    wanted = _RATING.search(narrow(asked))
    is_floor = has("before.at_least", asked) or has("clause.or_more", asked)
    if not wanted or not (wanted[1] == "IP" or (is_floor and not has("judge.credential", asked))):
        return None
    given = {found[2] for found in _RATING.finditer(_of_the_part(asked, narrow(said))) if found[1] == wanted[1]}
    pairs = [p for n in given for p in (zip(n, wanted[2], strict=False) if wanted[1] == "IP" else [(n, wanted[2])])]
    signs = {int(ours) > int(theirs) for ours, theirs in pairs if ours != theirs}
    return None if len(given) != 1 or len(signs) > 1 else signs != {False}


def _of_the_part(asked: str, said: str) -> str:
    """Where several parts are rated, the words about the one that is asked for."""
    part = terms(without("judge.rating", _RATING.sub(" ", narrow(asked))))
    rating = [piece for piece in parts(said, _CLAUSES) if _RATING.search(piece)]
    named = [piece for piece in rating if part.share_in(terms(piece)) == 1]
    return " ; ".join(named) if named and rating[1:] else said


def in_steel(asked: str, said: str) -> bool | None:
    """A grade of stainless steel, for the part that is asked for. Two grades in one part settle nothing."""
    wanted = {found["grade"] for found in _STEEL.finditer(narrow(asked))}
    if len(wanted) != 1 or not has("judge.steel", asked):
        return None
    part = likeness(without("judge.steel", _STEEL.sub(" ", narrow(asked))))
    pieces = [p for p in parts(narrow(said), _CLAUSES) if not has("judge.outer", p) or has("judge.outer", asked)]
    words = " ; ".join(pieces)
    given = {found["grade"] for found in _STEEL.finditer(words)}
    is_hedged = any(has(f"judge.{key}", words) for key in ("loose_negation", "qualified", "elective", "optional"))
    if len(given) != 1 or part.share_in(likeness(words)) < SAYS_THE_SAME or is_hedged or has("demand.exception", said):
        return None
    reached, needed = (_STEELS.index(each.pop()) for each in (given, wanted))
    return reached >= needed


def _credit_grades(text: str) -> set[int]:
    found = re.findall(r"(?<![A-Za-z])(?<!^)(A{1,3}|B{1,3}|C{1,3})([+-]?)(?![A-Za-z\d])", narrow(text).strip(" ;"))
    return {10 * (len(grade) - 3 * "ABC".index(grade[0])) + {"+": 1, "-": -1}.get(sign, 0) for grade, sign in found}


def denies(asked: Terms, said: str, answer: str, is_asked: bool) -> bool:
    pieces = [piece for piece in parts(said, _CLAUSES) if is_asked or asked.keys & terms(piece).keys]
    is_row = said.strip(" ;") != answer.strip(" ;")
    if (is_row or is_asked) and says(
        "answer.no",
        answer.split(" ; ")[0] if says("answer.yes", answer) and not has("answer.deviates", answer) else answer,
    ):
        return True
    pieces = _bearing(asked, answer) if is_row else [*pieces, *filter(_is_bare, parts(said, _CLAUSES))]
    for piece in (without("paper.not_lapsed", piece) for piece in pieces if not is_routine(piece)):
        if has("judge.lacking", piece) or (has("judge.future", piece) and not (is_row and says("answer.yes", answer))):
            return True
        for none in pattern("judge.none").finditer(without("echo.not_unless", without("demand.free", piece))):
            following = terms(piece[none.end() :][:30]).atoms[:1]
            if following and following[0].keys & asked.keys:
                return True
    return False


def _bearing(asked: Terms, answer: str) -> list[str]:
    """An answer that opens by restating the thing may go on to deny something else: "no code was changed"."""
    first, *rest = [piece for piece in re.split(rf"{_CLAUSES}|[()]", narrow(answer)) if piece.strip()] or [answer]
    is_dated = bool(find_dates(first)) or has("paper.ending", first)
    if asked.share_in(terms(first)) < SAME_SUBJECT and not is_dated and not is_only("answer.yes", first):
        return [answer]
    # Whether a renewal is in time is for the date to say.
    rest = [p for p in rest if not has("judge.former", p) and not (find_dates(first) and has("judge.upkeep", p))]
    return [first, *(p for p in rest if asked.keys & terms(p).keys or _is_bare(p) or has("echo.turn", p))]


def is_routine(piece: str) -> bool:
    """Only a holder has a next audit, so the plan is no sign that the thing is lacking."""
    return has("judge.upkeep", piece) and has("judge.future", piece) and not has("judge.lacking", piece)


def _is_bare(piece: str) -> bool:
    """Too few words to have a subject of their own."""
    rest = terms(without("judge.lacking", without("judge.future", piece)))
    return rest.weight < (1.5 if has("judge.lacking", piece) else 0.5)


def graded(grade: Grade, asked: Terms, share: float, said: str, answer: str, is_asked: bool) -> bool | None:
    pieces = parts(answer, r"[，；;。、]|,(?!\d{3})")
    held = [(found, piece) for piece in pieces for found in grade.all_in(without("judge.teaching", piece))]
    if not held:
        if is_asked and share and (says("answer.yes", answer) or says("answer.no", answer)):
            return not says("answer.no", answer)
        return None
    is_any_title = (grade.ladder == "ladders.title" and not asked.atoms) or grade.ladder == "ladders.emission"
    if not grade.is_schooling:
        question = said.removesuffix(answer)
        held = [
            (found, piece)
            for found, piece in held
            if is_asked
            or is_any_title
            or asked.share_in(terms(f"{question} {piece}")) >= SAME_SUBJECT
            or (asked.codes and asked.codes <= terms(f"{question} {piece}").codes)
        ]
    firm = [(found, piece) for found, piece in held if not any(has(f"judge.{key}", piece) for key in _NOT_YET)]
    reached = [grade.is_reached_by(found) for found, _ in firm]
    if True in reached:
        outside = [grade.is_reached_by(rung) for rung in grade.all_in(re.sub(r"\([^()]*\)", " ", narrow(answer)))]
        if outside and True not in outside and not grade.is_schooling:
            return None
        if grade.is_schooling or is_any_title:
            is_part_time = has("judge.part_time", said) and has("judge.full_time", grade.text)
            is_subject = (
                is_any_title
                or not asked.atoms
                or asked.share_in(terms(said))
                or is_asked
                or is_in_subject(grade.text, said)
            )
            return True if is_subject and not is_part_time else None
        piece = firm[reached.index(True)][1]
        bracket = re.search(r"\(([^()]*)\)", narrow(grade.text))
        is_kind = (
            not bracket
            or bool(grade.all_in(bracket[1]))
            or terms(bracket[1]).share_in(terms(f"{said}")) >= SAYS_THE_SAME
        )
        is_row = said.strip(" ;") != answer.strip(" ;")
        least = 0.4 if has("clause.or", without("clause.or_more", grade.text)) else 0.5 if is_row else 0.6
        return True if is_kind and (share >= least or asked.codes) and not asked.differs_from(terms(piece)) else None
    return False if held and None not in reached else None


def is_taken_back(grade: Grade, asked: str, answer: str) -> bool:
    """The right level is named, but for a step short of the thing, or with the thing itself still to come."""
    if grade.is_schooling or grade.ladder == "ladders.title":
        return False
    rest = [piece for piece in parts(answer, _CLAUSES) if not grade.all_in(piece) and not is_routine(piece)]
    return (has("judge.short_of", answer) and not has("judge.short_of", asked)) or any(
        is_only("answer.no", piece)
        or (
            (has("judge.lacking", piece) or has("judge.future", piece))
            and (_is_bare(piece) or (has("judge.dated", piece) and has("judge.dated", asked)))
        )
        for piece in rest
    )


def forborne(statement: Statement, share: float, condition: str, answer: str, is_asked: bool) -> bool | None:
    """For a condition that forbids something, a denial meets it."""
    if is_asked and says("answer.complies", answer):
        return not has("answer.deviates", answer)
    if has("judge.unless", answer):
        return None
    count = re.fullmatch(r"(\d+) ?[起次项件个]?", answer.strip())
    if count and statement.question and share >= 0.6 and not has("judge.forbids", statement.question):
        return count[1] == "0"
    is_denied = has("judge.loose_negation", answer) or says("answer.no", answer)
    if statement.question and has("judge.forbids", statement.question):
        return (
            True
            if says("answer.yes", answer) or (has("judge.loose_negation", answer) and not says("answer.no", answer))
            else None
        )
    if is_denied:
        asked = terms(condition).keys
        denied = (p[m.end() :] for p in parts(answer) for m in pattern("judge.loose_negation").finditer(narrow(p)))
        # "Not answered" denies only the answer.
        is_bare = says("answer.no", answer) or not terms(without("judge.none_found", _undenied(answer))).atoms
        is_pointed = (bool(statement.question) and is_bare) or any(terms(words).keys & asked for words in denied)
        return True if share >= 0.6 and is_pointed else None
    is_stated = not statement.question or says("answer.yes", answer) or bool(find_dates(answer))
    is_idle = has("demand.elsewhere", answer) or has("demand.clean", answer)
    return False if share >= 0.9 and is_stated and not is_idle else None


def _undenied(answer: str) -> str:
    return without("judge.loose_negation", without("judge.padding", next(iter(parts(answer)), "")))


def repeats_figures(variant: str, said: str) -> bool:
    """Shared words cannot show that a figure is reached."""
    for version in _VERSION.finditer(variant):
        if version[0] not in said and (not version[0].endswith(".0") or _VERSION.search(said)):
            return False
    is_other_stage = has("judge.accepted", variant) and not has("judge.acceptance", said)
    if is_other_stage or not set(_PART.findall(variant)) <= set(_PART.findall(said)):
        return False
    variant, given = _VERSION.sub(" ", variant), [amount.quantity for amount in amounts(said)]
    asked = [a.quantity for a in amounts(variant) if not a.is_window and (a.quantity.unit != DATE or a.comparator)]
    is_dated = all(day[0] in said for day in DAY_OF_MONTH.finditer(variant))
    return all(q in given for q in asked) and is_dated and letters(variant) <= letters(said)


def letters(text: str) -> set[str]:
    """Classes such as A级 or "class C", which are too short to count as words."""
    return set(re.findall(r"(?<![A-Za-z])(?<=\S.)[A-G]\+*(?![A-Za-z\d.-])", text.strip(" ;").rstrip(".")))
