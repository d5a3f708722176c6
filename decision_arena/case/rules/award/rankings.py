"""The sentence that says who wins: what is ranked, and in which direction."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from decision_arena.case.rules.papers.passages import Place, parts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.domain.case import Direction
from decision_arena.domain.document import Citation

Said = tuple[str, Citation, bool]
"""A sentence, and whether it is in a section on the award."""
_CLAUSES = r"[，；;。|:：]|,(?!\d{3})|\. (?=[A-Z])| but |但是?| [-–—] | and (?=(?:the|we|it) )"
_LONGEST_RULE = 600


@dataclass(frozen=True)
class Ranking:
    direction: Direction
    label: str
    """The words for what is ranked."""
    text: str
    citation: Citation
    is_stated: bool = True
    """A verb of choosing goes with it."""
    is_shortlist: bool = False
    needs_weights: bool = False

    @property
    def is_score(self) -> bool:
        is_named = any(has(key, self.label) for key in ("score.word", "award.method"))
        return self.direction == "highest" and (
            is_named or is_bare(without("award.merit", without("award.total", self.label)))
        )

    @property
    def is_price(self) -> bool:
        """The lowest "total" or "bid" is a price, unless it is said to be of something else."""
        is_bid = has("award.plain_price", self.label) and is_bare(without("award.plain_price", self.label))
        is_sum = has("award.sum_of_money", self.label) and not has("award.no_money", self.label)
        is_named = names_price(self.label) or has("award.method", self.label)
        return self.direction == "lowest" and (is_named or is_bid or is_sum)

    @property
    def is_usual(self) -> bool:
        return self.is_price or self.is_score


def names_price(name: str) -> bool:
    is_sum = has("price.word", name) or has("price.tax", name) or is_only("price.total", name)
    return is_sum and not has("price.not_a_price", name)


def divides(text: str) -> bool:
    return has("award.divides", text) or bool(
        re.search(r"(?:price|bid|cost|\)) ?/ ?(?!year|month|annum)[a-z(]", text, re.I)
    )


def is_bare(label: str) -> bool:
    """It speaks of choosing and of the chosen, and not of what is compared."""
    for key in ("placed", "counted", "anyone", "verb", "compliant"):
        label = without(f"award.{key}", label)
    return not terms(label).atoms


def find_rankings(said: Sequence[Said]) -> list[Ranking]:
    """The rule itself comes first."""
    every = list(_candidates(said))
    if any(ranking.is_score for ranking in every):
        # Beside a score, such a sentence tells how the price is marked.
        every = [r for r in every if not (r.is_price and (divides(r.text) or has("award.earns", r.text)))]
    # A verb and a superlative also meet by chance, as in "choose the longest route for the trial".
    stated = [r for r in every if r.is_stated and (r.is_usual or has("award.compliant", r.text))]
    implied = [r for r in every if not r.is_stated]
    found = [*stated, *(r for r in implied if r.is_score and has("award.total", r.label))]
    if all(r.is_shortlist for r in stated):
        found = [*stated, *implied] or every
    named = [r for r in found if has("award.this_method", r.text)]
    found = [r for r in found if r.direction == named[0].direction] if named else found
    return sorted(found, key=_precedence)


def _precedence(ranking: Ranking) -> tuple[bool, ...]:
    is_method, is_total = has("award.method", ranking.label), has("award.total", ranking.label)
    return ranking.is_shortlist, not ranking.is_usual, not ranking.is_stated, is_method, not is_total


def _candidates(said: Sequence[Said]) -> Iterator[Ranking]:
    for at, (text, citation, in_zone) in enumerate(said):
        earlier = said[at - 1][0] if at and said[at - 1][1].block == citation.block else ""
        yield from _in_sentence(text, citation, in_zone, earlier)


def rankings_in(text: str, citation: Citation, in_zone: bool) -> list[Ranking]:
    """A verb and a comparative also meet by chance, as in "we accept that a longer run is workable"."""
    found = _in_sentence(without("award.concedes", text), citation, in_zone, "")
    return [replace(ranking, text=text) for ranking in found if ranking.is_stated]


def says_who_wins(place: Place) -> bool:
    found = (_in_sentence(text, place.cite(text), False, "") for text in place.sentences if has_extreme(text))
    return any(r.is_usual and (r.is_stated or has("award.compliant", r.text)) for own in found for r in own)


def _in_sentence(text: str, citation: Citation, in_zone: bool, earlier: str) -> list[Ranking]:
    if not has_extreme(text):
        return []
    main = _before_tie(text)
    if has("award.other_matter", main):
        return []
    pieces = parts(main, _CLAUSES)
    kept = [piece for piece in pieces if not _is_denied(piece)]
    is_stated = any(
        has("award.verb", piece) or has("award.method", piece) or (in_zone and has("award.order", piece))
        for piece in kept
    )
    # "Put in order of price, and the first is it", whatever the verb.
    is_stated = is_stated or (has("award.order", main) and has("award.the_first", main))
    found = []
    for at, piece in enumerate(kept):
        if has("award.benchmark", piece) or not (ranking := _ranking(piece, text, citation)):
            continue
        if ranking.direction == "lowest" and has("award.blended", main):
            continue
        ranking = _with_subject(ranking, [earlier, *kept[:at]], kept[at + 1 :])
        if ranking.direction == "highest" and not ranking.is_usual and _is_the_sum(ranking.label, kept[:at]):
            ranking = replace(ranking, label="")
        ranking = replace(ranking, is_stated=is_stated, is_shortlist=has("award.shortlist", piece))
        if is_stated or _is_implied(ranking, main, in_zone):
            found.append(ranking)
    return sorted(found, key=lambda ranking: (not ranking.is_usual, has("award.method", ranking.label)))[:1]


def _is_the_sum(label: str, before: list[str]) -> bool:
    """After "multiply the marks and add them", the greatest "figure" is the total, whatever it is called."""
    is_worked_out = any(has("score.word", piece) and has("award.added", piece) for piece in before)
    return is_worked_out and not terms(label).concepts and terms(label).weight <= 1


@lru_cache(maxsize=8192)
def has_extreme(text: str) -> bool:
    return any(has(f"award.{key}", text) for key in ("lowest", "highest", "by_price", "ahead"))


def _before_tie(text: str) -> str:
    tie = find("award.tie", without("award.no_tie", without("award.equal", text)))
    # The clause that speaks of a tie is all about the tie, as in "cost decides only a tie".
    cuts = [cut.end() for cut in re.finditer(rf"{_CLAUSES}| and | with |\(", text[: tie.start()])] if tie else []
    return text[: max(cuts, default=0) if tie[0].isascii() else tie.start()] if tie else text


def _is_denied(piece: str) -> bool:
    """ "Not the cheapest" is denied, and "the cheapest that is not ruled out" is not."""
    return has("award.denied", without("award.still_in", piece))


def _with_subject(ranking: Ranking, before: list[str], after: list[str]) -> Ranking:
    """ "Ranked by price, lowest first" names what is ranked apart from the order."""
    if not is_bare(ranking.label) or has("score.word", ranking.label) or names_price(ranking.label):
        return ranking
    key = "price.word" if ranking.direction == "lowest" else "score.word"
    for piece in (*reversed(before), *after):
        if compared := find("award.compared", piece):
            return replace(ranking, label=compared[0])
        if has(key, piece):
            return replace(ranking, label=piece if ranking.direction == "lowest" else _score_in(piece))
    return ranking


def _score_in(piece: str) -> str:
    """The words for one score, or none where the piece tells how several make a total."""
    is_several = any(has(f"award.{key}", piece) for key in ("added", "averaged", "weighing", "each"))
    return "" if is_several or re.search(r"\d", piece) else piece


def _is_implied(ranking: Ranking, main: str, in_zone: bool) -> bool:
    """With no verb of choosing, the best score is still the rule, and so is the best price among those that comply."""
    if has("award.price_score", main) or has("award.benchmark", main) or has("award.duty", main):
        return False
    is_among = has("award.compliant", main) or has("award.chooser", main)
    if ranking.is_price:
        return in_zone or is_among
    return ranking.is_score and (has("score.word", ranking.label) or has("award.total", ranking.label) or is_among)


def _ranking(piece: str, text: str, citation: Citation) -> Ranking | None:
    plain = without("award.not_superlative", piece)
    lowest, highest = find("award.lowest", plain), find("award.highest", plain)
    found = min(filter(None, (lowest, highest)), key=lambda match: match.start(), default=None)
    ranking = found and Ranking("lowest" if found is lowest else "highest", _label(piece, found), text, citation)
    if found and ranking and has("award.of_time", found[0]) and (ranking.is_price or is_bare(ranking.label)):
        # "The quickest valid bid" is not the cheapest, whatever else the sentence says of price.
        return replace(ranking, label=found[0])
    if ranking and (ranking.is_usual or not is_bare(ranking.label)):
        return ranking
    if by_price := find("award.by_price", piece):
        word = "price" if by_price[0].isascii() else "价格"
        return Ranking("lowest", f"{word} {piece}" if has("award.over_time", piece) else word, text, citation)
    if not ranking and (ahead := find("award.ahead", piece)):
        if part := pattern("award.in_part").match(piece[ahead.end() :].lstrip()):
            return Ranking("highest", f"{part[0].split()[-1]} score", text, citation)
        return Ranking("highest", "", text, citation, needs_weights=not has("score.word", piece))
    return ranking


def _label(piece: str, found: re.Match[str]) -> str:
    before, after = piece[: found.start()], piece[found.end() :]
    if has("award.method", found[0]):
        return piece
    if found[0].isascii():
        after = after[: end.start()] if (end := find("award.label_end", after)) else after
        if has("price.word", found[0]):
            return f"{found[0]} {after}".strip(" .")
        near, far = after.lstrip("-"), before
    else:
        starts = [m.end() for m in pattern("award.label_start").finditer(before)]
        near, far = before[starts[-1] if starts else 0 :], after
        if has("price.word", found[0]) and not names_price(near):
            return "价格"
    is_named = not is_bare(near) or any(has(key, near) for key in ("score.word", "award.total", "award.plain_price"))
    if not is_named and has("score.word", far):
        return _score_in(far).strip()
    is_on_choosing = has("award.anyone", near) or (has("award.verb", far) and not has("award.whose", far))
    return (near if is_named or (is_on_choosing and not names_price(far)) else far).strip(" .。")


def by_the_weights(said: Sequence[Said]) -> list[Ranking]:
    """Weights are there to rank by, unless something is said that could be another way to choose."""
    plain = [
        (main, citation) for text, citation, _ in said if (main := _before_tie(text)) and len(main) < _LONGEST_RULE
    ]
    on_scores = [(text, c) for text, c in plain if any(has(k, text) for k in ("score.word", "award.weighted_total"))]
    choosing = [(text, citation) for text, citation in on_scores if has("award.verb", text)]
    if any(has("award.advisory", text) for text, _ in on_scores) or any(map(_could_be_other, choosing)):
        return []
    return [Ranking("highest", "", text, citation, needs_weights=True) for text, citation in choosing[-1:]]


def _could_be_other(sentence: tuple[str, Citation]) -> bool:
    text = sentence[0]
    return _is_denied(text) or any(has(key, text) for key in ("award.lowest", "price.word", "award.threshold"))


def ties_in(text: str, citation: Citation) -> list[Ranking]:
    pieces = parts(text[len(_before_tie(text)) :], r"[，；;。]|,(?!\d{3})| then ")
    return [ranking for piece in pieces if (ranking := _ranking(piece, text, citation)) and ranking.label]
