"""What the rules say about prices: with or without tax, which figure prevails, what must be included."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.prices.exchange import exchange_rates
from decision_arena.case.rules.requirements.bounds import amounts, period_of
from decision_arena.case.rules.terms import Terms, terms
from decision_arena.case.rules.vocabulary import find, has, keys, without

CARRIAGE = "service.carriage"


@dataclass(frozen=True)
class Pricing:
    taxed: bool | None
    """Whether prices are compared with tax."""
    tax_rate: Decimal | None
    words_prevail: bool | None
    units_prevail: bool
    """Unit prices outrank a total that does not add up."""
    has_rounds: bool
    """The rules ask for a final offer after the first."""
    allows_revision: bool
    bars_revision: bool
    is_fixed_at_closing: bool
    ignores_strings: bool
    """A discount with a condition does not count."""
    nets_trade_in: bool | None
    """True where the limit and the award both take it off, and None where only one of them does."""
    drops_options: bool
    """Optional items are left out of the comparison."""
    closing: Decimal | None
    """The last day for offers."""
    included: Terms
    """What a price must cover."""
    excluded: Terms
    covering: tuple[str, ...]
    counted: frozenset[str]
    """The services, such as carriage, that are part of the compared price."""
    left_aside: frozenset[str]
    adds_extras: bool
    is_landed: bool
    """The compared price is by its name that of the goods delivered."""
    rates: dict[tuple[str, str], Decimal]
    costing: tuple[str, ...]
    """The sentences that say what the compared price is made of."""
    term: int | None
    """The months that the contract runs for."""
    allowances: tuple[str, ...]
    """The sentences that say what to add to a price that leaves something out."""
    is_all_in: bool
    """The compared price is by its name everything that the buyer pays."""


def is_taxed(text: str) -> bool | None:
    excluded, included = find("price.without_tax", text), find("price.with_tax", text)
    if excluded and included and not excluded.start() <= included.start() < excluded.end():
        return None
    return False if excluded else True if included else None


def nearest_tax(*texts: str) -> bool | None:
    return next((each for each in map(is_taxed, texts) if each is not None), None)


def tax_rate(texts: Sequence[str]) -> Decimal | None:
    """The one rate that the texts name."""
    rates = {
        amount.quantity.value
        for text in texts
        if has("price.tax", text)
        for amount in amounts(text)
        if amount.quantity.unit == "%"
        and has(
            "price.tax",
            f"{amount.opening[-24:] * (not amount.before.strip())} {amount.before[-24:]} {amount.after[:12]}",
        )
    }
    # "Net of VAT, which is added at 20%": the only share in a sentence about tax.
    rates = rates or {
        amount.quantity.value
        for text in texts
        if has("price.tax", text) and not has("price.discount", text) and not has("concepts.payment", text)
        for amount in amounts(text)
        if amount.quantity.unit == "%" and amount.quantity.value < 28 and has("price.levied", amount.before[-12:])
        if not has("price.open", text)
    }
    return rates.pop() if len(rates) == 1 else None


def read_pricing(
    sentences: Sequence[str], leading: Sequence[str], noted: Sequence[str], closing: Decimal | None
) -> Pricing:
    """`leading` are the cap and the award rule, whose word on tax counts first. `noted` are the buyer's records."""
    priced = [text for text in sentences if has("price.word", text) or has("price.prevails", text)]
    plain = (text for text in sentences if has("tax.of_sums", text) or has("price.word", text))
    basis = [*map(is_taxed, leading), *map(_brought_to, sentences)]
    basis += [is_taxed(text) for text in plain if not has("clause.if", text.partition(", which")[0])]
    prevailing = [found[0] for text in priced if (found := find("price.prevails", text))]
    words = [said for text in sentences if (said := _prefers_words(text)) is not None]
    spans = {period_of(without("price.not_term", text)) or 0 for text in sentences if has("period.running", text)}
    covering = [text for text in priced if has("price.must_include", text)]
    # What is to be added is often named a sentence earlier.
    defining = [text for text, then in itertools.pairwise(sentences) if _adds_extras(then) and has("price.word", text)]
    defining += [text for text in sentences if _is_defining(text)]
    barring = [text for text in sentences if has("price.no_revising", text)]
    netted = {has("price.trade_in", text) and not has("price.left_aside", text) for text in leading if text}
    return Pricing(
        taxed=next((taxed for taxed in basis if taxed is not None), None),
        tax_rate=tax_rate(sentences) or _rate_implied(sentences),
        words_prevail=words[0] if words else None,
        units_prevail=any(has("price.unit", text) for text in prevailing) or any(map(_trusts_units, sentences)),
        has_rounds=any(has("price.final", text) for text in sentences),
        allows_revision=any(has("price.may_revise", text) for text in sentences),
        bars_revision=any(not has("price.closes", text) for text in barring),
        is_fixed_at_closing=any(
            has("price.closes", text) for text in sentences if text in barring or has("price.may_revise", text)
        ),
        ignores_strings=any(has("price.ignores_strings", text) for text in sentences),
        nets_trade_in=None if len(netted) > 1 else True in netted,
        drops_options=any(has("price.uncounted", text) for text in sentences),
        closing=closing,
        included=terms(" ; ".join([*covering, *defining])),
        excluded=terms(" ; ".join(filter(_leaves_out, sentences))),
        costing=(
            *leading,
            *(text for text in sentences if has("price.whole_life", text) or has("price.free_start", text)),
        ),
        covering=tuple(covering),
        counted=_counted([*covering, *defining, *leading], priced),
        left_aside=services(" ; ".join(found[0] for text in leading if (found := find("price.left_aside", text)))),
        adds_extras=any(map(_adds_extras, sentences)),
        is_landed=any(has("price.delivered", text) for text in (*leading, *priced))
        or any(has("price.really_paid", text) and has("tax.of_sums", text) for text in sentences)
        or any(has("price.at_works", text) and has("price.adds_extras", text) for text in sentences),
        rates=exchange_rates(sentences, noted),
        term=max(spans) if sum(months > 12 for months in spans) == 1 else None,
        allowances=tuple(text for text in sentences if has("price.adds_extras", text) and has("price.extra", text)),
        is_all_in=any(has("price.all_in", text) for text in leading),
    )


