"""The same sections in three orders: the usual report, a tender evaluation report, and a MADR record."""

from collections.abc import Iterator, Sequence

from decision_arena.reports import argument, arithmetic, evidence, front, provenance, signing
from decision_arena.reports.findings import findings
from decision_arena.reports.layout import Block, Line, Paper, Section, bullets, present, section, table
from decision_arena.reports.view import View


def standard(view: View) -> Paper:
    page, in_full = front.front_page(view)
    body = [
        in_full,
        section(view.say("background"), *evidence.background(view), evidence.options(view)),
        evidence.matrix(view),
        evidence.requirements(view),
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
        signing.signatures(view),
    ]
    return _paper(view, "kind_report", page, body)


def tender(view: View) -> Paper:
    """The six contents of a 评标报告 (财政部令第87号, article 58). A person fills in what no file tells."""
    page, in_full = front.front_page(view)
    blanks = [[view.say(f"tender_{key}"), ""] for key in ("notice", "opening_date", "opening_place")]
    members = [["", "", ""]] * 5
    body = [
        in_full,
        section(
            view.say("tender_opening"),
            *evidence.background(view),
            table(view.heads("item", "to_fill"), blanks, [30, 70], "form"),
        ),
        section(
            view.say("tender_parties"),
            evidence.options(view),
            section(
                view.say("tender_committee"),
                Line(view.say("tender_committee_note")),
                table(view.heads("name", "employer", "capacity"), members, [25, 45, 30], "form"),
            ),
        ),
        section(view.say("tender_method"), arithmetic.award_rule(view), *evidence.requirements(view).blocks),
        section(
            view.say("tender_evaluation"),
            evidence.matrix(view),
            section(view.say("tender_invalid"), *argument.losers(view, ("disqualified",)).blocks),
            *arithmetic.arithmetic(view).blocks,
            evidence.checks(view),
        ),
        section(
            view.say("tender_result"),
            signing.void_note(view),
            Line(front.headline(view).text),
            _shortlist(view),
            argument.losers(view, ("eligible", "undetermined")),
        ),
        section(
            view.say("tender_other"),
            argument.questions(view),
            argument.risks(view),
            argument.actions(view),
            table(view.heads("item", "to_fill"), [[view.say("tender_changes"), ""]], [30, 70], "form"),
        ),
        signing.signatures(view, committee=True),
        section(
            view.say("tender_discussion"),
            *argument.argument(view).blocks,
            *argument.weighed(view).blocks,
            argument.digest(view),
        ),
        provenance.files(view),
        provenance.run_record(view),
    ]
    return _paper(view, "kind_tender", page, body)


def _shortlist(view: View) -> Block | None:
    """Only the winner and the eligible options ranked behind it."""
    if view.chosen is None or view.chosen != view.evaluation.choice:
        return None
    eligible = [s for s in view.evaluation.standings if s.status == "eligible" and (s.rank or s.option == view.chosen)]
    rows = [[str(s.rank or 1), view.name(s.option), s.shown] for s in eligible]
    return table([*view.heads("rank", "shortlisted"), front.total_name(view)], rows, [10, 60, 30])


def madr(view: View) -> Paper:
    """The headings of a Markdown Architectural Decision Record."""
    found = findings(view)

    def group(key: str) -> Section:
        return section(view.say(key), bullets(found[key]))

    drivers = [
        Line(r.text, view.say(f"force_{r.force}"), r.citations) for r in view.case.requirements if r.force != "term"
    ]
    good = [view.claims[each.claim][1] for each in view.ruling.accepted if each.claim in view.claims]
    consequences = [
        Line(claim.text, view.say("madr_good"), claim.citations)
        for claim in good
        if view.chosen and (claim.stance, claim.option) == ("support", view.chosen) and not view.offline
    ]
    body = [
        section(view.say("madr_context"), *evidence.background(view)),
        section(view.say("madr_drivers"), bullets(drivers), *arithmetic.award_rule(view).blocks),
        section(view.say("madr_options"), bullets(option.name for option in view.case.options)),
        section(
            view.say("madr_outcome"),
            Line(label=front.headline(view).text),
            Line(front.headline(view).note),
            bullets(found["reasons"]),
            section(
                view.say("madr_consequences"),
                bullets([*consequences, *(Line(r, view.say("madr_bad")) for r in view.ruling.risks)]),
            ),
            section(
                view.say("madr_confirmation"),
                signing.void_note(view) if found["conditions"] else None,
                bullets(found["conditions"]),
                *argument.actions(view).blocks,
            ),
            *map(group, ("dissent", "unknowns", "flips", "warnings")),
        ),
        section(view.say("madr_pros_and_cons"), *_pros_and_cons(view)),
        section(
            view.say("madr_more"),
            *arithmetic.arithmetic(view).blocks,
            provenance.files(view),
            provenance.run_record(view),
            signing.signatures(view),
        ),
    ]
    return _paper(view, "kind_madr", present([bullets(_madr_header(view)), front.cautions(view)]), body)


def _madr_header(view: View) -> Iterator[Line]:
    signed = view.record.signatures
    is_approved = any(signature.stance == "approve" for signature in signed)
    status = "overridden" if signing.overrides(view) else view.ruling.verdict if is_approved else "proposed"
    deciders = view.listed(dict.fromkeys(each.name for each in signed if each.stance != "dissent"))
    roles = view.listed(dict.fromkeys(speech.speaker for speech in view.record.speeches if speech.stage == "advisors"))
    yield Line(view.say(f"madr_status_{status}"), view.say("head_state"))
    yield Line(str(view.brief.as_of), view.say("head_date"))
    yield Line(deciders or view.say("madr_unsigned"), view.say("madr_deciders"))
    if roles:
        yield Line(view.say("madr_roles", roles=roles), view.say("madr_consulted"))


def _pros_and_cons(view: View) -> Iterator[Section]:
    leanings = {"met": "good", "not_met": "bad", "unknown": "neutral", "support": "good", "oppose": "bad"}
    accepted = [view.claims[each.claim][1] for each in view.ruling.accepted if each.claim in view.claims]
    for standing in view.evaluation.standings:
        lines = []
        for requirement in view.case.requirements:
            cell = view.cells.get((standing.option, requirement.id))
            if cell and (cell.basis != "silent" or requirement.force == "gate"):
                detail = view.say("semicolon").join(filter(None, [cell.working, view.say(f"basis_{cell.basis}")]))
                text = view.say(f"madr_{cell.status}", name=requirement.name, detail=detail)
                lines.append(Line(text, view.say(f"madr_{leanings[cell.status]}"), cell.citations))
        lines += [
            Line(claim.text, view.say(f"madr_{leanings.get(claim.stance, 'neutral')}"), claim.citations)
            for claim in accepted
            if claim.option == standing.option and not view.offline
        ]
        yield section(view.name(standing.option), bullets(lines))


def _paper(view: View, kind: str, page: Sequence[Block], body: Sequence[Section]) -> Paper:
    sections = [*body, provenance.sources(view, [*page, *body])]
    footer = view.say("footer_offline" if view.offline else "footer", run=view.record.start.run_id)
    return Paper(view.lang, view.say(kind), front.title(view), page, [s for s in sections if s.blocks], footer)
