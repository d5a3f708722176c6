"""A figure in the terms of a limit: the same unit, the same period, for the same thing."""

import re
from decimal import Decimal
from functools import lru_cache

from decision_arena.case.dates import with_year
from decision_arena.case.numerals import CHINESE, chinese_number
from decision_arena.case.rules.figures.sides import side_asked
from decision_arena.case.rules.figures.things import measure_word
from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.requirements.bounds import Amount, amounts, period_of, without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern
from decision_arena.case.units import convert, dimension, is_known, show
from decision_arena.domain.quantity import DATE, Quantity
from decision_arena.wording import Lang, tr

Worked = tuple[Quantity, str]
"""A quantity, and how it was arrived at."""
AS_SOLD = {("g", "g/m2"), ("g/m2", "g"), ("ppm", "page/minute"), ("page/minute", "ppm")}
"""Paper and cloth are sold by "grams", and printers by "ppm"."""
_A_TOTAL = 20
"""A sum this many times the limit on one is for the whole order."""
_ORDINALS = {"next": 1, "following": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "seventh": 7, "tenth": 10}
_NTH = "|".join([*_ORDINALS, r"\d{1,3}(?:st|nd|rd|th)"])
_NTH_DAY = re.compile(rf"\b(?:the )?({_NTH})[ -]((?:working|business)[ -]day|day(?= after))\b", re.I)


def figures_for(clause: Clause, statement: Statement) -> list[tuple[Cell, Amount]]:
    """Against a date, a day given with no year is a figure too."""
    if dimension(clause.unit) == "time":
        spelt = [(cell, _with_periods_spelt_out(cell.text)) for cell in statement.cells]
        if any(text != cell.text for cell, text in spelt):
            return [(cell, amount) for cell, text in spelt for amount in amounts(text, cell.hint)]
    if (
        not clause.unit
        and (word := measure_word(clause))
        and re.search(f"{CHINESE}{re.escape(word)}", statement.answer)
    ):
        return [(cell, each) for cell in statement.cells for each in amounts(_in_digits(cell.text, word), cell.hint)]
    if dimension(clause.unit) == "length" and (side := side_asked(clause, statement.cells[-1])):
        return [(statement.cells[-1], amount) for amount in amounts(side)]
    if clause.unit != DATE:
        return statement.figures
    limit = clause.limits[0].quantity
    return [(cell, amount) for cell in statement.cells for amount in amounts(with_year(cell.text, limit), cell.hint)]


def _in_digits(text: str, word: str) -> str:
    """十层 is a number where the limit counts 层, and elsewhere mostly part of a name."""
    return re.sub(f"(?<!第){CHINESE}(?={re.escape(word)})", lambda found: str(chinese_number(found[0])), text)


@lru_cache(maxsize=8192)
def _with_periods_spelt_out(text: str) -> str:
    """The third working day is three working days on, and the end of week 11 is 11 weeks."""
    text = re.sub(r"\bthe (?=(?:working |business )?day after)", "the next ", text)
    text = re.sub("(?:次日|第二天)(?=到场|上门|到达|赶到)", "1天内", text)
    text = _NTH_DAY.sub(lambda found: f"{_ORDINALS.get(found[1].lower()) or found[1][:-2]} {found[2]}s", text)
    text = re.sub(r"\b(?:by|in|on) (?:the end of )?(week|day) (\d{1,3})\b", r"within \2 \1s", text)
    return re.sub(r"第(?=\d{1,3}(?:天|日|周|个工作日))", "", re.sub("下一个?工作日", "1个工作日", text))


def is_factor(amount: Amount) -> bool:
    return bool(re.match(r"\s*[×*x]\s*(?:\d|$)", amount.after) or re.search(r"(?:^|\d)\s*[×*x]\s*$", amount.before))


