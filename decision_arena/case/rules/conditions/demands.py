"""The core of a condition with no figure: what is left without its title, its reasons and its remarks."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from decision_arena.case.mention import narrow
from decision_arena.case.rules.papers.passages import parts, segments
from decision_arena.case.rules.terms import Atom, Terms, terms
from decision_arena.case.rules.vocabulary import find, has, keys, pattern, without

_IN_A_LIST = r" (?!whether|by|via|either|using)(?:\w+ ){1,2}or | (?:[A-Z]\w+, ){0,6}[A-Z]\w+,? and [A-Z]"
_PIECES = rf"[，；;。]|,(?!\d{{3}}|{_IN_A_LIST})|(?=以便|以免| so that | because )"
_NEXT_VERB = r" and (?=(?:keep|continue|carry on|still|remain) )"
LIGHT = {"record", "connect", "join", "attempt", "outage", "permit", "run", "work", "send", "enforce", "level"}
_IDLE = {*LIGHT, "<staff>", "<retention>"}
FEATURES = {"sso", "mfa", "onprem", "offline", "<offline>", "suppress"}


@dataclass(frozen=True)
class Demand:
    text: str
    is_negative: bool = False
    """It forbids what `core` names."""

    @cached_property
    def core(self) -> Terms:
        text = self.text
        if self.is_negative and (barred := find("demand.barred", text) or find("judge.forbids", text)):
            after = without("demand.leave", text[barred.end() :])
            text = (
                after
                if likeness(after).weight >= 2 or has("demand.act", alike(after))
                else f"{text[: barred.start()]} ; {after}"
            )
        doer, place, rest = alike(text).partition("onprem")
        # An answer need not list again what it is that stays on the premises.
        return likeness(place + rest if place and not has("demand.and", doer) and not self.is_negative else text)

    @cached_property
    def names(self) -> list[str]:
        """Protocols, formats and products, which an answer may give with none of the other words."""
        return [found[0] for found in pattern("demand.name").finditer(alike(self.text)) if likeness(found[0]).atoms]

    @cached_property
    def marked(self) -> set[str]:
        """Words that no answer may leave out: "night" in "every night shift", and each of "A and B"."""
        text = self.text
        is_detail = self.features and not has("demand.beside_a_feature", alike(text))
        kinds = ("demand.marked",) if is_detail else ("demand.marked", "demand.joined")
        words = [found[0] for key in kinds for found in pattern(key).finditer(text)]
        reworded = self.core.keys - terms(text).keys - LIGHT
        return {key for word in words for key in likeness(word).keys} | reworded | self.core.codes

    @cached_property
    def telling(self) -> list[Atom]:
        """The demand's words, less whatever it is that must do the thing."""
        text = self.text
        modal = find("force.modal", text)
        is_doer = modal and not has("demand.passive", text[modal.end() :])
        doer = likeness(text[: modal.start()]).keys - self.marked if modal and is_doer else frozenset[str]()
        words = [atom for atom in self.core.atoms if atom.keys.isdisjoint(doer)]
        return [atom for atom in words if atom.keys.isdisjoint(_IDLE)] or words

    @cached_property
    def features(self) -> frozenset[str]:
        """Well-known ones, which are the point of a demand whatever else it lists: working offline, say."""
        return frozenset() if has("judge.dated", self.text) else self.core.keys & FEATURES

    def is_barely_in(self, said: Terms) -> bool:
        """In "the pump must be submersible", the words before the verb show nothing."""
        modal = find("force.modal", self.text)
        thing = likeness(self.text[: modal.start()]).keys if modal else frozenset[str]()
        quality = [atom for atom in self.core.atoms if not atom.keys & thing]
        return bool(thing and quality) and 2 * sum(bool(a.keys & said.keys) for a in quality) < len(quality)


def without_reasons(text: str) -> str:
    """A reason may hold a "no" or a place that is no part of the condition."""
    if (hence := find("demand.hence", text)) and has("force.modal", text[hence.end() :]):
        text = text[hence.end() :].strip()
    if has("demand.because", text) and (modal := find("force.modal", text)) and ", " in text[: modal.start()]:
        text = text[text.rindex(", ", 0, modal.start()) + 2 :]
    spans = list(segments(text, _PIECES))
    is_reason = [has("demand.reason", text[a:z].strip(" .")) or has("lesser.refused", text[a:z]) for a, z in spans]
    last = max(
        (at for at, (a, z) in enumerate(spans) if has("force.modal", text[a:z]) and not is_reason[at]), default=0
    )
    reasons = (start for at, (start, _) in enumerate(spans) if at > last and is_reason[at])
    return text[:cut].rstrip(" ,，;；") if (cut := next(reasons, 0)) else text


