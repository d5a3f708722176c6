"""The rounds, the rules that each speech is held to, and resuming."""

import asyncio
import json
import random
import re
from pathlib import Path

import pytest

import decision_arena
from decision_arena.core.events import Answer
from decision_arena.core.history import History
from decision_arena.core.journal import MemoryJournal
from decision_arena.core.run import Run
from decision_arena.core.speaker import Reply
from decision_arena.formats.debate import offline, protocol
from decision_arena.formats.debate.replies import check_neutral, length_of
from decision_arena.records.home import find_run
from tests.debate.helpers import altering, debate, prepare, prompts, remarks, standing
from tests.standin import answer

DEMO = Path(decision_arena.__file__).parent / "demo"
STAGES = ["opening", "development", "cross-examination", "key clash", "closing"]


@pytest.mark.parametrize("rounds", [1, 3, 5])
def test_rounds_are_held_in_order_and_each_speech_answers_the_other_side(rounds, standin):
    prepare(rounds=rounds)
    debate("start", code=5)
    said = remarks()
    owner = {claim["id"]: remark for remark in said for claim in remark["claims"]}
    speeches = [remark for remark in said if remark["stage"] in STAGES]
    assert [(s["stage"], s["seat"]) for s in speeches] == [(n, s) for n in STAGES[:rounds] for s in ("pros", "cons")]
    for speech in speeches[1:]:
        answered = owner[speech["claims"][0]["answers"]]
        assert answered["seat"] != speech["seat"] and len(speech["claims"]) == 4
        assert (answered["stage"] == "question") == (speech["stage"] == "cross-examination")


def test_everyone_sees_the_whole_debate_whatever_the_history_limit(standin, tmp_path):
    (tmp_path / "settings.json").write_text('{"history_limit": 2}')
    prepare(rounds=5, judge=True, lang="zh")
    debate("start", "--config", tmp_path, code=5)
    said = remarks()
    [comment], closing = prompts(standin, "comment"), prompts(standin, "speech")[-1]
    for prompt, earlier in ((comment, said[:-1]), (closing, said[:-2])):
        assert all(claim["text"] in prompt for remark in earlier for claim in remark["claims"])
    assert said[-1]["seat"] == "judge" and not prompts(standin, "ballot")


def test_a_window_too_small_for_the_whole_debate_is_refused(standin, tmp_path):
    (tmp_path / "settings.json").write_text('{"context_tokens": 3000}')
    prepare(rounds=5)
    assert "cannot hold the whole debate" in debate("start", "--config", tmp_path, code=2)


def each_argument(**fields):
    return lambda reply: reply | {"arguments": [argument | fields for argument in reply["arguments"]]}


FAULTS = [
    ("speech", lambda r: r | {"rebuttal": None}, "Answer the other side first"),
    ("speech", lambda r: r | {"rebuttal": {"answers": "c99.1", "text": "No."}}, "Answer the other side first"),
    ("speech", lambda r: r | {"rebuttal": {"answers": "c2.1", "text": "No."}}, "has not spoken"),
    ("speech", lambda r: r | {"arguments": r["arguments"][:2]}, "three different"),
    ("speech", lambda r: r | {"arguments": r["arguments"][:1] * 3}, "three different"),
    ("speech", each_argument(check=""), "cannot be checked"),
    ("speech", each_argument(check="", quotes=[{"at": "d0.0", "text": "made up"}]), "cannot be checked"),
    ("speech", each_argument(check="word " * 60), "about 130"),
    ("speech", lambda r: r | {"arguments": [{"text": t, "check": "ask them"} for t in "abc"]}, "about 130"),
    ("question", lambda r: r | {"text": "You are wrong."}, "question mark"),
    ("comment", lambda r: r | {"open": "None. My vote is 2-1."}, "sealed"),
    ("host", lambda r: {"text": "I vote for the motion."}, "sealed"),
    ("ballot", lambda r: r | {"pros": 2, "cons": 2}, "exactly 3"),
]


@pytest.mark.parametrize(("task", "fault", "complaint"), FAULTS)
def test_a_reply_that_breaks_a_rule_is_sent_back(task, fault, complaint, standin):
    faulty = altering(task, lambda reply, _: fault(reply))

    def reply(prompt):
        return answer(prompt.partition('\n{"')[0]) if "could not be used" in prompt else faulty(prompt)

    standin.reply = reply
    prepare(rounds=3 if task == "question" else 1, judge=True)
    debate("start", code=5)
    debate("vote", "2-1")
    assert any(complaint in call.prompt.partition("could not be used")[2] for call in standin.calls)


