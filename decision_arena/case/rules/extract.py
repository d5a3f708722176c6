"""From the request and the documents to a case file, by rule."""

from collections.abc import Sequence

from decision_arena.case.rules.topic import alternatives, proposal
from decision_arena.domain.brief import Brief
from decision_arena.domain.case import CaseFile, Option, Point, Requirement
from decision_arena.domain.document import Document, cite
from decision_arena.wording import Lang, tr


def extract_case(brief: Brief, documents: Sequence[Document], lang: Lang, people: Sequence[Option] = ()) -> CaseFile:
    typed = brief.as_document()
    names = [] if documents else alternatives(brief.topic) or [proposal(brief.topic)]
    options = [Option(id=f"opt{n}", name=name) for n, name in enumerate(sorted(filter(None, names)), 1)]
    points = [(b.locator, Point(text=b.text, citations=[cite(typed, at)])) for at, b in enumerate(typed.blocks)]
    stated = [point for locator, point in points if locator.startswith("constraint")]
    return CaseFile(
        lang=lang,
        goal=brief.topic,
        background=[point for locator, point in points if locator == "background"],
        options=list(people) or options,
        requirements=[
            Requirement(id=f"req{n}", name=point.text, text=point.text, force="gate", citations=point.citations)
            for n, point in enumerate(stated, 1)
        ],
        has_documents=bool(documents),
    )


def draw_topic(documents: Sequence[Document], lang: Lang) -> str:
    titles = [block.text for document in documents for block in document.blocks if block.kind == "heading"]
    return tr(lang, "rules.topic", title=titles[0] if titles else documents[0].file)
