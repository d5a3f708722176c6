"""Which figures in a condition are limits, and which way each of them points."""

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import split_ref
from decision_arena.case.rules.requirements.bounds import Amount, amounts, opposite
from decision_arena.case.rules.requirements.wordings import Wording
from decision_arena.case.rules.vocabulary import find, has, keys, pattern
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import DATE, Comparator


def _is_a_degree(text: str) -> bool:
    return any(has(key, text) for key in keys("ladders") if "degree" in key)


def is_bracketed(amount: Amount, text: str) -> bool:
    before = narrow(text[: amount.mention.start])
    return before.count("(") > before.count(")")


def is_span(amount: Amount) -> bool:
    """ "Over three years" beside a sum says what the sum covers."""
    return amount.quantity.unit in ("year", "month") and has("clause.span", amount.before)


def is_aside(amount: Amount, text: str) -> bool:
    """A date to count to, a rate of tax or a penalty is no limit."""
    if amount.quantity.unit == DATE:
        if has("clause.by_then", text) and _is_a_degree(text):
            return True
        is_counted_to = any(
            a.comparator == ">=" and a.clause == amount.clause for a in amounts(text) if a is not amount
        )
        is_as_of = has("clause.as_of", amount.before) and not (amount.comparator and not amount.before.strip())
        return is_as_of or (is_counted_to and amount.comparator == "<=" and has("clause.tenure", text))
    if _qualifies_a_limit(amount, text) or (
        has("clause.no_record", amount.before) and has("clause.record", amount.after)
    ):
        return True
    is_a_turn = has("clause.rank", amount.before) or has("clause.in_every", amount.following)
    if is_a_turn and amount.quantity.value == 1 and amount.quantity.unit != "month":
        return True
    if amount.quantity.value == 1 and has(
        "clause.any_one", f"{amount.before[-2:]}{amount.mention.text}{amount.after[:3]}"
    ):
        return True
    if amount.quantity.value == 1 and amount.mention.text.endswith("次") and has("bound.often", amount.clause):
        return any(a.comparator and a.clause == amount.clause for a in amounts(text) if a is not amount)
    if is_span(amount):
        return any(each.is_money for each in amounts(text)) or has("award.lowest", text) or has("price.word", text)
    if has("formality.bond", text) and dimension(amount.quantity.unit) == "time":
        return not has("formality.validity", text)
    is_tax = amount.quantity.unit == "%" and has("price.tax", amount.near)
    return is_tax or (is_bracketed(amount, text) and not amount.comparator and len(amounts(text)) > 1)


def _qualifies_a_limit(amount: Amount, text: str) -> bool:
    """After a limit, a figure may say how it is measured or what is left out of it."""
    earlier = [a for a in amounts(text) if a.comparator and a.mention.start < amount.mention.start]
    is_run = has("clause.span", amount.before) and any(a.clause == amount.clause for a in earlier)
    is_run = is_run and not has("clause.and", amount.clause)
    return bool(earlier) and (is_run or has("clause.setting", amount.before) or has("clause.left_out", amount.clause))


def is_condition(wording: Wording, amount: Amount, text: str) -> bool:
    """ "If uptime falls below 95%, the warranty is extended" says what follows from a figure, and sets no limit."""
    rest = text[amount.mention.end :]
    is_opening = has("clause.supposing", amount.before) or has("clause.in_which_case", rest)
    is_fatal = any(has(key, text) for key in ("force.consequence", "clause.refuses")) or has("caveat.unusable", rest)
    is_listed = has("force.consequence", wording.place.lead) or has("zone.failures", wording.place.heading)
    return amount.comparator in ("<", ">") and is_opening and not (is_fatal or is_listed)