def test_a_speech_that_stays_wrong_is_never_recorded(standin):
    standin.reply = altering("speech", lambda reply, _: reply | {"arguments": []})
    prepare()
    debate("start", code=4)
    assert [remark["seat"] for remark in remarks()] == ["host"]


@pytest.mark.parametrize("text", ["回本要 1-2 年，没有人回应。", "A ratio of 2:1 was claimed.", "发票 12-15 日到齐"])
def test_a_comment_may_hold_figures(text):
    check_neutral(text, "en")


def test_length_counts_characters_and_words_alike():
    assert length_of("采购 Dynamics 365，共 1,200.5 元。") == 7 and length_of("It's a four-day week.") == 4


def test_quotes_are_located_and_an_invented_one_is_flagged(standin, tmp_path, monkeypatch):
    (tmp_path / "trial.txt").write_text("Output rose by 4% in the trial.")
    quotes = [{"at": "d1.0", "text": "Output rose by 4%"}, {"at": "d1.0", "text": "Output rose by 40%"}]
    arguments = [{"text": f"{word} " * 30, "quotes": quotes} for word in ("One", "Two", "Three")]
    standin.reply = altering("speech", lambda r, _: r | {"arguments": arguments})
    monkeypatch.chdir(tmp_path)
    prepare("trial.txt")
    monkeypatch.chdir(tmp_path.parent)
    assert re.search(r"4%” — trial.txt.*\n.*! .*40%", debate("start", code=5))


@pytest.mark.parametrize("documents", [False, True])
@pytest.mark.parametrize("lang", ["zh", "en"])
def test_offline_it_runs_in_full_under_the_same_rules(lang, documents, monkeypatch):
    rules = offline.speaker()

    async def checked(_, request):
        reply = await rules.reply(request)
        request.check(reply.value)
        return reply

    monkeypatch.setattr(offline, "speaker", lambda: type("Checked", (), {"reply": checked, "host": lambda *_: None})())
    prepare(*[DEMO / lang] * documents, lang=lang, rounds=5, judge=True)
    shown = debate("start", code=5)
    debate("vote", "2-1")
    mark = {"zh": "演示", "en": "Demonstration"}[lang]
    assert mark in shown and mark in Path(standing()["report"]).read_text("utf-8") and standing()["rounds_held"] == 5
    cited = {remark["seat"] for remark in remarks() for claim in remark["claims"] if claim["citations"]}
    assert cited == ({"pros", "cons"} if documents else set())


class Jittery:
    """The stand-in's replies, arriving in a seeded order."""

    def __init__(self, seed):
        self.random, self.prompts = random.Random(seed), []

    def host(self, role):
        return None

    async def reply(self, request):
        self.prompts.append(request.prompt.user)
        for _ in range(self.random.randrange(5)):
            await asyncio.sleep(0)
        return Reply(request.returns.model_validate(json.loads(answer(request.prompt.user))))


def replay(events, seed):
    offered = {f"next/{number}": Answer(text="next", via="command") for number in range(2, 6)}
    offered |= {"ballot/1": Answer(text="3-0", via="command", by="Eve"), "ballot/2": Answer(text="1-2", via="command")}
    journal, speaker = MemoryJournal(events), Jittery(seed)
    asyncio.run(protocol.debate(Run(journal, History(events).start, speaker, offered=offered)))
    history = History(journal.events())
    said = sorted(history.notes("remark/"), key=lambda remark: remark["number"])
    return journal.events(), speaker.prompts, (said, history.note("tally"))


def test_resuming_from_every_prefix_repeats_no_call_and_ends_alike(standin):
    prepare(rounds=5, judge=True, voters=["Eve"])
    debate("set", "autonext", "false")
    debate("start", code=5)
    stored = find_run("last").journal.events()
    frozen = stored[: [event.key for event in stored].index("brief") + 1]
    events, asked, outcome = replay(frozen, 0)
    assert len(asked) == 17
    for length in range(len(frozen), len(events) + 1):
        _, again, ended = replay(events[:length], length)
        assert len(again) == len(asked) - sum(event.kind == "turn" for event in events[:length])
        assert set(again) <= set(asked) and ended == outcome
