"""Typed replies: finding the JSON, repairs, continuation and the output budget."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decision_arena.errors import VoiceLostError
from decision_arena.models.parsing import joined, typed, without_reasoning
from tests.models.loopback import GOOD, Answer, ask, request, says

OTHER = '{"choice": "乙", "score": 1}'
LONG = '{"choice": "the second bid, at 1000000 yuan with tax", "score": 7}'


def read(text):
    return typed(without_reasoning(text), Answer, str)


@pytest.mark.parametrize(
    "text",
    [
        f"<think>Perhaps {OTHER}</think>\n{GOOD}",
        f"Perhaps {OTHER}, or not.\n</think>\n\n{GOOD}",
        f'A 27" screen.</think>{GOOD}',
        f"好的，结果如下：\n```JSON\n{GOOD}\n```\n以上。",
        f"Using {{choice}} as asked: {GOOD}",
        f"{GOOD}\n{GOOD}",
        f"[{GOOD}]",
        '{"choice": "甲", "score": 7,\n}',
        '{"choice": "甲\\ud83d\\u001b", "score": "7", "extra": []}',
    ],
)
def test_the_answer_is_found(text):
    assert read(text) == Answer(choice="甲", score=7)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"<think>Perhaps {GOOD}", "no JSON"),
        ("I choose the first.", "no JSON"),
        (f'{{"claims": [{GOOD}, ', "not valid"),
        (f'{{"claims": [{GOOD}] "more": 1}}', "not valid"),
        (f"{{claims: [{GOOD}]}}", "no JSON"),
        (f'{{"reply": {GOOD}}}', "choice: Field required"),
        (f"{OTHER} No, rather: {GOOD}", "exactly one"),
        (f'{OTHER} No, rather: {{"choice": "甲"}}', "score: Field required"),
        ('{"choice": "甲", "score": NaN}', "not valid"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "not valid"),
    ],
    ids=lambda value: value[:20],
)
def test_a_part_or_a_guess_never_passes_for_the_answer(text, problem):
    with pytest.raises(ValueError, match=problem):
        read(text)


PIECES = st.sampled_from(["</think>", "<think>", "```", "{", "}", '"', "\\", ",]", ", }", "\n", " ", "甲", "\u2028"])


@given(st.lists(PIECES).map("".join), st.sampled_from(["{}", "```json\n{}\n```", "<think>{{</think>{}"]))
def test_quoted_text_comes_through_unchanged(choice, frame):
    assert read(frame.format(json.dumps({"choice": choice, "score": 1}, ensure_ascii=False))).choice == choice


@pytest.mark.parametrize("text", [LONG, json.dumps({"rows": [{"rows": "0" * 60}, {"rows": "- " * 40}]})])
def test_a_reply_cut_anywhere_is_joined_exactly(text):
    assert [at for at in range(1, len(text)) if joined(text[:at], text[at:]) != text] == []


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        (LONG[:35], LONG[35:]),
        (LONG[:35] + "\ufffd", LONG[35:]),
        (f"```json\n{LONG[:35]}", f"```json\n{LONG[35:]}\n```"),
        (LONG[:35], LONG[12:]),
        (LONG[:35], LONG),
        (f"<think>so</think>{LONG[:35]}", f"<think>again</think>\n\n{LONG[35:]}"),
    ],
    ids=["plain", "half a character", "new fence", "repeats its last words", "begins again", "thinks again"],
)
def test_a_cut_reply_is_continued_without_json_mode(serve, start, rest):
    server = serve(says(start, "length"), says(rest))
    assert ask(server).value == Answer.model_validate_json(LONG)
    assert [message["role"] for message in server.bodies[1]["messages"]] == ["system", "user", "assistant", "user"]
    assert ["response_format" in body for body in server.bodies] == [True, False]


def test_a_whole_reply_that_trails_off_is_not_continued(serve):
    assert ask(serve(says(GOOD + "\n" * 99, "length"))).usage.requests == 1


@pytest.mark.parametrize("limit", [0, 3])
def test_continuation_is_bounded(serve, limit):
    server = serve(says('{"choice": "', "length"), says("on and ", "length"))
    with pytest.raises(VoiceLostError, match="max_continue_retries"):
        ask(server, max_continue_retries=limit)
    assert len(server.bodies) == limit + 1


@pytest.mark.parametrize("content", [None, "", "<think>Let me see"])
def test_the_budget_is_raised_when_reasoning_has_eaten_it(serve, content):
    server = serve(says(content, "length"), says())
    ask(server, max_tokens=1000)
    assert [body["max_tokens"] for body in server.bodies] == [1000, 2000]
    assert server.bodies[1]["messages"] == server.bodies[0]["messages"]


@pytest.mark.parametrize(("context", "budgets"), [(64000, [1000, 2000, 4000]), (2504, [1000, 1500])])
def test_the_budget_is_raised_twice_at_most_and_within_the_window(serve, context, budgets):
    server = serve(says("", "length"))
    with pytest.raises(VoiceLostError, match="lower reasoning_effort"):
        ask(server, request(user="字" * 1000), max_tokens=1000, context_tokens=context)
    assert [body["max_tokens"] for body in server.bodies] == budgets


def test_a_faulty_reply_goes_back_with_its_problem(serve):
    def check(answer):
        if answer.choice != "甲":
            raise ValueError("there is no option 乙")

    server = serve(says('{"choice": "甲"}'), says(OTHER), says())
    assert ask(server, request(check=check, lang="zh")).value.choice == "甲"
    first, second, third = (body["messages"] for body in server.bodies)
    assert second[:2] == third[:2] == first
    assert "score: Field required" in second[3]["content"]
    assert [message["content"] for message in third[2:-1]] == [OTHER]
    assert "无法使用：there is no option 乙" in third[3]["content"]


@pytest.mark.parametrize("limit", [0, 2])
def test_repairs_are_bounded(serve, limit):
    server = serve(says("No."))
    with pytest.raises(VoiceLostError, match=r"no JSON object.*max_repairs"):
        ask(server, max_repairs=limit)
    assert len(server.bodies) == limit + 1


def test_a_faulty_reply_too_long_to_show_again_is_left_out(serve):
    server = serve(says("字" * 1500), says())
    ask(server, context_tokens=2048)
    _, user = server.bodies[1]["messages"]
    assert "no JSON object" in user["content"]
    assert "字" not in user["content"]


def test_half_a_surrogate_in_a_prompt_is_dropped(serve):
    server = serve()
    ask(server, request(user="JSON \ud83d!"))
    assert server.bodies[0]["messages"][1] == {"role": "user", "content": "JSON !"}
