"""The amounts in a sentence, each with the words beside it and the bound that those words put on it."""

import itertools
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from decision_arena.case.mention import Mention, narrow
from decision_arena.case.quantities import find_quantities, parse_quantity
from decision_arena.case.rules.papers.passages import segments, split_ref
from decision_arena.case.rules.vocabulary import find, has, pattern, source
from decision_arena.case.units import dimension, is_money
from decision_arena.domain.quantity import DATE, Comparator, Quantity

_OPPOSITE: dict[Comparator, Comparator] = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "=": "="}
_TURNED: dict[Comparator, Comparator] = {"<=": ">=", "<": ">", ">=": "<=", ">": "<"}
_NAMES: dict[str, Comparator] = {"at_most": "<=", "at_least": ">=", "below": "<", "above": ">"}
_BEFORE = re.compile("|".join(f"(?P<{name}>{source(f'before.{name}')})" for name in _NAMES), re.I)
_AFTER = re.compile(
    r"\s*(?:\(含\w*\))?\s*(?:" + "|".join(f"(?P<{n}>{source(f'after.{n}')})" for n in _NAMES) + ")", re.I
)
_CLAUSES = r"[，；;。]|,(?!\d{3}| ?(?:19|20)\d\d)"
_JOINT = re.compile(rf"、|{source('bound.joint')}", re.I)
_RANGE = re.compile(r" ?(?:[-–—~至到]|to) ?\+?")
_LATE_UNIT = re.compile(rf" (?:or (?:more|fewer|less)|[a-z]+-[a-z]+|{source('bound.kind_of_unit')})( [a-z]+)")
_UP_TO_BOUND = re.compile(r"(?: [a-z-]+){1,4}(?= or | is the )")
_UP_TO_LAST_BOUND = re.compile(r"(?: [a-z-]+){1,4}(?= or [a-z]+\.?$)")
_FURTHEST = 60
"""How many characters may lie between a comparator and its amount."""


@dataclass(frozen=True)
class Amount:
    mention: Mention
    before: str
    after: str
    """The words on each side, as far as the clause's end or the next amount."""
    clause: str
    opening: str
    """The clauses just before this one that hold no amount, and so may be its subject."""
    comparator: Comparator | None = None
    is_window: bool = False
    """A look back in time, as in "within the last three years", which limits a date and not an amount."""

    @property
    def quantity(self) -> Quantity:
        return self.mention.quantity

    @property
    def near(self) -> str:
        return f"{self.before} ; {self.after}"

    @property
    def following(self) -> str:
        """The rest of the clause, past any other amount."""
        return self.clause.partition(narrow(self.mention.text))[2]

    @property
    def is_money(self) -> bool:
        return is_money(self.quantity.unit)


def opposite(comparator: Comparator) -> Comparator:
    return _OPPOSITE[comparator]


@lru_cache(maxsize=8192)
def amounts(text: str, hint: str = "") -> tuple[Amount, ...]:
    plain = narrow(text)
    mentions = _with_ranges(text, find_quantities(text, hint), hint)
    numbering = len(text) - len(rest) if (rest := split_ref(text)[1]) else 0
    mentions = [m for m in mentions if m.start >= numbering]
    found: list[Amount] = []
    opening, at = "", 0
    for start, end in segments(text, _CLAUSES):
        first = at
        while at < len(mentions) and mentions[at].start < end:
            at += 1
        inside, clause = mentions[first:at], plain[start:end]
        cuts = [(start, start), *(_cut(plain, a, b) for a, b in itertools.pairwise(inside)), (end, end)]
        for mention, left, right in zip(inside, cuts, cuts[1:], strict=False):
            before, after = plain[left[1] : mention.start][-200:], plain[mention.end : right[0]][:200]
            if not mention.quantity.unit and mention.text[-1] in "万亿" and _is_yuan(before, after):
                mention = replace(mention, quantity=mention.quantity.model_copy(update={"unit": "CNY"}))
            if not mention.quantity.unit and (late := _LATE_UNIT.match(after)):
                # "four or more years", "24 tutor-led hours"
                whole = parse_quantity(mention.text + late[1])
                mention = replace(mention, quantity=whole) if whole and dimension(whole.unit) else mention
            found.append(_bounded(Amount(mention, before, after, clause[:400], opening)))
        # "The price for all eight units, delivered, is …" has not yet come to its figure.
        is_stated = any(
            m.quantity.unit not in ("", "unit") or not has("figure.for_all", plain[start : m.start]) for m in inside
        )
        opening = "" if is_stated else f"{opening} ; {clause}"[-200:]
    return tuple(found)


def _is_yuan(before: str, after: str) -> bool:
    """ "预算 100 万" leaves the currency unsaid."""
    is_sum = any(has(key, before) for key in ("price.word", "price.budget", "concepts.salary", "concepts.insurance"))
    return is_sum and not re.match(r"\s*[^\W以之左封含内]", after)


