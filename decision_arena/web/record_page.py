"""A finished run: its report, the signature, the downloads, and whether it verifies."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from decision_arena.errors import ArenaError
from decision_arena.records.export import SUFFIXES, export
from decision_arena.records.findings import Findings
from decision_arena.records.home import StoredRun
from decision_arena.records.outputs import outputs_at, usual_prefix
from decision_arena.records.renderers import render
from decision_arena.records.signing import sign
from decision_arena.records.verification import require_intact, verify
from decision_arena.reports.record import read_common
from decision_arena.reports.signing import signed_lines
from decision_arena.reports.view import RunView
from decision_arena.web.fields import Fields
from decision_arena.web.pages import language, page, posted, run_of, see
from decision_arena.web.run_frame import Frame
from decision_arena.wording import Lang, tr, words

DOWNLOADS = ("docx", "html", "xlsx", "zip", "md", "madr", "process", "json")
_OF_DECISIONS = ("xlsx", "madr")
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
_IN_A_FRAME = (
    b"<style>@media (max-width:500px){#front table{table-layout:auto;overflow-wrap:normal;font-size:.8em}}</style>"
)
"""On a phone the frame is so narrow that the first page's table would break a figure in two."""


def report(request: Request, **values: Any) -> Response:
    frame = Frame(request)
    if not frame.has_report:
        return see(f"{frame.home}/live")
    downloads = [kind for kind in DOWNLOADS if frame.format == "decision" or kind not in _OF_DECISIONS]
    signatures = signed_lines(RunView(read_common(frame.history)))
    values |= {"downloads": downloads, "signatures": signatures, "rulings": _other_rulings(frame, language(request))}
    return frame.page("report", "report", **values)


def paper(request: Request) -> Response:
    """The exported report itself. It has styles of its own and no script, so it has a policy of its own."""
    run = run_of(request)
    content = render(run.journal.events(), run.inputs(), ["html"])["html"]
    return HTMLResponse(content + _IN_A_FRAME, headers={"Content-Security-Policy": _REPORT_POLICY})


def signature(request: Request, form: Fields) -> Response:
    run = run_of(request)
    try:
        stance = form.one_of("stance", ("approve", "dissent", "override"))
        verdict, _, choice = form.text("choice").partition(":") if stance == "override" else (None, "", "")
        reason = form.text("reason")
        sign(
            run,
            form.text("signer"),
            dissent=stance == "dissent",
            override=verdict,
            choice=choice or None,
            reason=reason,
        )
    except ArenaError as error:
        return report(request, error=error.words, form=form)
    return see(f"/runs/{run.id}/report")


def download(request: Request) -> Response:
    """Written inside the run's folder, where an erasure reaches it."""
    run, kind = run_of(request), request.path_params["kind"]
    if kind not in DOWNLOADS:
        raise HTTPException(404)
    prefix = run.folder / "downloads" / run.id
    if kind in ("md", "process", "json"):
        path = dict(zip(("md", "process", "json"), export(run, "json", prefix), strict=True))[kind]
    else:
        [path] = export(run, kind, prefix.with_name(run.id + SUFFIXES[kind]))
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")


def verification(request: Request) -> Response:
    frame = Frame(request)
    return frame.page("verify", "verify", findings=_findings(frame.run))


def badge(request: Request) -> Response:
    return page(request, "badge", findings=_findings(run_of(request)))


def _other_rulings(frame: Frame, lang: Lang) -> list[tuple[str, str]]:
    """What an override may decide, as `verdict:option` and in words."""
    summary = frame.summary
    rulings = [("defer", ""), ("reject", ""), *(("adopt", option) for option in summary.options)]
    return [
        (f"{verdict}:{option}", tr(lang, f"report.verdict_{verdict}") + (option and tr(lang, "report.colon") + option))
        for verdict, option in rulings
        if (verdict, option) != (summary.verdict, summary.choice or "")
    ]


def _findings(run: StoredRun) -> Findings:
    """Of the stored journal and, where the run has written them, of its audit JSON and reports."""
    findings = Findings()
    try:
        with run.locked():
            events, audit = run.journal.events(), outputs_at(usual_prefix(run)).audit
            require_intact(run.journal.path, events)
            if audit.is_file():
                findings = verify(audit)
                if findings.ok and findings.head not in (event.hash for event in events):
                    findings.problems.append(words("web.other_journal"))
            else:
                findings = Findings(proved=[words("web.chain_holds")], notices=[words("web.no_audit")])
        findings.head = events[-1].hash
    except ArenaError as error:
        findings.problems.append(error.words)
    return findings


ROUTES = [
    Route("/runs/{run}/report", report),
    Route("/runs/{run}/report", posted(signature), methods=["POST"]),
    Route("/runs/{run}/paper", paper),
    Route("/runs/{run}/download/{kind}", download),
    Route("/runs/{run}/verify", verification),
    Route("/runs/{run}/verified", badge),
]
