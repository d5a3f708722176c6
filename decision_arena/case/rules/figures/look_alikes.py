"""A trial often measures something near what was asked. Such a figure, however good, does not answer the limit."""

import re
from itertools import pairwise

from decision_arena.case.mention import narrow
from decision_arena.case.rules.figures.comparable import figures_for
from decision_arena.case.rules.figures.matching import Reading, specific, whole_of
from decision_arena.case.rules.figures.periods import is_for_the_same_purpose, purposes_asked
from decision_arena.case.rules.options.evidence import Cell, Statement
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Atom, Terms, terms
from decision_arena.case.rules.vocabulary import has, pattern, without
from decision_arena.case.units import convert, dimension
from decision_arena.domain.quantity import DATE

_FURTHEST = 300
_BROKEN = re.compile(r"\b(\w+) (?=([a-z]{1,4})\b)")
_VERB = re.compile(r"\b(?:[a-z]{3,}ed|kept)\b", re.I)
_SET_OFF = r"\([^()]*\)|\b(?:of|from|on|in|with|for|to|within) .*"


def is_look_alike(clause: Clause, reading: Reading) -> bool:
    statement, amount = reading.statement, reading.amount
    cell = next((cell for cell, each in figures_for(clause, statement) if each is amount), None)
    if statement.is_own or not amount or not cell:
        return False
    is_guessed = has("figure.unmeasured", cell.label) and not has("figure.unmeasured", clause.wording.place.block.text)
    if is_at_a_lighter_load(clause, cell, amount) or (is_guessed and has("trust.trial", statement.source.name)):
        return True
    if is_for_the_same_purpose(clause, cell, amount) and "repair" not in purposes_asked(clause):
        return False
    atoms = _unsaid(specific(clause), statement.terms)
    missing = Terms(tuple(atoms), frozenset(key for atom in atoms for key in atom.keys))
    if not atoms:
        return False
    if _lacks_a_marked_word(clause, statement) or _is_said_to_be_untried(clause, missing, statement):
        return True
    if amount.is_money:
        return False
    if dimension(clause.unit) == "time" and _has_only_the_setting(clause, statement):
        return True
    if statement.place.block.cells and not terms(amount.near).atoms:
        return _is_labelled_otherwise(clause, cell, missing)
    words = _telling(amount.near)
    foreign = sum(atom.weight for atom in _unsaid(words, whole_of(clause)))
    is_narrowed = has("figure.only", amount.opening)
    return is_narrowed or (foreign >= 1.5 and missing.weight >= 2 and words.weight - foreign < 1.5 * foreign)


def _has_only_the_setting(clause: Clause, statement: Statement) -> bool:
    """The time to take a backup has none of the words that matter in "restore from backup"."""
    core = _telling(without("figure.setting", clause.subject))
    said = terms(f"{statement.place.heading} ; {statement.text}")
    is_unsaid = len(_unsaid(core, said)) == len(core.atoms) > 1 or (core.concepts and not core.concepts & said.keys)
    return bool(is_unsaid and said.keys & (_telling(clause.subject).keys - core.keys))


def _telling(words: str) -> Terms:
    for key in ("figure.neutral", "figure.generic", "extremes.most", "extremes.least", "extremes.mean"):
        words = without(key, words)
    return terms(words)


def _unsaid(words: Terms, other: Terms) -> list[Atom]:
    stems = {key[:5] for key in other.keys if key.isalpha()}
    return [a for a in words.atoms if not a.keys & other.keys and not any(k[5:] and k[:5] in stems for k in a.keys)]