def period_of(text: str, unit: str = "") -> int | None:
    """The months that a sum of money covers, where its unit or its label says."""
    if months := {"month": 1, "quarter": 3, "year": 12}.get(unit.partition("/")[2].rpartition("/")[2]):
        return months
    if several := find("period.several", text):
        if has("period.half", several[0]):
            return 6
        years = parse_quantity(re.sub(r"-", " ", several[0]))
        if years and years.unit in ("year", "month"):
            return int(years.value) * (12 if years.unit == "year" else 1)
    return (
        12
        if has("period.year", text)
        else 1
        if has("period.month", text)
        else 3
        if has("period.quarter", text)
        else None
    )


def without_period(quantity: Quantity) -> Quantity:
    unit = re.sub(r"/(?:month|quarter|year)\b", "", quantity.unit) if is_money(quantity.unit) else quantity.unit
    return quantity.model_copy(update={"unit": unit})


def _with_ranges(text: str, mentions: list[Mention], hint: str) -> list[Mention]:
    joined: list[Mention] = []
    for mention in mentions:
        if joined and mention.quantity.unit != DATE and _RANGE.fullmatch(narrow(text[joined[-1].end : mention.start])):
            written = text[joined[-1].start : mention.end]
            if (whole := parse_quantity(written, hint)) and not 0 < whole.value * 10_000 < whole.ends[-1]:
                joined[-1] = replace(joined[-1], end=mention.end, text=written, quantity=whole)
                continue
        joined.append(mention)
    return joined


def _cut(plain: str, first: Mention, second: Mention) -> tuple[int, int]:
    """The words between two amounts are divided at a conjunction. With none they speak of both."""
    joint = _JOINT.search(plain, first.end, second.start)
    return joint.span() if joint else (second.start, first.end)


def _is_less_better(amount: Amount) -> bool:
    is_wait = dimension(amount.quantity.unit) == "time" and not has("implied.more", amount.near)
    return has("implied.less", f"{amount.opening} ; {amount.near}") or (is_wait and amount.quantity.unit != "year")


def _bounded(amount: Amount) -> Amount:
    before, unit = amount.before, amount.quantity.unit
    if dimension(unit) == "time" and has("bound.window", before):
        return replace(amount, is_window=True)
    leading = [found for found in _BEFORE.finditer(before) if len(before) - found.end() <= _FURTHEST]
    if leading and has("bound.not_before", before[leading[-1].end() :]):
        leading = []
    # "28 fixed seats or more": what is counted stands between the number and its bound.
    counted = (_UP_TO_LAST_BOUND if unit else _UP_TO_BOUND).match(amount.after)
    counted = counted or find("bound.between", amount.after)
    trailing = _AFTER.match(amount.after) or (counted and _AFTER.match(amount.after, counted.end()))
    # Whatever follows an amount directly is its own; a word before it may belong to the amount before.
    found = leading[-1] if leading and not (trailing and before[leading[-1].end() :].strip()) else trailing
    if found is None:
        is_often = dimension(unit) == "time" and has("bound.every", before) and has("bound.often", amount.clause)
        return replace(amount, comparator="<=") if is_often else amount
    # "A limit of £5 million or more" is a floor.
    if trailing and (has("bound.reach", found[0]) or has("implied.ceiling", found[0])):
        found = trailing
    comparator = _as_meant(_NAMES[found.lastgroup or ""], found[0], amount)
    is_clock_word = pattern("bound.of_time").fullmatch(found[0].strip()) is not None
    if found[0].lower() == "by" and has("bound.agent", before[found.end() :]):
        return amount
    if dimension(unit) == "length" and has("bound.within", found[0]) and has("bound.negated", amount.clause):
        # "No machine may come within ten metres" names a zone to keep out of.
        return amount
    if is_clock_word and unit != DATE and (dimension(unit) != "time" or not has("bound.within", found[0])):
        return replace(amount, comparator=comparator) if has("bound.within", found[0]) else amount
    ahead = before if found is trailing else before[: found.start()]
    is_strict = found is not trailing and comparator in ("<", ">")
    is_denied = has("bound.negated" if is_strict else "bound.denied", ahead)
    return replace(amount, comparator=opposite(comparator) if is_denied else comparator)


def _as_meant(comparator: Comparator, words: str, amount: Amount) -> Comparator:
    """Some words point one way for a length of time, and the other way for a rate."""
    if has("bound.better", words) and _is_less_better(amount):
        return "<="
    if dimension(amount.quantity.unit) != "time":
        is_rate = has("bound.pace", words) and amount.quantity.unit != DATE
        return _TURNED[comparator] if is_rate else comparator
    # "At least every 20 seconds" puts a floor under how often, and so a ceiling on how long.
    is_wait = has("bound.every", amount.before) or (has("bound.reach", words) and amount.before.endswith(" in "))
    return "<=" if is_wait and comparator == ">=" else comparator
