"""Why the system, the JSON parser or pydantic refused something, in both languages. They speak only English."""

import errno
import json
from collections.abc import Mapping
from typing import Any

from decision_arena.wording import Words, tr

_SYSTEM = {
    errno.ENOENT: "absent",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.ENOTDIR: "not_a_folder",
    errno.EISDIR: "a_folder",
    errno.EEXIST: "exists",
    errno.ENOSPC: "disk_full",
    errno.EROFS: "read_only",
    errno.ENAMETOOLONG: "long_name",
    errno.ELOOP: "link_loop",
    errno.EADDRINUSE: "port_in_use",
}
_BOUNDS = ("greater_than", "greater_than_equal", "less_than", "less_than_equal")
_FAULTS = {name: name for name in (*_BOUNDS, "missing", "too_short", "too_long", "extra_forbidden")}
_FAULTS |= {"string_too_short": "too_short", "string_too_long": "too_long", "literal_error": "one_of"}
_KINDS = {"int": "integer", "float": "number", "decimal": "number", "finite": "number", "bool": "switch"}
_KINDS |= {"string": "text", "list": "list", "tuple": "list", "dict": "object", "model": "object", "date": "date"}


def cause_of(error: Exception) -> Words:
    """Of a failure to open, write or parse a file. In English it is the system's own wording."""
    english = getattr(error, "strerror", None) or str(error)
    if isinstance(error, json.JSONDecodeError):
        return Words(tr("zh", "causes.syntax", line=error.lineno, column=error.colno), english)
    if isinstance(error, UnicodeError):
        return Words(tr("zh", "causes.encoding"), english)
    key = _SYSTEM.get(getattr(error, "errno", None) or 0)
    return Words(tr("zh", f"causes.{key}") if key else english, english)


def fault_of(fault: Mapping[str, Any]) -> Words:
    """Of one of a `ValidationError`'s errors. The value itself is never repeated."""
    kind = fault["type"]
    key = _FAULTS.get(kind) or (kind != "string_pattern_mismatch" and _KINDS.get(kind.partition("_")[0])) or "invalid"
    context = dict(fault.get("ctx", {}))
    context["expected"] = str(context.get("expected", "")).replace(" or ", "、").replace(", ", "、")
    return Words(tr("zh", f"causes.{key}", **context), fault["msg"])
