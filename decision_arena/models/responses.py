"""Reads what a service sent. Nothing in it is taken on trust, not even the status."""

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from decision_arena.models.exchange import Completion, Counts, FaultError, Kind
from decision_arena.models.profiles import Profile

_FAILED_ENDINGS: dict[str, Kind] = {
    "content_filter": "filter",
    "sensitive": "filter",
    "model_context_window_exceeded": "overflow",
    "insufficient_system_resource": "busy",
    "network_error": "busy",
    "error": "busy",
    "abort": "busy",
}
_BY_STATUS: dict[int, Kind] = {401: "key", 402: "balance", 403: "forbidden", 404: "not_api", 405: "not_api"}
_BY_STATUS |= {200: "busy", 407: "proxy", 408: "busy", 409: "busy", 413: "overflow", 429: "rate"}
_EVENT = re.compile(r"^data:(.*)$", re.MULTILINE)
_WINDOWS = [2**power for power in range(11, 19)]


def read_response(status: int, headers: Mapping[str, str], body: bytes, profile: Profile) -> Completion:
    text = re.sub(r"(?m)^:.*", "", body.decode("utf-8-sig", "replace")).strip()
    if 300 <= status < 400:
        raise FaultError("redirect", detail=headers.get("location", "").partition("?")[0])
    if status >= 400:
        raise _fault(status, _json(text) or _plain(text), profile, _retry_after(headers))
    if text.startswith("<"):
        raise FaultError("not_api", detail=_plain(text))
    streamed = text.startswith(("data:", "event:", "id:", "retry:"))
    events = [event.strip() for event in _EVENT.findall(text)] if streamed else [text]
    chunks = [_json(event) for event in events if event != "[DONE]"]
    if not chunks or None in chunks:
        raise FaultError("broken")
    counts = next(filter(None, map(_counts, reversed(chunks))), None)
    try:
        return _joined(chunks, counts, profile, whole=not streamed or "[DONE]" in events)
    except FaultError as fault:
        fault.counts, fault.wait = counts, _retry_after(headers)
        raise


def was_truncated(completion: Completion, estimate: int, profile: Profile) -> bool:
    """Whether the service read only part of the prompt. Tokenizers differ, so a low count alone proves little."""
    counts = completion.counts
    if not counts or not counts.prompt or estimate <= _WINDOWS[0]:
        return False
    share = counts.prompt / estimate
    if profile.truncates or completion.fingerprint == "fp_ollama":
        fills_window = counts.prompt in _WINDOWS or counts.prompt + counts.completion in _WINDOWS
        if share < (0.7 if fills_window else 0.35):
            return True
    return share < 0.5 and any(abs(counts.prompt - window) <= 8 for window in _WINDOWS)


def _joined(chunks: list[Any], counts: Counts | None, profile: Profile, *, whole: bool) -> Completion:
    """A plain reply is read as a stream of one chunk."""
    for chunk in chunks:
        if error := _at(chunk, "error") or _at(chunk, "choices", 0, "error"):
            raise _fault(200, {"error": error}, profile, None)
    choices = [choice for chunk in chunks if isinstance(choice := _at(chunk, "choices", 0), dict)]
    if not choices:
        is_error = any(_at(chunks[0], field) for field in ("message", "msg", "detail"))
        raise _fault(200, chunks[0], profile, None) if is_error else FaultError("broken", detail="no choices")
    messages = [choice.get("message") or choice.get("delta") for choice in choices]
    ending = next((str(c["finish_reason"]) for c in reversed(choices) if c.get("finish_reason")), None)
    if ending in _FAILED_ENDINGS:
        raise FaultError(_FAILED_ENDINGS[ending], detail=f"finish_reason: {ending}")
    if refusal := "".join(_text(_at(message, "refusal")) for message in messages):
        raise FaultError("filter", detail=refusal)
    if ending is None and not whole:
        raise FaultError("broken", detail="the stream ended early")
    return Completion(
        text="".join(_text(_at(message, "content")) for message in messages),
        cut=ending == "length",
        counts=counts,
        model=_text(_at(chunks[-1], "model")) or None,
        fingerprint=_text(_at(chunks[-1], "system_fingerprint")),
    )


def _fault(status: int, content: Any, profile: Profile, wait: float | None) -> FaultError:
    error = _at(content, "error") or _at(content, 0, "error") or content
    code = str(_at(error, "code") or "")
    if status == 200 and re.fullmatch(r"[45]\d\d", code):
        status = int(code)
    labels = [code, _at(error, "type"), _at(error, "param"), _at(error, "metadata", "error_type")]
    message = _at(error, "message") or _at(error, "msg") or _at(error, "detail") or error
    parts = [f"HTTP {status}", *labels, message, _at(error, "metadata", "raw")]
    detail = " ".join(dict.fromkeys(str(part) for part in parts if part and str(part) != str(status)))
    if status == 402 and wait is not None:
        return FaultError("rate", detail=detail, wait=wait)
    searched = detail[:2000].casefold()
    kinds: list[Kind] = [
        rule.kind
        for rule in profile.errors
        if rule.status in (None, status)
        and (not rule.code or code in rule.code)
        and (rule.text is None or rule.text.search(searched))
    ]
    kinds.append(_BY_STATUS.get(status, "busy" if status >= 500 else "refused"))
    return FaultError(kinds[0], detail=detail, wait=wait)


def _counts(chunk: Any) -> Counts | None:
    usage = _at(chunk, "usage") or _at(chunk, "choices", 0, "usage")
    prompt, completion = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    cached = (
        _count(usage, "prompt_tokens_details", "cached_tokens")
        or _count(usage, "prompt_cache_hit_tokens")
        or _count(usage, "cached_tokens")
        or _count(chunk, "timings", "cache_n")
    )
    return Counts(prompt, min(cached, prompt), completion) if prompt or completion else None


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    try:
        date = parsedate_tz(headers.get("retry-after", ""))
        return max(0, math.ceil(mktime_tz(date) - time.time())) if date else None
    except (ValueError, OverflowError):
        return None


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _plain(text: str) -> str:
    """An HTML page's title, or other text as it is."""
    title = re.search(r"(?i)<title>([^<]*)", text)
    return f"HTML: {title[1] if title else ''}" if text.startswith("<") else text


def _at(content: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(step, int):
            content = content[step] if isinstance(content, list) and content else None
        else:
            content = content.get(step) if isinstance(content, dict) else None
    return content


def _count(content: Any, *path: str) -> int:
    value = _at(content, *path)
    return int(value) if isinstance(value, int | float) and 0 < value < 2**40 else 0


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(str(part.get("text") or "") for part in content if _at(part, "type") == "text")
    return content if isinstance(content, str) else ""
