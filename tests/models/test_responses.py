"""What can arrive with HTTP 200."""

import pytest

from decision_arena.errors import ModelError, VoiceLostError
from decision_arena.models import service
from tests.models.loopback import GOOD, USAGE, Answer, Response, ask, delta, fails, request, says, streams

ANSWER = Answer(choice="甲", score=7)

PASSING = {
    "error body": fails(200, "Provider returned error", code=502),
    "error as a string": Response({"error": "upstream failed"}),
    "error beside partial text": Response({"choices": [{"message": {"content": GOOD}, "error": {"code": 502}}]}),
    "no choices": Response({"choices": [], "usage": USAGE}),
    "null choices": Response({"choices": None}),
    "choices of another type": Response({"choices": ["text"]}),
    "a list": Response([1]),
    "only blank lines": Response("\n\n\n"),
    "only keep-alives": Response(": keep-alive\n\n"),
    "half a body": Response('{"choices": [{"mess'),
    "body dropped": Response('{"choices": [', then="drop"),
    "stream dropped": streams(delta(GOOD[:9]), then="drop"),
    "stream with no ending": streams(delta(GOOD)),
    "stream with an error": streams(delta(GOOD[:9]), {"error": {"message": "overloaded"}}),
    "stream with a malformed chunk": streams(delta(GOOD[:9]), "{oops", delta(GOOD[9:], "stop"), "[DONE]"),
    "stream with no chunks": streams("[DONE]"),
    "DeepSeek out of resources": says(finish="insufficient_system_resource"),
    "GLM network error": says(finish="network_error"),
    "OpenRouter upstream error": says(finish="error"),
    "vLLM abort": says(finish="abort"),
}


@pytest.mark.parametrize("response", PASSING.values(), ids=PASSING)
def test_a_failure_inside_200_is_retried_and_then_reported(serve, response):
    reply = ask(serve(response, says('{"choice": "乙", "score": 1}')))
    assert (reply.value.choice, reply.usage.requests) == ("乙", 2)

    server = serve(response)
    with pytest.raises(VoiceLostError, match="retries did not help"):
        ask(server, max_retries=1)
    assert len(server.bodies) == 2


USABLE = {
    "no finish reason": says(finish=None),
    "unknown finish reason": says(finish="eos_token"),
    "reasoning beside the content": says(message={"reasoning_content": '{"choice": "乙", "score": 0}'}),
    "content in parts": says([{"type": "thinking", "text": "{"}, {"type": "text", "text": GOOD}]),
    "fenced": says(f"```json\n{GOOD}\n```"),
    "after keep-alives": Response(
        '\n\n: keep-alive\n{"choices": [{"message": {"content": "{\\"choice\\":\\"甲\\",\\"score\\":7}"}}]}'
    ),
    "stream": streams({"choices": []}, delta(GOOD[:9]), delta(GOOD[9:], "stop"), {"choices": []}, "[DONE]"),
    "stream with only [DONE] for an ending": streams(delta(GOOD), "[DONE]"),
}


@pytest.mark.parametrize("provider", ["generic", "qwen"], ids=["plain asked", "stream asked"])
@pytest.mark.parametrize("response", USABLE.values(), ids=USABLE)
def test_an_odd_but_whole_reply_is_used(serve, response, provider):
    server = serve(response)
    assert ask(server, provider=provider).value == ANSWER
    assert [body.get("stream", False) for body in server.bodies] == [provider == "qwen"]


@pytest.mark.parametrize(
    "empty",
    [says(None), says(" \n"), says(None, "tool_calls"), says(None, "function_call"), says("<think>so</think>")],
)
def test_an_empty_reply_is_asked_again_without_json_mode(serve, empty):
    server = serve(empty, says())
    assert ask(server).value == ANSWER
    assert ["response_format" in body for body in server.bodies] == [True, False]
    assert server.bodies[1]["messages"] == server.bodies[0]["messages"]
    with pytest.raises(VoiceLostError, match="empty reply"):
        ask(serve(empty))


def test_a_web_page_stops_the_run_at_once(serve):
    server = serve(
        Response("<!doctype html><title>Guest Wi-Fi</title><p>Sign in", headers={"Content-Type": "text/html"})
    )
    with pytest.raises(ModelError, match=r"not a model API.*Guest Wi-Fi.*LLM_BASE_URL") as caught:
        ask(server)
    assert (type(caught.value), len(server.bodies)) == (ModelError, 1)


