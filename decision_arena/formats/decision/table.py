"""What every stage of one review shares: the brief, the team, the documents, and how a role is asked to speak."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from decision_arena.core.run import Run
from decision_arena.core.speaker import Prompt
from decision_arena.domain.brief import TYPED, Brief
from decision_arena.domain.text import estimate_tokens
from decision_arena.errors import UsageError
from decision_arena.formats.dossier import Dossier, Excerpt
from decision_arena.formats.prompting import build_prompt, window_of
from decision_arena.settings import Kind, Role, Settings, in_language
from decision_arena.wording import Lang, tr

Shape = TypeVar("Shape", bound=BaseModel)

PROMPTS = Path(__file__).parent / "prompts"
NOTHING = Excerpt("", [], frozenset())
_LEAST_ROOM = 400


@dataclass(frozen=True)
class Table:
    brief: Brief
    lang: Lang
    settings: Settings
    team: list[Role]
    dossier: Dossier
    anonymised: bool

    def role(self, kind: Kind) -> Role:
        return next(role for role in self.team if role.kind == kind)

    @property
    def advisors(self) -> list[Role]:
        return [role for role in self.team if role.kind == "advisor"]

    @property
    def window(self) -> int:
        return window_of(self.settings)

    def course(self, verdict: str | None, option: str) -> str:
        """A position in words. A person is appointed, not adopted."""
        key = "appoint" if verdict == "adopt" and self.anonymised and self.dossier.documents[1:] else verdict
        return tr(self.lang, f"decision.to_{key}", option=option).strip()

    def prompt(self, task: str, role: Role, excerpt: Excerpt, saw: Sequence[str] = (), **context: Any) -> Prompt:
        shared = {
            "table": self,
            "brief": self.brief,
            "documents": excerpt.text,
            "role": role.title(self.lang),
            "duty": in_language(role.system_prompt, self.lang),
            "checklist": [in_language(item, self.lang) for item in role.checklist],
            "problems": [],
        }
        files = [file for file in excerpt.files if file != TYPED]
        return build_prompt([PROMPTS], self.lang, task, shared | context, saw=saw, files=files)

    def room(self, bare: Prompt) -> int:
        """The tokens left for documents beside the rest of a prompt."""
        needed = estimate_tokens(bare.system + bare.user)
        if self.window - needed < _LEAST_ROOM:
            raise UsageError("decision.window_too_small", needed=needed, context=self.settings.context_tokens)
        return self.window - needed


async def say_and_mend(
    run: Run,
    key: str,
    role: Role,
    prompt: Callable[..., Prompt],
    problems_in: Callable[[Shape], list[str]],
    *,
    returns: type[Shape],
    stage: str,
    exact: bool = False,
) -> Shape:
    """Asks once more when a reply's quotes or figures do not hold. Whatever still fails is dropped by the caller."""
    reply = await run.say(key, role, prompt(), returns=returns, stage=stage, exact=exact)
    if problems := problems_in(reply):
        again = prompt(problems=problems[:20], earlier=reply.model_dump_json(exclude_defaults=True))
        return await run.say(f"{key}/again", role, again, returns=returns, stage=stage, exact=exact)
    return reply
