"""Following a run: what is said, the question that it waits on, the orders that steer it, and its replay."""

from typing import Any, NamedTuple, get_args

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from decision_arena.api.status import remarks_in
from decision_arena.core.events import Answer, Order
from decision_arena.core.history import History
from decision_arena.domain.ballots import Rules as DebateRules
from decision_arena.domain.debate import Stage
from decision_arena.domain.meeting import Remark
from decision_arena.domain.text import one_line
from decision_arena.domain.tournament import Rules, Utterance, outcome_text, part_name
from decision_arena.errors import UsageError
from decision_arena.reports.meeting import Minutes
from decision_arena.web.fields import Fields, position
from decision_arena.web.pages import bench, changes, posted, run_of, see
from decision_arena.web.run_frame import Frame
from decision_arena.web.stage import Moment, dwell

_CHARACTERS_A_SECOND, _LEAST_SECONDS, _MOST_SECONDS = 60, 1.5, 6


class Replay(NamedTuple):
    at: int
    steps: int
    seconds: float
    """For which this step stays, when it is played."""


class Asking(NamedTuple):
    key: str
    text: str
    choices: list[str]
    voters: list[str]
    """The people who have yet to vote, if it is a ballot."""


def front(request: Request) -> Response:
    frame = Frame(request)
    if frame.format == "decision" and frame.history.note("setup") and "answer/case" not in frame.history.bodies:
        return see(f"{frame.home}/case")
    is_read_first = frame.has_report and "new" not in request.query_params
    return see(f"{frame.home}/{'report' if is_read_first else 'live'}")


def live(request: Request, **values: Any) -> Response:
    frame = Frame(request)
    at = position(request.query_params.get("at")) if frame.is_over else 0
    values |= {"here": f"{frame.home}/live" + (f"?at={at}" if at else "")}
    if frame.history.note("brief") is None:
        raise UsageError("decision.never_started", run=frame.run.id)
    if frame.format == "tournament":
        return frame.page("tournament", "live", **_stage(frame, at), **values)
    remarks, replay = remarks_in(frame.run), None
    if at and remarks:
        shown = remarks[:at]
        replay, remarks = Replay(len(shown), len(remarks), _reading_time(shown[-1])), shown
    values |= {"remarks": remarks, "replay": replay, "claim": Minutes(frame.history.events).claim}
    values |= {"stages": _stages(frame, remarks, replay), "answers": _answers(frame.history), "asking": _asking(frame)}
    return frame.page("meeting", "live", **values)


def answer(request: Request, form: Fields) -> Response:
    run, text = run_of(request), form.text("choice") or form.text("answer")
    try:
        if not text:
            raise UsageError("web.no_answer")
        bench(request).runner.answer(
            run, form.text("question"), Answer(text=text, via="web", by=form.text("by") or None)
        )
    except UsageError as error:
        return live(request, error=error.words, form=form)
    return see(f"/runs/{run.id}/live")


def order(request: Request, form: Fields) -> Response:
    run, runner = run_of(request), bench(request).runner
    given: Order | None = next((each for each in get_args(Order) if each == form.text("order")), None)
    if given is None:
        raise HTTPException(400)
    try:
        if given == "resume":
            runner.resume(run)
        else:
            runner.order(run, given)
    except UsageError as error:
        return live(request, error=error.words)
    return see(f"/runs/{run.id}/{'case' if form.text('tab') == 'case' else 'live'}")


def events(request: Request) -> Response:
    run, runner = run_of(request), bench(request).runner
    return changes(request, lambda: runner.stamp(run))


def _stages(frame: Frame, remarks: list[Remark], replay: Replay | None) -> dict[str, str]:
    """A decision's six stages, each `done`, `now` or `ahead`. The advisors' first round runs beside two others."""
    if frame.format != "decision":
        return {}
    shown, known = {remark.number for remark in remarks}, frame.history.bodies
    spoken = [speech["stage"] for speech in frame.history.notes("speech/") if speech["number"] in shown]
    done = set(spoken) - (set() if "gate/draft" in known else {"advisors"})
    order = get_args(Stage)
    now = {next((stage for stage in order if stage not in done), "")}
    if replay:
        now = {max(spoken, key=order.index)}
    elif "gate/advocacy" in known and "gate/draft" not in known:
        now.add("advisors")
    now = now if replay or not frame.is_over else set()
    return {stage: "now" if stage in now else "done" if stage in done else "ahead" for stage in order}


def _answers(history: History) -> dict[int, list[str]]:
    """What the user told a council, by the number of the remark that it followed. Ballots are never shown."""
    answers: dict[int, list[str]] = {}
    latest = 0
    for event in history.events if history.start.format == "council" else []:
        if event.key.startswith("remark/"):
            latest = max(latest, history.note(event.key)["number"])
        elif event.kind == "answer" and event.body:
            answers.setdefault(latest, []).append(event.body["text"])
    return answers


def _asking(frame: Frame) -> Asking | None:
    history = frame.history
    if frame.state != "waiting" or history.open_question is None:
        return None
    key, question = history.open_question
    voters = []
    if key.startswith("ballot/"):
        voted = [voter["seat"] for voter in history.notes("voted/")]
        everyone = DebateRules.model_validate(history.note("setup")).voters
        voters = [voter.name for voter in everyone if voter.person and voter.seat not in voted]
    # A terminal's numbered list becomes the buttons.
    listed = {one_line(f"{number}. {choice}") for number, choice in enumerate(question.choices, 1)}
    text = "\n".join(line for line in question.text.split("\n") if one_line(line) not in listed)
    return Asking(key, text.strip(), question.choices, voters)


def _reading_time(remark: Remark) -> float:
    length = len(remark.text) + sum(len(claim.text) for claim in remark.claims)
    return min(max(length / _CHARACTERS_A_SECOND, _LEAST_SECONDS), _MOST_SECONDS)


def _stage(frame: Frame, at: int) -> dict[str, Any]:
    history, replay = frame.history, None
    rules, events = Rules.model_validate(history.note("setup")), history.events
    steps = [e for e in events if e.key.startswith("remark/") and history.note(e.key)["kind"] != "thought"]
    if at and steps:
        step = steps[:at][-1]
        said = Utterance.model_validate(history.note(step.key))
        replay = Replay(min(at, len(steps)), len(steps), max(dwell(said, rules), _LEAST_SECONDS))
        # A score reaches the board in the event after it.
        ends = next((e.seq for e in events[step.seq + 1 :] if not e.key.startswith(("marks/", "match/"))), len(events))
        events = events[:ends]
    moment = Moment.after(events, rules)
    starts = {history.note(step.key)["match"]: number for number, step in reversed(list(enumerate(steps, 1)))}
    is_speaking = frame.state == "running" and rules.wait and bool(moment.said)
    return {
        "moment": moment,
        "replay": replay,
        "starts": starts,
        "seconds": replay.seconds if replay else dwell(moment.said[-1], rules) if is_speaking else 0,
        "part_name": part_name,
        "outcome_text": outcome_text,
    }


ROUTES = [
    Route("/runs/{run}", front),
    Route("/runs/{run}/live", live),
    Route("/runs/{run}/events", events),
    Route("/runs/{run}/answer", posted(answer), methods=["POST"]),
    Route("/runs/{run}/order", posted(order), methods=["POST"]),
]
