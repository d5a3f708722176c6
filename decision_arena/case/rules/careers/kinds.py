"""The kinds of experience that a requirement accepts, each as some work and what narrows it."""

import re
from dataclasses import dataclass
from functools import cached_property

from decision_arena.case.dates import find_dates
from decision_arena.case.mention import narrow
from decision_arena.case.rules.careers.trades import asked_terms, known, outside_fields, settings, shown_terms
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.clauses import Clause
from decision_arena.case.rules.terms import Atom, Terms, terms
from decision_arena.case.rules.vocabulary import find, has, pattern, without
from decision_arena.domain.quantity import DATE

RELEVANT = 0.45


@dataclass(frozen=True)
class Kind:
    """One kind of experience that is accepted: some work, and what narrows it."""

    work: Terms
    speciality: Terms
    """Such as "pressure vessel" in "pressure vessel welding", or the sort of employer."""

    @cached_property
    def whole(self) -> Terms:
        return Terms(self.speciality.atoms + self.work.atoms, self.speciality.keys | self.work.keys)

    def is_shown_in(self, text: str, around: str = "") -> bool:
        """The work must be in the text. What narrows it may be in the words around."""
        if not self.whole.atoms:
            return True
        fields = known(self.whole)
        found = shown_terms(text, fields)
        # The speciality alone does not show the work: selling drugs is not testing them.
        is_done = known(self.work) <= found.keys or self.whole.share_in(found) > 0.55
        if not (self.work.keys - self.speciality.keys or self.work.keys) & found.keys or not is_done:
            return False
        wider = shown_terms(f"{text} ; {around}", fields) if around else found
        # 前端开发 has most of the words of 后端开发, and lacks the one that matters.
        unnamed = shown_terms(without("experience.senior", without("experience.employer", text)), fields)
        is_akin = self.whole.differs_from(unnamed) and not self.whole.atoms[0].keys & wider.keys
        is_named = self.whole.codes <= wider.codes and known(self.speciality) <= wider.keys
        return is_named and self.whole.share_in(wider) >= RELEVANT and not is_akin


def field_words(clause: Clause) -> str:
    """Those of a requirement that say what the experience must be in."""
    # Another figure in the sentence may have cut the subject short.
    text, figures = narrow(clause.text), amounts(clause.text)
    rest = text[figures[0].mention.end : figures[1].mention.start] if len(figures) > 1 else ""
    subject = narrow(clause.subject)
    last = subject.rpartition(" ; ")[2].strip()
    if last and last in rest and figures[1].quantity.unit == DATE:
        subject = subject.replace(last, re.split(r"[，,；;]", rest[rest.index(last) :])[0])
    subject = re.sub(r"\([^()]*\)?", " ", pattern("experience.left_out").sub(" ", subject))
    subject = without("experience.as_of", without("experience.taken_in", subject))
    for day in find_dates(subject):
        subject = subject.replace(day.text, " ")
    subject = without("experience.after", without("experience.preamble", subject))
    # Another condition may open the same sentence, and a caveat close it.
    pieces = re.split(r" ; |,", subject)
    asides = ("experience.other_condition", "experience.caveat")
    own = " ; ".join(piece for piece in pieces if not any(has(key, piece) for key in asides))
    # A comma between two adjectives may have cut it short too: "paid, full-time stage work".
    later = re.split(r"[;；。(]|\.(?: |$)", text.partition(f"{last},")[2])[0] if last else ""
    later = "" if any(has(f"experience.{key}", later) for key in ("caveat", "as_of")) or amounts(later) else later
    named = (words for words in (own, subject, rest, later * later.isascii()) if asked_terms(bare(words)).atoms)
    return next(named, narrow(clause.wording.label))


def kinds_in(words: str) -> list[Kind]:
    """In "A or B", a part may borrow the other's work or speciality: "boiler operation or repair"."""
    if places := _either_place(words):
        return [Kind(asked_terms(bare(places[0])), place) for place in places[1]]
    each = [kind for kind in map(_kind, pattern("experience.or").split(words)) if kind.whole.atoms]
    if len(each) < 2:
        return [_kind(words)]
    if has("experience.in_units", words):
        return each
    first, last = each[0], each[-1]
    is_verb_first = has("experience.verb_first", without("experience.word", words))
    if first.speciality.atoms and is_verb_first:
        rest = [k if k.speciality.atoms and known(k.work) else Kind(first.work, k.whole) for k in each[1:]]
        return [first, *rest]
    if first.speciality.atoms and not any(kind.speciality.atoms for kind in each[1:]):
        if all(settings(kind.work) for kind in each[1:]):
            return [first, *(Kind(first.work, kind.work) for kind in each[1:])]
        return [Kind(kind.work, first.speciality) for kind in each]
    is_borrowed = settings(first.work) or (not words.isascii() and not known(first.work))
    if is_borrowed and last.whole.weight > first.whole.weight:
        return [*(Kind(last.work, kind.whole) for kind in each[:-1]), last]
    return each


