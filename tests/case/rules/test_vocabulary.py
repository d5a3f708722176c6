"""An entry is compiled only when a document needs it, so a mistake in one could wait for a user to find it."""

import re
import tomllib
from pathlib import Path

from decision_arena.case.rules import vocabulary

RULES = Path(vocabulary.__file__).parent
TABLES = [name for file in RULES.glob("words/*.toml") for name in tomllib.loads(file.read_text("utf-8"))]


def test_no_table_hides_another():
    assert len(TABLES) == len(set(TABLES))


def test_every_entry_compiles():
    assert all(vocabulary.pattern(key) for table in TABLES for key in vocabulary.keys(table))


def test_every_entry_that_the_code_names_exists():
    code = "".join(file.read_text("utf-8") for file in RULES.rglob("*.py"))
    named = set(re.findall(r'\b(?:has|find|is_only|without|pattern|source)\(\s*"(\w+\.\w+)"', code))
    assert named and named <= {key for table in TABLES for key in vocabulary.keys(table)}
