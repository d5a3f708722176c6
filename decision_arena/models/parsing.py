"""From a model's text to a typed value."""

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from decision_arena.domain.text import printable

_STRING = r'"(?:[^"\\]|\\.?)*+(?:"|\Z)'
_STRING_OR_BRACE = re.compile(rf"{_STRING}|[{{}}]", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[}}\]])", re.DOTALL)
_OPENING = re.compile(r"\s*<(think|thinking|thought|reasoning)>", re.IGNORECASE)
_CLOSING = re.compile(r"</(think|thinking|thought|reasoning)>", re.IGNORECASE)
_FENCE = re.compile(r"\A\s*```(json)?[ \t]*\r?\n?", re.IGNORECASE)
# A shorter repeat may be honest, as may a longer one that is a pattern: "1000" can go on with "000".
_OVERLAP = range(400, 15, -1)
_PROBLEMS_SHOWN = 8


def without_reasoning(text: str) -> str:
    """A chat template may have supplied the opening tag, and the output limit may have cut the closing one."""
    closing = _CLOSING.search(text)
    if _OPENING.match(text):
        return text[closing.end() :].lstrip("\r\n") if closing else ""
    if closing is None:
        return text
    # After an odd number of quotes in a reply that began as JSON, the tag is only quoted from a document.
    before = re.sub(r"\\.", "", text[: closing.start()])
    quoted = re.search(r'\{\s*"', before) and before[before.index("{") :].count('"') % 2
    return text if quoted else text[closing.end() :].lstrip("\r\n")


def joined(start: str, rest: str) -> str:
    """Asked to go on, models also open a new fence, repeat their last words, or begin again."""
    start, rest = start.rstrip("\ufffd"), _FENCE.sub("", rest) if start else rest
    opening = "".join(start[max(start.find("{"), 0) :].split())[:24]
    if opening.startswith('{"') and "".join(rest.split()).startswith(opening):
        return rest
    overlap = next((size for size in _OVERLAP if size <= len(rest) and start.endswith(rest[:size])), 0)
    is_pattern = rest[: overlap // 2] in rest[1:overlap]
    return start + (rest if is_pattern else rest[overlap:])


def is_whole(text: str) -> bool:
    """Whether a JSON object has been opened and closed, and no other is left open."""
    spans = list(_objects(text))
    return bool(spans) and spans[-1][1]


def typed(text: str, shape: type[BaseModel], clean: Callable[[str], str]) -> BaseModel:
    """Raises ValueError, worded for the model. Two different answers are refused, not chosen between."""
    values, problem = [], "There is no JSON object in the reply."
    for span, _ in _objects(text):
        try:
            content = _cleaned(json.loads(_STRING_OR_LAST_COMMA.sub(r"\1", span), strict=False), clean)
            values.append(shape.model_validate(content))
        except ValidationError as error:
            problem = "; ".join(
                f"{'.'.join(map(str, fault['loc'])) or 'reply'}: {fault['msg']}"
                for fault in error.errors()[:_PROBLEMS_SHOWN]
            )
        except (ValueError, RecursionError) as error:
            raise ValueError(f"The JSON is not valid: {error}") from None
        else:
            problem = ""
    if problem:
        raise ValueError(problem)
    if any(value != values[0] for value in values):
        raise ValueError("The reply holds several different JSON objects. Give exactly one.")
    return values[0]


def _objects(text: str) -> Iterator[tuple[str, bool]]:
    """Each outermost object, and whether it is closed. Part of a broken object must not pass for the reply."""
    end = 0
    while (start := text.find("{", end)) >= 0:
        depth, end = 0, len(text)
        for token in _STRING_OR_BRACE.finditer(text, start):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if not depth:
                end = token.end()
                break
        span = text[start:end]
        if depth or re.match(r'\{\s*["\'}]', span):
            yield span, not depth


def _cleaned(content: Any, clean: Callable[[str], str]) -> Any:
    """Without what a journal cannot or must not hold."""
    if isinstance(content, dict):
        return {_cleaned(key, clean): _cleaned(value, clean) for key, value in content.items()}
    if isinstance(content, list):
        return [_cleaned(value, clean) for value in content]
    if isinstance(content, float) and not math.isfinite(content):
        raise ValueError(f"{content} is not a number")
    return clean(printable(content)) if isinstance(content, str) else content
