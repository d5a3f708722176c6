"""Which limits on money are on the whole price, and which on the price of one of a thing."""

from collections.abc import Sequence

from decision_arena.case.rules.award.scheme import Scheme
from decision_arena.case.rules.options.evidence import Cell, Evidence
from decision_arena.case.rules.prices.offers import find_offers
from decision_arena.case.rules.prices.volumes import EACH, priced_per
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.force import is_price_limit
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without


def caps_the_price(clause: Clause, clauses: Sequence[Clause], field: Sequence[Evidence]) -> bool:
    """Not a limit on one part of it, such as the fee for installation."""
    if not is_price_limit(clause) or clause.force != "gate" or "/" in clause.unit or limited_per(clause):
        return False
    label = f"{clause.wording.label} ; {clause.subject}"
    if _is_dwarfed(clause, field):
        return False
    if has("price.whole_life", clause.text) or has("price.whole_job", label):
        return True
    if any(has(f"price.{key}", label) for key in ("total", "cap", "budget", "whole_life", "bid")):
        return True
    others = (c for c in clauses if c is not clause and is_price_limit(c) and c.force == "gate")
    is_chief = all(other.limits[0].quantity.value * 20 < clause.limits[0].quantity.value for other in others)
    is_plain = terms(without("price.word", without("period.year", label))).weight < 1
    is_extra = has("price.usual_extra", label) and not has("price.together", label)
    is_a_price = any(has(key, clause.text) for key in ("price.word", "price.total", "price.tax", "receipt.offer"))
    return is_plain or (is_chief and not is_extra and is_a_price)


def _is_dwarfed(clause: Clause, field: Sequence[Evidence]) -> bool:
    """Nobody bids many times the limit, so it is a limit on something smaller."""
    least = clause.limits[0].quantity.value * 8
    quoted = (o.quantity for each in field for o in find_offers(each, clause.unit) if o.quantity.unit == clause.unit)
    first = next(quoted, None)
    return not clause.period and first is not None and all(each.value > least for each in (first, *quoted))


def limited_per(clause: Clause) -> str:
    """What a limit on a rate is for one of."""
    if not is_price_limit(clause) or clause.force != "gate":
        return ""
    label = f"{clause.wording.label} ; {clause.subject}"
    is_rate = has("price.unit", label) or has("price.per", label) or has("price.each_one", clause.text)
    said = [priced_per(Cell(""), amount) for amount in amounts(clause.text) if amount.is_money]
    return ("".join(said[:1]) or EACH) if is_rate or "/" in clause.unit else ""


def on_buying(caps: Sequence[Clause], scheme: Scheme) -> list[Clause]:
    """Where options are ranked by their cost over years, a limit on the price to buy is read by itself."""
    ranked = without("price.evaluated", scheme.ranking.label) if scheme.ranking and not scheme.formula else ""
    is_longer = has("period.several", ranked) and any(has("price.purchase", cap.text) for cap in caps)
    found = [cap for cap in caps if not cap.period and not has("price.whole_life", cap.text)]
    return found if is_longer or has("price.whole_life", ranked) else []