def _brought_to(text: str) -> bool | None:
    """A rule for levelling offers names the basis that it corrects, so its verb says which is wanted."""
    if not has("price.tax", text) or has("tax.on_paying", text):
        return None
    if stated := find("tax.compared_on", text):
        return is_taxed(stated[0])
    is_added, is_removed = has("tax.put_on", text), has("tax.taken_off", text)
    return is_added if is_added != is_removed else None


def _rate_implied(sentences: Sequence[str]) -> Decimal | None:
    """The one share or multiplier in a rule for levelling offers, or in a short sentence after it."""
    said = [
        f"{text} {then if has('price.levied', then) and len(then) < 30 else ''}"
        for text, then in itertools.pairwise([*sentences, ""])
        if _brought_to(text) is not None
    ]
    rates = {
        int(a or b) for text in said for a, b in re.findall(r"(?<![\d.])(?:([12]?\d) ?%|1\.([012]\d)(?!\d))", text)
    }
    return Decimal(rates.pop()) if len(rates) == 1 else None


def services(text: str) -> frozenset[str]:
    return frozenset(key for key in keys("service") if has(key, text))


def _adds_extras(text: str) -> bool:
    is_about_them = has("price.word", text) or has("price.outside", text) or has("price.extra", text)
    is_added = is_about_them and has("price.adds_extras", text)
    # Rules bring up a charge shown apart only to count it, or to say that they do not.
    is_raised = has("price.shown_apart", text) and has("price.taken_in", text) and not has("price.optional", text)
    return (is_added or is_raised) and not has("price.never_added", text)


def _is_defining(text: str) -> bool:
    return has("price.made_of", text) and any(has(f"price.{key}", text) for key in ("word", "total", "compares"))


def _counted(saying: Sequence[str], priced: Sequence[str]) -> frozenset[str]:
    pieces = [piece for text in saying for piece in parts(without("price.without_tax", text), "[；;。，]")]
    apart = [piece for piece in pieces if has("price.apart", piece) or has("price.not_asked", piece)]
    named = services(" ; ".join(pieces)) - services(" ; ".join(apart))
    named |= {"service.set_up"} if any(has("price.whole_life", text) for text in saying) and not apart else set()
    return named | services(" ; ".join(filter(_adds_extras, priced)))


def _prefers_words(text: str) -> bool | None:
    """Of two spellings that disagree, the one that the sentence goes on to name alone."""
    is_about_them = has("price.in_words", text) or has("price.both_ways", text) or has("price.word", text)
    if not is_about_them or not (has("price.disagree", text) or has("price.prevails", text)):
        return None
    said = without("price.outranked", without("price.unasked", without("price.both_ways", text)))
    named = {
        has("price.in_words", piece) != (has("price.set_aside", piece) and not has("price.going_by", piece))
        for piece in parts(said)
        if has("price.in_words", piece) != has("price.in_figures", piece)
        if not has("judge.loose_negation", without("price.disagree", piece))
    }
    is_plain = named == {True} or has("price.both_ways", text) or not has("price.disagree", text)
    return named.pop() if len(named) == 1 and is_plain else None


def _trusts_units(text: str) -> bool:
    """A rule on arithmetic that names the unit price goes by it, unless it says otherwise."""
    is_on_arithmetic = has("price.reworked", text) or has("price.miscounted", text)
    return has("price.unit", text) and is_on_arithmetic and not has("price.total_stands", text)


def _leaves_out(text: str) -> bool:
    """The rules themselves put something outside the price."""
    return has("price.not_asked", text) and not has("price.must_include", without("price.not_asked", text))
