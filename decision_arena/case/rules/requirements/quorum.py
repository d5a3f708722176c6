"""A rule on the least number of bids, below which the buyer may not simply award."""

from collections.abc import Iterator, Sequence

from decision_arena.case.quantities import parse_quantity
from decision_arena.case.rules.concerns import Concern
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.vocabulary import find, has


def too_few_bids(rules: Sequence[Source], received: int) -> Iterator[Concern]:
    """Bids that merely arrive, or pass the check on eligibility, are counted before any is ruled out."""
    said = [(place, text) for source in rules for place in source.places for text in place.sentences]
    if any(has("quorum.one_is_enough", text) for _, text in said):
        return
    for place, text in said:
        found = find("quorum.least", text)
        count = find("quorum.count", found[0]) if found else None
        least = parse_quantity(count[0]) if count else None
        if found and least and has("quorum.at_stake", text) and not has("quorum.goes_on", text):
            if has("quorum.compliant", text[: found.end()]):
                yield Concern("doubt_few_bids", place.cite(text), unless_left=int(least.value))
            elif received < least.value:
                yield Concern("doubt_few_bids", place.cite(text), unless_left=received + 1)
