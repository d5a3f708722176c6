"""The background points of a case, and a question drawn from its documents."""

from collections.abc import Sequence

from decision_arena.case.rules.papers.passages import LONGEST_QUOTE, split_ref
from decision_arena.case.rules.papers.sources import Source
from decision_arena.case.rules.requirements.bounds import amounts
from decision_arena.case.rules.requirements.zones import zone_of
from decision_arena.case.rules.vocabulary import has, is_only
from decision_arena.domain.case import Point
from decision_arena.wording import Lang, tr

_MOST_POINTS = 5
_ORDER = ("rules", "record", "addendum", "offer")


def background(typed: Source, sources: Sequence[Source]) -> list[Point]:
    """What the user gave, then what is being bought or decided, then the opening prose that says why."""
    given = [Point(text=p.block.text, citations=[p.cite()]) for p in typed.places if p.block.locator == "background"]
    prose = [
        place
        for source in sources
        for place in source.places[:80]
        if not place.is_heading and not place.block.cells and len(place.block.text.encode()) > 90
    ]
    prose = [place for place in prose if not any(has("summary.aside", text) for text in place.headings[-2:])]
    opening = [place for place in prose[:2] if zone_of(place) != "gate" and _tells_the_need(place.block.text)]
    opening += [
        place for place in prose if zone_of(place) == "background" or has("summary.label", place.block.text[:12])
    ]
    opening = list(dict.fromkeys(opening)) or [place for place in prose if not zone_of(place)][:1]
    found = [
        Point(text=split_ref(sentence)[1], citations=[place.cite(sentence)])
        for place in opening
        for sentence in place.sentences
        if len(sentence) <= LONGEST_QUOTE
        and sentence.endswith(("。", "."))
        and (
            _tells_the_need(sentence)
            or (not has("force.modal", sentence) and (amounts(sentence) or len(sentence) > 25))
        )
        and not any(has(key, sentence) for key in ("formality.deadline", "summary.clerical"))
    ]
    # The first point is the one that a summary shows.
    found.sort(key=lambda point: not _tells_the_need(point.text))
    return [*given, *found[:_MOST_POINTS]]


def _tells_the_need(text: str) -> bool:
    return has("summary.need", text) and not has("force.consequence", text)


def question(sources: Sequence[Source], lang: Lang) -> str:
    source = min(sources, key=lambda each: (_ORDER.index(each.kind), each.document.sha256))
    titles = [title for title in source.titles if not is_only("name.organisation", title) and len(title) > 5]
    title = max(
        titles,
        key=lambda text: (has("kind.rules", text) and not is_only("kind.rules", text), len(text)),
        default=source.stem,
    )
    return tr(lang, "rules.topic_hiring" if has("kind.vacancy", title) else "rules.topic", title=title)
