"""The sentence that says who wins: what is ranked, and in which direction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from decision_arena.case.rules.passages import parts
from decision_arena.case.rules.pricing import is_taxed
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.domain.case import Direction
from decision_arena.domain.document import Citation

_CLAUSES = r"[，；;。|:：]|,(?!\d{3})"


@dataclass(frozen=True)
class Ranking:
    direction: Direction
    label: str
    """The words for what is ranked."""
    text: str
    citation: Citation

    @property
    def is_score(self) -> bool:
        is_named = any(has(key, self.label) for key in ("score.word", "award.method")) or has("award.placed", self.text)
        return self.direction == "highest" and (
            is_named or not terms(without("award.total", without("award.counted", self.label))).atoms
        )

    @property
    def is_price(self) -> bool:
        """The lowest "total" or "bid" is a price, unless it is said to be of something else."""
        is_bid = has("award.plain_price", self.label) and not terms(without("award.plain_price", self.label)).atoms
        is_sum = has("award.sum_of_money", self.label) and not has("award.no_money", self.label)
        is_named = names_price(self.label) or has("award.method", self.label)
        return self.direction == "lowest" and (is_named or is_bid or is_sum)

    @property
    def is_usual(self) -> bool:
        return self.is_price or self.is_score


def names_price(name: str) -> bool:
    is_sum = has("price.word", name) or is_taxed(name) is not None or is_only("price.total", name)
    return is_sum and not has("price.not_a_price", name)


def find_rankings(said: Sequence[tuple[str, Citation, bool]]) -> list[Ranking]:
    """`said` has each sentence, and whether it is in a section on the award. The rule itself comes first."""
    found = [r for text, citation, in_zone in said for r in rankings_in(text, citation, in_zone)]
    # A verb and a superlative also meet by chance, as in "choose the longest route for the trial".
    found = (
        [r for r in found if r.is_usual or has("award.compliant", r.text)]
        or [r for text, citation, in_zone in said for r in _implied(text, citation, in_zone)]
        or found
    )
    named = [r for r in found if has("award.this_method", r.text)]
    found = [r for r in found if r.direction == named[0].direction] if named else found
    return sorted(found, key=lambda r: (not r.is_usual, has("award.method", r.label), not has("award.total", r.label)))


def rankings_in(text: str, citation: Citation, in_zone: bool) -> list[Ranking]:
    main = _before_tie(text)
    is_rule = has("award.verb", main) or (in_zone and has("award.order", main)) or has("award.method", main)
    if not is_rule or has("award.disclaimer", main):
        return []
    pieces = parts(main, _CLAUSES)
    found = [r for piece in pieces if not has("award.benchmark", piece) and (r := _ranking(piece, text, citation))]
    if compared := find("award.compared", main):
        found = [r if terms(without("award.verb", r.label)).atoms else replace(r, label=compared[0]) for r in found]
    else:
        # "Ranked by price, lowest first" names what is ranked before it gives the order.
        earlier = [piece for piece in pieces if has("score.word", piece) or has("price.word", piece)][-1:]
        found = [replace(r, label=earlier[0]) if earlier and is_only("award.bare", r.label) else r for r in found]
    found.sort(key=lambda ranking: has("award.method", ranking.label))
    return found[:1]


def _before_tie(text: str) -> str:
    return text[: tie.start()] if (tie := find("award.tie", without("award.equal", text))) else text


def _implied(text: str, citation: Citation, in_zone: bool) -> list[Ranking]:
    """With no verb of choosing, the best score is still the rule, and so is the best price among those that comply."""
    main = _before_tie(text)
    if any(has(f"award.{key}", main) for key in ("disclaimer", "benchmark", "price_score")):
        return []
    is_placed = in_zone or has("award.compliant", main)
    found = [
        ranking
        for piece in parts(main, _CLAUSES)
        if not has("award.denied", piece) and (ranking := _ranking(piece, text, citation))
    ]
    return [r for r in found if (r.is_price and is_placed) or (r.is_score and has("score.word", r.label))][:1]


def _ranking(piece: str, text: str, citation: Citation) -> Ranking | None:
    if by_price := find("award.by_price", piece):
        return Ranking("lowest", "price" if by_price[0].isascii() else "价格", text, citation)
    plain = without("award.not_superlative", piece)
    lowest, highest = find("award.lowest", plain), find("award.highest", plain)
    found = min(filter(None, (lowest, highest)), key=lambda match: match.start(), default=None)
    if found is None:
        return None
    if has("award.method", found[0]):
        label = piece
    elif found[0].isascii():
        rest = piece[found.end() :]
        label = rest[: end.start()] if (end := find("award.label_end", rest)) else rest
        is_named = terms(label).atoms or has("score.word", label) or (found is highest and has("award.total", label))
        label = label.lstrip("-") if is_named or has("price.word", found[0]) else piece[: found.start()]
        label = f"{found[0]} {label}" if has("price.word", found[0]) else label
    else:
        before = piece[: found.start()]
        starts = [m.end() for m in pattern("award.label_start").finditer(before)]
        label = before[starts[-1] if starts else 0 :]
        label = label if terms(label).atoms or has("score.word", label) else piece[found.end() :]
    return Ranking("lowest" if found is lowest else "highest", label.strip(" .。"), text, citation)


def ties_in(text: str, citation: Citation) -> list[Ranking]:
    pieces = parts(text[len(_before_tie(text)) :], r"[，；;。]|,(?!\d{3})| then ")
    return [ranking for piece in pieces if (ranking := _ranking(piece, text, citation))]
