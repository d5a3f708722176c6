"""Reads a group's message as a debate command. No command has a place for a file or an address."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from decision_arena.domain.ballots import split_of
from decision_arena.wording import Lang

_VERBS = "init|add|remove|set|conf|start|next|vote|status|stop|reset"
_ADDRESSED = re.compile(rf"/?(debate|辩论)(?:[\s:：]+|$|(?=投票|\d|(?:{_VERBS})\b))(.*)", re.I | re.S)
_VERB = re.compile(rf"({_VERBS})(?![a-z])\s*(.*)", re.I | re.S)
MENTION = re.compile(r"@_user_\d+")


class Person(NamedTuple):
    id: str
    name: str
    is_bot: bool | None = None
    """None where the event does not say."""


@dataclass(frozen=True)
class Command:
    verb: str
    """One of the debate's commands, `help`, or `ballot` for a bare `2-1`."""
    rest: str
    lang: Lang
    sender: str
    mentioned: Mapping[str, Person]
    """By the placeholder that stands for each in the text."""

    @property
    def text(self) -> str:
        return unquoted(self.with_names(self.rest))

    def with_names(self, text: str) -> str:
        return MENTION.sub(lambda at: self.mentioned[at[0]].name if at[0] in self.mentioned else at[0], text)


def command_in(text: str, sender: str, mentioned: Mapping[str, Person]) -> Command | None:
    """None for the group's own talk. The bot may be mentioned before the command or after it."""
    for key, person in mentioned.items():
        text = re.sub(rf"{re.escape(key)}(?!\d)", " ", text) if person.is_bot else text
    text = text.strip()
    if (first := MENTION.match(text)) and first[0] in mentioned and mentioned[first[0]].is_bot is None:
        text = text[first.end() :].strip()
    if split_of(text):
        return Command("ballot", text, "zh", sender, mentioned)
    if not (addressed := _ADDRESSED.fullmatch(text)):
        return None
    lang: Lang = "zh" if addressed[1] == "辩论" else "en"
    if known := _VERB.fullmatch(rest := addressed[2]):
        return Command(known[1].casefold(), known[2], lang, sender, mentioned)
    return Command("vote" if rest.startswith("投票") or rest[:1].isdigit() else "help", rest, lang, sender, mentioned)


def unquoted(text: str) -> str:
    """People copy the quotation marks of the command line."""
    whole = re.fullmatch(r'["“「]([^"“”「」]*)["”」]', text.strip())
    return whole[1] if whole else text.strip()
