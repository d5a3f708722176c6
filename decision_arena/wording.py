"""Text that users read, in Chinese and English. The key `read.password` is `[password]` in `locales/read.toml`."""

import locale
import os
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

Lang = Literal["zh", "en"]

LOCALES = Path(__file__).parent / "locales"


@dataclass(frozen=True)
class Words:
    """One text in both languages, for where the reader's language is not known yet."""

    zh: str
    en: str

    def to(self, lang: Lang) -> str:
        return self.zh if lang == "zh" else self.en


@cache
def _catalogue(area: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((LOCALES / f"{area}.toml").read_text("utf-8"))


def tr(lang: Lang, key: str, /, **values: object) -> str:
    area, name = key.split(".", 1)
    filled = {field: value.to(lang) if isinstance(value, Words) else value for field, value in values.items()}
    return _catalogue(area)[name][lang].format(**filled)


def words(key: str, /, **values: object) -> Words:
    return Words(zh=tr("zh", key, **values), en=tr("en", key, **values))


def listed(lang: Lang, items: list[str]) -> str:
    """With semicolons where an item is a clause of its own."""
    if any(re.search(r"[，、]|, ", item) or item.count(" ") > 5 for item in items):
        return ("；" if lang == "zh" else "; ").join(items)
    return ("、" if lang == "zh" else ", ").join(items)


def system_language() -> Lang:
    """The variables come first, since they may name a locale that is not installed."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None) or locale.getlocale()[0]
    return "zh" if (named or "").lower().startswith(("zh", "chinese")) else "en"


def language_of(text: str) -> Lang:
    """Counts Chinese characters against Latin words, so that a product name does not change the language."""
    characters = len(re.findall(r"[\u4e00-\u9fff]", text))
    return "zh" if characters > len(re.findall(r"[A-Za-z]+", text)) else "en"
