"""The chair gives no verdict and no opinion. Code knows the usual wordings of both, and no more."""

import re
from collections.abc import Iterable

from decision_arena.wording import words


def check_neutral(texts: Iterable[str]) -> None:
    patterns = words("council.opinion_pattern")
    for text in texts:
        if found := re.search(f"{patterns.zh}|{patterns.en}", text, re.I):
            raise ValueError(
                f"“{found[0].strip()}” is a verdict or your own opinion; say who holds it, or leave it out"
            )
