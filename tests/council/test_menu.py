import pytest

from decision_arena.errors import UsageError
from decision_arena.formats.council.menu import Choice, Menu
from decision_arena.wording import tr

ACTS = ("go", "converge", "instruct", "settle", "drop", "pause", "more")
MEANINGS = {
    ("go", ""): [
        "1",
        " １ ",
        "1.",
        "(1)",
        "选1",
        "第一个",
        "继续",
        "好的，继续吧",
        "好的继续",
        "Continue",
        "OK",
        "y",
        "“继续”",
    ],
    ("converge", ""): ["2", "二", "收敛", "请总结一下吧。", "不继续了", "converge now", "Let's wrap up!", "ok, sum up"],
    ("instruct", "多谈成本"): ["多谈成本", "指示：多谈成本", "3：多谈成本", "3、多谈成本", "3. 多谈成本"],
    ("instruct", "3个月内必须上线"): ["3个月内必须上线"],
    ("instruct", "3.5 million is the limit"): ["3.5 million is the limit"],
    ("instruct", "more on cost, please"): ["more on cost, please"],
    ("instruct", "继续，但多谈成本"): ["继续，但多谈成本"],
    ("instruct", "Dropbox is out"): ["Dropbox is out"],
    ("settle", ""): ["4", "settle", "Settle a point", "敲定一点"],
    ("settle", "预算不变"): ["敲定预算不变", "敲定：预算不变", "settle: 预算不变", "Settle that 预算不变"],
    ("drop", "老周"): ["去掉老周", "请删除 老周", "drop 老周", "5: 老周"],
    ("pause", ""): ["暂停", "PAUSE", "quit"],
    ("more", ""): ["7", "？", "详细说说", "tell me more", "Tell me more, please"],
    ("more", "cost"): ["tell me more about cost", "详细说说cost", "more: cost"],
}


def menu(lang):
    return Menu(lang, "What next?", [Choice(act, "", tr(lang, f"council.choice_{act}")) for act in ACTS], "instruct")


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("meaning", MEANINGS)
def test_numbers_words_in_both_languages_and_sentences(lang, meaning):
    assert {typed: menu(lang).read(typed)[:2] for typed in MEANINGS[meaning]} == dict.fromkeys(
        MEANINGS[meaning], meaning
    )


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_every_offered_choice_is_accepted_as_it_stands(lang):
    assert tuple(menu(lang).read(label).act for label in menu(lang).question.choices) == ACTS


@pytest.mark.parametrize("typed", ["", "...", "0", "8", "1,2", "1 2", "x", "no", "不要", "contnue", "3 months is long"])
def test_what_is_unclear_is_refused_and_never_becomes_an_instruction(typed):
    with pytest.raises(UsageError):
        menu("en").read(typed)
