"""Each provider's errors: which are retried, which lose one voice, and which stop the run."""

import socket
import threading
import time
from email.utils import formatdate

import pytest

from decision_arena.errors import ModelError, VoiceLostError
from tests.models.loopback import Response, ask, ask_all, delta, fails, request, role, says, streams

QUOTA = "You exceeded your current quota, please check your plan and billing details."
TOO_LONG = "This model's maximum context length is 65536 tokens. However, you requested 70000 tokens."
LLAMA_TOO_LONG = {"type": "exceed_context_size_error", "n_prompt_tokens": 9000, "n_ctx": 8192}

OUT_OF_MONEY = [
    ("openai", fails(429, QUOTA, type="insufficient_quota")),
    ("openai", fails(429, code="credit_balance_exhausted")),
    ("openai", fails(429, code="billing_not_active")),
    ("openai", fails(429, code="project_spend_limit_exceeded")),
    ("deepseek", fails(402, "Insufficient Balance")),
    ("qwen", fails(400, "Access denied, please make sure your account is in good standing.", code="Arrearage")),
    ("qwen", fails(429, "Free allocated quota exceeded.", code="insufficient_quota")),
    ("kimi", fails(429, "Your account is suspended due to insufficient balance")),
    ("kimi", fails(403, type="exceeded_current_quota_error")),
    *[("glm", fails(429, code=code)) for code in (1113, "1304", "1308", "1309", "1310")],
    ("openrouter", fails(402, "Payment required", code=402)),
    ("openrouter", fails(200, "Payment required", code=402)),
]
PASSING = [
    ("openai", fails(429, code="rate_limit_exceeded")),
    ("azure", fails(429, headers={"retry-after": "3"})),
    *[("deepseek", fails(status)) for status in (429, 500, 503)],
    ("qwen", fails(429, code="Throttling.RateQuota")),
    ("qwen", fails(429, QUOTA, code="insufficient_quota")),
    ("kimi", fails(429, "max concurrency: 1", type="rate_limit_reached_error")),
    *[("glm", fails(429, code=code)) for code in ("1302", "1305")],
    *[("openrouter", fails(status, code=status)) for status in (408, 429, 502, 503)],
    ("openrouter", fails(402, "Insufficient credits for requests in flight", {"Retry-After": "1"})),
    ("generic", Response("<html><title>502 Bad Gateway</title>", 502)),
]
FILTERED = [
    ("openai", says(None, "content_filter")),
    ("openai", says(None, message={"refusal": "I cannot help with that."})),
    ("azure", says('{"choice": "甲", "score": 7}', "content_filter")),
    ("azure", fails(400, code="content_filter")),
    ("deepseek", fails(400, "Content Exists Risk", code="invalid_request_error")),
    ("qwen", fails(400, code="DataInspectionFailed")),
    ("qwen", fails(400, code="data_inspection_failed")),
    ("qwen", streams(delta("{"), {"error": {"message": "Output data may contain inappropriate content."}})),
    ("kimi", fails(400, "The request was rejected because it was considered high risk", type="content_filter")),
    ("glm", fails(400, code="1301")),
    ("glm", says("", "sensitive")),
    ("openrouter", fails(403, "Your input was flagged", code=403)),
    ("openrouter", fails(400, metadata={"error_type": "content_policy_violation"})),
    ("openrouter", fails(200, code=400, metadata={"error_type": "refusal"})),
]
OVERFLOWING = [
    ("openai", fails(400, code="context_length_exceeded")),
    ("deepseek", fails(400, TOO_LONG)),
    ("qwen", fails(400, "Range of input length should be [1, 30720]")),
    ("kimi", fails(400, "Input token length too long")),
    ("kimi", fails(400, "Your request exceeded model token limit: 8192")),
    ("glm", fails(400, code="1261")),
    ("glm", says("", "model_context_window_exceeded")),
    ("openrouter", fails(400, metadata={"error_type": "context_length_exceeded"})),
    ("ollama", fails(400, "the input length exceeds the context length")),
    ("vllm", Response({"object": "error", "message": TOO_LONG, "code": 400}, 400)),
    ("llama.cpp", fails(400, **LLAMA_TOO_LONG)),
    ("llama.cpp", fails(200, **LLAMA_TOO_LONG)),
    ("generic", Response({"detail": "The prompt exceeds the model's maximum context"}, 400)),
    ("generic", Response("Request Entity Too Large", 413)),
]
FINAL = [
    *[(*case, ModelError, "Top it up") for case in OUT_OF_MONEY],
    *[(*case, VoiceLostError, "content filter") for case in FILTERED],
    *[(*case, VoiceLostError, "Set context_tokens") for case in OVERFLOWING],
    ("openai", fails(401, "Incorrect API key provided"), ModelError, "Check LLM_API_KEY"),
    ("generic", Response({"code": 401, "msg": "token expired"}), ModelError, "Check LLM_API_KEY"),
    ("openai", fails(403, "Country not supported"), ModelError, "denied access"),
    ("openai", fails(404, code="model_not_found"), ModelError, "Correct LLM_MODEL"),
    ("azure", fails(404, code="DeploymentNotFound"), ModelError, "Correct LLM_MODEL"),
    ("deepseek", fails(400, "Model Not Exist"), ModelError, "Correct LLM_MODEL"),
    ("ollama", Response({"error": "model 'm' not found"}, 404), ModelError, "Correct LLM_MODEL"),
    ("glm", Response("404 page not found", 404), ModelError, "not a model API"),
    ("generic", Response("", 407), ModelError, "proxy"),
    ("generic", fails(400, "Something new"), VoiceLostError, "Something new.*doctor"),
]


