"""Warnings about the field of bids. None of them changes a verdict."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from decision_arena.case.formula import rounded
from decision_arena.case.ranking import readings
from decision_arena.case.units import convert, plain, show
from decision_arena.domain.case import CaseFile, Measure, Notice
from decision_arena.domain.document import Document, cite
from decision_arena.domain.evaluation import Evaluation
from decision_arena.domain.quantity import Quantity
from decision_arena.wording import tr

# The triggers for a price review in Chinese government procurement, which serve elsewhere as a rule of thumb.
_LOW_SHARE = {"mean": Decimal("0.5"), "next": Decimal("0.5"), "cap": Decimal("0.45")}
_FEWEST_BIDS = 3
_GOVERNMENT = "政府采购"


def low_price_notices(case: CaseFile, options: list[str]) -> Iterator[Notice]:
    for measure in (measure for measure in case.measures if measure.is_price):
        prices = {option: values[0] for option in options if (values := readings(case, option, measure))}
        for option, price in prices.items():
            marks = _yardsticks(case, measure, price, [other for o, other in prices.items() if o != option])
            below = next((kind for kind, mark in marks.items() if price < mark * _LOW_SHARE[kind]), None)
            if below:
                text = tr(
                    case.lang,
                    f"case.low_price_{below}",
                    option=case.name_of(option),
                    price=show(Quantity(value=price, unit=measure.unit), case.lang),
                    share=plain(rounded(price / marks[below] * 100, 0)),
                )
                quotes = [citation for fact in case.standing(option, measure.id) for citation in fact.citations]
                yield Notice(kind="low_price", text=text, citations=quotes[:1])


def _yardsticks(case: CaseFile, measure: Measure, price: Decimal, rivals: list[Decimal]) -> dict[str, Decimal]:
    marks = {"next": min(rivals), "mean": (price + sum(rivals)) / (len(rivals) + 1)} if rivals else {}
    limits = [
        limit for r in case.requirements if r.measure == measure.id for limit in r.limits if "<" in limit.comparator
    ]
    caps = [cap.value for limit in limits if (cap := convert(limit.quantity, measure.unit))]
    return {kind: mark for kind, mark in (marks | ({"cap": min(caps)} if caps else {})).items() if mark > 0}


def few_bids_notices(case: CaseFile, evaluation: Evaluation, documents: Sequence[Document]) -> Iterator[Notice]:
    """Only a government tender needs three responsive bids; a company sets its own rule."""
    left = sum(standing.status != "disqualified" for standing in evaluation.standings)
    bids = {file for option in case.options for file in option.files}
    if not bids or left >= _FEWEST_BIDS:
        return
    for document in (document for document in documents if document.file not in bids):
        for position, block in enumerate(document.blocks):
            if _GOVERNMENT in block.text:
                text = tr(case.lang, "case.few_bids", count=left)
                yield Notice(kind="few_bids", text=text, citations=[cite(document, position, _GOVERNMENT)])
                return
