"""Past runs, whether they were started here or from the command line."""

from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from decision_arena.records.home import StoredRun, home
from decision_arena.records.listing import list_runs
from decision_arena.records.summary import Summary
from decision_arena.web.fields import Fields, position
from decision_arena.web.pages import bench, page
from decision_arena.web.plans import FORMATS

PER_PAGE = 20


def history(request: Request) -> Response:
    search, start = request.query_params.get("search", ""), position(request.query_params.get("from"))
    found, workbench = list_runs(search), bench(request)

    def state(summary: Summary) -> str:
        is_open = summary.status == "unfinished"
        return workbench.runner.state(StoredRun(home() / "runs" / summary.run_id)) if is_open else summary.status

    def link(first: int) -> str:
        return "/history?" + urlencode({"search": search, "from": max(first, 0)})

    requests = [(intake, asked) for intake in workbench.inbox.unfinished() if (asked := intake.asked())]
    return page(
        request,
        "history",
        search=search,
        formats=FORMATS,
        total=len(found),
        runs=[(summary, state(summary)) for summary in found[start : start + PER_PAGE]],
        newer=link(start - PER_PAGE) if start else None,
        older=link(start + PER_PAGE) if start + PER_PAGE < len(found) else None,
        incoming=[(i.id, Fields(asked.fields).text("topic"), workbench.inbox.is_reading(i)) for i, asked in requests],
    )


ROUTES = [Route("/history", history)]
