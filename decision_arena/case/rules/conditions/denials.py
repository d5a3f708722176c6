"""A condition that forbids something, answered in other words: a clean record, or a use that is ruled out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from decision_arena.case.dates import date_of, date_quantity
from decision_arena.case.mention import narrow
from decision_arena.case.rules.conditions.answers import says
from decision_arena.case.rules.conditions.demands import Demand, alike, likeness
from decision_arena.case.rules.conditions.lifetimes import dates_in
from decision_arena.case.rules.conditions.replies import Said, replies
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.case.units import convert
from decision_arena.domain.quantity import Quantity

_MOST = 0.6
_DENIALS = ("judge.loose_negation", "demand.barred", "judge.banned")
_NONE = re.compile(r"[0零] ?[起次件项个笔条]?|Nil|Never|Zero")


@dataclass(frozen=True)
class Denial:
    demand: Demand

    def read(self, evidence: Evidence) -> list[Reading]:
        core = self.demand.core
        about = (said for said in replies(evidence.statements, evidence) if core.keys & said.terms.keys)
        judged = [(said, met) for said in about for met in self._verdicts(said, core)]
        return [said.reading(met) for said, met in judged]

    def _verdicts(self, said: Said, core: Terms) -> tuple[bool | None, ...]:
        """A doubt, where something is reported under the very heading and its weight cannot be told."""
        if any(has(key, said.answer) for key in ("echo.struck", "judge.open")):
            return ()
        label = said.statement.question
        lead, _, last = narrow(said.answer).rpartition(":")
        if not label and is_only("answer.no", last) and self._names_it(likeness(lead), core):
            return () if has("judge.loose_negation", lead) else (True,)
        if label and self._names_it(likeness(label), core) and not has("demand.barred", label):
            if has("judge.loose_negation", label) or says("answer.complies", said.answer):
                return ()
            if says("answer.no", said.pieces[0] if said.pieces else "") or _NONE.fullmatch(said.answer.strip()):
                return (None,) if has("demand.exception", said.answer) else (True,)
            if says("answer.yes", said.answer) and core.share_in(likeness(label)) >= _MOST:
                return (False,) if re.search(r"[?？]|是否", label) else ()
            is_event = has("demand.sanctioned", said.answer) and not has("judge.loose_negation", said.answer)
            is_event = is_event and any(each.day for each in dates_in(said.answer))
            is_graver = has("demand.grave", self.demand.text) and not has("demand.grave", said.statement.text)
            is_whole = core.share_in(likeness(label)) >= (_MOST if is_event else 0.9)
            if (said.answer.strip().isdigit() or is_event) and is_whole and not is_graver:
                return (False,)
            is_reported = bool(re.search(r"\d", said.answer)) and not has("judge.loose_negation", said.answer)
            return (None,) if is_reported else ()
        for piece in said.pieces:
            denial = find("judge.loose_negation", piece) or find("demand.barred", piece)
            is_banned = not denial and has("judge.banned", piece)
            if denial or is_banned:
                words = piece[denial.end() :] if denial else without("judge.banned", piece)
                denied = likeness(words)
                is_act = core.share_in(likeness(piece)) >= 0.75 or denied.share_in(core) == 1
                is_act = is_act and has("demand.act", words)
                if is_act or core.share_in(denied) >= 0.75 or self._names_it(denied, core):
                    return (None,) if has("demand.exception", said.answer) else (True,)
        return ()

    def against(self, evidence: Evidence) -> Iterator[Reading]:
        """Its own papers allow the thing, or speak of it with no denial, whatever it answered elsewhere."""
        core = self.demand.core
        acts = {found[0] for found in pattern("demand.act").finditer(alike(self.demand.text))}
        for said in replies((each for each in evidence.statements if not each.question), evidence):
            if (core.weight < 3 and not acts) or any(has(key, said.answer) for key in ("echo.struck", "judge.open")):
                continue
            for at, piece in enumerate(said.pieces):
                lead, share = " ; ".join(said.pieces[: at + 1]), core.share_in(likeness(piece))
                is_act = any(act in piece for act in acts)
                # In English, one "not" may govern a whole list.
                reach = without("demand.unasked", lead if piece.isascii() else piece)
                if not (is_act or share >= _MOST) or any(has(key, reach) for key in _DENIALS):
                    continue
                permit = find("echo.permits", piece)
                is_named = is_act or (bool(core.atoms[0].keys & said.terms.keys) and share >= _MOST)
                is_named = is_named and bool(permit and core.keys & likeness(piece[permit.start() :]).keys)
                if has("demand.elsewhere", piece) or has("demand.consent", said.answer):
                    continue
                is_plain = share >= _MOST or (said.statement.is_own and has("demand.allowed", lead))
                if is_named and is_plain:
                    yield said.reading(False)
                elif is_act and said.statement.is_own:
                    yield said.reading(None)

    def _names_it(self, words: Terms, core: Terms) -> bool:
        """No accident at all is no serious accident either. Of "A or B", both must be named."""
        if has("clause.or", without("clause.or_more", self.demand.text).rpartition("的")[2]):
            return core.share_in(words) >= 0.75
        if core.share_in(words) >= _MOST:
            return not core.differs_from(words)
        is_head = bool(words.atoms and core.atoms and (words.atoms[-1].keys & core.keys))
        is_head = is_head and (bool(core.atoms[-1].keys & words.keys) or self.demand.text.isascii())
        return (
            is_head and words.share_in(core) >= 0.7 and (words.weight >= 1.5 or has("demand.blemish", self.demand.text))
        )


def spared_by(text: str) -> Terms | None:
    """What a thing must be done without: the restart in "routes must change without a restart"."""
    plain = alike(text)
    found = find("demand.spared", plain)
    if not found or has("judge.forbids", plain[: found.start()]) or has("judge.unless", text):
        return None
    words = terms(parts(f"{plain[found.end() :]} .")[0])
    return words if words.atoms and not has("demand.no_cost", text) else None


def read_spared(text: str, spared: Terms, evidence: Evidence) -> Iterator[Reading]:
    """Here a denial is the good answer. Any other mention of the thing leaves the matter open."""
    thing, rest = spared.atoms[-1].keys, likeness(text).keys - spared.keys
    for said in replies(evidence.about(thing), evidence):
        label, naming = said.statement.question, [piece for piece in said.pieces if thing & terms(piece).keys]
        if has("demand.spared", label) and says("answer.yes", said.answer) != says("answer.no", said.answer):
            yield said.reading(says("answer.yes", said.answer))
        elif naming and (rest & said.terms.keys or spared.share_in(terms(said.answer)) == 1):
            is_sure = not any(has(f"judge.{key}", said.answer) for key in ("future", "qualified", "lacking"))
            is_sure = is_sure and not has("demand.exception", said.answer)
            is_denied = all(_denies(piece, spared) for piece in naming)
            yield said.reading((is_denied and is_sure) or None)


def _denies(piece: str, thing: Terms) -> bool:
    denials = (m for key in ("judge.loose_negation", "demand.spared") for m in pattern(key).finditer(piece))
    return any(atom.keys & thing.keys for m in denials for atom in terms(piece[m.end() :]).atoms[:2])


def is_out_of_window(reading: Reading, window: Quantity | None, today: Quantity) -> bool:
    """A clean year is not three clean years, and an old blemish is no recent one."""
    days = convert(window, "day") if window else None
    if days is None:
        return False
    if reading.met:
        spans = (convert(each.quantity, "day") for each in amounts(reading.statement.text) if each.is_window)
        return any(span and span.ends[-1] < days.value for span in spans)
    since = date_quantity(date_of(today.ends[-1]) - timedelta(int(days.value))).value
    dated = [each.day for each in dates_in(reading.statement.answer) if each.day]
    return bool(dated) and all(day.ends[-1] < since for day in dated)
