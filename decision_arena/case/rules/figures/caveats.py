"""A second look at each figure that was read: what stands beside it may take away what it seems to say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from decision_arena.case.rules.figures.accounts import kind_of
from decision_arena.case.rules.figures.comparable import figures_for
from decision_arena.case.rules.figures.contrasts import conditions, names_the_conditions
from decision_arena.case.rules.figures.matching import (
    Reading,
    best_of,
    fit,
    is_a_total,
    is_the_part_asked,
    specific,
    whole_of,
)
from decision_arena.case.rules.figures.neighbours import beside_the_others, is_free
from decision_arena.case.rules.figures.periods import (
    OUTAGES,
    SUPPLY,
    purposes_asked,
)
from decision_arena.case.rules.figures.portions import (
    is_a_stage,
    is_of_a_component,
    is_of_other_records,
    is_one_batch,
    is_one_row_of_several,
)
from decision_arena.case.rules.figures.sizes import is_far, status
from decision_arena.case.rules.figures.things import counted_by, counts_more, names_the_things
from decision_arena.case.rules.figures.unproven import is_unproven
from decision_arena.case.rules.options.evidence import Evidence, Statement
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, pattern
from decision_arena.case.units import dimension
from decision_arena.wording import Lang, tr

_FAINT = 0.3
"""The fit at which another document's figure counts as a contradiction."""


def with_caveats(
    clause: Clause, readings: list[Reading], evidence: Evidence, rivals: Sequence[Clause], lang: Lang
) -> list[Reading]:
    found = []
    # What a range of products reaches at best does not contradict a plain figure.
    at_best = [
        r
        for r in readings
        if r.amount and has("figure.at_best", r.amount.before) and ">" in clause.limits[0].comparator
    ]
    is_conditioned = bool(at_best and conditions(clause))
    plain = [r for r in readings if r not in at_best or (is_conditioned and names_the_conditions(clause, r.statement))]
    # Nor does it show what is reached under the limit's own conditions.
    readings = plain or [r for r in readings if not is_conditioned or status(clause, r.quantity) != "met"]
    named = _on_the_part_named(clause, readings)
    readings, aside = named, [reading.amount for reading in readings if reading not in named]
    astray = (_fails_unnamed, _borrows_its_subject, is_of_other_records, is_unproven)
    readings = [r for r in readings if not any(is_astray(clause, r) for is_astray in astray)]
    in_parts = {reading.statement.source for reading in readings if _is_apiece(clause, reading)}
    for reading in best_of([reading for reading in readings if not is_far(clause, reading)]):
        verdict = status(clause, reading.quantity)
        if reading.superseded or reading.amount is None or verdict == "unknown":
            found.append(reading)
        elif verdict == "met" and _shows_less(clause, reading):
            continue
        elif verdict == "met" and _is_conditional(clause, reading):
            found.append(replace(reading, superseded=True, working=tr(lang, "rules.conditional")))
        elif verdict == "met" and (reason := _undercut_by(clause, reading, evidence)):
            found.append(replace(reading, superseded=True, working=tr(lang, "rules.undercut"), also=(reason,)))
        elif _is_a_part(clause, reading, evidence) or (verdict == "not_met" and reading.statement.source in in_parts):
            continue
        elif is_a_total(reading.amount) or is_the_part_asked(clause, reading.amount):
            found.append(reading)
        else:
            found += beside_the_others(clause, reading, evidence, rivals, aside, lang)
    return [*found, *_contrary(clause, found, evidence, rivals)]


def _shows_less(clause: Clause, reading: Reading) -> bool:
    """It counts more kinds than the limit does, or nothing near it says that it holds under load or in the cold."""
    own = reading.statement
    if counts_more(clause, own) and reading.score < 1:
        return True
    # The best of a maker's range need not be the model on offer.
    before = reading.amount.before if reading.amount else ""
    best = "extremes.least" if "<" in clause.limits[0].comparator else "extremes.most"
    if has("figure.whole_range", before) and has(best, before) and not has(best, clause.subject):
        return True
    if not has("figure.loaded", clause.subject) or own.ref == clause.wording.ref != "":
        return False
    said = " ; ".join([own.place.heading, own.place.block.text, *(cell.label for cell in own.cells)])
    is_hard = any(has(key, said) for key in ("figure.loaded", "contrasts.mode_rated", "contrasts.season_cold"))
    is_given = names_the_conditions(clause, own) or any(a.quantity.unit == "°C" for _, a in own.figures)
    return own.is_own and not (is_hard or is_given)


