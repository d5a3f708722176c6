"""What the words around a sum call it: a price, a total, a part, the tax, or money of another kind."""

import re

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.prices.pricing import is_taxed
from decision_arena.case.rules.prices.volumes import is_weekly, trailing
from decision_arena.case.rules.requirements.bounds import Amount, amounts, without_period
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, pattern, without

PRICE, TOTAL, GRAND = 1, 2, 3
"""Called a price; the total of a table; called the total price."""
_WHOLE = ("word", "total", "grand", "amount", "in_words")


def is_tax_sum(cell: Cell, amount: Amount) -> bool:
    is_named = has("price.tax_only", amount.before) and is_taxed(amount.before) is None
    return is_named or is_tax(cell.row) or is_tax(cell.column)


def is_in_words(amount: Amount) -> bool:
    return not any(character.isdigit() for character in amount.mention.text)


def is_tax(label: str) -> bool:
    return is_only("price.tax_only", without("price.filler", label).strip(" ;"))


def lead_of(amount: Amount) -> str:
    """The words before a sum, with a term that opens them, as in 五年总费用."""
    earlier = amount.clause.partition(f"{amount.before}{narrow(amount.mention.text)}")[0]
    terms_named = [found for found in pattern("period.several").finditer(amount.clause) if found.end() == len(earlier)]
    return "".join(found[0] for found in terms_named) + amount.before


def is_amount_cell(cell: Cell) -> bool:
    return any(has(f"price.{key}", cell.column) for key in ("word", "total", "amount")) or has(
        "period.year", cell.column
    )


def is_no_price(statement: Statement, cell: Cell, amount: Amount) -> bool:
    """A rate, a part, the tax, or money of another kind."""
    near = f"{amount.before[-90:]} ; {trailing(amount)[:24]}"
    is_total_row = has("price.total", f"{cell.row} ; {near}") or has("price.word", cell.row)
    return (
        "/" in without_period(amount.quantity).unit
        or has("price.unit", f"{near} ; {cell.column}")
        or has("price.each", amount.following)
        or is_weekly(cell, amount)
        or has("period.some_years", f"{amount.before} ; {cell.label}")
        or has("price.per", amount.before[-6:])
        or (has("price.unit", cell.row) and not has("price.total", cell.row))
        or is_other_money(statement, cell, amount)
        or has(
            "price.part",
            f"{near} ; {cell.row} ; {'' if is_total_row or _is_extended(statement, cell) else cell.column}",
        )
        or (
            has("price.outside", without("price.without_tax", amount.before))
            and not has("price.grand", amount.before[-16:])
        )
        or is_tax_sum(cell, amount)
        or _is_itemised(cell, amount)
    )


def _is_itemised(cell: Cell, amount: Amount) -> bool:
    """It follows "of which" in a sentence that has given a larger sum."""
    opening = find("price.of_which", cell.text[: amount.mention.start])
    earlier = [a for a in amounts(cell.text, cell.hint) if opening and a.is_money and a.mention.end <= opening.start()]
    return any(a.quantity.value > amount.quantity.value for a in earlier) and not has("price.grand", amount.before)


def _is_extended(statement: Statement, cell: Cell) -> bool:
    header = statement.place.block.header or []
    is_bill = any(is_only("table.quantity", column) or has("price.unit", column) for column in header)
    return has("price.amount", cell.column) and is_bill


def is_past(cell: Cell, amount: Amount) -> bool:
    """The sentence has turned to what was once spent or earned, and has not come back."""
    lead = narrow(cell.text)[max(amount.mention.start - 160, 0) : amount.mention.start]
    *earlier, since = pattern("price.past").split(lead)
    return bool(earlier) and not has("price.present", since) and not has("price.ours", lead)


