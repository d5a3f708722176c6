"""The MCP tools. Their docstrings are what the assistant reads."""

import re
import time
from pathlib import Path
from typing import Annotated

from pydantic import Field

from decision_arena.api.council import pausing_answer
from decision_arena.api.driver import give_order, withdraw_pause
from decision_arena.api.plan import Ask, Plan
from decision_arena.api.status import remarks_in, status_of
from decision_arena.core.events import Answer, Order
from decision_arena.errors import UsageError, speaking
from decision_arena.integrations.assistant.folders import Folders
from decision_arena.integrations.assistant.jobs import Jobs
from decision_arena.integrations.assistant.requests import Format, Options, plan_run
from decision_arena.integrations.assistant.results import Records, Standing, Verification, standing_of
from decision_arena.records import verification
from decision_arena.records.home import StoredRun, find_run
from decision_arena.records.outputs import outputs_at
from decision_arena.wording import Lang

VIA = "mcp"
SETTLE_SECONDS = 2
"""How long a call waits for its work to halt, so that a quick run or a refusal needs no second call."""

Run = Annotated[str, Field(description="A run's id, or `last`")]
Budget = Annotated[int | None, Field(ge=1, description="Halt, resumably, once the run has spent this many tokens")]


class Tools:
    def __init__(self, folders: Folders, config: Path | None = None) -> None:
        self._folders, self._config, self._jobs = folders, config, Jobs()

    def start(
        self,
        format: Format = "decision",
        topic: Annotated[str | None, Field(description="The question, or the motion, in the user's language")] = None,
        paths: Annotated[tuple[str, ...], Field(description="Files or folders, inside the allowed folders")] = (),
        background: str | None = None,
        constraints: Annotated[tuple[str, ...], Field(description="Conditions to hold to, one each")] = (),
        rounds: Annotated[int | None, Field(ge=1, le=50, description="In a tournament, matches")] = None,
        options: Options | None = None,
        offline: Annotated[bool, Field(description="Use rules only, even if a model is configured")] = False,
        lang: Lang | None = None,
        skip_unreadable: bool = False,
        token_budget: Budget = None,
    ) -> Standing:
        """Begin a run, which goes on in the background. Follow it with `status`.

        decision: a ruling (adopt, defer or reject) on bids, CVs or a proposal, with quotes and sums checked by code.
        council: members with different values lay out a choice as the user steers. It gives no verdict.
        debate: two sides argue a motion, then the user and the models vote.
        forum: named personas discuss a topic.
        tournament: four-against-four practice matches, judged and coached. It is long.
        """

        def plan() -> Plan:
            files = [self._folders.admit(name) for name in paths]
            ask = Ask(
                paths=files,
                topic=topic,
                background=background,
                constraints=constraints,
                rounds=rounds,
                offline=offline,
                lang=lang,
                skip_unreadable=skip_unreadable,
                config=self._config,
                token_budget=token_budget,
            )
            return plan_run(format, ask, options or Options(), self._folders)

        return self.status(self._jobs.start(plan), SETTLE_SECONDS)

    def status(
        self,
        run: Run,
        wait: Annotated[float, Field(ge=0, le=25, description="Seconds to wait for it to end or to ask")] = 0,
    ) -> Standing:
        """Where a run stands: its open question while it waits, its conclusion and files once it has ended."""
        deadline = time.monotonic() + wait
        if job := self._jobs.get(run):
            job.done.wait(wait)
            if job.run_id is None and job.failure:
                raise job.failure
            if job.run_id is None:
                return Standing(run_id=run, state="reading")
        stored = self._find(run)
        while stored.journal.is_driven() and time.monotonic() < deadline:
            time.sleep(0.2)
        return standing_of(stored, self._jobs.get(stored.id))

    def records(
        self,
        run: Run,
        after: Annotated[int, Field(ge=0, description="Only remarks with a higher number")] = 0,
        limit: Annotated[int, Field(ge=1, le=100)] = 20,
    ) -> Records:
        """What has been said, in order. A remark with an `audience` was for the user and those seats only."""
        remarks = remarks_in(self._find(run))
        later = [remark for remark in remarks if remark.number > after]
        next_after = later[limit - 1].number if len(later) > limit else None
        return Records(remarks=later[:limit], total=len(remarks), next_after=next_after)

    def answer(
        self,
        run: Run,
        text: Annotated[str, Field(description="The user's reply: a choice, their own words, or a ballot like 2-1")],
        question_id: Annotated[str | None, Field(description="From `status`, so that a retry answers no other")] = None,
        by: Annotated[str | None, Field(max_length=80, description="Who answers, where several people may")] = None,
    ) -> Standing:
        """Answer the question that a run waits on. Ask the user first: the record says that an assistant gave it."""
        return self._answer(self._find(run), Answer(text=text, via=VIA, by=by), question_id)

    def pause(self, run: Run) -> Standing:
        """Halt a run after its current stage, until `resume`."""
        stored = self._find(run)
        if given := pausing_answer(stored):
            return self._answer(stored, given.model_copy(update={"via": VIA}), None)
        return self._order(stored, "pause")

    def resume(self, run: Run, token_budget: Budget = None) -> Standing:
        """Go on with a run that is paused or interrupted. No recorded model call is repeated."""
        stored = self._find(run)
        if token_budget or not (withdraw_pause(stored) or status_of(stored).state == "running"):
            self._jobs.go_on(stored, budget=token_budget)
        return self.status(stored.id, SETTLE_SECONDS)

    def skip(self, run: Run) -> Standing:
        """Hold no more rounds, and go on to the ruling, summary or vote. In a tournament, skip the current stage."""
        return self._order(self._find(run), "skip")

    def stop(self, run: Run) -> Standing:
        """End a run for good, with no result. A tournament keeps its finished matches."""
        stored = self._find(run)
        standing = self._order(stored, "stop")
        if standing.format == "tournament" and standing.state != "running" and not stored.history().end:
            return self.resume(stored.id)  # which only ends it, and writes its files
        return standing

    def verify(
        self,
        run: Annotated[str | None, Field(description="A finished run's id, or `last`")] = None,
        file: Annotated[str | None, Field(description="Or an audit JSON or archive ZIP")] = None,
    ) -> Verification:
        """Check that a record is unaltered, and that its reports belong to it."""
        if (run is None) == (file is None):
            raise UsageError("assistant.run_or_file")
        found = verification.verify(self._folders.admit(file or "") if run is None else _audit_of(self._find(run)))
        groups = {"problems": found.problems[:20], "proved": found.proved if found.ok else [], "notices": found.notices}
        texts = {name: [each.to(found.lang) for each in group] for name, group in groups.items()}
        return Verification(ok=found.ok, head=found.head, **texts)

    def _find(self, run: str) -> StoredRun:
        """Never by a path, which `find_run` would read wherever it is."""
        if job := self._jobs.get(run):
            if job.run_id is None:
                raise job.failure or UsageError("assistant.still_reading")
            run = job.run_id
        if not re.fullmatch(r"last|\d{8}-\d{6}-[0-9a-f]+", run):
            raise UsageError("assistant.not_a_run")
        return find_run(run)

    def _answer(self, stored: StoredRun, answer: Answer, question: str | None) -> Standing:
        waiting = stored.history().open_question
        with speaking(stored.lang()):
            if waiting is None or question not in (None, waiting[0]):
                raise UsageError("assistant.no_question", run=stored.id)
            job = self._jobs.go_on(stored, answer, waiting[0])
            if job.done.wait(SETTLE_SECONDS) and job.failure and not stored.journal.get(f"answer/{waiting[0]}"):
                refusal, job.failure = job.failure, None
                raise refusal
        return self.status(stored.id)

    def _order(self, stored: StoredRun, order: Order) -> Standing:
        with speaking(stored.lang()):
            give_order(stored, order)
        return self.status(stored.id, SETTLE_SECONDS)


def _audit_of(stored: StoredRun) -> Path:
    for prefix in stored.recall_paths("outputs")[:1]:
        return outputs_at(prefix).audit
    raise UsageError("run.no_ruling", run=stored.id)
