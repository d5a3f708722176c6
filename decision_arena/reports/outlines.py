"""The same sections in three orders: the usual report, a tender evaluation report, and a MADR record."""

from collections.abc import Sequence

from decision_arena.reports import argument, arithmetic, evidence, front, provenance
from decision_arena.reports.layout import Block, Paper, Section
from decision_arena.reports.signing import signatures
from decision_arena.reports.view import View


def standard(view: View) -> Paper:
    page, in_full = front.front_page(view)
    listing = evidence.requirements(view)
    body = [
        in_full,
        evidence.background(view),
        evidence.matrix(view),
        listing,
        arithmetic.award_rule(view),
        arithmetic.arithmetic(view),
        evidence.checks(view),
        argument.argument(view),
        argument.weighed(view),
        argument.risks(view),
        argument.actions(view),
        argument.losers(view),
        argument.questions(view),
        provenance.files(view),
        provenance.run_record(view),
        argument.digest(view),
        signatures(view),
    ]
    return paper(view, view.say("kind_report"), page, body)


def paper(view: View, kind: str, page: Sequence[Block], body: Sequence[Section]) -> Paper:
    sections = [*body, provenance.sources(view, [*page, *body])]
    footer = view.say("footer_offline" if view.offline else "footer", run=view.record.start.run_id)
    return Paper(view.lang, kind, front.title(view), page, [each for each in sections if each.blocks], footer)
