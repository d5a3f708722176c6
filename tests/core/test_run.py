import asyncio

import pytest
from pydantic import BaseModel

from decision_arena.core.events import Answer, Question, Start, Usage
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run, StoppedError
from decision_arena.core.speaker import Prompt, Reply
from decision_arena.errors import ModelError, UsageError, WaitingError
from decision_arena.settings import Role

ROLE = Role(name="a", kind="advisor", system_prompt="")
START = Start(run_id="r", format="f", protocol=1, software="", engine="model", lang="en", settings={}, team=[])


class Said(BaseModel):
    text: str


class Parrot:
    def __init__(self):
        self.asked = []

    def host(self, role):
        return "example"

    async def reply(self, request):
        self.asked.append(request.prompt.user)
        if request.prompt.user == "fail":
            raise ModelError("run.interrupted")
        await asyncio.sleep(0.01 if request.prompt.user == "slow" else 0)
        return Reply(Said(text=request.prompt.user), Usage(prompt_tokens=10))


@pytest.fixture
def run():
    journal = MemoryJournal()
    journal.append("start", "start", START.model_dump())
    return Run(journal, START, Parrot())


def saying(text):
    async def branch(run):
        heard = [entry.key for entry in run.transcript.heard_by("a")]
        await run.say(text, ROLE, Prompt("task", "", text), returns=Said, stage="s")
        run.transcript.add(text, text)
        return heard

    return branch


def test_branches_are_blind_and_join_in_declared_order(run):
    assert asyncio.run(run.together({"1": saying("slow"), "2": saying("quick")})) == {"1": [], "2": []}
    assert [entry.key for entry in run.transcript.entries] == ["slow", "quick"]


def test_a_failure_lets_its_paid_sibling_be_recorded_and_never_asked_again(run):
    for _ in range(2):
        with pytest.raises(ModelError):
            asyncio.run(run.together({"1": saying("fail"), "2": saying("slow")}))
    assert run.speaker.asked == ["fail", "slow", "fail"]


def test_the_budget_stops_new_calls_but_not_replay(run):
    run.token_budget = 10
    asyncio.run(saying("one")(run))
    asyncio.run(saying("one")(run))
    with pytest.raises(ModelError, match="budget"):
        asyncio.run(saying("two")(run))


GO_ON = Question(text="Go on?")


def yes_only(answer):
    if answer.text != "yes":
        raise UsageError("run.busy")
    return answer.via


def test_a_question_suspends_until_it_is_answered(run):
    with pytest.raises(WaitingError, match="decision-arena answer"):
        run.ask("roster", GO_ON, yes_only)
    assert History(run.journal.events()).open_question == ("roster", GO_ON)
    run.offered = {"roster": Answer(text="perhaps", via="command")}
    with pytest.raises(UsageError):
        run.ask("roster", GO_ON, yes_only)
    assert History(run.journal.events()).open_question == ("roster", GO_ON)
    run.offered = {"roster": Answer(text="yes", via="command")}
    assert run.ask("roster", GO_ON, yes_only) == "command"
    run.offered = {}
    assert run.ask("roster", GO_ON, yes_only) == "command"
    assert History(run.journal.events()).open_question is None


def test_a_default_is_recorded_as_one(run):
    assert run.ask("roster", GO_ON, yes_only, default="yes") == "default"


def test_a_waiting_run_can_be_stopped(run):
    run.journal.append("command/1", "command", {"order": "stop"})
    with pytest.raises(StoppedError):
        run.ask("roster", GO_ON, yes_only)


def test_orders_enter_at_the_next_gate_only(run):
    run.gate("first")
    run.journal.append("command/1", "command", {"order": "pause"})
    assert run.gate("first").orders == []
    with pytest.raises(WaitingError):
        run.gate("second")
    run.journal.append("command/2", "command", {"order": "stop"})
    with pytest.raises(StoppedError):
        run.gate("second")


def test_a_private_entry_reaches_only_its_audience(run):
    run.transcript.add("secret", "canary", audience=["b"])
    assert (run.transcript.heard_by("a"), len(run.transcript.heard_by("b"))) == ([], 1)
