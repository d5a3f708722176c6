"""What each turn of a debate returns, and the rules that code holds it to. Complaints are worded for the model."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from decision_arena.domain.ballots import VOTES
from decision_arena.domain.brief import TYPED
from decision_arena.domain.text import dice, same_numbers_and_negations
from decision_arena.formats.dossier import Dossier
from decision_arena.formats.replies import Quote, Reply, Said
from decision_arena.wording import Lang, tr

LEAST_ARGUMENTS = 3
_SAME = 0.95
_UNIT = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:['’.,-][^\W\u3400-\u9fff]+)*")
_SPLIT = r"(?<![\d.])(?:3 ?[-–:：比] ?0|2 ?[-–:：比] ?1|1 ?[-–:：比] ?2|0 ?[-–:：比] ?3)(?!\.?\d)"
_VERDICT = re.compile(
    rf"(?:投票|我投|比分|\bvotes?\b|\bballot\b|\bscore\b)[^。.\d]{{0,12}}{_SPLIT}"
    rf"|{_SPLIT} ?(?:票|投给|判|for the|in favou?r)"
    r"|票投给|我投[正反]方|[正反]方(?:获胜|胜出)|\bI (?:will )?vote\b|\b(?:wins|won) (?:the|this) debate\b",
    re.I,
)


class Length(NamedTuple):
    least: int
    aim: int
    most: int


LENGTHS: dict[Lang, Length] = {"zh": Length(130, 200, 280), "en": Length(85, 130, 185)}
"""Of a speech, in Chinese characters or English words. Models count loosely, so the bounds are wide."""

PointId = Annotated[str, AfterValidator(lambda said: "c" + said.casefold().removeprefix("c"))]
Quotes = Annotated[list[Quote], Field(max_length=3)]


class AnswerReply(Reply):
    answers: PointId
    text: Said
    quotes: Quotes = []


class ArgumentReply(Reply):
    text: Said
    quotes: Quotes = []
    check: str = ""


class SpeechReply(Reply):
    rebuttal: AnswerReply | None = None
    arguments: list[ArgumentReply]


class HostReply(Reply):
    text: Said


class CommentReply(Reply):
    pros: Said
    cons: Said
    open: Said


class BallotReply(Reply):
    reason: Said
    pros: int = Field(ge=0)
    cons: int = Field(ge=0)


def length_of(text: str) -> int:
    """Each Chinese character, other word and number counts as one. Punctuation does not count."""
    return len(_UNIT.findall(text))


def check_speech(speech: SpeechReply, targets: Sequence[str], dossier: Dossier, lang: Lang) -> None:
    """`targets` are the other side's points that may be answered. All faults are named at once, to save repairs."""
    faults = []
    if targets and (speech.rebuttal is None or speech.rebuttal.answers not in targets):
        faults.append(tr(lang, "debate.fault_rebuttal", ids=", ".join(targets)))
    if speech.rebuttal and not targets:
        faults.append(tr(lang, "debate.fault_first"))
    if _distinct([argument.text for argument in speech.arguments]) < LEAST_ARGUMENTS:
        faults.append(tr(lang, "debate.fault_arguments"))
    for number, argument in enumerate(speech.arguments, 1):
        if length_of(argument.check) < 2 and not _is_sourced(argument, dossier):
            faults.append(tr(lang, "debate.fault_uncheckable", number=number))
    said = [speech.rebuttal.text if speech.rebuttal else "", *(f"{a.text} {a.check}" for a in speech.arguments)]
    length, bounds = length_of(" ".join(said)), LENGTHS[lang]
    if not bounds.least <= length <= bounds.most:
        faults.append(tr(lang, "debate.fault_length", length=length, aim=bounds.aim))
    if faults:
        raise ValueError(" ".join(faults))


def check_question(question: AnswerReply, targets: Sequence[str], lang: Lang) -> None:
    if question.answers not in targets or not re.search("[?？]", question.text):
        raise ValueError(tr(lang, "debate.fault_question", ids=", ".join(targets)))
    _check_brief(question.text, LENGTHS[lang].aim, lang)


def check_neutral(text: str, lang: Lang) -> None:
    """The host and the judge vote later, so what they say aloud must not give a ballot away."""
    if _VERDICT.search(text):
        raise ValueError(tr(lang, "debate.fault_verdict"))
    _check_brief(text, 3 * LENGTHS[lang].aim, lang)


def check_ballot(ballot: BallotReply, lang: Lang) -> None:
    if ballot.pros + ballot.cons != VOTES:
        raise ValueError(tr(lang, "debate.fault_total"))


def _check_brief(text: str, most: int, lang: Lang) -> None:
    if length_of(text) > most:
        raise ValueError(tr(lang, "debate.fault_length", length=length_of(text), aim=most // 2))


def _is_sourced(argument: ArgumentReply, dossier: Dossier) -> bool:
    """Quoting the motion proves nothing about it."""
    return any((c.file, c.locator) != (TYPED, "topic") for c in dossier.locate(argument.quotes).citations)


def _distinct(texts: list[str]) -> int:
    return sum(
        not any(dice(text, other) >= _SAME and same_numbers_and_negations(text, other) for other in texts[:at])
        for at, text in enumerate(texts)
    )
