"""The `debate` commands. One `Debate` is one room, such as a chat group, with a folder of its own."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click
from filelock import FileLock
from pydantic import BaseModel

from decision_arena.api.debate_posts import Post, Relay, Shown, described, hint_for, in_both
from decision_arena.api.debate_setup import Setup, role_named, role_words
from decision_arena.api.debate_state import Saved, standing_of
from decision_arena.api.driver import begin, drive, halt
from decision_arena.api.plan import Ask, checked_ask, plan_meeting
from decision_arena.core.events import Answer, End
from decision_arena.documents.reading import passed_over_note
from decision_arena.domain.ballots import entitled
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import ArenaError, InputError, UsageError, WaitingError, speaking
from decision_arena.records.files import replace_files, writing
from decision_arena.records.home import StoredRun, find_run
from decision_arena.wording import Lang, listed, tr, words

Shape = TypeVar("Shape", bound=BaseModel)

_UNDER_WAY = ("running", "next", "voting", "paused", "interrupted")


class Debate:
    """Each command returns what to show. A refused one raises UsageError and changes nothing.

    `listener` is handed the same posts as they arise, so a long debate can be shown live and a failure hides none.
    `defaults` is the file that `conf` writes. Commands may come from several threads or processes at once.
    `in_chat` leaves out the hints that only a terminal can follow. `around` is entered while the run moves on.
    """

    def __init__(
        self,
        folder: Path,
        listener: Callable[[Post], None] | None = None,
        defaults: Path | None = None,
        *,
        in_chat: bool = False,
        around: Callable[[StoredRun], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self._file = folder / "debate.json"
        self._defaults = defaults or Path(click.get_app_dir("decision-arena")) / "debate.json"
        self._listener, self._in_chat, self._around = listener, in_chat, around

    def init(
        self,
        topic: str,
        paths: Sequence[Path] = (),
        *,
        background: str | None = None,
        constraints: Sequence[str] = (),
        lang: Lang | None = None,
        sponsor: str | None = None,
    ) -> Shown:
        """`sponsor` names the user, where several people share the room."""
        ask = checked_ask(Ask(topic=topic, background=background, constraints=constraints, lang=lang))
        lang = ask.lang or "en"
        with speaking(lang), self._locked("state"):
            self._require(self._load(), "none", "setup", "stopped", "complete")
            for path in paths:
                if not os.path.exists(path):  # noqa: PTH110 (`Path` raises on a long name)
                    raise InputError("debate.no_file", path=path)
            setup = _read(Setup, self._defaults, "debate.damaged_defaults") or Setup()
            sponsor = one_line(sponsor or "") or tr(lang, "debate.sponsor")
            saved = Saved(
                topic=ask.topic or "",
                lang=lang,
                sponsor=sponsor,
                paths=[path.absolute() for path in paths],
                background=ask.background or "",
                constraints=list(ask.constraints),
                setup=setup.removed(sponsor) if setup.role_of(sponsor) else setup,
            )
            _write(saved, self._file)
        return self.status()

    def add(self, role: str, name: str, model: str | None = None) -> Shown:
        with self._editing("setup", "stopped") as saved:
            role, name = role_named(role), one_line(name)
            if fold(name) == fold(saved.sponsor):
                raise UsageError("debate.two_roles", name=name, role=words("debate.sponsor"))
            setup = saved.setup.added(role, name)
            setup = setup if model is None else setup.changed(f"{name}.model", model)
            before = next((holder for seat, holder in saved.setup.seats.items() if seat == role), None)
            saved = self._save(saved, setup)
        is_person = any(voter.person and voter.name == name for voter in setup.electorate(saved.sponsor))
        key = "debate.replaced" if before else "debate.added_person" if is_person else "debate.added"
        return self._show(saved, tr(saved.lang, key, role=role_words(role), name=name, before=before), hint=True)

    def remove(self, name: str) -> Shown:
        with self._editing("setup", "stopped") as saved:
            saved = self._save(saved, saved.setup.removed(name))
        return self._show(saved, tr(saved.lang, "debate.removed", name=one_line(name)), hint=True)

    def set(self, key: str, value: str) -> Shown:
        """Once it is under way only a role's model and account can change, so that a wrong one can be mended."""
        with self._editing("setup", "stopped", *_UNDER_WAY) as saved:
            setup = saved.setup.changed(key, value)
            if saved.run_id and (state := standing_of(saved).state) in _UNDER_WAY:
                if setup.rules(saved.sponsor) != saved.setup.rules(saved.sponsor):
                    raise UsageError(f"debate.refused_{state}")
                fields = {"model", "reasoning_effort", "timeout"}
                services = {role.name: role.model_dump(include=fields) for role in setup.team(saved.lang)}
                find_run(saved.run_id).remember("services", services)
                find_run(saved.run_id).remember("accounts", setup.accounts)
            old, saved = set(described(standing_of(saved), saved.lang)), self._save(saved, setup)
        new = [line for line in described(standing_of(saved), saved.lang) if line not in old]
        return self._show(saved, tr(saved.lang, "debate.was_set", key=one_line(key)), *new)

    def conf(self, *, clear: bool = False) -> Shown:
        if clear:
            with writing(self._defaults):
                self._defaults.unlink(missing_ok=True)
            return self._show(self._load(), in_both("debate.defaults_cleared"))
        with self._editing("setup", "stopped", "complete", *_UNDER_WAY) as saved:
            _write(saved.setup, self._defaults)
        return self._show(saved, tr(saved.lang, "debate.defaults_saved"))

    def start(self, ask: Ask | None = None) -> Shown:
        """`ask` gives the run's options, such as `offline`. A debate that was interrupted goes on instead."""
        ask, notes = ask or Ask(), list[str]()
        with self._editing("setup", "stopped", "paused", "interrupted") as saved:
            if saved.run_id is None or standing_of(saved).state == "stopped":
                saved, notes = self._begin(saved, ask)
        return self._drive(saved, notes, ask=ask)

    def next(self, via: str = "command") -> Shown:
        with self._editing("next", "paused", "interrupted") as saved:
            waits = standing_of(saved).state == "next"
        return self._drive(saved, [], Answer(text="next", via=via) if waits else None)

    def vote(self, ballot: str, by: str | None = None, via: str = "command") -> Shown:
        """`by` is the voter's name, and None the sponsor. Ballots that arrive together are taken one by one."""
        with self._locked("vote"):
            with self._editing("voting") as saved:
                voter = entitled(by, saved.setup.rules(saved.sponsor), [])
            return self._drive(saved, [], Answer(text=ballot, via=via, by=voter.name))

    def status(self) -> Shown:
        saved = self._load()
        if saved is None:
            return self._show(None, in_both("debate.refused_none"))
        with speaking(saved.lang):
            standing = standing_of(saved)
        lines = list(described(standing, saved.lang))
        if standing.run_id:
            state = tr(saved.lang, f"debate.state_{standing.state}")
            values = {"run": standing.run_id, "held": standing.rounds_held, "rounds": standing.rounds}
            lines.append(tr(saved.lang, "debate.show_run", state=state, **values))
        if standing.engine == "offline":
            lines.append(tr(saved.lang, "meeting.demonstration"))
        if standing.result:
            lines.append(tr(saved.lang, f"debate.result_{standing.result.winner}", **standing.result.model_dump()))
        elif standing.voted:
            lines.append(tr(saved.lang, "debate.show_voted", names=listed(saved.lang, standing.voted)))
        return self._show(saved, *lines, hint=True)

    def stop(self) -> Shown:
        with self._editing(*_UNDER_WAY) as saved:
            halt(find_run(saved.run_id or ""))
        key = "debate.stopped_in_chat" if self._in_chat else "debate.stopped"
        with self._around(find_run(saved.run_id or "")):
            return self._show(saved, tr(saved.lang, key, run=saved.run_id))

    def reset(self) -> Shown:
        """Works on a damaged state too. Stored runs and the saved defaults stay."""
        text = in_both("debate.was_reset")
        with self._locked("state"):
            with suppress(ArenaError):
                if saved := self._load():
                    text = tr(saved.lang, "debate.was_reset")
                    halt(find_run(saved.run_id or ""))
            with writing(self._file):
                self._file.unlink(missing_ok=True)
        return self._show(None, text)

    def _begin(self, saved: Saved, ask: Ask) -> tuple[Saved, list[str]]:
        lang, setup = saved.lang, saved.setup
        if setup.missing:
            raise UsageError("debate.cannot_start", hint=hint_for(standing_of(saved), lang))
        ask = replace(ask, **saved.model_dump(include={"topic", "lang", "paths", "background", "constraints"}))
        plan = plan_meeting("debate", ask, setup.rules(saved.sponsor), setup.team(lang))
        stored = begin(plan)
        stored.remember("accounts", setup.accounts)
        saved = saved.model_copy(update={"run_id": stored.id})
        _write(saved, self._file)
        notes = [tr(lang, "debate.started", run=saved.run_id)]
        notes.append(tr(lang, "meeting.demonstration" if plan.engine == "offline" else "meeting.simulated"))
        notes += passed_over_note(plan.passed_over, lang)
        for document in plan.intake.documents:
            notes += [tr(lang, "read.warning", file=document.file, warning=each) for each in document.warnings]
        return saved, notes + [tr(lang, "read.skipped", file=u.file, reason=u.reason) for u in plan.intake.brief.unread]

    def _drive(self, saved: Saved, notes: list[str], answer: Answer | None = None, ask: Ask | None = None) -> Shown:
        stored, ask = find_run(saved.run_id or ""), ask or Ask()
        relay = Relay(stored, self._listener)
        if notes:
            relay.post(Post("\n".join(notes)))
        with self._around(stored):
            try:
                drive(stored, relay, answer=answer, config=ask.config, token_budget=ask.token_budget)
            except WaitingError:
                pass
            except UsageError:
                if stored.history().end != End(status="stopped"):
                    raise
            shown = self._show(saved, hint=True)
        return Shown([*relay.posts, *shown.posts], shown.standing)

    def _show(self, saved: Saved | None, *lines: str, hint: bool = False) -> Shown:
        standing = standing_of(saved)
        post = Post("\n".join([*lines, *([hint_for(standing, saved.lang, self._in_chat)] if hint and saved else [])]))
        if self._listener:
            self._listener(post)
        return Shown([post], standing)

    @contextmanager
    def _editing(self, *states: str) -> Iterator[Saved]:
        with self._locked("state"):
            saved = self._load()
            if saved is None:
                raise UsageError("debate.refused_none")
            with speaking(saved.lang):
                self._require(saved, *states)
                yield saved

    def _require(self, saved: Saved | None, *states: str) -> None:
        if (state := standing_of(saved).state) not in states:
            raise UsageError(f"debate.refused_{state}")

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        lock = FileLock(self._file.with_name(f"{name}.lock"))
        with writing(self._file.parent):
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _load(self) -> Saved | None:
        saved = _read(Saved, self._file, "debate.damaged")
        if saved and saved.run_id:
            try:
                find_run(saved.run_id)
            except UsageError:
                raise UsageError("debate.run_gone", run=saved.run_id) from None
        return saved

    def _save(self, saved: Saved, setup: Setup) -> Saved:
        """Changing the set-up of a stopped debate prepares a new one."""
        run_id = None if standing_of(saved).state == "stopped" else saved.run_id
        saved = saved.model_copy(update={"setup": setup, "run_id": run_id})
        _write(saved, self._file)
        return saved


def _read(shape: type[Shape], path: Path, complaint: str) -> Shape | None:
    try:
        return shape.model_validate(json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        raise UsageError(complaint, file=path) from None


def _write(content: BaseModel, path: Path) -> None:
    replace_files({path: content.model_dump_json(indent=1).encode()}, f"debate-{os.getpid()}")
