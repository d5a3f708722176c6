"""The documents' own rule for choosing: what is ranked, in which direction, and what breaks a tie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from decision_arena.case.rules.award.rankings import (
    Ranking,
    by_the_weights,
    divides,
    find_rankings,
    has_extreme,
    is_bare,
    says_who_wins,
    ties_in,
)
from decision_arena.case.rules.award.weights import Criterion, Formula, find_criteria, find_formulas
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.papers.passages import Place, parts, split_ref
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.zones import zone_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without
from decision_arena.domain.document import Citation

_SCORING = ("score.word", *(f"award.{key}" for key in ("about", "scoring", "weighing", "equal", "total", "benchmark")))
_NOT_ON_ORDER = ("force.after_award", "price.deduction", "award.aside", "award.withdraws", "award.abnormal")
_SHORT = 80
_NEIGHBOURS = 3


class NotUnderstood(Exception):
    """The rule cannot be put as a formula without a guess."""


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
    rows: list[Place] = field(default_factory=list)
    """Those of every table in the rules."""

    def says(self, key: str) -> bool:
        return any(has(key, text) for text, _ in self.sentences)

    @cached_property
    def marks_price_by_ratio(self) -> bool:
        """The marks for price are the lowest price over each option's own."""
        texts = [p.block.text for p in self.places if has("price.word", p.block.text)]
        said = [s for p in self.places for s in p.sentences if has("price.word", s) or has("award.lowest", s)]
        is_from_lowest = any(has("award.lowest", without("award.not_superlative", text)) for text in texts)
        return is_from_lowest and any(map(divides, said)) and not any(has("award.other_benchmark", s) for s in said)


def read_scheme(places: Sequence[Place], fallback: Sequence[Place], names: Names) -> Scheme:
    """`fallback` are the records, whose weights count only where the rules give none."""
    usable = [place for place in places if zone_of(place) not in ("form", "contract")]
    if not any(map(says_who_wins, usable)):
        # A short request may say who wins under a heading on payment.
        usable += [p for p in places if len(places) < _SHORT and zone_of(p) == "contract" and says_who_wins(p)]
    said = [(split_ref(s)[1], place.cite(s), zone_of(place) == "award") for place in usable for s in place.sentences]
    about = [(text, citation) for text, citation, in_zone in said if in_zone or has("award.about", text)]
    general = [each for each in said if not (has_extreme(each[0]) and _is_on_one(each[0], names))]
    rankings = find_rankings(general) or by_the_weights(general)
    ties = [tie for text, citation in about for tie in ties_in(text, citation)]
    if not rankings:
        return Scheme(sentences=about)
    ranking, formulas = rankings[0], find_formulas(usable)
    ranking = replace(ranking, is_stated=False) if places is fallback else ranking
    unread = [r.citation for r in rankings if _is_another_rule(r, ranking) or ranking.is_shortlist][:1]
    if ranking.is_price and has("score.word", ranking.text) and has("award.threshold", ranking.text):
        unread.append(ranking.citation)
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
    if formula and _is_for_one_criterion(formula, criteria):
        formula = None
    scoring = [
        place for place in usable if zone_of(place) == "award" or any(has(key, place.block.text) for key in _SCORING)
    ]
    scheme = Scheme(
        ranking, formula, formulas, criteria, ties, about, places=scoring, rows=[p for p in usable if p.block.cells]
    )
    zoned = {citation for _, citation, in_zone in said if in_zone} | {ranking.citation}
    beside = [(text, citation) for text, citation, _ in said if _is_beside(citation, ranking.citation)]
    unread += [citation for text, citation in dict.fromkeys([*about, *beside]) if _sets_a_margin(text, scheme)]
    return replace(scheme, unread=list(dict.fromkeys([*unread, *_left_over(scheme, zoned)])))


def _is_another_rule(one: Ranking, first: Ranking) -> bool:
    is_other = first.is_price and not (one.is_price or is_bare(one.label) or amounts(one.label))
    return one.direction != first.direction or (is_other and has("award.compliant", one.text))


def _is_on_one(text: str, names: Names) -> bool:
    """That one option is the cheapest, or cheaper than another, is a fact and no rule."""
    named = names.within(text)
    said = [piece for piece in parts(text) if has_extreme(piece) and names.within(piece)]
    is_told = any(not has("award.verb", piece) and not has("award.chooser", piece) for piece in said)
    return len(named) == 1 or is_told or (bool(named) and has("award.than", text))


def _is_beside(one: Citation, other: Citation) -> bool:
    return one.file == other.file and abs((one.block or 0) - (other.block or 0)) <= _NEIGHBOURS


def _sets_a_margin(text: str, scheme: Scheme) -> bool:
    """A gap within which something else decides, or a sum allowed for something in the comparison."""
    if not has("award.margin", text) or any(has(key, text) for key in (*_NOT_ON_ORDER, "price.tax")):
        return False
    if any(text in formula.citation.quote for formula in scheme.formulas):
        return False
    has_size = any(a.is_money or a.quantity.unit in ("%", "point") for a in amounts(text)) or has("score.word", text)
    is_on_order = any(has(key, text) for key in ("award.verb", "award.pays", "price.word", "score.word", "award.total"))
    return has_size and is_on_order and not has("award.on_assessors", text)


def _left_over(scheme: Scheme, zoned: set[Citation]) -> Iterator[Citation]:
    """What is said about the evaluation, is not in the formula, and could change the order."""
    assert scheme.ranking
    is_score = scheme.ranking.direction == "highest"
    weights = {each.citation for each in scheme.criteria}
    read = {each.citation for each in scheme.ties} | {each.citation for each in scheme.formulas}
    for text, citation in dict.fromkeys([*scheme.sentences, (scheme.ranking.text, scheme.ranking.citation)]):
        text = without("award.no_effect", text)
        is_read = citation in read or citation in weights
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
    if any(has(key, text) for key in ("award.disclaimer", *_NOT_ON_ORDER)):
        return False
    loose = without("award.strict", text)
    is_on_order = any(has(key, text) for key in ("award.verb", "award.lowest", "award.highest"))
    if (has("award.overrides", loose) and is_on_order) or (has("award.favours", loose) and has("award.verb", text)):
        return not has("award.tie", text)
    is_on_tax = has("price.tax", text) and sum(a.quantity.unit == "%" for a in amounts(text)) == 1
    figures = [
        a for a in amounts(text) if not a.comparator and (a.is_money or (a.quantity.unit == "%" and not is_on_tax))
    ]
    return bool(figures) and has("award.adjusts", text) and formula is None and has("price.word", text)


def _is_total(label: str) -> bool:
    return has("award.total", label)


def _is_for_one_criterion(formula: Formula, criteria: Sequence[Criterion]) -> bool:
    """What stands in one criterion's row, and adds nothing up, works out that criterion and not the total."""
    rows = [criterion.citation.block for criterion in criteria]
    return len(rows) > 1 and rows.count(formula.citation.block) == 1 and "+" not in formula.tokens


def _scores_the_price(formula: Formula) -> bool:
    """In the row for the price it may be called just "score", but it adds nothing to the benchmark's ratio."""
    is_a_ratio = "+" not in formula.tokens and any(has("award.benchmark", each) for each in formula.operands)
    return is_a_ratio or has("award.price_score", formula.name)


def _defining(ranking: Ranking, formulas: list[Formula]) -> Formula | None:
    asked = terms(ranking.label)
    for formula in formulas:
        name = terms(formula.name)
        if _scores_the_price(formula) or has("award.benchmark", formula.name):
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
