"""What a debate's commands show, as plain text that a terminal or a chat can carry."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from decision_arena.api.debate_setup import REQUIRED, role_words
from decision_arena.api.debate_state import Standing
from decision_arena.core.events import Event
from decision_arena.core.run import Watcher
from decision_arena.domain.meeting import Remark
from decision_arena.records.home import StoredRun
from decision_arena.reports.debate import spoken
from decision_arena.reports.meeting import Minutes
from decision_arena.wording import Lang, listed, tr


@dataclass(frozen=True)
class Post:
    text: str
    """Plain text, never markup. It holds users' and models' words, so a front end must escape it."""
    seat: str | None = None
    """Whose remark it is: `pros`, `cons`, `host` or `judge`. None for the program's own words."""


@dataclass(frozen=True)
class Shown:
    posts: list[Post]
    standing: Standing


class Relay(Watcher):
    """Turns what is new in the journal into posts. Of a ballot it passes on only who cast it."""

    def __init__(self, stored: StoredRun, listener: Callable[[Post], None] | None) -> None:
        self.posts: list[Post] = []
        self._listener = listener
        self._minutes = Minutes(stored.journal.events())

    def recorded(self, event: Event) -> None:
        if event.key in self._minutes.history.bodies:
            return
        value = (event.body or {}).get("value", {})
        if event.key.startswith("remark/"):
            remark = Remark.model_validate(value)
            self.post(Post(spoken(self._minutes, remark), remark.seat))
        elif event.key.startswith("voted/"):
            self.post(Post(self._minutes.say("debate.ballot_taken", name=value["name"])))
        elif event.key == "notices" and value:
            self.post(Post("\n".join(notice["text"] for notice in value)))

    def post(self, post: Post) -> None:
        self.posts.append(post)
        if self._listener:
            self._listener(post)


def hint_for(standing: Standing, lang: Lang, in_chat: bool = False) -> str:
    """What a person can do now."""
    if standing.state == "setup" and (missing := [role for role in REQUIRED if role not in standing.roles]):
        roles = listed(lang, [f"{role_words(role).to(lang)} ({role})" for role in missing])
        return tr(lang, "debate.hint_missing", roles=roles, role=missing[0])
    if in_chat and standing.state in ("running", "voting"):
        return "\n".join(filter(None, [standing.question, tr(lang, f"debate.hint_{standing.state}_in_chat")]))
    lines = [standing.question, tr(lang, f"debate.hint_{standing.state}", run=standing.run_id)]
    if others := [v.name for v in standing.voters if v.name in standing.awaited and v.seat != "sponsor"]:
        lines.append(tr(lang, "debate.hint_others", name=others[0]))
    return "\n".join(filter(None, lines))


def in_both(key: str) -> str:
    """With no debate there is no topic to take a language from."""
    return f"{tr('zh', key)}\n{tr('en', key)}"


def described(standing: Standing, lang: Lang) -> Iterator[str]:
    """The set-up, a line for each part."""

    def say(key: str, /, **values: object) -> str:
        return tr(lang, f"debate.{key}", **values)

    yield say("show_topic", topic=standing.topic)
    if standing.files:
        yield say("show_files", files=listed(lang, [path.name for path in standing.files]))
    for role, name in standing.roles.items():
        yield say("show_role", role=role_words(role), name=name)
    voters = [say("as_person" if voter.person else "as_model", name=voter.name) for voter in standing.voters]
    yield say("show_voters", names=listed(lang, voters))
    yield say("show_rounds_auto" if standing.autonext else "show_rounds_manual", rounds=standing.rounds)
    if standing.prompt:
        yield say("show_prompt", prompt=standing.prompt)
    for holder, service in standing.models.items():
        yield ", ".join(f"{holder}.{field} = {value}" for field, value in service.items())
    for seat, account in standing.accounts.items():
        yield f"{seat}.accountId = {account}"