def comparator_of(wording: Wording, amount: Amount, text: str) -> Comparator:
    """A sentence that names what fails ("over 40 days is rejected") allows the opposite."""
    assert amount.comparator
    is_fine = "±" in amount.before or dimension(amount.quantity.unit) == "length" or amount.after.startswith("级")
    if is_fine and amount.comparator == ">=" and has("figure.precision", amount.before):
        # A precision of "no lower than ±0.5%" allows no larger an error.
        return "<="
    if amount.comparator == "<=" and has("clause.capacity", amount.before) and not has("bound.negated", amount.before):
        # What must "carry up to a tonne" may carry more.
        return ">="
    if amount.comparator == "<=" and has("clause.throughout", amount.near):
        # What is barred or free "within two years" must be so for at least that long.
        return ">="
    rest, lead, is_strict = text[amount.mention.end :], wording.place.lead, amount.comparator in ("<", ">")
    is_denied = has("force.modal", amount.before) or has("bound.negated", amount.before)
    is_refused = has("clause.will_not_do", amount.after) and not is_denied
    is_refused = is_refused or has("clause.refuses", text[: amount.mention.start])
    if is_strict and is_refused and not has("clause.exception", text):
        return opposite(amount.comparator)
    lists_failures = has("zone.failures", f"{lead or wording.place.heading} {wording.column}") or (
        has("force.consequence", lead) and not any(has(f"zone.{key}", lead) for key in ("gate", "missing", "all_of"))
    )
    is_failure = has("force.consequence", rest) or has("clause.fails_if", amount.before) or lists_failures
    is_demand = (
        has("force.modal", amount.before) or has("clause.otherwise", rest) or has("bound.negated", amount.before + "_")
    )
    is_reversed = is_failure and not is_demand and (is_strict or has("clause.if", amount.near))
    return opposite(amount.comparator) if is_reversed else amount.comparator


def is_two_edged(wording: Wording, amount: Amount, comparator: Comparator, text: str) -> bool:
    """ "Over" or "under" in a sentence that denies something may name what is wanted or what is not."""
    if has("clause.in_the_cold", amount.clause) and amount.quantity.value < 0:
        # To "start below -20°C" is a thing to be able to do, which a warmer figure does not rule out.
        return True
    elsewhere = text.replace(amount.before.strip()[-6:] + amount.mention.text, " ")
    is_bare = comparator in ("<", ">") and not has("force.modal", amount.before)
    is_denied = has("caveat.unusable", elsewhere) and not has("clause.otherwise", text)
    return is_bare and (is_denied or _is_unwanted(amount, comparator) or _is_among_faults(wording, amount, comparator))


def _is_among_faults(wording: Wording, amount: Amount, comparator: Comparator) -> bool:
    """Nothing showed that the list is one of faults, but another of its items can only be a fault."""
    place = wording.place
    near = place.document.blocks[max(place.position - 3, 0) : place.position + 4]
    items = [block.text for block in near if split_ref(block.text)[0] and not has("force.modal", block.text)]
    strict = [each for text in items for each in amounts(text) if each.comparator in ("<", ">")]
    return comparator == amount.comparator and any(_is_unwanted(a, a.comparator or "=") for a in strict)


def _is_unwanted(amount: Amount, comparator: Comparator) -> bool:
    """Nobody asks for a short warranty or a long wait."""
    more, less = has("implied.more", amount.near), any(has(f"implied.{key}", amount.near) for key in ("sooner", "less"))
    less = less or (amount.is_money and has("price.word", amount.near))
    return more != less and comparator == ("<" if more else ">")


def _is_of_faults(wording: Wording, amount: Amount) -> bool:
    return has("implied.less", wording.whole) or (not amount.quantity.unit and has("force.modal", amount.before))


def implied_comparator(wording: Wording, amount: Amount) -> Comparator | None:
    """The direction of a figure given with no comparator: a warranty of 3 years is at least that."""
    near = f"{wording.label} ; {amount.opening} ; {amount.near} ; {wording.column}"
    if has("formality.validity", near) or has("formality.bond", near):
        return ">="
    for key, comparator in (("implied.ceiling", "<="), ("implied.floor", ">=")):
        if find(key, near):
            return comparator  # type: ignore[return-value]
    if amount.quantity.upto is not None and amount.quantity.unit != DATE:
        return None
    if has("implied.barred", amount.before):
        return "<"
    if has("implied.latest", amount.clause) or (not amount.quantity.value and _is_of_faults(wording, amount)):
        return "<="
    is_reached = has("implied.reach", amount.before) or has("implied.reach", f"{amount.mention.text}{amount.after}")
    is_reached = is_reached or has("implied.reach", amount.after)
    is_denied = has("bound.negated", amount.before) or has("implied.less", near) or amount.quantity.unit == DATE
    if is_reached and not is_denied and not amount.is_money and not has("implied.sooner", amount.before[-6:]):
        return ">="
    if (
        amount.quantity.unit == "year"
        and pattern("experience.spent").match(amount.after.lstrip(" '’"))
        and not is_denied
    ):
        return ">="
    kind = dimension(amount.quantity.unit)
    if amount.is_money:
        is_cap = any(has(f"price.{key}", near) for key in ("budget", "cap")) or has("implied.no_more", wording.text)
        return "<=" if is_cap else ">=" if has("implied.more", near) else None
    if kind in ("time", DATE) and has("implied.sooner", near) != has("implied.more", near):
        return "<=" if has("implied.sooner", near) else ">="
    return None