@pytest.mark.parametrize(("provider", "response", "kind", "remedy"), FINAL)
def test_an_error_that_a_retry_cannot_mend_is_sent_once(serve, provider, response, kind, remedy):
    server = serve(response)
    with pytest.raises(ModelError, match=remedy) as caught:
        ask(server, provider=provider)
    assert (type(caught.value), len(server.bodies)) == (kind, 1)
    assert "请" in caught.value.words.zh


@pytest.mark.parametrize(("provider", "response"), PASSING)
def test_a_passing_error_is_retried(serve, waits, provider, response):
    assert ask(serve(response, says()), provider=provider).usage.requests == 2
    assert len(waits) == 1


@pytest.mark.parametrize(
    ("status", "kind", "least"), [(503, VoiceLostError, [0.5, 1, 2, 4]), (429, ModelError, [1, 3, 9, 27])]
)
def test_there_is_one_retry_layer_and_its_waits_grow(serve, waits, status, kind, least):
    server = serve(fails(status))
    with pytest.raises(ModelError, match="Try again later") as caught:
        ask(server, max_retries=4)
    assert (type(caught.value), len(server.bodies)) == (kind, 5)
    assert all(low <= wait <= low * 1.25 for low, wait in zip(least, waits, strict=True))


@pytest.mark.parametrize(
    ("headers", "low", "high"),
    [
        ({"Retry-After": "17"}, 17, 17),
        ({"Retry-After": "17", "retry-after-ms": "250"}, 0.25, 0.25),
        ({"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}, 0, 0),
        *[({"Retry-After": nonsense}, 1, 1.25) for nonsense in ("soon", "-5", "nan")],
    ],
)
def test_retry_after_is_honoured(serve, waits, headers, low, high):
    ask(serve(fails(429, headers=headers), says()))
    assert low <= waits[0] <= high


def test_retry_after_may_be_a_date(serve, waits):
    ask(serve(lambda _: fails(503, headers={"Retry-After": formatdate(time.time() + 60, usegmt=True)}), says()))
    assert 50 <= waits[0] <= 60


def test_a_long_wait_is_left_to_the_user(serve, waits):
    with pytest.raises(ModelError, match="wait of 3600 seconds"):
        ask(serve(fails(429, headers={"Retry-After": "3600"})))
    assert waits == []


def test_a_timeout_is_retried_only_once(serve, waits):
    with pytest.raises(VoiceLostError, match="did not finish"):
        ask(serve(Response("", then="stall")), timeout=0.05, max_retries=9)
    assert len(waits) == 1


def test_after_a_bad_key_the_queued_requests_are_not_sent(serve):
    server = serve(fails(401))
    results = ask_all([request()] * 6, base_url=server.url, max_concurrent_calls=1)
    assert ([type(result) for result in results], len(server.bodies)) == ([ModelError] * 6, 1)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


def test_an_unreachable_service_stops_the_run_unless_only_advisors_use_it(serve, closed_port):
    [shared] = ask_all([request(role())], base_url=closed_port, max_retries=0)
    own, other = ask_all([request(role(base_url=closed_port)), request()], base_url=serve().url, max_retries=0)
    assert (type(shared), type(own), other.value.score) == (ModelError, VoiceLostError, 7)
    assert "Cannot connect to 127.0.0.1" in str(shared)


def test_an_advisors_own_wrong_key_stops_the_run(serve):
    [result] = ask_all([request(role(base_url=serve(fails(401)).url))], base_url=serve().url)
    assert type(result) is ModelError
    assert "api_key_env" in str(result)


@pytest.mark.parametrize(("settings", "cap"), [({"max_concurrent_calls": 3}, 3), ({"provider": "ollama"}, 1)])
def test_concurrent_calls_reach_the_cap_and_never_pass_it(serve, settings, cap):
    full, inside, seen = threading.Barrier(cap, timeout=20), [], []

    def answer(_):
        inside.append(1)
        full.wait()
        time.sleep(0.01)
        seen.append(len(inside))
        inside.pop()
        return says()

    replies = ask_all([request()] * 9, base_url=serve(answer).url, **settings)
    assert ([reply.usage.requests for reply in replies], max(seen)) == ([1] * 9, cap)


def test_requests_that_keep_being_limited_go_on_one_at_a_time(serve):
    everyone, inside, seen = threading.Barrier(4, timeout=20), [], []

    def refuse(_):
        everyone.wait()
        return fails(429, code="1302")

    def answer(_):
        inside.append(1)
        time.sleep(0.02)
        seen.append(len(inside))
        inside.pop()
        return says()

    replies = ask_all([request()] * 4, base_url=serve(*[refuse] * 8, answer).url)
    assert ([reply.usage.requests for reply in replies], seen) == ([3] * 4, [1] * 4)