def posts_in(words: str) -> list[Kind]:
    """In "manager or deputy manager of a quarry" both are held at a quarry."""
    words = re.split(r"(?<![a-z])as (?!(?:of|at) )", words, maxsplit=1)[-1]
    words = re.sub("[、并]从事.*", "", words)
    if places := _either_place(words):
        return [Kind(_post(places[0]).work, place) for place in places[1]]
    each = [_post(part) for part in pattern("experience.or").split(words) if asked_terms(bare(part)).atoms]
    return [kind if kind.speciality.atoms else Kind(kind.work, each[-1].speciality) for kind in each]


def _either_place(words: str) -> tuple[str, list[Terms]] | None:
    """One kind of work, and the places that it may be done in: "cooking in a school or a hospital"."""
    found = find("experience.either_place", words)
    work = words.replace(found[0], " ") if found else ""
    if not found or has("experience.or", work) or not asked_terms(bare(work)).atoms:
        return None
    places = [asked_terms(bare(place)) for place in pattern("experience.or").split(found[0])]
    return (work, places) if all(place.atoms for place in places) else None


def _kind(words: str) -> Kind:
    if setting := find("experience.setting", words):
        place, work = (asked_terms(bare(part)) for part in (setting[0], words.replace(setting[0], " ")))
        if work.atoms and place.atoms:
            return Kind(work, place)
    is_verb_first = has("experience.verb_first", without("experience.word", words))
    halves = [asked_terms(bare(half)) for half in pattern("experience.done_in").split(words, maxsplit=1)]
    if len(halves) == 2 and all(half.atoms for half in halves) and not is_verb_first and not known(halves[1]):
        return Kind(*halves)
    placed, atoms = _apart(asked_terms(bare(words)))
    if team := [atom for atom in atoms if "@team" in atom.keys]:
        return Kind(_of(team), _of([*placed, *(atom for atom in atoms if atom not in team)]))
    fields = [at for at, atom in enumerate(atoms) if known(_of([atom]))]
    if is_verb_first:
        first, last = 0, 1
    elif len(atoms) > 3 and all(atom.kind == "han" for atom in atoms[-3:]):
        # The last word is the work, and most words have two characters.
        first, last = len(atoms) - 2, len(atoms)
    else:
        first, last = len(atoms) - 1 if fields[-1:] == [len(atoms) - 1] else len(atoms) // 2, len(atoms)
    return Kind(_of(atoms[first:last]), _of([*placed, *atoms[: max(first, 0)], *atoms[last:]]))


def _apart(words: Terms) -> tuple[list[Atom], list[Atom]]:
    """The settings, and the rest. Where a setting is all that is named, any work in it will do."""
    rest = [atom for atom in words.atoms if not settings(_of([atom]))]
    return ([atom for atom in words.atoms if atom not in rest], rest) if rest else ([], list(words.atoms))


def _post(words: str) -> Kind:
    """The post's name, and where it is held: "site manager on housing schemes"."""
    place = find("experience.setting", words)
    where = [place[0]] if place and asked_terms(bare(words.replace(place[0], " "))).atoms else []
    words = without("experience.word", words.replace(where[0], " ") if where else words)
    name, *rest = pattern("experience.post_ends").split(words[_first_word(words) :], maxsplit=1)
    placed, post = _apart(asked_terms(bare(name)))
    return Kind(_of(post), _of([*placed, *asked_terms(bare(" ".join([*where, *rest]))).atoms]))


def _first_word(words: str) -> int:
    found = re.finditer(r"\S+", words)
    return next((word.start() for word in found if terms(word[0]).atoms or has("experience.line_word", word[0])), 0)


def bare(words: str) -> str:
    """质量管理 is any work in quality, where 团队管理 is more than being in a team."""
    rest = outside_fields("experience.word", words)
    return plain if asked_terms(plain := outside_fields("experience.filler", rest)).atoms else rest


def _of(atoms: list[Atom]) -> Terms:
    return Terms(tuple(atoms), frozenset(key for atom in atoms for key in atom.keys))
