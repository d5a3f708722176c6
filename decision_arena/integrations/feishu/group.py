"""One group's debate. Everything that it says goes to that group, and nowhere else."""

import json
import logging
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from decision_arena.api.debate import Debate
from decision_arena.api.debate_posts import Post
from decision_arena.api.debate_setup import MOST_NAME, role_named
from decision_arena.api.debate_state import Standing
from decision_arena.api.plan import Ask
from decision_arena.domain.text import fold, one_line
from decision_arena.errors import ArenaError, UsageError
from decision_arena.integrations.chat.accounts import app_named
from decision_arena.integrations.chat.delivery import PostError, file_name
from decision_arena.integrations.chat.services import FEISHU
from decision_arena.integrations.chat.splitting import split
from decision_arena.integrations.feishu.app import Caller
from decision_arena.integrations.feishu.commands import Command, unquoted
from decision_arena.records.files import replace_files
from decision_arena.records.home import home
from decision_arena.wording import Lang, language_of, tr

_VIA = "feishu"
_HEAD_START_SECONDS = 1
_MAY_BE_SHOWN = ("debate.", "feishu.", "decision.no_topic", "decision.typed_too_long", "run.busy")
"""Any other failure may name a path or a host, and is for the operator."""

log = logging.getLogger(__name__)


