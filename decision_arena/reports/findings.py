"""What a signer is told with the verdict: reasons, conditions, dissent, unknowns, warnings and next steps."""

from collections.abc import Iterator

from decision_arena.domain.case import Notice
from decision_arena.domain.evaluation import Unknown
from decision_arena.reports.evidence import value_of
from decision_arena.reports.layout import Line, bullets, clipped
from decision_arena.reports.view import View, cited

GRAVE = ("overruled", "instruction", "collusion", "caution", "few_bids", "low_price", "close", "disagreement")
_MOST_SILENCES = 3


def findings(view: View) -> dict[str, list[Line]]:
    """By the key of each one's heading."""
    ruling = view.ruling
    actions = sorted(ruling.actions, key=lambda action: ("high", "medium", "low").index(action.priority))
    flips = [flip.text for flip in view.evaluation.flips[:1]] if ruling.verdict == "adopt" else []
    found = {
        "reasons": [cited(reason) for reason in ruling.reasons],
        "conditions": [cited(condition) for condition in ruling.conditions],
        "dissent": [Line(each.text, each.speaker) for each in ruling.dissent],
        "unknowns": list(_unknowns(view)),
        "flips": list(bullets(view.sentences(view.evaluation.margin, flip) for flip in flips).items),
        "warnings": [*map(cited, notices(view)), *_corrected_figures(view), *map(Line, _reading_warnings(view))],
        "next": [Line(a.task, view.say("action", owner=clipped(a.owner, 60), due=a.due)) for a in actions],
    }
    return {key: [line for line in lines if not view.is_erased(line.text)] for key, lines in found.items()}


def _unknowns(view: View) -> Iterator[Line]:
    reasons = {reason.text for reason in view.ruling.reasons}
    tasks = {action.task for action in view.ruling.actions}

    places = {standing.option: at for at, standing in enumerate(view.evaluation.standings)}
    for unknown in sorted(_gathered(view), key=lambda u: (not u.blocking, places.get(u.option or "", -1))):
        is_a_reason = unknown.text in reasons and not unknown.subject
        # With a ruling to adopt, a gate that nothing could show already stands among the conditions.
        is_a_condition = unknown.blocking and view.chosen is not None and unknown.option == view.chosen
        if not (is_a_condition or (is_a_reason and unknown.consequence in tasks)):
            owed = view.say("owed_by", owner=unknown.owner) if unknown.blocking else ""
            yield Line(view.sentences(unknown.text, unknown.consequence, owed), citations=unknown.citations)


def _gathered(view: View) -> Iterator[Unknown]:
    """An option that is silent on many requirements gets one sentence for them all, since the matrix lists them."""
    silences: dict[str, list[Unknown]] = {}
    for unknown in view.evaluation.unknowns:
        cell = view.cells.get((unknown.option or "", unknown.subject or ""))
        if cell and cell.basis == "silent":
            silences.setdefault(cell.option, []).append(unknown)
        else:
            yield unknown
    for option, some in silences.items():
        if len(some) <= _MOST_SILENCES:
            yield from some
        else:
            names = view.listed(f"“{clipped(view.name(each.subject), 40)}”" for each in some[:_MOST_SILENCES])
            text = view.say("many_silences", option=view.name(option), count=len(some), names=names)
            yield some[0].model_copy(update={"text": text, "citations": []})


def notices(view: View) -> list[Notice]:
    """The gravest first."""
    once = {notice.text: notice for notice in [*view.case.notices, *view.evaluation.notices]}
    return sorted(once.values(), key=lambda n: GRAVE.index(n.kind) if n.kind in GRAVE else len(GRAVE))


def _corrected_figures(view: View) -> Iterator[Line]:
    """A ranking that rests on one of a party's two figures, as when the price in words beats the one in digits."""
    standings = {standing.option for standing in view.evaluation.standings if standing.status != "disqualified"}
    noticed = {citation for notice in notices(view) for citation in notice.citations}
    measures = {measure.id for measure in view.case.measures}
    for old in view.case.facts:
        if not (old.superseded and old.quantity and old.subject in measures and old.option in standings):
            continue
        used = next((fact for fact in view.case.standing(old.option, old.subject) if fact.quantity), None)
        if used and used.source == old.source and used.quantity != old.quantity and noticed.isdisjoint(old.citations):
            values = {"used": value_of(view, used), "other": value_of(view, old)}
            text = view.say("corrected_figure", option=view.name(old.option), name=view.name(old.subject), **values)
            reason = view.say("corrected_because", working=used.working.rstrip("。.")) if used.working else ""
            yield Line(view.sentences(text, reason), citations=[*used.citations, *old.citations])


def _reading_warnings(view: View) -> Iterator[str]:
    documents = view.record.documents
    if partial := [document.file for document in documents if document.partial]:
        yield view.say("warning_partial", files=view.first_few(partial, 3))
    if scanned := [document.file for document in documents if any(block.ocr for block in document.blocks)]:
        yield view.say("warning_scanned", files=view.first_few(scanned, 3))
    noted = [(d.file, warning) for d in documents if d.file not in (*partial, *scanned) for warning in d.warnings]
    if len(noted) > 2:
        yield view.say("warning_noted", files=view.first_few(list(dict(noted)), 3))
    else:
        yield from (file + view.say("colon") + warning.to(view.lang) for file, warning in noted)