def _is_labelled_otherwise(clause: Clause, cell: Cell, missing: Terms) -> bool:
    """A label is terse, so a word of its own sets it apart, unless that only ends it, as in "Phishing caught"."""
    asked = whole_of(clause)
    # Where options head the columns, what is left of their names says nothing.
    label = narrow(cell.row if terms(cell.row).keys & asked.keys else cell.label)
    label = label if has("figure.when", clause.text) else without("figure.when", label)
    # The limit's verb may be too plain to count as a word of it, as "carry" is beside "carried".
    stems = {word[:4] for word in re.findall("[a-z]{4,}", clause.text.lower())}
    label = _VERB.sub(lambda verb: "" if verb[0].lower().replace("kept", "keep")[:4] in stems else verb[0], label)
    if clause.unit == "%" and has("figure.reaches", clause.subject) and not amounts(clause.text)[1:]:
        # What reaches its end is "delivered" or "received", and not merely "sent".
        if has("figure.sent", label) and not has("figure.reaches", label):
            return True
        label = without("figure.reaches", label)
    words = _telling(_mended(label, asked))
    foreign = _unsaid(words, asked) if _unsaid(terms(label), asked) else []
    if 0 < len(foreign) == len(words.atoms) or has("figure.overall", label):
        return True
    if not foreign:
        return False
    if _is_another_mishap(clause, missing, foreign):
        return True
    is_set_off = _unsaid(_telling(" ".join(m[0] for m in re.finditer(_SET_OFF, label))), asked)
    is_in_front = any(first in foreign and second not in foreign for first, second in pairwise(words.atoms))
    return bool(
        is_set_off
        or is_in_front
        or missing.concepts
        or missing.atoms[2:]
        or foreign[1:]
        or foreign[0].kind in ("han", "concept")
    )


def _is_another_mishap(clause: Clause, missing: Terms, foreign: list[Atom]) -> bool:
    """A thing succeeds in one way, under many names, but goes wrong in many: a call is dropped, or transferred."""
    is_capped = clause.unit == "%" and "<" in clause.limits[0].comparator
    return is_capped and all(any(key.endswith("ed") for key in keys) for keys in (missing.keys, foreign[0].keys))


def _mended(label: str, asked: Terms) -> str:
    """A narrow column breaks a word in two."""
    return _BROKEN.sub(lambda found: found[1] if (found[1] + found[2]).lower() in asked.keys else found[0], label)


def _lacks_a_marked_word(clause: Clause, statement: Statement) -> bool:
    """A harder case, such as off-site or at night, is named wherever it was tried."""
    said = terms(f"{statement.place.heading} ; {statement.text}").keys | statement.terms.keys
    marked = pattern("figure.harder").finditer(narrow(f"{clause.wording.label} ; {clause.subject}"))
    return any(not terms(found[0]).keys & said for found in marked)


def _is_said_to_be_untried(clause: Clause, missing: Terms, statement: Statement) -> bool:
    """Where most of the limit's words are missing, word of any test left undone may be about this one."""
    enough = 0 if missing.weight > 0.6 * specific(clause).weight else 0.3
    sentences = (text for place in statement.source.places[:_FURTHEST] for text in place.sentences)
    return any(has("figure.untried", text) and missing.share_in(terms(text)) >= enough for text in sentences)


def is_at_a_lighter_load(clause: Clause, cell: Cell, amount: Amount) -> bool:
    """The limit is set at 500 users, and the figure was taken at 100."""
    given = [each for each in (*amounts(cell.label), *amounts(cell.text)) if each.mention != amount.mention]
    for load in amounts(clause.text):
        if load.quantity == clause.limits[0].quantity or load.is_money or load.quantity.unit == DATE:
            continue
        alike = [each.quantity for each in given if _first(each.after) & _first(load.after)]
        if not dimension(load.quantity.unit) and load.quantity.value >= 10:
            # In a label, a count is the load whatever it is a count of.
            alike += [each.quantity for each in amounts(cell.label) if not dimension(each.quantity.unit)]
        sizes = [same.value for each in alike if (same := convert(each, load.quantity.unit))]
        if sizes and max(sizes) < load.quantity.value:
            return True
        denied = (amount.near[found.end() :][:12] for found in pattern("figure.none").finditer(amount.near))
        if any(_first(words) & _first(load.after) for words in denied):
            return True
    return False


def _first(words: str) -> frozenset[str]:
    return frozenset(key for atom in terms(words).atoms[:1] for key in atom.keys)
