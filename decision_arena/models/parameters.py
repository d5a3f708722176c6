"""Builds a request in a model's dialect, and corrects the dialect when the service refuses a field."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import BaseModel

from decision_arena.models.endpoints import Endpoint
from decision_arena.models.exchange import Ask

# The fields that a request can do without, and how services name them in a refusal.
_OPTIONAL = {
    "response_format": r"response.?format|json.?(mode|schema|object)|word .?json|grammar|initialize samplers",
    "temperature": "temperature",
    "seed": r"\bseed\b",
    "stream_options": "stream_options",
}
_THINKING = "thinking|reasoning|chat_template_kwargs|思考"
_STREAM_ONLY = r"non-streaming calls|only supports? stream"
_TOKEN_FIELD = r"max_(completion_)?tokens"
_WRONG_FIELD = r"unsupported|not supported|unknown|unrecognized|not permitted"
_CEILING = r"(?:\[\s*1\s*,|at most|less than or equal to|<=|maximum(?: value)?(?: of| is)?)\s*`?(\d{3,9})"


@dataclass
class Parameters:
    """What one refusal teaches holds for every later request of the run."""

    endpoint: Endpoint
    dropped: set[str] = field(default_factory=set)
    token_field: str | None = None
    ceiling: int | None = None
    stream: bool = False

    def body(self, ask: Ask) -> dict[str, Any]:
        profile = self.endpoint.profile
        body: dict[str, Any] = {"model": self.endpoint.model, "messages": ask.messages}
        body[self.token_field or profile.token_field] = min(ask.max_tokens, self.ceiling or ask.max_tokens)
        if ask.temperature is not None and profile.max_temperature is not None:
            body["temperature"] = min(ask.temperature, profile.max_temperature)
        if profile.seed:
            body["seed"] = ask.seed % 2**31
        if ask.shape and profile.json_mode:
            body["response_format"] = _response_format(profile.json_mode, ask.shape)
        if profile.stream or self.stream:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        body |= self._thinking() | profile.body
        return {name: value for name, value in body.items() if name not in self.dropped}

    def learn(self, sent: dict[str, Any], refusal: str) -> bool:
        """Judged by what was sent, since parallel requests meet the same refusal. Each lesson is learnt once."""
        refusal = refusal[:2000].casefold()
        if not sent.get("stream") and re.search(_STREAM_ONLY, refusal):
            self.stream = True
            return True
        for name, pattern in (_OPTIONAL | dict.fromkeys(self._thinking(), _THINKING)).items():
            if name in sent and re.search(pattern, refusal):
                self.dropped.add(name)
                return True
        return bool(re.search(_TOKEN_FIELD, refusal)) and self._learn_limit(sent, refusal)

    def _learn_limit(self, sent: dict[str, Any], refusal: str) -> bool:
        usual = self.endpoint.profile.token_field
        other = "max_completion_tokens" if usual == "max_tokens" else "max_tokens"
        ceiling = re.search(_CEILING, refusal)
        if ceiling and 0 < int(ceiling[1]) < sent.get(usual, sent.get(other, 0)):
            self.ceiling = int(ceiling[1])
            return True
        if other not in sent and re.search(_WRONG_FIELD, refusal):
            self.token_field = other
            return True
        return False

    def _thinking(self) -> dict[str, Any]:
        effort, efforts = self.endpoint.effort, self.endpoint.profile.efforts
        if effort is None:
            return {}
        fields = next((fields for level, fields in efforts.items() if level == effort), efforts.get("*", {}))
        return dict(json.loads(json.dumps(fields).replace("$effort", effort)))


@cache
def _response_format(mode: str, shape: type[BaseModel]) -> dict[str, Any]:
    if mode == "json_object":
        return {"type": mode}
    schema = shape.model_json_schema()
    # llama.cpp's grammar moves optional fields to the end, where a model that follows the prompt's order skips them.
    for part in (schema, *schema.get("$defs", {}).values()):
        if "properties" in part:
            part["required"] = list(part["properties"])
    return {"type": mode, mode: {"name": "reply", "schema": schema}}
