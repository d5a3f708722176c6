"""The options' prices, as the limits on money and the award rule ask for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from decision_arena.case.rules.award.measures import PRICE
from decision_arena.case.rules.award.scheme import Scheme
from decision_arena.case.rules.concerns import Concern
from decision_arena.case.rules.figures.matching import Reading
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.prices.basis import beside_rivals, price_asked
from decision_arena.case.rules.prices.caps import caps_the_price, limited_per, on_buying
from decision_arena.case.rules.prices.price import Price
from decision_arena.case.rules.prices.pricing import read_pricing
from decision_arena.case.rules.prices.volumes import Volumes
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.formalities import deadline_of
from decision_arena.case.rules.vocabulary import has
from decision_arena.domain.case import Measure
from decision_arena.wording import Lang, tr


@dataclass(frozen=True)
class Survey:
    clauses: Sequence[Clause]
    scheme: Scheme
    field: Sequence[Evidence]
    rules: Sequence[str]
    """Every sentence of the rules."""
    records: Sequence[Source]
    volumes: Volumes
    lang: Lang
    is_ranked: bool
    """The award rule uses the price."""

    @cached_property
    def caps(self) -> list[Clause]:
        """The limits on the very price that is compared."""
        return [cap for cap in self._caps if self._price and cap.period in (self._price.period, None)]

    @property
    def measures(self) -> list[Measure]:
        if not (price := self._price):
            return []
        kind = "_annual" if price.period == 12 else "_whole" if has("price.whole_life", price.label) else ""
        return [Measure(id=PRICE, name=tr(self.lang, f"rules.price{kind}"), unit=price.unit, is_price=True)]

    def prices(self) -> Iterator[tuple[str, list[Reading], list[Concern]]]:
        found = beside_rivals(self._price, self.field) if self._price else ()
        for each, (readings, remarks) in zip(self.field, found, strict=False):
            concerns = [Concern("doubt_price", remark.citation, each.option) for remark in remarks]
            concerns += [
                Concern("doubt_preference", statement.citation, each.option, could_help=True, needs_rivals=True)
                for statement in filter(self._claims_preference, each.statements)
            ]
            yield each.option, readings, concerns

    def apart(self, clause: Clause) -> dict[str, list[Reading]]:
        """Each option's answer to a limit on a rate, or on the purchase alone."""
        if not (price := self._apart.get(clause)):
            return {}
        found = {each.option: [_in_unit_of(clause, r) for r in price.read(each)[0]] for each in self.field}
        return {option: readings for option, readings in found.items() if readings}

    @cached_property
    def _whole(self) -> list[Clause]:
        return [clause for clause in self.clauses if caps_the_price(clause, self.clauses, self.field)]

    @cached_property
    def _caps(self) -> list[Clause]:
        return [cap for cap in self._whole if cap not in self._apart]

    @cached_property
    def _apart(self) -> dict[Clause, Price]:
        found = {cap: self._asked([cap], Scheme()) for cap in on_buying(self._whole, self.scheme)}
        for clause in filter(limited_per, self.clauses):
            unit, cap = clause.unit.partition("/")[0], clause.limits[0].quantity.value
            found[clause] = replace(self._asked([clause], Scheme()), per=limited_per(clause), unit=unit, cap=cap)
        return found

    @cached_property
    def _price(self) -> Price | None:
        if not (self.is_ranked or self._caps):
            return None
        price = self._asked(self._caps, self.scheme)
        # Where the only limit is on a rate and all quote one, that is the price, unless the rules compare totals.
        rates = [rate for rate in self._apart.values() if rate.per]
        is_total = self._caps or any(has(f"price.{key}", price.label) for key in ("total", "whole_life", "all_in"))
        return rates[0] if len(rates) == 1 and not is_total and all(map(rates[0].offers, self.field)) else price

    def _asked(self, caps: Sequence[Clause], scheme: Scheme) -> Price:
        noted = [text for source in self.records for place in source.places for text in place.sentences]
        leading = [*(cap.wording.quote for cap in caps), scheme.ranking.text if scheme.ranking else ""]
        deadline = deadline_of(self.clauses)
        pricing = read_pricing(self.rules, leading, noted, deadline.ends[-1] if deadline else None)
        return price_asked(caps, scheme, self.field, pricing, self.volumes, self.lang)

    def _claims_preference(self, statement: Statement) -> bool:
        is_denied = has("judge.loose_negation", statement.text) or has("answer.no", statement.answer)
        is_claimed = has("price.preferred_firm", statement.text) and not is_denied
        return is_claimed and any(has("price.deduction", text) for text in self.rules)


def _in_unit_of(clause: Clause, reading: Reading) -> Reading:
    """A rate is read as a plain sum, and the limit may be in pounds a meal."""
    if reading.quantity and clause.unit.startswith(f"{reading.quantity.unit}/") and limited_per(clause):
        return replace(reading, quantity=reading.quantity.model_copy(update={"unit": clause.unit}))
    return reading
