"""One turn: asks, continues a cut reply, and sends a faulty one back, each a bounded number of times."""

from dataclasses import dataclass, field, replace

from pydantic import BaseModel

from decision_arena.core.speaker import Request
from decision_arena.domain.text import estimate_tokens, printable
from decision_arena.models.exchange import Ask, FaultError
from decision_arena.models.line import Line, Meter
from decision_arena.models.parsing import is_whole, joined, typed, without_reasoning
from decision_arena.models.secrets import Secrets
from decision_arena.settings import Settings
from decision_arena.wording import tr

_LEAST_BUDGET = 256
_MOST_RAISES = 2


@dataclass
class Turn:
    request: Request
    line: Line
    settings: Settings
    secrets: Secrets
    meter: Meter = field(default_factory=Meter)
    model: str | None = None
    _raises: int = 0

    async def take(self) -> BaseModel:
        request = self.request
        opening = [_message("system", request.prompt.system), _message("user", request.prompt.user)]
        messages, json_mode = opening, True
        for _ in range(self.settings.max_repairs + 1):
            text = await self._whole_text(messages, json_mode)
            if not text.strip():
                # JSON mode is a known cause of empty replies.
                fault, json_mode = FaultError("empty"), False
                continue
            try:
                value = typed(text, request.returns, self.secrets.from_reply)
                if request.check:
                    request.check(value)
            except ValueError as problem:
                fault = FaultError("invalid", detail=str(problem))
                messages = self._repair(opening, text, tr(request.lang, "models.ask_repair", problem=problem))
            else:
                return value
        raise fault

    async def _whole_text(self, messages: list[dict[str, str]], json_mode: bool) -> str:
        text, continued = "", 0
        go_on = _message("user", tr(self.request.lang, "models.ask_continue"))
        while True:
            # In JSON mode a model must begin a new object, so it could not finish the old one.
            sent = [*messages, _message("assistant", text.rstrip("\ufffd")), go_on] if text else messages
            ask = self._ask(sent, json_mode and not text)
            completion = await self.line.send(ask, self.meter)
            self.model = completion.model
            piece = without_reasoning(completion.text)
            if completion.cut and not (piece.strip() if text else "{" in piece):
                self._raise_budget(ask, thinking=not piece.strip())
                continue
            text = joined(text, piece)
            if not completion.cut or is_whole(text):
                return text
            continued += 1
            if continued > self.settings.max_continue_retries:
                raise FaultError("cut", detail=f"{ask.max_tokens:,}")

    def _ask(self, messages: list[dict[str, str]], json_mode: bool) -> Ask:
        """Several services count the output limit against the context window, used or not."""
        request = self.request
        temperature = 0 if request.exact else self.settings.temperature
        ask = Ask(messages, 0, temperature, request.seed, request.returns if json_mode else None)
        room = max(self.settings.context_tokens - ask.estimate, _LEAST_BUDGET)
        return replace(ask, max_tokens=min(self.settings.max_tokens * 2**self._raises, room))

    def _raise_budget(self, spent: Ask, *, thinking: bool) -> None:
        """The output limit ran out before the answer began."""
        self._raises += 1
        if self._raises > _MOST_RAISES or self._ask(spent.messages, False).max_tokens <= spent.max_tokens:
            raise FaultError("thinking" if thinking else "cut", detail=f"{spent.max_tokens:,}")

    def _repair(self, opening: list[dict[str, str]], text: str, complaint: str) -> list[dict[str, str]]:
        """Only the latest attempt is shown, and only if there is room for it and for another as long."""
        needed = sum(estimate_tokens(part) for part in (*(m["content"] for m in opening), complaint, text, text))
        if needed < self.settings.context_tokens:
            return [*opening, _message("assistant", text), _message("user", complaint)]
        return [opening[0], _message("user", f"{opening[1]['content']}\n\n{complaint}")]


def _message(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": printable(content)}
