"""A figure for one part, where the limit is on the whole."""

from itertools import pairwise

from decision_arena.case.rules.figures.contrasts import COMMON_KINDS
from decision_arena.case.rules.figures.matching import Reading, is_a_total, specific, whole_of
from decision_arena.case.rules.figures.periods import SUPPLY, purposes_asked
from decision_arena.case.rules.figures.things import counted_by
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, is_only, pattern, without
from decision_arena.case.units import dimension


def is_of_a_component(clause: Clause, reading: Reading, evidence: Evidence) -> bool:
    """The fan's noise is not the whole machine's."""
    if not reading.amount or dimension(clause.unit) in COMMON_KINDS or not has("figure.entire", clause.subject):
        return False
    said = f"{reading.statement.question} ; {reading.amount.before}"
    atoms, asked = terms(without("figure.generic", said)).atoms, whole_of(clause).keys
    is_qualified = any(b.joined and b.keys & asked and not a.keys & asked for a, b in pairwise(atoms))
    is_a_section = any(
        _is_in_one_table(reading.statement, other) and is_only("figure.entire", other.question)
        for other in evidence.in_kind_of(clause.unit)
    )
    return (is_qualified or is_a_section) and not has("figure.entire", said)


def is_a_stage(clause: Clause, reading: Reading) -> bool:
    """The time to make the goods leaves out the time to bring them."""
    said = f"{reading.statement.question} ; {reading.amount.near}" if reading.amount else ""
    is_to_the_end = any(has(key, said) for key in ("concepts.delivery", "figure.whole", "figure.working"))
    is_asked = purposes_asked(clause) == SUPPLY and not has("figure.making", clause.subject)
    return is_asked and has("figure.making", said) and not is_to_the_end


def is_of_other_records(clause: Clause, reading: Reading) -> bool:
    """How long tickets are kept says nothing of how long recordings are."""
    if not reading.amount or purposes_asked(clause) != {"keeping"} or reading.statement.question:
        return False
    subject = pattern("purposes.keeping").split(reading.amount.before)[0]
    named = [atom for atom in terms(without("figure.records", subject)).atoms if atom.kind != "concept"]
    shared = (reading.statement.terms.keys & whole_of(clause).keys) - clause.terms.concepts
    return sum(atom.weight for atom in named) >= 2 and not shared and not has("figure.records", reading.amount.near)


def is_one_batch(clause: Clause, reading: Reading, evidence: Evidence) -> bool:
    """Goods delivered in time are not all of them, if they are fewer than were ordered or the rest are to follow."""
    amount, own = reading.amount, reading.statement
    if not amount or purposes_asked(clause) != SUPPLY or has("figure.first_part", clause.text):
        return False
    if any(has(key, f"{amount.near} ; {own.question}") for key in ("figure.last_part", "figure.in_sum")):
        return False
    ordered = [each.quantity for each in amounts(clause.text) if not dimension(each.quantity.unit)]
    sent = [each.quantity for each in amounts(amount.clause) if not dimension(each.quantity.unit)]
    if sent and ordered and all(each.unit == ordered[0].unit and each.value < ordered[0].value for each in sent):
        return True
    following = evidence.after(own)
    later = own.answer.partition(amount.mention.text)[2] + (following.text if following else "")
    return has("figure.to_follow", later)


def is_one_row_of_several(clause: Clause, reading: Reading, evidence: Evidence) -> bool:
    """Other rows of the table count the same thing, and this one has no more of the limit's words than they have."""
    own, noun = reading.statement, counted_by(clause)
    if not (reading.amount and noun and own.place.block.cells) or is_a_total(reading.amount):
        return False
    ours, asked = terms(own.question), specific(clause)
    return any(
        _is_beside(own, other)
        and asked.share_in(theirs := terms(other.question)) >= asked.share_in(ours)
        and noun & theirs.keys
        for other in evidence.about(noun)
    )


def _is_beside(one: Statement, other: Statement) -> bool:
    has_a_count = any(not dimension(amount.quantity.unit) for _, amount in other.figures)
    return _is_in_one_table(one, other) and has_a_count


def _is_in_one_table(one: Statement, other: Statement) -> bool:
    is_same_table = one.source is other.source and one.place.block.table == other.place.block.table
    return bool(one.place.block.cells) and is_same_table and one.place is not other.place
