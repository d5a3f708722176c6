"""Marks that may not stand: one under a floor that was not read as a gate, or one that a note gives otherwise."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from decision_arena.case.rules.award.headings import is_summary
from decision_arena.case.rules.award.scores import Mark, is_the_panels, marks_for
from decision_arena.case.rules.award.sheet import Sheet
from decision_arena.case.rules.concerns import Concern
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.papers.passages import parts, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import find, has, without
from decision_arena.domain.document import Citation

_BINDS = ("award.floor", "award.nobody", "force.modal", "force.consequence")
_USUAL_SCALES = (5, 10, 100)
_COUNTED = re.compile(r"(?: \w+)? \w{3,}s\b")


def told_otherwise(sheet: Sheet, field: Sequence[Evidence]) -> Iterator[Citation]:
    """A note on an option's mark has a figure that the sheet lacks, and so may correct it, in whatever words."""
    tabled = [mark for own in sheet.marks.values() for mark in own if mark.statement.place.block.cells]
    known = {mark.value for mark in tabled} | {mark.scale for mark in tabled}
    for each in field:
        own = [mark for mark in sheet.marks[each.option] if mark.statement.place.block.cells]
        for note in (s for s in each.statements if own and is_the_panels(s) and not s.place.block.cells):
            named = sheet.headings.within(note.text) if has("score.word", note.text) else []
            marks = [mark.value for name in named for mark in marks_for(name.name, own, [])]
            said = (a for a in amounts(note.place.block.text) if marks and not _COUNTED.match(a.after))
            figures = (a.quantity for a in said if a.quantity.unit in ("", "point"))
            if any(q.value not in known and min(marks) / 2 < q.value < max(marks) * 2 for q in figures):
                yield note.citation


def under_a_floor(sheet: Sheet) -> Iterator[Concern]:
    """An option with a lower mark is not ruled out on it, and does not win."""
    for place in sheet.places:
        for sentence in place.sentences:
            if not any(has(key, sentence) for key in _BINDS) or has("award.margin", sentence):
                continue
            for piece in parts(split_ref(sentence)[1], r"[，；;。]|,(?!\d)"):
                for option, mark in _under(piece, sheet):
                    shown = f"{piece[:70].strip('。. ')} → {mark.statement.quote}"
                    yield Concern("doubt_breach", mark.statement.citation, option, shown=shown)


def _under(text: str, sheet: Sheet) -> Iterator[tuple[str, Mark]]:
    named = [each.name for each in sheet.headings.within(text) if each.name != sheet.headings.price]
    for name in named or (sheet.names if has("award.any_part", text) else []):
        marks = [(o, m) for o, own in sheet.marks.items() for m in marks_for(name, own, []) if not is_summary(m.label)]
        for floor, fails_on_it in _floors(text, [mark for _, mark in marks]) if marks else ():
            yield from ((o, m) for o, m in marks if m.value < floor or (fails_on_it and m.value == floor))


def _floors(text: str, marks: Sequence[Mark]) -> Iterator[tuple[Decimal, bool]]:
    """Each with whether a mark of just that much falls short. One that nobody passes is on another scale."""
    best = max(mark.value for mark in marks)
    scale = marks[0].scale or next((Decimal(top) for top in _USUAL_SCALES if best <= top), best)
    if has("award.half_marks", text):
        yield scale / 2, False
    found, word = amounts(without("award.scale", text)), find("award.floor", text)
    # A weight may stand in the same breath.
    nearest = min(found, key=lambda each: abs(each.mention.start - word.end()), default=None) if word else None
    for amount in found:
        unit, value = amount.quantity.unit, amount.quantity.value
        floor = value * scale / 100 if unit == "%" else value
        is_bound = amount.comparator or amount is nearest
        is_reached = floor < best or (floor == best and amount.comparator != "<=")
        if unit in ("", "point", "%") and is_bound and is_reached:
            yield floor, amount.comparator in ("<=", ">")
