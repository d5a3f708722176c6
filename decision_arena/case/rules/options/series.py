"""One sentence that gives each option a figure, and says only once what the figures are."""

import re

from decision_arena.case.mention import narrow
from decision_arena.case.rules.options.finding import Names
from decision_arena.case.rules.papers.passages import parts
from decision_arena.case.rules.requirements.bounds import Amount, amounts
from decision_arena.case.rules.terms import terms
from decision_arena.case.rules.vocabulary import has, without

_ITEMS = r"[，；;、]|,(?!\d{3})| and "
_NUMBER = re.compile(r"[\d,.]+")
_LONGEST = 400


def in_series(sentence: str, names: Names) -> list[tuple[str, str]]:
    """Each option, with the sentence as it would be if it told of that one alone. Empty for any other sentence."""
    named = names.within(sentence)
    if len(named) < 2 or len(sentence) > _LONGEST:
        return []
    return _respectively(sentence, named, names) or _elliptical(sentence, names)


def _respectively(sentence: str, named: list[str], names: Names) -> list[tuple[str, str]]:
    """ "A and B charge £5 and £6 respectively." """
    text, figures = names.blank(sentence), amounts(sentence)[-len(named) :]
    if not has("name.respectively", text) or len(figures) < len(named) or not _are_alike(figures):
        return []
    start, end = figures[0].mention.start, figures[-1].mention.end
    if names.within(sentence[start:]) or not _is_bare(sentence[start:end], names):
        return []
    if any(amount.quantity.unit == figures[0].quantity.unit for amount in amounts(sentence)[: -len(named)]):
        return []
    lead, tail = (without("name.respectively", each) for each in (text[:start], text[end:]))
    lead = re.sub(r"(?<=  )(?:[、,和与及]|and)(?= )", " ", lead)
    return [(option, f"{lead}{a.mention.text}{tail}") for option, a in zip(named, figures, strict=True)]


def _elliptical(sentence: str, names: Names) -> list[tuple[str, str]]:
    """ "The yearly fee is £5 for A, £6 for B and £7 for C." """
    pieces = [piece for piece in parts(sentence, _ITEMS) if piece]
    items = [piece for piece in pieces if names.within(piece)]
    options = [option for item in items if (option := names.only(item))]
    figures = [amounts(names.blank(item)) for item in items]
    if len(set(options)) < len(items) or any(len(own) != 1 for own in figures) or items != pieces[-len(items) :]:
        return []
    united = tuple(own[0] for at, own in enumerate(figures) if own[0].quantity.unit or not at)
    if len(united) < len(figures) and not re.fullmatch(r"[\d,.]+ ?[^\d万亿]+(?<!million)", united[0].mention.text):
        return []
    if not _are_alike(united) or not all(_is_bare(item, names) for item in items[1:]):
        return []
    opening = narrow(sentence)[: sentence.index(items[0])]
    first, mention = names.blank(items[0]), figures[0][0].mention
    lead = without("name.respectively", f"{opening}{first[: mention.start]}")
    # The first figure may carry a period that the others leave unsaid.
    _, stroke, period = mention.quantity.unit.partition("/")
    said = [
        own[0].mention.text + f"{stroke}{period}" * (own[0] in united and "/" not in own[0].quantity.unit)
        for own in figures
    ]
    # Or its unit, as in "20 minutes for A and 25 for B".
    said = [
        text if own[0] in united else _NUMBER.sub(text, mention.text, 1)
        for text, own in zip(said, figures, strict=True)
    ]
    return [(option, f"{lead}{text}{first[mention.end :]}") for option, text in zip(options, said, strict=True)]


def _are_alike(figures: tuple[Amount, ...]) -> bool:
    return len({amount.quantity.unit.partition("/")[0] for amount in figures}) == 1


def _is_bare(text: str, names: Names) -> bool:
    """Nothing but names and figures."""
    rest = names.blank(without("name.legal_form", text))
    for amount in amounts(rest):
        rest = rest.replace(narrow(amount.mention.text), " ")
    return (
        not terms(rest).atoms and not has("judge.loose_negation", rest) and not any(a.comparator for a in amounts(text))
    )
