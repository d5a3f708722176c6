"""The rates at which the buyer converts one currency to another."""

import itertools
import re
from collections.abc import Sequence
from decimal import Decimal

from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.vocabulary import has, pattern


def exchange_rates(rules: Sequence[str], records: Sequence[str]) -> dict[tuple[str, str], Decimal]:
    return _agreed_rates(records) | dict(_rates_in(rules))


def _rates_in(sentences: Sequence[str]) -> list[tuple[tuple[str, str], Decimal]]:
    spelled = (pattern("price.to_one").sub("= 1", text) for text in sentences if has("price.exchange", text))
    return [pair for text in spelled for pair in _pairs(text)]


def _agreed_rates(sentences: Sequence[str]) -> dict[tuple[str, str], Decimal]:
    found = set(_rates_in(sentences))
    return {currencies: rate for currencies, rate in found if sum(other == currencies for other, _ in found) == 1}


def _pairs(text: str) -> list[tuple[tuple[str, str], Decimal]]:
    money = [amount for amount in amounts(text) if amount.is_money and amount.quantity.value]
    found = []
    for first, second in itertools.pairwise(money):
        a, b = first.quantity, second.quantity
        if (
            a.unit != b.unit
            and {a.value, b.value} & {1, 100}
            and not re.search("[，；;]", text[first.mention.end : second.mention.start])
        ):
            found += [((a.unit, b.unit), b.value / a.value), ((b.unit, a.unit), a.value / b.value)]
    return found
