"""A paper that describes several models or plans, of which only one is on offer."""

import re

from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.vocabulary import find, has

_MOST = 8
_MODEL = re.compile(r"(?<![A-Za-z\d])([A-Z]{2,4})-([A-Z]?\d[A-Z\d]*)(?![\d-])")
_WORD = re.compile(r"(?=([一-鿿]{2}))|(?<![a-z\d-])(?!the\b)([a-z][a-z\d-]+)")


def of_the_one_quoted(readings: list[Reading], evidence: Evidence) -> list[Reading]:
    """Only where one figure alone has a word of the name given, and each of the others a name of its own."""
    if not 1 < len(readings) <= _MOST or len({each.statement.source for each in readings}) > 1:
        return readings
    names = {each.amount: _name(each) for each in readings}
    own = {key: name.difference(*(names[other] for other in names if other != key)) for key, name in names.items()}
    if not all(own.values()):
        return readings
    said = (each.text for each in evidence.statements if each.source is readings[0].statement.source)
    found = [match[0] for text in said if (match := find("figure.quoted_for", text)) and not has("figure.either", text)]
    quoted = _words(" ; ".join(found))
    chosen = [key for key, name in own.items() if name & quoted]
    return [each for each in readings if each.amount in chosen] if len(chosen) == 1 else readings


def is_of_another_model(reading: Reading, evidence: Evidence) -> bool:
    """A test report on the GQ-10 shows nothing of the GQ-18 that the offer names."""
    said = reading.statement
    tested = [] if said.is_own else _MODEL.findall(said.place.block.text if said.place.block.cells else said.quote)
    offered = {m for each in evidence.statements if each.is_own for m in _MODEL.findall(each.text)} if tested else set()
    makes = {make for make, _ in offered}
    return any(model[0] in makes for model in tested) and offered.isdisjoint(tested)


def _name(reading: Reading) -> set[str]:
    statement, amount = reading.statement, reading.amount
    labels = (cell.label for cell, each in statement.figures if each is amount)
    return _words(" ; ".join([statement.question, amount.before if amount else "", *labels]))


def _words(text: str) -> set[str]:
    """Even those that elsewhere say nothing, since a plan may be called Standard."""
    return {pair or word for pair, word in _WORD.findall(narrow(text).lower())}
