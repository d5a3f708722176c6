"""The options that a question names by itself."""

import re

from decision_arena.case.rules.vocabulary import find, pattern

_TRIM = " ，,。.？?！!：:；;“”\"'"


def alternatives(topic: str) -> list[str]:
    """A and B of "A or B". Empty for a question that offers no choice."""
    question = max(re.split(r"[：:？?。]|\. ", topic), key=lambda part: bool(find("topic.or", part)))
    if not find("topic.or", question) or find("topic.or_not", question):
        return []
    *first, last = pattern("topic.or").split(question)
    head = first[0].rstrip(_TRIM)
    openings = list(pattern("topic.choose").finditer(head))
    head = head[openings[-1].end() :] if openings else re.split("，", head)[-1]
    last = pattern("topic.repeated").sub("", re.split("[，,]", last.strip(_TRIM))[0])
    last = last[: ending.start()] if (ending := find("topic.purpose", last)) and ending.start() else last
    names = [_bare(name) for part in (head, *first[1:], last) for name in re.split(r"[、，]|, ", part)]
    names = list(dict.fromkeys(filter(None, names)))
    return names if len(names) > 1 else []


def proposal(topic: str) -> str:
    """The thing that a yes/no question proposes. Empty for an open question."""
    if find("topic.open", topic):
        return ""
    asked = find("topic.whether", topic)
    rest = topic[asked.end() :] if asked and topic[asked.end() :].strip(_TRIM) else topic
    name = pattern("topic.tail").sub("", rest.strip(_TRIM)).strip(_TRIM)
    return name[:1].upper() + name[1:] if name.split(" ")[0].islower() else name


def _bare(name: str) -> str:
    name = name.strip(_TRIM)
    opening = pattern("topic.choose").match(name)
    return pattern("topic.tail").sub("", name[opening.end() :] if opening else name).strip(_TRIM)
