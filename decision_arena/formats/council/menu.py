"""A question with numbered choices, and what an answer means: a number, a word in either language, or a sentence."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, get_args

from rapidfuzz import fuzz

from decision_arena.core.events import Question
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import UsageError
from decision_arena.wording import Lang, tr, words

Act = Literal[
    "go", "leave", "back", "change", "instruct", "settle", "drop", "turn", "expand", "converge", "pause", "more"
]

_TAKES_TEXT: tuple[Act, ...] = ("change", "instruct", "settle", "drop", "turn", "expand", "more")
_MAY_LEAD: tuple[Act, ...] = ("settle", "drop", "more")
"""Their words need no colon before the text."""
_NUMBER = re.compile(r"(?:选择?|option|no\.?|#)?(第)?\s*\(?(\d{1,4}|[一二三四五六七八九十])(?(1)个?)[)项号.。]*", re.I)
_COURTESY = re.compile(r"^(?:请|那|就|好的?|please|lets|okay|ok|yes)+|(?:吧|了|啊|谢谢|please|thanks|now)$")
_MISSPELT = 80
_LONGEST = 2000
"""Characters. An instruction is repeated in every later request."""


class Choice(NamedTuple):
    act: Act
    text: str = ""
    label: str = ""


@dataclass(frozen=True)
class Menu:
    lang: Lang
    heading: str
    choices: Sequence[Choice]
    free: Act
    """What a sentence of the user's own means."""
    unlisted: Sequence[Act] = ()
    """Also understood, by their words."""

    @property
    def question(self) -> Question:
        lines = [f"  {number}. {choice.label}" for number, choice in enumerate(self.choices, 1)]
        hint = tr(self.lang, f"council.hint_{self.free}")
        return Question(text="\n".join(["", self.heading, *lines, hint]), choices=[c.label for c in self.choices])

    @property
    def default(self) -> Choice:
        """The first that decides nothing for the user."""
        return next(choice for choice in self.choices if not choice.text)

    def read(self, typed: str) -> Choice:
        text = one_line(typed)
        if len(text) > _LONGEST:
            raise UsageError("council.too_long", limit=_LONGEST)
        labelled = next((choice for choice in self.choices if fold(choice.label) == fold(text)), None)
        if chosen := labelled or self._whole(text) or self._with_text(text):
            return chosen
        if self.free != "drop" and _is_unclear(text):
            raise UsageError("council.not_understood", count=len(self.choices))
        is_question = self.free == "settle" and text.endswith(("?", "？"))
        return Choice("more" if is_question else self.free, text)

    def _whole(self, text: str) -> Choice | None:
        """`2`, `继续`, or `好的，继续吧`."""
        plain = unicodedata.normalize("NFKC", text)
        if (number := number_in(plain)) is not None:
            if not 1 <= number <= len(self.choices):
                raise UsageError("council.not_understood", count=len(self.choices))
            return self.choices[number - 1]
        if re.fullmatch(r"\d(?:\s*[,、 和]\s*\d)+", plain):
            raise UsageError("council.one_choice")
        *before, last = [part for part in re.split(r"[,。!;]", plain) if _bare(part)] or [plain]
        acts = _acts_named(last if all("go" in _acts_named(part) for part in before) else plain)
        if chosen := self._offered(acts):
            return chosen
        if acts:
            raise UsageError("council.not_offered", text=text, count=len(self.choices))
        return None

    def _with_text(self, text: str) -> Choice | None:
        """`3: the budget is fixed`, `settle: …`, or `去掉老周`."""
        if parts := re.fullmatch(r"(.{1,24}?)\s*(?:[:：]|(?<=\d)(?:、|\. ))\s*(.+)", text):
            chosen = self._numbered(parts[1]) or self._offered(_acts_named(parts[1]))
            if chosen and chosen.act in _TAKES_TEXT:
                return Choice(chosen.act, _joined(chosen, parts[2]))
        for act in (act for act in _MAY_LEAD if self._offered([act])):
            leads = words(f"council.leads_{act}")
            if led := re.fullmatch(rf"(?:请|please )?(?:{leads.zh}|(?:{leads.en})\b)[ ,，]*(.+)", text, re.I):
                return Choice(act, led[1])
        first, _, rest = text.partition(" ")
        if rest and first.isdecimal() and (chosen := self._numbered(first)):
            # "3 months is too long" and "3 the budget is fixed" look the same.
            raise UsageError("council.number_or_sentence", number=first, label=chosen.label)
        return None

    def _numbered(self, text: str) -> Choice | None:
        number = number_in(text) or 0
        return self.choices[number - 1] if 1 <= number <= len(self.choices) else None

    def _offered(self, acts: Sequence[Act]) -> Choice | None:
        offered = [*(choice.act for choice in self.choices), *self.unlisted]
        return next((Choice(act) for act in acts if act in offered), None)


def number_in(text: str) -> int | None:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return int(found[2] if found[2].isdecimal() else unicodedata.numeric(found[2])) if found else None


def _joined(chosen: Choice, more: str) -> str:
    return f"{chosen.text}: {more}" if chosen.text and chosen.act == "settle" else more


def _acts_named(text: str) -> list[Act]:
    return [act for act in get_args(Act) if _bare(text) in _vocabulary(f"words_{act}", f"choice_{act}")]


def _is_unclear(text: str) -> bool:
    """Taken for an instruction, a slip such as `contnue` would cost a round."""
    bare, known = _bare(text), _vocabulary(*(f"words_{act}" for act in get_args(Act)))
    is_slip = text.isascii() and " " not in text and any(fuzz.ratio(bare, word) > _MISSPELT for word in known)
    return len(bare) < 2 or is_slip or bare in _vocabulary("words_unclear")


@cache
def _vocabulary(*keys: str) -> set[str]:
    texts = (words(f"council.{key}", angle="") for key in keys)
    return {_bare(word) for both in texts for word in f"{both.zh}|{both.en}".split("|")}


def _bare(text: str) -> str:
    plain = re.sub(r"[\W_]", "", fold(text))
    return _COURTESY.sub("", plain) or plain or ("?" if "?" in fold(text) else "")