def is_other_money(statement: Statement, cell: Cell, amount: Amount) -> bool:
    """Earlier words say nothing of a sum that the bidder goes on to call its price, nor do those for what it covers."""
    before = pattern("price.ours").split(amount.before)
    opening = "" if before[1:] or has("price.bid", amount.before) else without("price.compared", amount.opening)
    lead = without("price.covering", before[-1])
    row = "" if has("price.total", cell.row) or has("price.total", amount.near) else cell.row
    if has("price.other_money", without("price.covering", opening)) and not has("price.word", f"{opening} {lead}"):
        return True
    if is_past(cell, amount) or (has("price.lapsed", amount.after[:40]) and not has("price.earlier", amount.after)):
        return True
    if is_only("price.counted", amount.before):
        # "The budget for 80 users is …"
        earlier = amount.clause.partition(narrow(amount.mention.text))[0]
        lead = lead if has("price.word", earlier) or any(a.is_money for a in amounts(earlier)) else earlier
    if has("price.yours", amount.before) or has("price.theirs", amount.after[:24]) or has("price.waived", lead[-24:]):
        return True
    return has("price.other_money", f"{lead[-50:]} ; {amount.after[:12]} ; {cell.column} ; {row}") or has(
        "price.not_ours", f"{statement.place.heading} ; {opening} ; {lead[-90:]} ; {amount.after[:24]} ; {cell.row}"
    )


def rank_of(statement: Statement, cell: Cell, amount: Amount, label: str, is_item: bool) -> int:
    if is_no_price(statement, cell, amount):
        return 0
    if is_in_words(amount) and has("price.capitals", amount.mention.text):
        is_labelled = bool(terms(cell.row).atoms) and not any(has(f"price.{k}", cell.row) for k in _WHOLE)
        return 0 if is_labelled else GRAND
    if is_item:
        row = f"{cell.row} ; {amount.near}"
        is_total = (
            is_only("price.closing", cell.row)
            or has("price.total", row)
            or has("price.bid", row)
            or has("price.grand", cell.row)
        )
        return 0 if not is_total else GRAND if has("price.grand", row) else TOTAL
    # "Our price, with fitting, is …": the sum's own clause holds little but the verb.
    subject = amount.opening if len(amount.before.strip()) < 8 or has("price.verb", amount.before) else ""
    if has("price.grand", label) or has("price.grand", subject):
        return GRAND
    if has("price.total", label):
        return TOTAL
    if amount.comparator in ("<", "<=") and not has("price.word", label):
        return 0
    lead = amount.before if terms(amount.before).weight > 2 else f"{amount.opening} ; {amount.clause}"
    is_offered = has("price.offering", amount.before) or has("price.offering", lead) or has("price.total", lead)
    # Nobody spells out a sum in words, and then gives it in figures, unless it is the price.
    is_offered = is_offered or (amount.mention.text[:1].isalpha() and amount.after.strip() == "(" and statement.is_own)
    is_offered = is_offered or _is_extended(statement, cell) or (not statement.is_own and _is_tagged(amount))
    is_offered = is_offered or (
        cell.text.strip() == amount.mention.text and "/" in amount.quantity.unit and not statement.is_own
    )
    is_offered = is_offered or has("price.word", lead_past_counts(amount))
    return PRICE if has("price.word", f"{subject} ; {label}") or is_offered or is_taxed(amount.near) is not None else 0


def lead_past_counts(amount: Amount) -> str:
    """In "the fee for 120 users is …" another figure stands between the subject and its sum."""
    lead = amount.clause.partition(narrow(amount.mention.text))[0]
    is_other = has("price.not_ours", lead) or has("price.other_money", lead) or any(a.is_money for a in amounts(lead))
    return "" if is_other or terms(amount.before).weight > 2 else lead


def _is_tagged(amount: Amount) -> bool:
    """As in "Birch, at £9,000". The option's name is blanked out of the statement."""
    *earlier, since = re.split(r"\s{4,}", f"{amount.opening.lstrip(' ;')} {amount.before}".rstrip())
    *rest, last = since.replace(";", " ").split() or [""]
    is_named = bool(earlier or rest) or "    " in amount.opening
    return is_named and is_only("price.at", last) and all(not word[0].islower() for word in rest)
