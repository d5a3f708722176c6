"""A row or column that is there for comparison only, such as the way things are done today."""

import re
from collections.abc import Sequence

from decision_arena.case.rules.options.rolls import called
from decision_arena.case.rules.papers.passages import Place
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import has


def is_bystander(name: str, row: Place, fellows: Sequence[str], sources: Sequence[Source]) -> bool:
    """The rules list its fellows without it, and no other paper gives it a row, a heading or a price."""
    others = {called(fellow) for fellow in fellows} - {called(name)}
    if len(others) < 2 or not row.block.cells:
        return False
    rules = [source for source in sources if source.kind == "rules"] or [s for s in sources if s.ranks]
    ruled = [place.block.text for source in rules for place in source.places]
    sentences = (text for source in rules for place in source.places for text in place.sentences if name in text)
    if any(other in text for text in sentences for other in others):
        return False
    if has("name.baseline", name):
        return True
    if not all(any(other in text for text in ruled) for other in others):
        return False
    table = [p for s in sources for p in s.places if p.document is row.document and p.block.table == row.block.table]
    rest = [p for source in sources if source not in rules for p in source.places if p not in table]
    words = " ; ".join([row.heading, *(place.block.text for place in table)])
    is_priced = _has_money(words) or has("score.in_money", words)
    is_priced = is_priced or (has("price.word", words) and bool(re.search(r"\d,?\d{3}", words)))
    is_met_again = any(called(name) in s.stem for s in sources) or any(
        called(name) in p.block.text and (p.block.cells or p.is_heading or _has_money(p.block.text)) for p in rest
    )
    is_only_paper = not all(any(other in place.block.text for place in rest) for other in others)
    return not (is_priced or is_met_again or is_only_paper)


def _has_money(text: str) -> bool:
    return any(amount.is_money for amount in amounts(text))
