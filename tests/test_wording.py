import re
import tomllib
from string import Formatter

import pytest

from decision_arena.wording import LOCALES, language_of, listed

CATALOGUES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(LOCALES.glob("*.toml"))}


@pytest.mark.parametrize("area", CATALOGUES)
def test_every_text_has_both_languages_with_blanks_that_fit(area):
    for key, texts in CATALOGUES[area].items():
        blanks = [{name for _, name, _, _ in Formatter().parse(texts[lang]) if name} for lang in ("zh", "en")]
        assert all(texts.values()) and (blanks[0] <= blanks[1] or blanks[1] <= blanks[0]), key


def test_every_key_that_the_source_names_exists():
    source = "\n".join(path.read_text("utf-8") for path in LOCALES.parent.rglob("*.py"))
    named = re.findall(rf"\"({'|'.join(CATALOGUES)})\.(\w+)\"", source)
    files = ("json", "toml", "md", "xlsx", "html", "docx", "css", "js", "j2", "txt")
    assert [(area, key) for area, key in named if key not in CATALOGUES[area] and key not in files] == []


@pytest.mark.parametrize(
    ("topic", "lang"), [("是否采购 Microsoft Dynamics 365？", "zh"), ("Should we buy from 华为 this year?", "en")]
)
def test_a_name_does_not_change_the_topics_language(topic, lang):
    assert language_of(topic) == lang


def test_clauses_are_listed_with_semicolons():
    assert listed("en", ["Price", "Warranty"]) == "Price, Warranty"
    assert listed("en", ["At most £60,000, with VAT", "Warranty"]) == "At most £60,000, with VAT; Warranty"
    assert listed("zh", ["含税，含运费", "质保期"]) == "含税，含运费；质保期"