def _contrary(clause: Clause, found: list[Reading], evidence: Evidence, rivals: Sequence[Clause]) -> Iterator[Reading]:
    """Another document need not use the requirement's words to contradict a reading: a few of them will do."""
    verdicts = {status(clause, reading.quantity) for reading in found if not reading.superseded}
    read = {reading.statement.source for reading in found}
    if verdicts not in ({"met"}, {"not_met"}) or not all(reading.amount for reading in found):
        return
    has_others = any(statement.source not in read for statement in evidence.statements)
    for statement in evidence.about(clause.terms.keys) if has_others else ():
        is_account = statement.source not in read and not has(
            "accounts.claim", f"{statement.source.name} {statement.text}"
        )
        is_account = is_account and not (statement.is_own and has("trust.measured", clause.wording.quote))
        for cell, amount in figures_for(clause, statement) if is_account else []:
            if (
                status(clause, amount.quantity) not in (*verdicts, "unknown")
                and ((score := fit(clause, statement, cell, amount)) >= _FAINT or _is_binding(clause, statement))
                and is_free(clause, statement, cell, amount, rivals)
            ):
                yield Reading(statement, amount.quantity, score=score, amount=amount)


def _on_the_part_named(clause: Clause, readings: list[Reading]) -> list[Reading]:
    """A limit on the motor's warranty is failed by the motor's, whatever the same paper promises at large."""
    if purposes_asked(clause) not in ({"warranty"}, {"keeping"}):
        return readings
    asked = [atom.keys for atom in specific(clause).atoms if atom.kind != "concept"]

    def held(reading: Reading) -> float:
        said = f"{reading.amount.opening} ; {reading.amount.before}" if reading.amount else ""
        after = reading.amount.after if reading.amount and is_warranty else ""
        words = terms(f"{said} ; {after} ; {reading.statement.question}").keys
        return sum(bool(keys & words) for keys in asked) / max(len(asked), 1)

    is_warranty = purposes_asked(clause) == {"warranty"}
    failing = [r for r in readings if r.amount and not r.superseded and status(clause, r.quantity) == "not_met"]
    named = [r for r in failing if held(r) >= (0.5 if is_warranty else 0.01) and len(r.statement.figures) == 1]
    exact = {reading.statement.source for reading in named}
    return [r for r in readings if r in failing or r.statement.source not in exact or held(r)]


def _fails_unnamed(clause: Clause, reading: Reading) -> bool:
    """A bare number that does not say what it counts, such as one line of a bill, may be only some of them."""
    if not reading.amount or reading.amount.quantity.unit or ">" not in clause.limits[0].comparator:
        return False
    labels = " ; ".join(cell.label for cell in reading.statement.cells)
    noun, words = counted_by(clause), terms(f"{reading.amount.near} ; {labels}")
    is_named = noun & words.keys or specific(clause).share_in(words) >= 0.6 or reading.score >= 1
    is_named = is_named or names_the_things(clause, reading.amount)
    return bool(noun) and not is_named and status(clause, reading.quantity) == "not_met"


def _borrows_its_subject(clause: Clause, reading: Reading) -> bool:
    """In "trapped people are reached at once, other calls in an hour", the limit has its answer before the figure."""
    amount = reading.amount
    if not amount or not amount.opening or reading.statement.question or purposes_asked(clause) == SUPPLY:
        return False
    own, earlier = terms(amount.near), terms(amount.opening.rpartition(" ; ")[2])
    is_named_there = bool(specific(clause).keys & earlier.keys - own.keys - earlier.concepts)
    is_parallel = bool(own.keys & earlier.keys) and terms(amount.before).share_in(whole_of(clause)) < 1
    is_another = has("figure.rest", amount.before) or (is_parallel and bool(terms(amount.before).atoms))
    return is_named_there and is_another and not specific(clause).keys & own.keys - earlier.keys - own.concepts


