"""Where data is kept or worked on. One sentence that it is at home does not show that none of it goes abroad."""

from collections.abc import Iterator
from dataclasses import replace

from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.answers import says
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without

_PIECES = r"[，；;。]|,(?!\d{3})| and (?=(?:this|it|that|cannot|can't)\b)"


def region_of(text: str) -> tuple[str, ...]:
    """The regions that a condition confines something to."""
    is_about_place = has("judge.located", text)
    return tuple(key.partition(".")[2] for key in keys("regions") if is_about_place and has(key, text))


def regions_in(region: tuple[str, ...], text: str) -> tuple[bool, bool]:
    """Whether a text names a place inside the regions, and whether it names one outside."""
    rest, every = narrow(text), [key for table in ("places", "regions") for key in keys(table)]
    for key in (key for key in every if key.partition(".")[2] in region):
        rest = without(key, rest)
    return rest != narrow(text), any(has(key, rest) for key in every)


def placed(region: tuple[str, ...], is_about: bool, said: str, answer: str, is_asked: bool) -> bool | None:
    asides = [p for p in parts(answer) if has("judge.office", p) and not has("judge.located", p) and not is_asked]
    asides += [p for p in parts(answer, _PIECES) if _is_ruled_out(region, p) and not has("demand.exception", answer)]
    answer = " ; ".join(p for p in parts(answer) if p not in asides) if not has("judge.not_ours", answer) else ""
    inside, outside = regions_in(region, without("judge.no_place", answer))
    if not (is_about or is_asked):
        return None
    if outside and has("judge.elective", said):
        return None
    if inside and not outside and not any(has(f"judge.{key}", answer) for key in ("future", "lacking", "hedged")):
        return True
    if outside and (is_asked or has("judge.located", said)) and _is_kept_abroad(region, answer):
        return False
    return (
        (not says("answer.no", answer))
        if is_asked and not inside and (says("answer.yes", answer) or says("answer.no", answer))
        else None
    )


def _is_ruled_out(region: tuple[str, ...], piece: str) -> bool:
    """A place abroad comes only after a "no"."""
    denial = find("judge.loose_negation", piece) or find("judge.banned", piece)
    is_sealed = has("where.sealed", piece) and not has("where.stored", piece)
    is_denied = denial is not None and not regions_in(region, narrow(piece)[: denial.start()])[1]
    return regions_in(region, piece) == (False, True) and (is_denied or is_sealed)


def _is_kept_abroad(region: tuple[str, ...], answer: str) -> bool:
    """In "a copy is kept in Tokyo and cannot be turned off", the denial is of something else."""
    pieces = parts(answer, _PIECES)
    at = next(at for at, piece in enumerate([*pieces, answer]) if regions_in(region, piece)[1])
    is_stated = at < len(pieces) and has("judge.located", pieces[at])
    words = pieces[at] if is_stated else answer
    return not has("judge.loose_negation", words) and not has("judge.banned", words)


def with_places_abroad(asked: str, readings: list[Reading], evidence: Evidence) -> list[Reading]:
    """Any other place where something is done with the data counts against the option, or at least casts doubt."""
    region = region_of(asked)
    only_stored = not has("where.worked", asked) and not has("where.confined", asked)
    # To look at data from abroad may or may not break a rule on where it is stored.
    readings = [r for r in readings if r.met or not only_stored or not _is_only_seen(r.statement, region)]
    failed = {reading.statement for reading in readings if not reading.met}
    # The papers' own word for the data opens the sentence on where it is kept.
    stores = (r.statement for r in readings if r.met and has("where.subject", r.statement.text))
    kept = {
        key for statement in stores for atom in terms(statement.text.rpartition(". ")[2]).atoms[:1] for key in atom.keys
    }
    doubts = list(_strange_places(region, readings, evidence))
    told = " ; ".join(reading.statement.text for reading in readings)
    if has("where.backup", asked) and not has("where.backup", told) and not has("judge.nowhere_else", told):
        doubts += [each for each in evidence.statements if has("where.backup", each.answer)]
    for statement in (each for each in evidence.statements if each not in failed and _goes_abroad(each, region)):
        is_plain = has("where.worked", statement.text) and not only_stored
        is_plain = (is_plain or has("where.copy", statement.text)) and _is_kept_abroad(region, statement.answer)
        is_data = has("where.data", statement.text) or not kept.isdisjoint(statement.terms.keys)
        is_plain = is_plain and (is_data or has("where.labour", statement.text))
        is_idle = any(has(key, statement.answer) for key in ("judge.future", "judge.elective", "where.perhaps"))
        if is_plain and not is_idle:
            readings = [*readings, _cited(statement)]
        else:
            doubts.append(statement)
    sources = {reading.statement.source for reading in readings if not reading.met}
    if sources:
        # A copy abroad is no contradiction of a store at home: both are so.
        return [r for r in readings if not r.met or _is_contrary(r, r.statement.source in sources)]
    return [*readings, *(replace(_cited(statement), met=None) for statement in doubts[:1] if readings)]


def _is_contrary(reading: Reading, is_same_paper: bool) -> bool:
    said = reading.statement.text
    return has("judge.nowhere_else", said) and (not is_same_paper or has("where.worked", said))


def _cited(statement: Statement) -> Reading:
    return Reading(statement, met=False, working=statement.text.replace(" ; ", " | ")[:160])


def _is_only_seen(statement: Statement, region: tuple[str, ...]) -> bool:
    abroad = " ; ".join(piece for piece in parts(statement.answer, _PIECES) if regions_in(region, piece)[1])
    return has("where.worked", abroad) and not has("where.stored", f"{statement.question} ; {abroad}")


def _goes_abroad(statement: Statement, region: tuple[str, ...]) -> bool:
    text = statement.text
    is_handled = any(has(key, text) for key in ("where.worked", "where.stored", "where.data", "where.people"))
    if statement.place.is_heading or not is_handled or has("judge.not_ours", text):
        return False
    if has("judge.elective", text) and has("where.offer", text):
        return False
    pieces = [piece for piece in parts(statement.answer, _PIECES) if regions_in(region, piece)[1]]
    is_sealed = has("where.sealed", statement.answer)
    return not is_sealed and any(not _is_harmless(piece, statement) for piece in pieces)


def _is_harmless(piece: str, statement: Statement) -> bool:
    """A place that is ruled out, or where the firm has its seat or its customers."""
    if has("where.never", piece):
        return True
    is_seat = has("judge.office", f"{statement.question} ; {piece}") or has("where.seat", piece)
    return is_seat and not has("where.worked", piece) and not has("where.who", statement.answer)


def _strange_places(region: tuple[str, ...], readings: list[Reading], evidence: Evidence) -> Iterator[Statement]:
    """Something is done in a place that the rules cannot put on the map, and that its paper does not vouch for."""
    vouched = {r.statement.source for r in readings if r.met and has("judge.nowhere_else", r.statement.text)}
    is_vouched = any(r.statement.is_own and r.statement.source in vouched for r in readings)
    for statement in (each for each in evidence.statements if each.source not in vouched):
        for found in pattern("where.at").finditer(narrow(statement.answer)):
            name = next(filter(None, found.groups()))
            is_known = any(regions_in((), statement.answer[found.start() :])) or has("where.no_place", name)
            is_placed = any(name in each.text and regions_in(region, each.text)[0] for each in evidence.statements)
            if not (is_known or is_placed or (is_vouched and not statement.is_own)):
                yield statement