@pytest.mark.parametrize(
    "response", [Response("\n", then="drip"), Response("", then="stall"), streams(delta("{"), then="stall")]
)
def test_the_deadline_ends_a_response_that_never_does(serve, response):
    with pytest.raises(VoiceLostError, match=r"within 0\.1 seconds.*raise timeout"):
        ask(serve(response), timeout=0.1, max_retries=0)


def test_an_endless_body_is_cut_off(serve, monkeypatch):
    monkeypatch.setattr(service, "MAX_REPLY_BYTES", 1000)
    with pytest.raises(VoiceLostError, match="was cut off"):
        ask(serve(Response(" " * 2000, then="drip")))


CACHED = {
    "OpenAI, Qwen, GLM, OpenRouter, vLLM": says(usage=USAGE | {"prompt_tokens_details": {"cached_tokens": 60}}),
    "DeepSeek": says(usage=USAGE | {"prompt_cache_hit_tokens": 60, "prompt_cache_miss_tokens": 40}),
    "Kimi": says(usage=USAGE | {"cached_tokens": 60}),
    "Kimi streamed": streams(delta(GOOD, "stop", usage=USAGE | {"cached_tokens": 60}), "[DONE]"),
    "llama.cpp": says(timings={"cache_n": 60}),
    "last chunk": streams(delta(GOOD, "stop"), {"choices": [], "usage": USAGE | {"cached_tokens": 60}}, "[DONE]"),
}


@pytest.mark.parametrize("response", CACHED.values(), ids=CACHED)
def test_cached_tokens_are_counted_and_priced(serve, response):
    usage = ask(serve(response), prices={"m": {"input": 2, "cached": 0.5, "output": 8}}).usage
    assert (usage.prompt_tokens, usage.cached_tokens, usage.completion_tokens, usage.estimated) == (100, 60, 10, False)
    assert (usage.cost, usage.currency) == (pytest.approx((40 * 2 + 60 * 0.5 + 10 * 8) / 1e6), "CNY")


@pytest.mark.parametrize("usage", [None, {}, "n/a", {"prompt_tokens": None, "completion_tokens": -1}])
def test_missing_usage_is_estimated_and_marked(serve, usage):
    used = ask(serve(says(usage=usage)), request(user="字" * 500)).usage
    assert (used.estimated, used.prompt_tokens, used.completion_tokens, used.cost) == (True, 504, 10, None)


def test_usage_is_summed_over_retries_continuations_and_repairs(serve):
    server = serve(says(finish="error"), says('{"choice":', "length"), says('"甲"}'), says(model="m-2026"))
    reply = ask(server)
    assert (reply.usage.requests, reply.usage.prompt_tokens, reply.usage.completion_tokens) == (4, 400, 40)
    assert reply.model == "m-2026"
    assert reply.usage.seconds > 0


def reading(tokens, **fields):
    return says(usage={"prompt_tokens": tokens, "completion_tokens": 10}, **fields)


@pytest.mark.parametrize(
    ("response", "provider"),
    [
        (reading(2050), "ollama"),
        (reading(2050), "generic"),
        (reading(1500), "ollama"),
        (reading(1500, system_fingerprint="fp_ollama"), "generic"),
        (says(usage={"prompt_tokens": 3900, "completion_tokens": 196}), "ollama"),
        (reading(1500), "openrouter"),
    ],
)
def test_a_silently_truncated_prompt_stops_the_run(serve, response, provider):
    server = serve(response)
    with pytest.raises(ModelError, match=r"only part of the prompt.*OLLAMA_CONTEXT_LENGTH=64000") as caught:
        ask(server, request(user="字" * 10_000), provider=provider, context_tokens=64000)
    assert (type(caught.value), len(server.bodies)) == (ModelError, 1)


@pytest.mark.parametrize(("tokens", "provider"), [(5500, "ollama"), (8192, "ollama"), (0, "ollama"), (100, "generic")])
def test_a_thrifty_tokenizer_is_not_taken_for_truncation(serve, tokens, provider):
    assert ask(serve(reading(tokens)), request(user="字" * 10_000), provider=provider).value == ANSWER
