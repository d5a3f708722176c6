"""Small case files, built directly."""

from decimal import Decimal

from decision_arena.domain.case import AwardRule, CaseFile, Fact, Measure, Option, Requirement, Term
from decision_arena.domain.document import Citation
from decision_arena.domain.quantity import Limit, Quantity

QUOTE = [Citation(file="tender.docx", locator="¶1", quote="as written")]
PRICE = Measure(id="val1", name="price", unit="CNY", is_price=True)
MARK = Measure(id="val2", name="technical mark", maximum=Decimal(70))
LOWEST_PRICE = AwardRule(text="lowest price", direction="lowest", terms=[Term(name="price", formula="val1")])
COMPOSITE = AwardRule(
    text="highest score",
    direction="highest",
    terms=[Term(name="price", weight=Decimal(30), formula="lowest(val1) / val1"), Term(name="mark", formula="val2")],
)


def amount(value, unit=""):
    return Quantity(value=Decimal(str(value)), unit=unit)


def gate(identifier, name, comparator=None, limit=None, force="gate", measure=None):
    limits = [Limit(comparator=comparator, quantity=limit)] if limit else []
    return Requirement(
        id=identifier, name=name, text=name, force=force, limits=limits, measure=measure, citations=QUOTE
    )


CAP = gate("req1", "price cap", "<=", amount(1000, "CNY"), measure="val1")
WARRANTY = gate("req2", "warranty", ">=", amount(3, "year"))


def fact(option, subject, value, unit=""):
    reading = {"met": value} if isinstance(value, bool) else {"quantity": amount(value, unit)}
    return Fact(option=option, subject=subject, citations=QUOTE, **reading)


def tender(bids, award=LOWEST_PRICE, requirements=(CAP, WARRANTY), facts=(), **more):
    """`bids` maps a name to (price, months of warranty, mark). None is silence."""
    stated = [
        fact(name, subject, value, unit)
        for name, values in bids.items()
        for subject, unit, value in zip(("val1", "req2", "val2"), ("CNY", "month", ""), values, strict=False)
        if value is not None
    ]
    return CaseFile(
        lang="en",
        options=[Option(id=name, name=name) for name in bids],
        requirements=list(requirements),
        measures=[PRICE, MARK],
        award=award,
        facts=[*stated, *facts],
        **more,
    )
