"""What a length of time is for. An offer holds many, and each is one of a few kinds whatever its wording."""

from functools import lru_cache

from decision_arena.case.rules.options.evidence import Cell
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, keys, without
from decision_arena.case.units import dimension
from decision_arena.domain.quantity import DATE

SUPPLY = frozenset({"supply"})
OUTAGES = frozenset({"<offline>", "<power_cut>"})


@lru_cache(maxsize=8192)
def _purposes(words: str) -> frozenset[str]:
    rest = without("figure.counted_from", without("terms.phrase", words))
    found = {key.partition(".")[2] for key in keys("purposes") if has(key, rest)}
    if "stand_in" in found:
        # It is sent, arrives or is guaranteed, and the time is the same.
        found -= {"supply", "attendance", "warranty", "spares"}
    # An engineer arrives after a fault, and goods after an order.
    if "attendance" in found and (has("figure.from_order", words) or has("figure.goods", rest)):
        found = found - {"attendance"} | SUPPLY
    is_a_call = has("figure.fault", words) and not has("figure.from_order", words)
    if is_a_call and ("supply" in found or has("concepts.delivery", rest)):
        found = found - SUPPLY or {"attendance"}
    if found - SUPPLY and "supply" in found and not has("figure.arrival", rest):
        found -= SUPPLY
    if "interval" in found:
        return frozenset(found & {"upkeep"} or {"interval"})
    if "attendance" in found:
        found -= {"response"}
    if "keeping" in found:
        found -= {"lifetime"}
    if not found and has("figure.from_order", words):
        return SUPPLY
    return frozenset(found)


def purposes_asked(clause: Clause) -> frozenset[str]:
    if dimension(clause.unit) not in ("time", DATE):
        return frozenset()
    found = _purposes(clause.subject) or _purposes(clause.wording.label)
    return found - SUPPLY if clause.unit in ("ms", "s", "minute") else found


def purposes_given(cell: Cell, amount: Amount) -> frozenset[str]:
    own = f"{amount.near} ; {cell.label}"
    found, labelled = _purposes(own), _purposes(cell.label)
    if labelled and not found & labelled and len(amounts(cell.text)) == 1:
        found |= labelled
    if "warranty" in found and amount.quantity.unit in ("year", "month"):
        # Nobody takes years to call or to mend, so these words say what the warranty is.
        found -= {"attendance", "repair", "response"}
    if not found and sum(dimension(each.quantity.unit) == "time" for each in amounts(amount.clause)) == 1:
        # A count, as in "at any of the four sites within", does not cut a period off from its words.
        others = [each for each in amounts(amount.clause) if each.quantity != amount.quantity]
        found = _purposes(amount.clause) if not any(dimension(each.quantity.unit) for each in others) else found
    goes_on = not terms(own).atoms or has("figure.from_order", amount.opening)
    found = found or (_purposes(lead_in(cell, amount)) if goes_on else frozenset())
    # "We will erase it, backups included, within …": the verb stands before the aside.
    return found or (_purposes(amount.opening) if is_only("figure.resumed", amount.before) else frozenset())


def speaks_of(purposes: frozenset[str], text: str) -> bool:
    return bool(purposes & _purposes(text))


def lead_in(cell: Cell, amount: Amount) -> str:
    """A figure with no words of its own goes on from the clause before."""
    return "".join(parts(cell.text[: amount.mention.start] + "_")[-2:-1])


def is_for_another_purpose(clause: Clause, cell: Cell, amount: Amount) -> bool:
    asked = purposes_asked(clause)
    if is_a_later_step(clause, amount):
        return True
    return bool(asked and (given := purposes_given(cell, amount)) and not asked & given)


def is_a_later_step(clause: Clause, amount: Amount) -> bool:
    """Days counted from the goods' arrival are not days counted from the order."""
    if purposes_asked(clause) != SUPPLY or has("figure.from_order", amount.near):
        return False
    return has("figure.handover", _start(amount)) and not has("figure.handover", _start(_limit(clause)))


def _limit(clause: Clause) -> Amount | None:
    return next((each for each in amounts(clause.text) if each.quantity == clause.limits[0].quantity), None)


def _start(amount: Amount | None) -> str:
    """The event that a period is counted from, which Chinese names before it and English after."""
    if amount is None:
        return ""
    words = amount.after if amount.mention.text.isascii() else amount.before
    return found[0] if (found := find("figure.anchor", words)) else ""


def _pairs(event: str) -> set[str]:
    return set(terms(event).keys) if event.isascii() else {event[at : at + 2] for at in range(len(event) - 1)}


def starts_alike(clause: Clause, amount: Amount) -> bool:
    ours = _limit(clause)
    if ours is None or dimension(clause.unit) != "time":
        return False
    is_from_order = has("figure.from_order", ours.near) and has("figure.from_order", amount.near)
    return is_from_order or bool(_pairs(_start(ours)) & _pairs(_start(amount)))


def is_interim(clause: Clause, said: str) -> bool:
    """A stage on the way, such as dispatch, where the limit is on the end."""
    wanted = f"{clause.wording.label} ; {clause.text}"
    return (
        purposes_asked(clause) == SUPPLY
        and has("figure.interim", said)
        and not has("figure.interim", wanted)
        and not has("figure.working", said)
    )


def _outlasts_the_same_outage(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """How long a thing carries on with no network or no mains, whatever its work is called."""
    if dimension(clause.unit) != "time" or ">" not in clause.limits[0].comparator or "<" in (amount.comparator or ""):
        return False
    said = f"{amount.near} ; {cell.label}"
    outages = clause.terms.concepts & OUTAGES
    return (
        bool(outages)
        and outages == terms(said).concepts & OUTAGES
        and purposes_given(cell, amount) <= {"keeping", "lifetime"}
        and has("figure.carries_on", said)
        and not has("figure.not_carrying_on", said)
    )


def is_for_the_same_purpose(clause: Clause, cell: Cell, amount: Amount) -> bool:
    if _outlasts_the_same_outage(clause, cell, amount):
        return True
    asked = purposes_asked(clause)
    if not asked or not (given := purposes_given(cell, amount)) or not given <= asked:
        return False
    if given != SUPPLY:
        return given == asked
    said, wanted = f"{amount.near} ; {cell.label}", f"{clause.wording.label} ; {clause.text}"
    if is_interim(clause, said):
        return False
    # Goods that have only arrived are not yet at work, and the days that fitting takes are only one step.
    if has("figure.arrival", said) and not has("figure.working", said) and not has("figure.whole_time", said):
        return has("figure.arrival", wanted) or not has("figure.working", wanted)
    is_counted_from_the_start = has("figure.from_order", f"{amount.opening} {said}") or amount.comparator is not None
    return is_counted_from_the_start or clause.unit == DATE or not has("concepts.installation", said)
