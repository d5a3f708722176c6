"""Posts a run to the chats that its user asked for. It follows the journal on a thread, so a run never waits for it."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property

from decision_arena.api.status import remarks_in
from decision_arena.causes import cause_of
from decision_arena.core.events import Event
from decision_arena.domain.meeting import Remark
from decision_arena.errors import ArenaError
from decision_arena.integrations.chat.accounts import webhook_named
from decision_arena.integrations.chat.delivery import file_name
from decision_arena.integrations.chat.services import SERVICES
from decision_arena.integrations.chat.splitting import split
from decision_arena.integrations.chat.webhooks import post
from decision_arena.integrations.conclusion import conclusion
from decision_arena.records.home import StoredRun
from decision_arena.records.projection import topic_of
from decision_arena.reports.debate import spoken
from decision_arena.reports.meeting import Minutes
from decision_arena.wording import tr

_POLL_SECONDS = 0.2
_PATIENCE_SECONDS = 3
_MOST_FAILURES = 3
"""In a row. After that an account is tried again only for the conclusion."""


class Notifier:
    def __init__(self, stored: StoredRun, targets: Mapping[str, bool], warn: Callable[[str], None]) -> None:
        """`targets` says of each account whether it takes the speeches too."""
        self._run = StoredRun(stored.folder)  # a journal object is not for two threads
        self._targets, self._warn, self._lang = targets, warn, stored.lang()
        self._failures: Counter[str] = Counter()
        self._warned: set[str] = set()
        self._closing = threading.Event()

    @contextmanager
    def following(self) -> Iterator[None]:
        """At the end it waits for what is still to be posted. What Ctrl-C cuts short goes out on the next resume."""
        thread = threading.Thread(target=self._follow, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._closing.set()
            with suppress(KeyboardInterrupt):
                thread.join(_PATIENCE_SECONDS)
                if thread.is_alive():
                    self._warn(tr(self._lang, "notify.waiting", run=self._run.id))
                    thread.join()

    def _follow(self) -> None:
        read, is_last = 0, False
        while not is_last:
            is_last = self._closing.wait(_POLL_SECONDS)
            for event in self._run.journal.events(read):
                read += 1
                self._tell(event)

    def _tell(self, event: Event) -> None:
        if event.kind == "end":
            history = self._run.history()
            text = f"{tr(self._lang, 'notify.conclusion', topic=topic_of(history))}\n{conclusion(history)}"
            for account in self._targets:
                self._post(account, event.key, text)
        elif (accounts := [name for name, wants in self._targets.items() if wants]) and (said := self._public(event)):
            own = (self._run.recall("accounts") or {}).get(said.seat)
            posts = [(account, "opening", self._opening) for account in accounts]
            posts += [(account, event.key, spoken(self._minutes, said)) for account in ([own] if own else accounts)]
            for account, key, text in posts:
                if self._failures[account] < _MOST_FAILURES:
                    self._post(account, key, text)

    def _public(self, event: Event) -> Remark | None:
        """A ballot is never a remark, and the tally is left to the conclusion."""
        if event.body is None or not event.key.startswith(("remark/", "speech/")):
            return None
        if event.key.startswith("speech/"):
            return next(each for each in remarks_in(self._run) if each.number == event.body["value"]["number"])
        remark = Remark.model_validate(event.body["value"])
        is_tally = remark.stage == tr(self._lang, "debate.stage_tally")
        return None if remark.audience is not None or is_tally else remark

    @cached_property
    def _minutes(self) -> Minutes:
        return Minutes(self._run.journal.events())

    @cached_property
    def _opening(self) -> str:
        """So that nobody takes the speeches for people's."""
        history = self._minutes.history
        caution = "meeting.demonstration" if history.start.engine == "offline" else "meeting.simulated"
        return f"{tr(self._lang, 'notify.opening', topic=topic_of(history))}\n{tr(self._lang, caution)}"

    def _post(self, account: str, key: str, text: str) -> None:
        try:
            hook = webhook_named(account)
            for number, part in enumerate(split(text, SERVICES[hook.service], hook.keyword)):
                if not (mark := self._run.folder / "posted" / file_name(f"{account} {key} {number}")).exists():
                    post(hook, part, mark)
                    self._failures[account] = 0
        except (ArenaError, OSError) as error:
            self._failures[account] += 1
            cause = error.words if isinstance(error, ArenaError) else cause_of(error)
            warning = tr(self._lang, "notify.failed", name=account, cause=cause, run=self._run.id)
            if warning not in self._warned:
                self._warned.add(warning)
                self._warn(warning)
