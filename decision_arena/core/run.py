"""The five calls that a format is written in. Each returns the event recorded under its key, or makes it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from decision_arena.core.chain import now
from decision_arena.core.events import Answer, Command, Event, Gate, Order, Question, Sent, Start, Turn
from decision_arena.core.journal import JournalStore
from decision_arena.core.speaker import Prompt, Request, Speaker
from decision_arena.core.transcript import Transcript
from decision_arena.errors import ModelError, QuestionError, WaitingError
from decision_arena.settings import Role

T = TypeVar("T")
Shape = TypeVar("Shape", bound=BaseModel)


class StoppedError(Exception):
    """A person ended the run."""


class Watcher:
    """Told of progress, replayed steps included. It cannot affect the run."""

    def stage(self, name: str) -> None: ...

    def awaiting(self, speaker: str) -> None: ...

    def recorded(self, event: Event) -> None: ...


class Ledger:
    """The tokens spent and the orders pending. It reads each event once, so a step costs no more in a long run."""

    def __init__(self) -> None:
        self.read = self.spent = 0
        self._commands: dict[int, Order] = {}

    @property
    def orders(self) -> list[Order]:
        """The commands that no gate has acted on yet."""
        return list(self._commands.values())

    def caught_up(self, journal: JournalStore) -> "Ledger":
        for event in journal.events(self.read):
            self.read += 1
            if event.kind == "turn" and event.body:
                self.spent += Turn.model_validate(event.body).usage.tokens
            elif event.kind == "command":
                self._commands[event.seq] = Command.model_validate(event.body).order
            elif event.kind == "gate":
                done = Gate.model_validate(event.body).upto
                self._commands = {seq: order for seq, order in self._commands.items() if seq > done}
        return self


@dataclass
class Run:
    journal: JournalStore
    start: Start
    speaker: Speaker
    watcher: Watcher = field(default_factory=Watcher)
    token_budget: int | None = None
    offered: Mapping[str, Answer] = field(default_factory=dict)
    """Answers not yet recorded, by their question's key."""
    seed: int = 0
    transcript: Transcript = field(default_factory=Transcript)
    ledger: Ledger = field(default_factory=Ledger)

    async def say(
        self,
        key: str,
        role: Role,
        prompt: Prompt,
        *,
        returns: type[Shape],
        stage: str,
        audience: list[str] | None = None,
        check: Callable[[Shape], None] | None = None,
        exact: bool = False,
    ) -> Shape:
        """One model turn, validated and recorded."""
        event = self.journal.get(key)
        if event is None:
            self._check_budget()
            self.watcher.awaiting(role.title(self.start.lang))
            host = self.speaker.host(role)
            if host is not None:
                self._record_departure(host, prompt)
            reply = await self.speaker.reply(Request(role, prompt, returns, self.start.lang, check, exact, self.seed))
            turn = Turn(
                speaker=role.title(self.start.lang),
                stage=stage,
                audience=audience,
                template=prompt.task,
                saw=prompt.saw,
                request_hash=_digest(prompt.system + "\n" + prompt.user),
                reply=reply.value.model_dump(mode="json"),
                model=reply.model,
                host=host,
                usage=reply.usage,
            )
            event = self.journal.append(key, "turn", turn.model_dump(mode="json"))
        self.watcher.recorded(event)
        return returns.model_validate(Turn.model_validate(event.body).reply)

    def ask(self, key: str, question: Question, read: Callable[[Answer], T], default: str | None = None) -> T:
        """A person's answer, as `read` understands it. Without one, the question is recorded and the run is suspended.

        `read` refuses an answer with a UsageError. Nothing is then recorded, and the question stays open.
        """
        self.journal.append(f"question/{key}", "question", question.model_dump(mode="json"))
        event = self.journal.get(f"answer/{key}")
        if event is None:
            self._heed_stop()
            answer = self.offered.get(key) or (None if default is None else Answer(text=default, via="default"))
            if answer is None:
                raise QuestionError("run.question", run=self.start.run_id)
            read(answer)
            event = self.journal.append(f"answer/{key}", "answer", answer.model_dump(mode="json"))
        self.watcher.recorded(event)
        return read(Answer.model_validate(event.body))

    async def together(self, branches: Mapping[str, Callable[["Run"], Awaitable[T]]]) -> dict[str, T]:
        """Each branch hears only what came before the fork. They join in declared order, whichever ends first."""
        shared = len(self.transcript.entries)
        forks = {key: replace(self, transcript=Transcript(list(self.transcript.entries))) for key in branches}
        tasks = {key: asyncio.ensure_future(branches[key](fork)) for key, fork in forks.items()}
        # A failure waits for its siblings, so that what they were paid for is recorded.
        await asyncio.gather(*tasks.values(), return_exceptions=True)
        joined = {key: task.result() for key, task in tasks.items()}
        for fork in forks.values():
            self.transcript.entries += fork.transcript.entries[shared:]
        return joined

    def note(self, key: str, shape: type[T], compute: Callable[[], T]) -> T:
        """A computed fact, which a resumed run reads back instead of computing again."""
        adapter = TypeAdapter(shape)
        event = self.journal.get(key)
        if event is None:
            event = self.journal.append(key, "note", {"value": adapter.dump_python(compute(), mode="json")})
        self.watcher.recorded(event)
        return adapter.validate_python((event.body or {})["value"])

    def gate(self, key: str) -> Gate:
        """The only place where the clock, or an order from another terminal, enters a run. Not for use in a branch."""
        event = self.journal.get(f"gate/{key}")
        if event is None:
            orders = self.ledger.caught_up(self.journal).orders
            if is_paused(orders):
                raise WaitingError("run.paused")
            gate = Gate(clock=now(), orders=orders, upto=self.ledger.read - 1)
            event = self.journal.append(f"gate/{key}", "gate", gate.model_dump(mode="json"))
        gate = Gate.model_validate(event.body)
        if "stop" in gate.orders:
            raise StoppedError
        return gate

    def _heed_stop(self) -> None:
        """A run that waits for a person reaches no gate."""
        if "stop" in self.ledger.caught_up(self.journal).orders:
            raise StoppedError

    def _check_budget(self) -> None:
        if self.token_budget is None:
            return
        spent = self.ledger.caught_up(self.journal).spent
        if spent >= self.token_budget:
            raise ModelError("run.over_budget", spent=spent, budget=self.token_budget)

    def _record_departure(self, host: str, prompt: Prompt) -> None:
        for name, text in prompt.source.items():
            self.journal.append(f"template/{name}/{_digest(text)[:12]}", "template", {"name": name, "text": text})
        sent = Sent(host=host, files=sorted(prompt.files))
        self.journal.append(f"sent/{_digest(sent.model_dump_json())[:12]}", "sent", sent.model_dump(mode="json"))


def pending_orders(events: list[Event]) -> list[Order]:
    """The commands that no gate has acted on yet."""
    last: Any = next((event.body for event in reversed(events) if event.kind == "gate"), None)
    done = last["upto"] if last else -1
    return [Command.model_validate(e.body).order for e in events[done + 1 :] if e.kind == "command"]


def is_paused(orders: list[Order]) -> bool:
    switches = [order for order in orders if order in ("pause", "resume")]
    return switches[-1:] == ["pause"] and "stop" not in orders


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
