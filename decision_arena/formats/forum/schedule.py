"""Which phase a round is in, and how long a speech may be."""

import re

from decision_arena.domain.forum import Phase
from decision_arena.wording import Lang

PER_MINUTE: dict[Lang, int] = {"zh": 240, "en": 150}
"""Chinese characters, or words."""

_SPOKEN = re.compile(r"[\u3400-\u9fff]|[^\s\u3000-\u9fff\uff00-\uffef]+")
_SENTENCE_END = re.compile(r"[。！？][”’」]?|[.!?][\"”’]?(?=\s)")


def phases(rounds: int) -> list[Phase]:
    """Two rounds open and two close. Below five rounds it is one of each, and a single round opens."""
    ends = 2 if rounds >= 5 else 1
    return ["opening" if at < ends else "closing" if at >= rounds - ends else "middle" for at in range(rounds)]


def within(text: str, limit: int) -> str:
    """Cut after the last whole sentence that fits, where there is one."""
    units = list(_SPOKEN.finditer(text))
    if len(units) <= limit:
        return text
    fitting = text[: units[limit].start()]
    ends = [found.end() for found in _SENTENCE_END.finditer(fitting)]
    return fitting[: ends[-1]] if ends else fitting.rstrip()
