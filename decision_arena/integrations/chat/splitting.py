"""Cuts a message into posts that a service will take."""

import re
from collections.abc import Iterator

from decision_arena.domain.text import printable
from decision_arena.integrations.chat.services import Service, harmless
from decision_arena.reports.layout import clipped

_HEADING_WIDTH, _HEADING_LENGTH = 160, 200
_COUNTER = " (9999/9999)\n"
_BREAKS = (r"(?<=\n)", r"(?<=[。；！？])|(?<=[.;!?] )", r"(?<=[ ，、])", "")
"""Lines, sentences, words, and at last characters."""


def split(text: str, service: Service, keyword: str = "") -> list[str]:
    """The first line says who speaks, so every post repeats it, as it does the keyword that a bot may insist on."""
    text, prefix = harmless(printable(text)), f"{keyword} " if keyword else ""
    if service.size(prefix + text) <= service.room:
        return [prefix + text]
    first, _, rest = text.partition("\n")
    heading = clipped(first[:_HEADING_LENGTH], _HEADING_WIDTH)
    room = service.room - service.size(prefix + heading + _COUNTER)
    parts: list[list[str]] = [[]]
    used = 0
    for piece in _pieces(rest if heading == first else text, service, room):
        if (used := used + service.size(piece)) > room:
            parts.append([])
            used = service.size(piece)
        parts[-1].append(piece)
    return [f"{prefix}{heading} ({at}/{len(parts)})\n{''.join(part)}" for at, part in enumerate(parts, 1)]


def _pieces(text: str, service: Service, room: int, level: int = 0) -> Iterator[str]:
    for piece in re.split(_BREAKS[level], text):
        yield from [piece] if service.size(piece) <= room else _pieces(piece, service, room, level + 1)
