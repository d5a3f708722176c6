"""A requirement's name: a few words that read well in a table's row and after "meets"."""

import re
from collections import Counter
from collections.abc import Sequence

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import MARKS, parts
from decision_arena.case.rules.requirements.bounds import amounts, without_period
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.requirements.force import is_budget
from decision_arena.case.rules.requirements.zones import zone_of
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import find, has, is_only, keys, pattern, without
from decision_arena.wording import Lang, tr

_LONGEST = 24
"""In Chinese characters, each as wide as three letters."""
_TRIM = ' 。.；;，,：:、“”"' + MARKS


def requirement_names(clauses: Sequence[Clause], caps: Sequence[Clause], lang: Lang) -> dict[Clause, str]:
    """Conditions that would share a name are each given their own words instead."""
    short = {clause: _short(clause, clause in caps, lang) for clause in clauses}
    uses = Counter(short.values())
    return {clause: name if uses[name] == 1 else _cut(_demand(clause)) for clause, name in short.items()}


def _short(clause: Clause, is_cap: bool, lang: Lang) -> str:
    if kind := "cap" if is_cap else "budget" if is_budget(clause) else clause.formality:
        return tr(lang, f"rules.name_{kind}")
    label = clause.wording.label.rpartition(" ; ")[2].strip(_TRIM)
    label = re.sub(r"\s*[(（][^()（）]{1,4}[)）]$", "", label) if clause.limits else label
    is_whole = clause.text == clause.wording.text or (clause.limits and terms(clause.text).weight < 1)
    if label and is_whole and not is_only("label.category", label):
        return _cut(label)
    demand = _demand(clause)
    subject = _subject(demand)
    if not subject and (clause.limits or clause.is_opaque) and zone_of(clause.wording.place) == "failures":
        return tr(lang, "rules.name_absent", name=_cut(demand))
    return _cut(subject or demand)


def _demand(clause: Clause) -> str:
    """The part of the sentence that sets the condition, without who must meet it."""
    pieces = parts(clause.text) or [clause.text]
    bounds = [limit.quantity for limit in clause.limits]
    figured = [p for p in pieces if any(without_period(a.quantity) in bounds for a in amounts(p))]
    own = next(iter(figured or [p for p in pieces if has("force.strong", p)]), pieces[0])
    is_whole = terms(own).weight >= (1 if figured else 2) and not has("label.dangling", own)
    is_brief = not clause.limits and clause.text.isascii() and len(clause.text) < 66 and not has("force.strong", own)
    text = own if is_whole and not is_brief else clause.text
    if len(text) > _most(text):
        text = re.sub(r"\s*[(（][^()（）]*[)）]", "", text)
    opening = pattern("label.opening").match(narrow(text))
    rest = text[opening.end() :] if opening else text
    if linking := find("label.linking", rest):
        rest = rest[: linking.start()] + rest[linking.end() :].lstrip()
    return rest if terms(rest).atoms else text


def _subject(demand: str) -> str:
    """ "Warranty" of "warranty of at least 3 years". Empty where the figure is a part of the phrase."""
    found = [amount for amount in amounts(demand) if amount.comparator]
    if len(found) != 1 or terms(without("label.result", found[0].after.partition("(")[0])).atoms:
        return ""
    before = demand[: found[0].mention.start]
    bound = min((m.start() for key in keys("before") if (m := find(key, before))), default=0)
    subject = before[:bound].strip(_TRIM)
    subject = subject[: tail.start()].strip() if (tail := find("label.tail", subject)) else subject
    return subject if terms(subject).atoms and not has("label.unfinished", subject) else ""


def _most(text: str) -> int:
    return _LONGEST * (3 if len(text.encode()) < 2 * len(text) else 1)


def _cut(name: str) -> str:
    name = name.strip(_TRIM)
    name = name[:1].upper() + name[1:] if name.partition(" ")[0].islower() else name
    if len(name) <= (end := _most(name)) + 4:
        return name
    spans = [(a.mention.start, a.mention.end) for a in amounts(name)]
    for start, stop in sorted([*spans, *(word.span() for word in re.finditer(r"[!-~£€’]+", name))]):
        end = stop if start < end < stop else end
    return name[:end].rstrip(_TRIM) + "…" * (end < len(name))
