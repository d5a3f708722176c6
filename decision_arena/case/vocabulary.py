"""Patterns kept in TOML, where a list is a set of alternatives and `<name>` stands for an earlier entry."""

import re
import tomllib
from pathlib import Path


def load_patterns(path: Path) -> dict[str, str]:
    patterns: dict[str, str] = {}
    for name, entry in tomllib.loads(path.read_text("utf-8")).items():
        joined = entry if isinstance(entry, str) else "|".join(entry)
        patterns[name] = "(?:" + re.sub(r"<([a-z_]+)>", lambda used: patterns[used[1]], joined) + ")"
    return patterns
