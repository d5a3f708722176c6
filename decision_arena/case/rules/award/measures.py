"""The award rule as formulas over measures, with each option's figure for every measure."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from decision_arena.case.formula import FormulaError, compute
from decision_arena.case.rules.award.floors import told_otherwise
from decision_arena.case.rules.award.ranked import Readings, is_other_cost, read_measure
from decision_arena.case.rules.award.rankings import Ranking, divides, is_bare, names_price
from decision_arena.case.rules.award.scales import scale_of
from decision_arena.case.rules.award.scheme import NotUnderstood, Scheme
from decision_arena.case.rules.award.scores import (
    Mark,
    checked_totals,
    find_marks,
    is_one_score,
    is_plain_sum,
    marks_for,
    only_score,
    read_score,
)
from decision_arena.case.rules.award.shares import are_disputed
from decision_arena.case.rules.award.sheet import Sheet
from decision_arena.case.rules.award.weights import Criterion, Formula
from decision_arena.case.rules.options.evidence import Evidence
from decision_arena.case.rules.prices.pricing import is_taxed
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.case.units import plain
from decision_arena.domain.case import AwardRule, Measure, Term, TieBreak
from decision_arena.domain.document import Citation
from decision_arena.wording import Lang, tr

PRICE = "val1"
_LONGEST_NAME = 40


@dataclass
class Measures:
    scheme: Scheme
    evidence: Sequence[Evidence]
    lang: Lang
    found: list[tuple[Measure, Readings]] = field(default_factory=list)
    uses_price: bool = False

    def __post_init__(self) -> None:
        self.sheet = Sheet({each.option: find_marks(each) for each in self.evidence}, self.scheme.places)
        self.marks = self.sheet.marks
        ranking = self.scheme.ranking
        if ranking and ranking.is_score and not self.scheme.formula:
            self.scheme = replace(self.scheme, criteria=self.sheet.criteria(self.scheme.criteria, self.scheme.rows))
        if ranking and ranking.is_score:
            self.scheme = replace(self.scheme, unread=[*self.scheme.unread, *told_otherwise(self.sheet, self.evidence)])

    def rule(self) -> AwardRule:
        scheme, ranking = self.scheme, self.scheme.ranking
        assert ranking
        citations: list[Citation] = [ranking.citation]
        is_adjusted = any(m.value and has("score.adjustment", m.label) for own in self.marks.values() for m in own)
        if is_adjusted and scheme.criteria and not any(has("score.adjustment", c.name) for c in scheme.criteria):
            raise NotUnderstood
        if (ranking.needs_weights and not (scheme.criteria or scheme.formula)) or self._leaves_out_a_part(ranking):
            raise NotUnderstood
        if scheme.criteria and are_disputed(scheme.places, self.sheet.headings):
            raise NotUnderstood
        if scheme.formula:
            parts = self._from_formula(scheme.formula)
            citations.append(scheme.formula.citation)
        elif scheme.criteria and not self._has_own_total(ranking.label):
            parts = [self._weighted(criterion) for criterion in scheme.criteria]
            citations += [criterion.citation for criterion in scheme.criteria]
        else:
            parts = [Term(name=self._name_of(ranking), formula=self._ranked(ranking))]
        places = next((found for text, _ in scheme.sentences if (found := find("award.decimals", text))), None)
        return AwardRule(
            text=ranking.text,
            direction=ranking.direction,
            terms=parts,
            tie_breaks=self._tie_breaks(),
            decimals=(1 if has("award.one_decimal", places[0]) else 2) if places and len(parts) > 1 else None,
            citations=list(dict.fromkeys(citations)),
        )

    def _leaves_out_a_part(self, ranking: Ranking) -> bool:
        """Marks that a rule of lowest price has no use for, or marks for price that a score does not hold."""
        if ranking.is_price:
            return not ranking.is_stated and self.sheet.is_scored()
        if not self.scheme.formula and self.sheet.leaves_one_out(self.scheme.criteria):
            return True
        is_held = self.scheme.formula or any(names_price(each.name) for each in self.scheme.criteria)
        return ranking.is_score and not is_held and self.sheet.lacks_price()

    def _name_of(self, ranking: Ranking) -> str:
        label = pattern("award.lead_in").sub("", ranking.label)
        if ranking.is_price and (
            has("award.lowest", label) or len(label) > _LONGEST_NAME or has("award.chooser", label)
        ):
            return tr(self.lang, "rules.price")
        return tr(self.lang, "rules.total_score") if is_bare(label) else _titled(label)

    def _has_own_total(self, label: str) -> bool:
        """The weights only break down one test, and the rule ranks by a score that the tables give."""
        is_marked = any(marks_for(label, own, []) for own in self.marks.values())
        return not self.sheet.holds(self.scheme.criteria) and not has("award.total", label) and is_marked

    def _add(self, name: str, readings: Readings, unit: str = "", maximum: Decimal | None = None) -> str:
        known = next((measure for measure, _ in self.found if measure.name == _titled(name)), None)
        if known is None:
            known = Measure(id=f"val{len(self.found) + 2}", name=_titled(name), unit=unit, maximum=maximum)
            self.found.append((known, readings))
        return known.id

    def _price(self) -> str:
        self.uses_price = True
        return PRICE

    def _ranked(self, ranking: Ranking) -> str:
        if ranking.is_price:
            if has("award.ratio", ranking.label) or divides(ranking.label):
                raise NotUnderstood
            if has("price.unit", ranking.label):
                return self._rate(ranking.label)
            return self._figure(ranking.label) if is_other_cost(ranking.label, self.evidence) else self._price()
        if not (ranking.is_score or has("score.word", ranking.label)):
            if is_bare(ranking.label) or len(ranking.label) > _LONGEST_NAME:
                raise NotUnderstood
            return self._figure(ranking.label)
        if self.scheme.says("award.price_score") and self.evidence:
            raise NotUnderstood
        label = ranking.label
        return self._ranked_score(
            label if has("score.word", label) or not is_bare(label) else tr(self.lang, "rules.total_score")
        )

    def _ranked_score(self, label: str) -> str:
        """The marks of that name; else the sheet's total, its only mark, its assessors' mean, or its parts added."""
        # An option that was ruled out first may never have been marked.
        sheets = {option: own for option, own in self.marks.items() if own}
        marks = {option: marks_for(label, own, []) for option, own in sheets.items()}
        totals = {option: [m for m in own if has("score.total", m.label)] for option, own in sheets.items()}
        is_named = any(marks.values()) and not has("award.total", label)
        if is_named and all(totals.values()) and all(len(own) > 1 for own in marks.values()):
            is_named = not all(set(totals[option]) <= set(own) for option, own in marks.items())
        if not is_named and self.sheet.is_weighted() and all(map(is_plain_sum, sheets.values())):
            totals = {}
        if is_named or any(totals.values()):
            return self._score(label, marks if is_named else checked_totals(totals, sheets), adds_up=False)
        is_plain = not self.sheet.is_weighted()
        if is_plain and (added := self.sheet.added() or self.sheet.of_the_panel()):
            return self._score(tr(self.lang, "rules.total_score"), added, adds_up=True)
        # Beside a column headed only "Rating", one such as "Respondents" holds no marks.
        rule = self.scheme.ranking.text if self.scheme.ranking else ""
        sheets = {option: only_score(own, rule) or own for option, own in sheets.items()}
        is_one = not has("award.total", label) and all(is_one_score(label, own) for own in sheets.values())
        is_sole = all(own == only_score(own, rule) for own in sheets.values())
        is_one = is_one or (is_sole and not has("award.total", rule) and not has("award.added", rule))
        return self._score(label, sheets if is_plain and is_one else {}, adds_up=False)

    def _rate(self, label: str) -> str:
        """Prices for each unit compare only if all are given on one footing as to tax."""
        identifier = self._figure(label)
        readings = next(own for measure, own in self.found if measure.id == identifier)
        if len({is_taxed(reading.statement.text) for own in readings.values() for reading in own}) != 1:
            raise NotUnderstood
        return identifier

    def _score(
        self, name: str, marks: Mapping[str, list[Mark]], *, adds_up: bool, maximum: Decimal | None = None
    ) -> str:
        trimmed, averaged = self.scheme.says("score.trimmed"), self.scheme.says("award.averaged")
        readings = {
            option: read_score(name, own, self.lang, trimmed=trimmed, averaged=averaged, adds_up=adds_up)
            for option, own in marks.items()
        }
        return self._add(name, readings, maximum=maximum)

    def _marks(self, name: str, names: Sequence[str]) -> dict[str, list[Mark]]:
        return self.sheet.marks_for(name, names)

    def _figure(self, name: str) -> str:
        unit, readings = read_measure(name, self.evidence, self.lang)
        return self._add(name, readings, unit)

    def _from_formula(self, formula: Formula, depth: int = 0) -> list[Term]:
        is_score = self.scheme.ranking is not None and self.scheme.ranking.direction == "highest"
        if (
            is_score
            and self.scheme.criteria
            and "*" not in formula.tokens
            and len(formula.operands) == len(self.scheme.criteria)
        ):
            return [self._weighted(criterion) for criterion in self.scheme.criteria]
        names = {operand: self._operand(operand, formula, is_score, depth) for operand in formula.operands}
        summands: list[list[str]] = [[]]
        for token in formula.tokens:
            if token == "+" and summands[-1].count("(") == summands[-1].count(")"):
                summands.append([])
            else:
                summands[-1].append(token)
        parts = [_term(tokens, names) for tokens in summands]
        try:
            for part in parts:
                compute(
                    part.formula,
                    {name: Decimal(n + 2) for n, name in enumerate(re.findall(r"val\d+", part.formula))},
                    [],
                )
        except FormulaError:
            raise NotUnderstood from None
        return parts

    def _operand(self, name: str, formula: Formula, is_score: bool, depth: int) -> str:
        defined = [
            f
            for f in self.scheme.formulas
            if f is not formula
            and terms(f.name).keys == terms(name).keys
            and has("score.word", f.name) == has("score.word", name)
        ]
        if defined and depth < 2:
            parts = self._from_formula(defined[0], depth + 1)
            return (
                "("
                + " + ".join(
                    f"{plain(p.weight).replace(',', '')} * ({p.formula})" if p.weight != 1 else p.formula for p in parts
                )
                + ")"
            )
        if has("award.benchmark", name) or (has("award.lowest", name) and names_price(name)):
            if not has("award.lowest", name) and not self.scheme.marks_price_by_ratio:
                raise NotUnderstood
            return f"lowest({self._price()})"
        if has("award.highest", name):
            raise NotUnderstood
        if has("price.bid", name) and not has("score.word", name):
            return self._price()
        if not is_score:
            return self._in_one_unit(self._figure(name))
        marks = self._marks(name, formula.operands)
        if names_price(name) and not any(marks.values()):
            raise NotUnderstood
        return self._score(name, marks, adds_up=True)

    def _in_one_unit(self, identifier: str) -> str:
        """A formula's constants assume a unit, which is safe to guess only where every option uses the same."""
        readings = next(own for measure, own in self.found if measure.id == identifier)
        if len({r.quantity.unit for own in readings.values() for r in own if r.quantity}) > 1:
            raise NotUnderstood
        return identifier

    def _weighted(self, criterion: Criterion) -> Term:
        criteria = self.scheme.criteria
        by_ratio = self.scheme.marks_price_by_ratio and any(names_price(each.name) for each in criteria)
        if by_ratio and names_price(criterion.name):
            return Term(
                name=_titled(criterion.name), weight=criterion.weight, formula=f"lowest({self._price()}) / {PRICE}"
            )
        marks = self._marks(criterion.name, [each.name for each in criteria])
        scale = scale_of(criterion, [mark for own in marks.values() for mark in own], self.scheme, exact=by_ratio)
        measure = self._score(criterion.name, marks, adds_up=scale == criterion.weight, maximum=scale)
        term = Term(name=_titled(criterion.name), formula=measure)
        if scale == criterion.weight and (by_ratio or criterion.is_points or self._are_points()):
            return term
        if scale and (by_ratio or criterion.is_points or self._scales_differ()):
            return term.model_copy(update={"weight": criterion.weight, "formula": f"{measure} / {scale}"})
        return term.model_copy(update={"weight": criterion.weight / 100})

    def _stated_scales(self) -> set[Decimal]:
        names = [criterion.name for criterion in self.scheme.criteria]
        return {mark.scale for name in names for own in self._marks(name, names).values() for mark in own if mark.scale}

    def _scales_differ(self) -> bool:
        stated, names = self._stated_scales(), [criterion.name for criterion in self.scheme.criteria]
        if len(stated) != 1:
            return bool(stated)
        scales = {
            scale_of(each, [m for own in self._marks(each.name, names).values() for m in own], self.scheme, exact=False)
            for each in self.scheme.criteria
        }
        if None in scales and max(stated) > 10:
            raise NotUnderstood
        return len(scales - {None}) > 1

    def _are_points(self) -> bool:
        """Each column is marked out of its own weight, so the scores are added as they stand."""
        weights = {criterion.weight for criterion in self.scheme.criteria}
        return self._stated_scales() <= weights and len(self._stated_scales()) > 1

    def _tie_breaks(self) -> list[TieBreak]:
        found = []
        for tie in self.scheme.ties:
            scored = [
                m.id for m, _ in self.found if terms(without("score.word", tie.label)).share_in(terms(m.name)) >= 0.6
            ]
            if names_price(tie.label) and tie.direction == "lowest":
                subject = self._price()
            elif scored or not has("score.word", tie.label):
                subject = scored[0] if scored else self._figure(tie.label)
            else:
                subject = self._score(tie.label, self._marks(tie.label, []), adds_up=False)
            found.append(TieBreak(subject=subject, direction=tie.direction))
        return list(dict.fromkeys(found))


def _titled(name: str) -> str:
    name = " ".join(re.sub(r"^(?:the|its|their) ", "", name.strip(), flags=re.I).split())
    return name[:1].upper() + name[1:]


def _term(tokens: list[str], names: Mapping[str, str]) -> Term:
    """`score × 40%` is shown as a weight on the score."""
    named = [token for token in tokens if token in names]
    numbers = [token for token in tokens if re.fullmatch(r"[\d.]+%?", token)]
    if len(tokens) == 3 and tokens[1] == "*" and len(named) == len(numbers) == 1:
        weight = Decimal(numbers[0].rstrip("%")) / (100 if numbers[0].endswith("%") else 1)
        return Term(name=_titled(named[0]), weight=weight, formula=names[named[0]])
    return Term(
        name=_titled(named[0] if named else " ".join(tokens)), formula=" ".join(names.get(t, t) for t in tokens)
    )