@lru_cache(maxsize=4096)
def demands_in(text: str) -> tuple[Demand, ...]:
    """Every one must be shown."""
    pieces = [
        piece.strip(" .") for piece in parts(without("demand.title", without_reasons(text)), f"{_PIECES}|{_NEXT_VERB}")
    ]
    pieces = [piece for piece in pieces[:-1] if not has("demand.ground", piece)] + pieces[-1:]
    first = next((at for at, piece in enumerate(pieces) if has("force.modal", piece)), 0)
    if any(has("demand.setting", piece) for piece in pieces[:first]):
        pieces, first = [" ".join(pieces[: first + 1]), *pieces[first + 1 :]], 0
    if not pieces:
        return ()
    kept = [pieces[first]]
    for piece in pieces[first + 1 :]:
        # With no "must" of its own, a negative only spells out the demand before it.
        is_gloss = has("judge.loose_negation", piece) and not has("force.modal", piece) and "  " not in alike(piece)
        is_gloss = is_gloss or (has("demand.wider", piece) and _demand(kept[-1]).is_negative)
        kept += [] if is_gloss or has("demand.remark", piece) else [piece]
    if placed := [piece for piece in kept if re.search("onprem|onsite", alike(piece))]:
        kept = [piece for piece in kept if piece in placed or not has("demand.kept_in", piece)]
    return tuple(demand for demand in map(_demand, kept) if demand.core.atoms or demand.text is pieces[first])


def bans_in(text: str) -> list[Terms]:
    """What the condition's later parts rule out, whether or not they are demands of their own."""
    later = parts(without_reasons(text), _PIECES)[1:]
    found = (find("judge.forbids", piece.strip()) or find("demand.barred", piece.strip()) for piece in later)
    return [likeness(denial.string[denial.end() :]) for denial in found if denial]


def _demand(piece: str) -> Demand:
    plain = without("judge.padding", alike(piece)).strip()
    if has("judge.forbids", plain) or has("demand.barred", plain):
        return Demand(piece, is_negative=True)
    modal = find("force.modal", piece)
    if modal and "onprem" in alike(piece[modal.end() :]):
        return Demand(piece[modal.end() :].strip())
    if modal and has("demand.possession", piece[modal.end() :]) and likeness(piece[modal.end() :]).atoms:
        # An answer need not repeat what it is that has the thing, but a certificate must be the right person's.
        return Demand(piece if has("demand.person", piece[: modal.start()]) else piece[modal.end() :].strip())
    return Demand(piece)


@lru_cache(maxsize=8192)
def alike(text: str, is_buyers: bool = True) -> str:
    """With one word for each family of wordings. "Our servers" are the buyer's only in the buyer's own papers."""
    plain = re.sub(r"\b(?!toll|duty|hands|interest)([a-z]{3,20})-free\b", r"without \1 ,", narrow(text), flags=re.I)
    plain = pattern("hosting.ours").sub("  onprem " if is_buyers else "  cloud ", plain)
    for key in keys("alike"):
        plain = pattern(key).sub(f"  {key.partition('.')[2]} ", plain)
    return plain


@lru_cache(maxsize=8192)
def likeness(text: str, is_buyers: bool = True) -> Terms:
    plain = alike(text, is_buyers)
    for key in ("judge.padding", "demand.timing", "demand.filler"):
        plain = pattern(key).sub(" ", plain)
    return in_words(terms(plain))


def in_words(found: Terms) -> Terms:
    """Two characters that stand alone are a word, where one in a longer run is only a part of one."""
    shared = Counter(key for atom in found.atoms for key in atom.keys)
    is_word = [atom.kind == "han" and all(shared[key] == 1 for key in atom.keys) for atom in found.atoms]
    return replace(
        found, atoms=tuple(replace(a, kind="word") if w else a for a, w in zip(found.atoms, is_word, strict=True))
    )


def halves(demand: Demand) -> list[Demand]:
    """The two things in "A and B", which may be answered apart."""
    text = without("clause.or_more", demand.text)
    text = " ".join(without("concepts.sign_on", text).split()) if demand.names[1:] else text
    if both := re.search(r"\b((?:at |in )?[\w-]{1,20}(?: [\d.]+)?) and ((?:at |in )?[\w-]{1,20}(?: [\d.]+)?)", text):
        return [Demand(text.replace(both[0], half), demand.is_negative) for half in both.groups()]
    sides = re.split("以及|(?<![参饱])[和与及](?![格时])", text)
    is_pair = len(sides) == 2 and not demand.is_negative and all(likeness(side).atoms for side in sides)
    return [Demand(side) for side in sides] if is_pair else []


def alternatives(demand: Demand) -> list[Demand]:
    """ "A or B", or a name with its initials in brackets. Words that the choices may share stay with each."""
    text = without("clause.or_more", demand.text)
    if demand.is_negative:
        return [demand]
    if initials := re.search(r"\(([A-Z]{3,7})\)", text):
        return [Demand(text.replace(initials[0], " ")), Demand(initials[1])]
    if subjects := re.fullmatch(r"(.{8,200} in )([^,]{3,40}, .{3,100} or .{3,40})", text.strip()):
        return [Demand(subjects[1] + each) for each in re.split(r",? or |, ", subjects[2])]
    choices = pattern("clause.or").split(text)
    if len(choices) == 2 and has("judge.credential", text) and all(likeness(each).weight >= 2 for each in choices):
        return [Demand(each) for each in choices]
    return [demand]