def comparable(clause: Clause, cell: Cell, amount: Amount, lang: Lang) -> Worked | None:
    quantity, unit = without_period(amount.quantity), clause.unit
    looks_back = amount.is_window and not has("figure.follows", amount.after[:11])
    if looks_back or _counts_otherwise(quantity.unit, unit):
        return None
    if unit == "hour" and quantity.unit in ("day", "week") and _is_effort(clause):
        return None
    if quantity.unit == unit == "次" and (repeated := _at_each(amount)):
        return repeated
    if is_factor(amount) or _packs(amount):
        return _multiplied(clause, amount, lang)
    if amount.is_money and dimension(unit) == "money":
        return _sum(clause, cell, amount, lang)
    quantity = _end_meant(clause, quantity, f"{amount.near} ; {cell.label}") if quantity.upto is not None else quantity
    if convert(quantity, unit) is not None and not _spans_differ(clause, cell, amount):
        return quantity, tr(lang, "rules.year_assumed") if unit == DATE and amount.mention.text not in cell.text else ""
    if not quantity.unit and not quantity.value and dimension(unit) == "time":
        return Quantity(value=quantity.value, unit=unit), ""
    if quantity.unit.startswith(f"{unit}/") and _span(clause.text) == quantity.unit.partition("/")[2]:
        # The limit gives its span in words: "six days in each week".
        return quantity.model_copy(update={"unit": unit}), ""
    if _is_for_each(clause, cell, amount) or (quantity.unit, unit) in AS_SOLD:
        return quantity.model_copy(update={"unit": unit}), ""
    # The unit may stand in the label, in a spelling that is no known unit's, or be left out of a table.
    is_bare = not quantity.unit and cell.text.strip() == amount.mention.text and unit != DATE
    # In a row for "300 dpi scans", the unit is spoken for.
    free = re.sub(r"\d ?[a-z]+", "", cell.label.lower())
    is_foreign = not is_known(unit) and unit and unit.partition("/")[0].lower() in free
    limit = clause.limits[0].quantity.value if clause.limits else 0
    is_sum = dimension(unit) == "money" and limit >= 10_000 and limit / 2 < quantity.value < limit * 2
    if (is_bare and (is_foreign or is_sum)) or (dimension(quantity.unit) == dimension(unit) == ""):
        return quantity.model_copy(update={"unit": unit}), ""
    return _rate(clause, cell, amount, lang)


def _end_meant(clause: Clause, span: Quantity, words: str) -> Quantity:
    """A working range reaches as far as its end, and what adjusts has its ends for its lowest and its highest."""
    least, most = (has(f"extremes.{key}", clause.subject) for key in ("least", "most"))
    if span.unit == clause.unit == "°C" and has("figure.range", clause.text):
        most = "<" not in clause.limits[0].comparator
    elif least == most or not has("figure.travel", words):
        return span
    return Quantity(value=span.ends[-most], unit=span.unit)


def _is_effort(clause: Clause) -> bool:
    """A day of teaching is not 24 hours of it."""
    return any(">" in limit.comparator for limit in clause.limits) and has("figure.effort", clause.text)


def _at_each(amount: Amount) -> Worked | None:
    """早晚各一次 is twice."""
    listed, each, _ = amount.before.rpartition("各")
    times = len(pattern("figure.series").split(listed)) if each else 0
    total = Quantity(value=amount.quantity.value * times, unit=amount.quantity.unit)
    is_of_the_day = len(re.findall("[早晨午晚夜中]", listed)) >= times
    return (total, f"{amount.quantity.value} × {times} = {total.value}") if times > 1 and is_of_the_day else None


