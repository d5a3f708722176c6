"""A sum of money is only comparable on the basis that was asked for: the same tax, the same period."""

from collections.abc import Sequence

from decision_arena.case.attribution import Passage
from decision_arena.case.grounded import Grounded, UngroundedError
from decision_arena.case.grounding import in_unit
from decision_arena.case.quantities import find_quantities
from decision_arena.case.rules.prices.pricing import is_taxed
from decision_arena.case.rules.requirements.bounds import period_of
from decision_arena.case.units import convert, is_money, show
from decision_arena.wording import Lang

_PERIODS = {1: "month", 12: "year"}


def in_asked_period(grounded: Grounded, unit: str, asked: str, lang: Lang) -> Grounded:
    """`asked` is the wording of the limit or the measure, which may name a period that its unit does not."""
    quantity, months = grounded.quantity, period_of(asked, unit)
    currency, _, period = quantity.unit.partition("/")
    if not is_money(currency):
        return grounded._replace(quantity=in_unit(quantity, unit))
    if period and months in _PERIODS:
        converted = convert(quantity, f"{currency}/{_PERIODS[months]}") or quantity
        if converted.value != quantity.value:
            return Grounded(in_unit(converted, unit), f"{show(quantity, lang)} = {show(converted, lang)}")
    elif period in _PERIODS.values() and months:
        raise UngroundedError(f"the quote is per {period}, and a sum for {months} months is asked for: give a formula")
    return grounded._replace(quantity=in_unit(quantity, unit))


def check_tax(grounded: Grounded, asked: str, quoted: Sequence[Passage], lines: str) -> None:
    """A price that its own lines put on the other tax basis must have moved the right way."""
    wanted, given = is_taxed(asked), is_taxed(lines)
    value, currency = grounded.quantity.value, grounded.quantity.unit.partition("/")[0]
    if wanted is None or given is None or wanted == given or not is_money(currency):
        return
    mentions = [mention for passage in quoted for mention in find_quantities(passage.text, passage.unit_hint)]
    if any(mention.quantity.unit == "%" and not mention.number for mention in mentions):
        return
    sums = [m.quantity.value for m in mentions if m.quantity.unit.partition("/")[0] in (currency, "")]
    if value in sums or (wanted and value < max(sums, default=0)):
        basis = "excludes tax, and the price with" if wanted else "includes tax, and the price without"
        raise UngroundedError(f"the quoted price {basis} tax is asked for: give a formula, and quote the rate")