def _is_a_part(clause: Clause, reading: Reading, evidence: Evidence) -> bool:
    if status(clause, reading.quantity) == "met":
        return (
            is_a_stage(clause, reading)
            or is_of_a_component(clause, reading, evidence)
            or is_one_batch(clause, reading, evidence)
            or _is_a_mean(clause, reading)
        )
    return ">" in clause.limits[0].comparator and is_one_row_of_several(clause, reading, evidence)


def _is_a_mean(clause: Clause, reading: Reading) -> bool:
    """How long a call has taken on average is no promise for the next one."""
    is_a_promise = bool(purposes_asked(clause) & {"attendance", "repair"}) and reading.statement.is_own
    is_a_mean = bool(reading.amount and has("contrasts.stat_middle", reading.amount.near))
    return is_a_promise and is_a_mean and not has("extremes.mean", clause.wording.quote)


def _is_binding(clause: Clause, statement: Statement) -> bool:
    """A contract's sentence on the matter, where the limit is on what the contract says."""
    is_on_it = bool(clause.terms.concepts & statement.terms.concepts) or clause.terms.share_in(statement.terms) >= 0.4
    return is_on_it and has("trust.contracted", clause.wording.quote) and kind_of(statement) in ("contract", "final")


def _is_apiece(clause: Clause, reading: Reading) -> bool:
    """Two at each gate, or another five, is only a part of the number."""
    is_a_sum = ">" in clause.limits[0].comparator and not dimension(clause.unit).partition("/")[0]
    return is_a_sum and bool(reading.amount and has("figure.apiece", reading.amount.before))


def _is_conditional(clause: Clause, reading: Reading) -> bool:
    assert reading.amount
    answer = reading.statement.answer
    rest = answer.partition(reading.amount.mention.text)[2]
    # In "lifts 100 kg and stops if it meets an obstacle", the condition is on the second verb.
    # In "four years, with a loan unit if yours fails", it is on the extra.
    rest = re.split(
        r" and (?=[a-z]+s |(?:will )?(?:credit|refund|pay) )|, (?:with|plus) an? (?=(?:\w+ ){1,5}(?:if|when) )", rest
    )[0]
    # "When service starts" is no condition where the limit is set at the start of service.
    found = pattern("caveat.if").search(rest)
    case = rest[found.end() :] if found and found[0].lower() in ("if", "when") else ""
    is_asked = terms(case).share_in(whole_of(clause)) == 1 and not (amounts(case) or has("caveat.unusable", case))
    is_hedged = has("caveat.condition", answer) or (has("caveat.if", rest) and not is_asked)
    return is_hedged and not any(has(key, clause.text) for key in ("caveat.condition", "caveat.if"))


def _undercut_by(clause: Clause, reading: Reading, evidence: Evidence) -> Statement | None:
    """Words which say that the figure was reached under other conditions, or that the right one is to come."""
    own = reading.statement
    following = evidence.after(own)
    for statement in [own, *([following] if following and following.place is own.place and not own.question else [])]:
        for found in pattern("caveat.switched_off").finditer(statement.text):
            # "Without the internet" is the very condition of a limit on working offline.
            shared = terms(found[0]).keys & clause.terms.keys - OUTAGES
            if shared and not has("caveat.switched_off", clause.text):
                return statement
    assert reading.amount
    beside = terms(f"{own.question} ; {reading.amount.clause}")
    missing = [atom for atom in clause.terms.atoms if not atom.keys & beside.keys]
    for statement in evidence.about(key for atom in missing for key in atom.keys):
        for piece in (piece for piece in parts(statement.answer, "[，；;。]") if has("caveat.untested", piece)):
            words = terms(f"{statement.question} ; {piece}")
            if any(atom.keys & words.keys for atom in missing) and clause.terms.share_in(words) >= 0.4:
                return statement
    return None