def _is_for_each(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """ "24 hours per learner" answers "each learner must have 24 hours", and the reverse."""
    given, said = amount.quantity.unit, f"{amount.near} ; {cell.label}"
    top, _, each = given.partition("/")
    if given and clause.unit.startswith(f"{given}/") and not amount.is_money:
        each = clause.unit.partition("/")[2]
        return (
            each.isalpha() and not is_known(each) and bool(re.search(rf"\b(?:each|every|per|an?) {each}", said, re.I))
        )
    return top == clause.unit and each.isalpha() and bool(re.search(rf"\b(?:each|every|per) {each}", clause.text, re.I))


def _counts_otherwise(given: str, wanted: str) -> bool:
    """Most measure words stand in for each other. Those for kinds, times and people do not."""
    pair = {given, wanted}
    return len(pair) == 2 and not pair & {"", "个", "座", "unit"} and bool(pair & {"种", "次", "person"})


def _packs(amount: Amount) -> re.Match[str] | None:
    """5千克两袋 is two bags of that weight."""
    return find("figure.pack", amount.following) if dimension(amount.quantity.unit) in ("mass", "volume") else None


def _multiplied(clause: Clause, amount: Amount, lang: Lang) -> Worked | None:
    """Memory modules and packs add up. Other factors are as often dimensions or a count of machines."""
    counts = [each.quantity.value for each in amounts(amount.clause) if not dimension(each.quantity.unit)]
    is_memory = has("concepts.memory", clause.text + clause.wording.label) and dimension(clause.unit) == "storage"
    if packs := _packs(amount):
        number = Decimal(packs[1]) if packs[1].isdigit() else chinese_number(packs[1])
        counts = [Decimal(1) if re.search(f"[每单]{packs[0][-1]}", clause.text) else number]
    elif not is_memory or len(counts) != 1 or counts[0] > 32:
        return None
    total = Quantity(value=amount.quantity.value * counts[0], unit=amount.quantity.unit)
    working = f"{show(amount.quantity, lang)} × {counts[0]} = {show(total, lang)}"
    return (total, working) if dimension(total.unit) == dimension(clause.unit) else None


def _sum(clause: Clause, cell: Cell, amount: Amount, lang: Lang) -> Worked | None:
    quantity, words = without_period(amount.quantity), f"{amount.near} ; {cell.label}"
    (currency, _, per), (wanted, _, wanted_per) = quantity.unit.partition("/"), clause.unit.partition("/")
    # "£5m per claim" answers "cover of £5m", and a column "Per load" answers "$250,000 per load".
    is_cover = not wanted_per and has("concepts.insurance", f"{clause.wording.label} {clause.text}")
    is_each = "" in (per, wanted_per) and has(
        "price.unit", f"{clause.text if per else words} ; {clause.wording.label * bool(per)}"
    )
    is_each = is_each or (
        not per and all(has("contrasts.claim_each", t) for t in (clause.text, f"{amount.opening} {words}"))
    )
    if currency == wanted and (is_cover or is_each or (not per and terms(wanted_per).keys & terms(words).keys)):
        quantity = quantity.model_copy(update={"unit": clause.unit})
    if wanted_per and not per and clause.limits and quantity.value > _A_TOTAL * clause.limits[0].quantity.value:
        return None
    period = period_of(words, amount.quantity.unit)
    if (clause.period or 0) > 12 and period != clause.period and not has("price.total", words):
        return None
    if not period or not clause.period or period == clause.period:
        return quantity, ""
    if {period, clause.period} != {1, 12}:
        return None
    return for_other_period(quantity, period, f"{cell.text} ; {cell.label}", lang)


def for_other_period(quantity: Quantity, months: int | None, words: str, lang: Lang) -> Worked:
    """A month's sum as a year's, or the reverse. A salary may be paid 13 or 14 times a year."""
    extra = find("period.extra_months", words)
    times = int(re.findall(r"1[3-9]", extra[0])[0]) if extra else 12
    low, *high = (end * times if months == 1 else end / times for end in quantity.ends)
    scaled = Quantity(value=low, unit=quantity.unit, upto=high[0] if high else None)
    return scaled, f"{show(quantity, lang)} {'×' if months == 1 else '÷'} {times} = {show(scaled, lang)}"


def _span(words: str) -> str:
    """The one span of time that the words speak of: "daily", 每小时."""
    named = [key.partition(".")[2] for key in keys("rate") if has(key, words)]
    return named[0] if len(named) == 1 else ""


def _spans_differ(clause: Clause, cell: Cell, amount: Amount) -> bool:
    ours, theirs = _span(f"{clause.wording.label} ; {clause.subject}"), _span(f"{amount.near} ; {cell.label}")
    is_plain = "/" not in clause.unit + amount.quantity.unit and dimension(clause.unit) not in ("time", "share", DATE)
    return is_plain and bool(ours and theirs) and ours != theirs


def _as_rate(unit: str, words: str) -> str:
    """Without "per machine", which goes without saying, and with a span of time that only the words give."""
    top, *under = unit.split("/")
    under = [each for at, each in enumerate(under) if dimension(each) and (is_known(each) or not at)]
    # A noun that is no unit, as in plates an hour, is a count.
    is_unit = dimension(top) and (is_known(top) or (top.isascii() and not re.fullmatch("[a-z]{3,}s", top)))
    return "/".join([top if is_unit else "unit", *(under or filter(None, [_span(words)]))])


def _rate(clause: Clause, cell: Cell, amount: Amount, lang: Lang) -> Worked | None:
    if clause.unit == DATE or amount.is_money:
        return None
    ours = _as_rate(clause.unit, f"{clause.wording.label} ; {clause.subject}")
    stated = amount.quantity.model_copy(
        update={"unit": _as_rate(amount.quantity.unit, f"{amount.near} ; {cell.label}")}
    )
    converted = convert(stated, ours)
    if converted is None:
        return None
    ends = [round(end, 2) if end != round(end, 6) and abs(end) >= 1 else Decimal(end) for end in converted.ends]
    found = Quantity(value=ends[0], unit=clause.unit, upto=ends[1] if ends[1:] else None)
    return found, "" if found.value == stated.value else f"{show(stated, lang)} = {show(converted, lang)}"
