"""The documents' own rule for choosing: what is ranked, in which direction, and what breaks a tie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from decision_arena.case.rules.bounds import amounts
from decision_arena.case.rules.passages import Place, parts, split_ref
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without
from decision_arena.case.rules.weights import Criterion, Formula, find_criteria, find_formulas
from decision_arena.case.rules.zones import zone_of
from decision_arena.domain.case import Direction
from decision_arena.domain.document import Citation


class NotUnderstood(Exception):
    """The rule cannot be put as a formula without a guess."""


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


@dataclass(frozen=True)
class Scheme:
    """The award rule as worded, before any figure is looked up."""

    ranking: Ranking | None = None
    formula: Formula | None = None
    formulas: list[Formula] = field(default_factory=list)
    criteria: list[Criterion] = field(default_factory=list)
    ties: list[Ranking] = field(default_factory=list)
    sentences: list[tuple[str, Citation]] = field(default_factory=list)
    """Everything said about the evaluation."""
    unread: list[Citation] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    """Where weights may stand."""

    def says(self, key: str) -> bool:
        return any(has(key, text) for text, _ in self.sentences)


def read_scheme(places: Sequence[Place], fallback: Sequence[Place]) -> Scheme:
    """`fallback` are the records, whose weights count only where the rules give none."""
    usable = [place for place in places if zone_of(place) not in ("form", "contract")]
    said = [(split_ref(s)[1], place.cite(s), zone_of(place) == "award") for place in usable for s in place.sentences]
    about = [(text, citation) for text, citation, in_zone in said if in_zone or has("award.about", text)]
    rankings = [r for text, citation, in_zone in said for r in rankings_in(text, citation, in_zone)]
    rankings = rankings or [r for text, citation, in_zone in said for r in _implied(text, citation, in_zone)]
    named = [r for r in rankings if has("award.this_method", r.text)]
    rankings = [r for r in rankings if r.direction == named[0].direction] if named else rankings
    rankings.sort(key=lambda ranking: has("award.method", ranking.label))
    ties = [tie for text, citation in about if has("award.tie", text) for tie in _ties(text, citation)]
    if not rankings:
        return Scheme(sentences=about)
    ranking, formulas = rankings[0], find_formulas(usable)
    unread = [r.citation for r in rankings if r.direction != ranking.direction][:1]
    formula = _defining(ranking, formulas)
    criteria = (
        []
        if ranking.direction == "lowest"
        else find_criteria([p for p in usable if zone_of(p) == "award"])
        or find_criteria(usable)
        or find_criteria(fallback)
    )
    if (
        criteria
        and formula is None
        and ranking.direction == "highest"
        and not _is_total(ranking.label)
        and not any(terms(ranking.label).share_in(terms(c.name)) < 0.5 for c in criteria)
    ):
        criteria = []
    spoken_of = {(citation.file, citation.block) for _, citation in about}
    scoring = [p for p in usable if (p.document.file, p.position) in spoken_of or has("award.weighing", p.block.text)]
    scheme = Scheme(ranking, formula, formulas, criteria, ties, about, places=scoring)
    zoned = {citation for _, citation, in_zone in said if in_zone} | {ranking.citation}
    return replace(scheme, unread=[*unread, *_left_over(scheme, zoned)])


def _left_over(scheme: Scheme, zoned: set[Citation]) -> Iterator[Citation]:
    """What is said about the evaluation, is not in the formula, and could change the order."""
    assert scheme.ranking
    is_score = scheme.ranking.direction == "highest"
    blocks = {(each.citation.file, each.citation.block) for each in scheme.criteria}
    read = {each.citation for each in scheme.ties} | {each.citation for each in scheme.formulas}
    for text, citation in dict.fromkeys([*scheme.sentences, (scheme.ranking.text, scheme.ranking.citation)]):
        is_read = citation in read or (citation.file, citation.block) in blocks
        is_free = not any(terms(each.name).share_in(terms(text)) >= 0.6 for each in scheme.criteria)
        moves_score = has("award.bonus", text) or (has("award.penalty", text) and is_free and citation in zoned)
        if (
            has("award.unusual", text)
            or (not is_score and scheme.formula is None and has("award.composed", text))
            or (is_score and not is_read and moves_score and amounts(text) and not has("award.tie", text))
            or (not is_read and citation in zoned and _could_reorder(text, scheme.formula))
        ):
            yield citation


def _could_reorder(text: str, formula: Formula | None) -> bool:
    """An exception, a preference, or a sum set against the price, which the formula does not hold."""
    if any(has(key, text) for key in ("award.disclaimer", "force.after_award", "price.deduction", "award.aside")):
        return False
    if has("award.overrides", text) or (has("award.favours", text) and has("award.verb", text)):
        return not has("award.tie", text)
    figures = [a for a in amounts(text) if a.is_money or (a.quantity.unit == "%" and not has("price.tax", a.near))]
    return bool(figures) and has("award.adjusts", text) and formula is None and has("price.word", text)


def _is_total(label: str) -> bool:
    return has("award.total", label)


def _defining(ranking: Ranking, formulas: list[Formula]) -> Formula | None:
    asked = terms(ranking.label)
    for formula in formulas:
        name = terms(formula.name)
        if has("award.price_score", formula.name) or has("award.benchmark", formula.name):
            continue
        is_named = (
            formula.name.casefold() in ranking.text.casefold() or min(name.share_in(asked), asked.share_in(name)) >= 0.6
        )
        is_kind = (
            _is_total(formula.name) and has("score.word", formula.name)
            if ranking.direction == "highest"
            else has("price.whole_life", formula.name)
        )
        if is_named or is_kind:
            return formula
    return None


def rankings_in(text: str, citation: Citation, in_zone: bool) -> list[Ranking]:
    main = text[: tie.start()] if (tie := find("award.tie", text)) else text
    is_rule = has("award.verb", main) or (in_zone and has("award.order", main)) or has("award.method", main)
    if not is_rule or has("award.disclaimer", main):
        return []
    pieces = parts(main, r"[，；;。|:：]|,(?!\d{3})")
    found = [r for piece in pieces if not has("award.benchmark", piece) and (r := _ranking(piece, text, citation))]
    if compared := find("award.compared", main):
        found = [r if terms(without("award.verb", r.label)).atoms else replace(r, label=compared[0]) for r in found]
    else:
        # "Ranked by price, lowest first" names what is ranked before it gives the order.
        earlier = [piece for piece in pieces if has("score.word", piece) or has("price.word", piece)][-1:]
        found = [replace(r, label=earlier[0]) if earlier and is_only("award.bare", r.label) else r for r in found]
    found.sort(key=lambda ranking: has("award.method", ranking.label))
    return found[:1]


def _implied(text: str, citation: Citation, in_zone: bool) -> list[Ranking]:
    """With no verb of choosing, the best price or score among those that comply is still the rule."""
    is_aside = any(has(f"award.{key}", text) for key in ("disclaimer", "benchmark", "price_score", "tie"))
    if is_aside or not (in_zone or has("award.compliant", text)):
        return []
    found = (_ranking(piece, text, citation) for piece in parts(text, r"[，；;。|:：]|,(?!\d{3})"))
    return [r for r in found if r and has("price.word" if r.direction == "lowest" else "score.word", r.label)][:1]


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
        is_named = terms(label).atoms or has("score.word", label) or (found is highest and _is_total(label))
        label = label.lstrip("-") if is_named or has("price.word", found[0]) else piece[: found.start()]
        label = f"{found[0]} {label}" if has("price.word", found[0]) else label
    else:
        before = piece[: found.start()]
        starts = [m.end() for m in pattern("award.label_start").finditer(before)]
        label = before[starts[-1] if starts else 0 :]
        label = label if terms(label).atoms or has("score.word", label) else piece[found.end() :]
    return Ranking("lowest" if found is lowest else "highest", label.strip(" .。"), text, citation)


def _ties(text: str, citation: Citation) -> list[Ranking]:
    tie = find("award.tie", text)
    assert tie
    pieces = parts(text[tie.end() :], r"[，；;。]|,(?!\d{3})| then ")
    return [ranking for piece in pieces if (ranking := _ranking(piece, text, citation))]