class Group:
    def __init__(self, chat: str, caller: Caller, ask: Ask) -> None:
        self._chat, self._caller, self._ask = chat, caller, ask
        self._folder = home() / "chat" / "groups" / file_name(chat)
        room = partial(Debate, self._folder, defaults=self._folder / "defaults.json", in_chat=True)
        self._debate, self._quiet = room(self._say), room(None)
        self._inbox, self._outbox = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._driving: list[threading.Thread] = []
        self._speaking = threading.Lock()

    def take(self, command: Command) -> None:
        """Returns at once. Commands are taken in the order in which they came."""
        self._inbox.submit(self._take, command)

    def settle(self) -> None:
        """Waits until all that was taken is done and said."""
        self._inbox.submit(int).result()
        for thread in self._driving:
            thread.join()
        self._outbox.submit(int).result()

    def _take(self, command: Command) -> None:
        if command.verb not in ("start", "next", "vote", "ballot"):
            self._obey(command)
            return
        # These may take minutes, during which `status` and `stop` must still be heard.
        thread = threading.Thread(target=self._obey, args=(command,), daemon=True)
        self._driving = [*filter(threading.Thread.is_alive, self._driving), thread]
        thread.start()
        thread.join(_HEAD_START_SECONDS)

    def _obey(self, command: Command) -> None:
        debate = self._debate
        actions: dict[str, Callable[[], object]] = {
            "init": lambda: self._init(command),
            "add": lambda: self._add(command),
            "remove": lambda: debate.remove(self._named(command, command.rest) or command.text),
            "set": lambda: self._set(*_two(command.text)),
            "conf": lambda: debate.conf(clear=fold(command.rest).lstrip("-") == "clear"),
            "start": lambda: self._alone(lambda: debate.start(self._ask)),
            "next": lambda: self._alone(lambda: debate.next(_VIA)),
            "vote": lambda: self._vote(command),
            "ballot": lambda: self._vote(command),
            "status": debate.status,
            "stop": debate.stop,
            "reset": debate.reset,
            "help": lambda: self._say(Post(tr(command.lang, "feishu.help"))),
        }
        with self._explaining(command.lang):
            actions[command.verb]()

    def _init(self, command: Command) -> None:
        topic, _, background = command.text.partition("\n")
        name = self._people().get(command.sender)
        try:
            name = name or self._caller.name_of(self._chat, command.sender)
        except PostError as error:
            log.warning("The group's members could not be listed. %s", error)
        sponsor = self._enrol(command.sender, name or "", language_of(topic))
        self._debate.init(unquoted(topic), background=background, sponsor=sponsor)

    def _add(self, command: Command) -> None:
        role, rest = _two(command.rest)
        name, *model = re.split(r"\s(?:--|—+)model[\s=]+", rest, maxsplit=1)
        if role_named(role) != "voter" or model:
            self._debate.add(role, unquoted(command.with_names(name)), model[0] if model else None)
        elif person := self._named(command, name):
            self._debate.add(role, person)
        else:
            raise UsageError("feishu.mention_voter")

    def _set(self, key: str, value: str) -> None:
        """A role may speak as another app, which writes to this group. A webhook would write to its own."""
        if fold(key).endswith(".accountid") and fold(value) not in ("clear", "none", "无"):
            try:
                app_named(value)
            except UsageError:
                raise UsageError("feishu.no_such_app") from None
        self._debate.set(key, value)

    def _alone(self, command: Callable[[], object]) -> None:
        if not self._speaking.acquire(blocking=False):
            raise UsageError("debate.refused_running")
        try:
            command()
        finally:
            self._speaking.release()

    def _vote(self, command: Command) -> None:
        standing = self._standing()
        if command.verb == "ballot" and standing.state not in ("voting", "running"):
            return  # someone's football score
        name = self._people().get(command.sender)
        if name is None and standing.state == "voting":
            raise UsageError("feishu.not_a_voter")
        # With no name it would be the sponsor's.
        self._debate.vote(command.rest, name or "?", _VIA)

    def _named(self, command: Command, text: str) -> str | None:
        """The name of the one person whom `text` mentions."""
        person = command.mentioned.get(text.strip())
        return self._enrol(person.id, person.name, command.lang) if person and person.id else None

    def _enrol(self, person: str, name: str, lang: Lang) -> str:
        """A person keeps their first name here, and no two share one, so renaming oneself takes nobody's vote."""
        people = self._people()
        if person not in people:
            name, tail = one_line(name)[: MOST_NAME - 10], file_name(person)[:6]
            if not fold(name):
                name = tr(lang, "feishu.member", tail=tail)
            people[person] = f"{name} ({tail})" if fold(name) in map(fold, people.values()) else name
            replace_files({self._folder / "people.json": json.dumps(people).encode()}, "people")
        return people[person]

    def _people(self) -> dict[str, str]:
        """By Feishu's id, the sponsors and voters so far."""
        file = self._folder / "people.json"
        return dict(json.loads(file.read_bytes())) if file.exists() else {}

    def _standing(self) -> Standing:
        return self._quiet.status().standing

    @contextmanager
    def _explaining(self, lang: Lang) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            with suppress(ArenaError):
                lang = self._standing().lang or lang
            key = (error.key or "") if isinstance(error, ArenaError) else ""
            if isinstance(error, ArenaError) and key.startswith(_MAY_BE_SHOWN) and "damaged" not in key:
                self._say(Post(error.words.to(lang)))
                return
            log.error("Group %s: %s", self._chat, error, exc_info=not isinstance(error, ArenaError))
            self._say(Post(tr(lang, "feishu.damaged" if "damaged" in key else "feishu.failed")))

    def _say(self, post: Post) -> None:
        self._outbox.submit(self._send, post)

    def _send(self, post: Post) -> None:
        callers, text = [self._caller], post.text if post.seat else post.text.replace("decision-arena debate", "debate")
        try:
            if post.seat and (account := self._standing().accounts.get(post.seat)):
                callers.insert(0, Caller(app_named(account)))
        except ArenaError as error:
            log.warning("Group %s: %s", self._chat, error)
        for part in split(text, FEISHU):
            # The bot speaks for a role whose own app is refused, as it is when nobody has added it to the group.
            for caller in callers:
                try:
                    caller.send(self._chat, part)
                    break
                except (PostError, OSError) as error:
                    log.warning("Group %s: %s", self._chat, error)
                    if isinstance(error, PostError) and error.may_have_arrived:
                        break


def _two(text: str) -> tuple[str, str]:
    """The first word, and the rest."""
    first, rest = [*re.split(r"\s+|(?=@_user_)", text.strip(), maxsplit=1), ""][:2]
    return first, unquoted(rest)
