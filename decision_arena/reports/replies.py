"""A model's reply as it gave it, in words rather than JSON. It is read loosely, since old runs have older shapes."""

import re
from collections.abc import Iterator
from typing import Any

from decision_arena.core.events import Body
from decision_arena.documents.locate import Sources
from decision_arena.reports.layout import Line
from decision_arena.reports.view import View

_ID = re.compile(r"(?<![A-Za-z0-9])(?:(?:opt|req|val)\d+|c\d+\.\d+)(?![A-Za-z0-9])")
_FIXED = {
    "force": "force_{}",
    "direction": "field_{}",
    "verdict": "verdict_{}",
    "priority": "priority_{}",
    "stance": "stance_{}",
}
_SIGNS = {"<=": "≤", ">=": "≥"}
_LEADING = ("name", "subject", "claim", "task", "text")
_ADDRESSES = ("id", "at")


class Replies:
    def __init__(self, view: View) -> None:
        self._view = view
        self._names = view.names
        self._sources = Sources([view.brief.as_document(), *view.record.documents])

    def lines(self, reply: Body) -> list[Line]:
        own = {measure["id"]: measure["name"] for measure in reply.get("measures", [])}
        self._names = self._view.names | own
        return list(self._fields(reply))

    def _fields(self, content: Body) -> Iterator[Line]:
        for key, value in content.items():
            if key in _ADDRESSES or value in (None, "", []) or (value is False and key != "met"):
                continue
            if key == "ignored":
                yield Line(self._view.say("field_ignored", count=len(value)))
            elif key in ("quotes", "replaces"):
                yield from (self._quote(key, quote["text"]) for quote in value)
            elif key == "limits":
                bounds = (f"{_SIGNS.get(x['comparator'], x['comparator'])} {x['value']} {x['unit']}" for x in value)
                yield Line(self._view.listed(bounds), self._label(key))
            elif isinstance(value, dict):
                yield Line(label=self._label(key), below=list(self._fields(value)))
            elif isinstance(value, list):
                yield Line(label=self._label(key), below=[self._item(key, item) for item in value])
            else:
                yield Line(self._value(key, value), self._label(key))

    def _item(self, key: str, item: Any) -> Line:
        if not isinstance(item, dict):
            return Line(" – ".join(map(str, item)) if isinstance(item, list) else self._value(key, item))
        leading = next((name for name in _LEADING if item.get(name)), "")
        rest = {name: value for name, value in item.items() if name != leading}
        return Line(self._value(leading, item.get(leading, "")), below=list(self._fields(rest)))

    def _quote(self, key: str, quote: str) -> Line:
        if any(self._sources.locate(quote, file) for file in self._sources.documents):
            return Line(f"“{quote}”", self._label(key))
        return Line(self._view.say("quote_not_verbatim", quote=quote), self._label(key), tone="open")

    def _label(self, key: str) -> str:
        return self._known(f"field_{key}", key)

    def _value(self, key: str, value: object) -> str:
        if isinstance(value, bool):
            return self._view.say("field_yes" if value else "field_no")
        text = str(value)
        if key in _FIXED:
            return self._known(_FIXED[key].format(text), text)
        if key in ("formula", "measure", "subject"):
            text = re.sub(r"[A-Za-z_]\w*", lambda found: self._names.get(found[0], found[0]), text)
        return _ID.sub(lambda found: self._named(found[0]), text)

    def _named(self, identifier: str) -> str:
        return self._view.point(identifier) if identifier[0] == "c" else self._names.get(identifier, identifier)

    def _known(self, key: str, otherwise: str) -> str:
        try:
            return self._view.say(key)
        except KeyError:
            return otherwise
