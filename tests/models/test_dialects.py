"""What is sent to each provider, and what is learnt from a refusal."""

import json

import pytest

from decision_arena.errors import UsageError, VoiceLostError
from decision_arena.models.profiles import load_profiles
from tests.models.loopback import ask, ask_all, fails, request, role, says

JSON = {"response_format": {"type": "json_object"}}
OLD, NEW = {"max_tokens": 900, **JSON}, {"max_completion_tokens": 900, **JSON}
WARM, SEED = {"temperature": 1.5}, {"seed": 5}
OFF = {"thinking": {"type": "disabled"}}
STREAM = {"stream": True, "stream_options": {"include_usage": True}}


@pytest.mark.parametrize(
    ("provider", "model", "effort", "fields"),
    [
        ("generic", "m", None, OLD | WARM | SEED),
        ("openai", "gpt-4.1", None, NEW | WARM | SEED),
        ("openai", "gpt-5", "low", NEW | SEED | {"reasoning_effort": "low"}),
        ("azure", "o3-mini", None, NEW | SEED),
        ("DeepSeek", "deepseek-flash", "none", OLD | WARM | OFF),
        ("deepseek", "deepseek-flash", "medium", OLD | WARM | {"reasoning_effort": "high"}),
        ("qwen", "qwen-plus", "none", OLD | WARM | SEED | STREAM | {"enable_thinking": False}),
        ("kimi", "kimi-k2.6", "none", NEW | OFF),
        ("kimi", "kimi-k2.6", "high", NEW),
        ("kimi", "kimi-k3", "none", NEW | {"reasoning_effort": "low"}),
        ("glm", "glm-5.2", "none", OLD | OFF | {"temperature": 1}),
        ("glm", "GLM-5.3", "none", OLD | {"temperature": 1, "reasoning_effort": "low"}),
        ("openrouter", "a/b", "high", OLD | WARM | SEED | {"reasoning": {"effort": "high"}}),
        ("ollama", "qwen3", "none", OLD | WARM | SEED | {"reasoning_effort": "none"}),
        ("vllm", "qwen3", "none", OLD | WARM | SEED | {"chat_template_kwargs": {"enable_thinking": False}}),
    ],
)
def test_each_provider_gets_its_own_fields(serve, provider, model, effort, fields):
    server = serve()
    ask(server, request(seed=5), provider=provider, model=model, reasoning_effort=effort, max_tokens=900, **WARM)
    messages = [{"role": "system", "content": "You review."}, {"role": "user", "content": "Choose. Reply in JSON."}]
    assert server.bodies == [{"model": model, "messages": messages, **fields}]


def test_llama_cpp_gets_the_schema(serve):
    server = serve()
    ask(server, provider="llama.cpp")
    assert server.bodies[0]["response_format"]["json_schema"]["schema"]["required"] == ["choice", "score"]


def test_extraction_is_asked_at_the_lowest_temperature(serve):
    server = serve()
    ask(server, request(exact=True))
    ask(server, request(exact=True), provider="kimi", model="kimi-k2.6")
    assert [body.get("temperature") for body in server.bodies] == [0, None]


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://API.DeepSeek.com/v1", "deepseek"),
        ("https://mine.openai.azure.com/openai/v1/", "azure"),
        ("https://open.bigmodel.cn/api/paas/v4", "glm"),
        ("http://gpu.test:11434/v1", "ollama"),
        ("https://api.openai.com.other.test/v1", "generic"),
        ("https://api.openai.com@other.test/api.openai.com", "generic"),
    ],
)
def test_the_profile_follows_from_the_address(url, name):
    assert load_profiles().at(url) == name


@pytest.mark.parametrize(
    ("field", "refusal"),
    [
        ("response_format", fails(400, "This response_format type is unavailable now")),
        ("response_format", fails(422, "response_format: unknown variant")),
        ("response_format", fails(400, "Json mode response is not supported when enable_thinking is true")),
        ("response_format", fails(400, "'messages' must contain the word 'json' in some form")),
        ("temperature", fails(400, "invalid temperature: only 1 is allowed for this model")),
        ("seed", fails(400, 'Unknown name "seed"')),
        ("reasoning_effort", fails(400, '"m" does not support thinking')),
        ("max_tokens", fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")),
    ],
)
def test_a_refused_field_is_left_out_for_the_rest_of_the_run(serve, field, refusal):
    server = serve(lambda body: refusal if field in body else says())
    settings = {"base_url": server.url, "reasoning_effort": "low", "max_retries": 0}
    assert [r.usage.requests for r in ask_all([request()] * 3, max_concurrent_calls=1, **settings)] == [2, 1, 1]
    assert set(server.bodies[0]) - set(server.bodies[-1]) == {field}
    assert ("max_completion_tokens" in server.bodies[-1]) == (field == "max_tokens")
    assert [reply.value.score for reply in ask_all([request()] * 4, **settings)] == [7] * 4


@pytest.mark.parametrize("refusal", ["response_format is not allowed", "max_tokens is not supported"])
def test_a_step_down_is_taken_once(serve, refusal):
    server = serve(fails(400, refusal))
    with pytest.raises(VoiceLostError, match=refusal):
        ask(server)
    assert len(server.bodies) == 2


@pytest.mark.parametrize(
    "refusal",
    [
        "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
        "max_tokens is too large: 16000. This model supports at most 8192 completion tokens",
    ],
)
def test_a_models_own_output_ceiling_is_learnt(serve, refusal):
    server = serve(fails(400, refusal), says())
    ask(server, max_tokens=16000)
    assert [body["max_tokens"] for body in server.bodies] == [16000, 8192]


def test_a_model_that_only_streams_is_streamed(serve):
    server = serve(fails(400, "parameter.enable_thinking must be set to false for non-streaming calls"), says())
    ask(server)
    assert [body.get("stream") for body in server.bodies] == [None, True]


def test_a_panel_can_mix_models(serve):
    shared, own = serve(), serve()
    legal = role("legal", base_url=own.url, provider="glm", model="glm-5.2", reasoning_effort="none")
    ask_all([request(legal), request(role(model="small"))], base_url=shared.url, reasoning_effort="high")
    assert [(body["model"], body["reasoning_effort"]) for body in shared.bodies] == [("small", "high")]
    assert [(body["model"], body["thinking"]) for body in own.bodies] == [("glm-5.2", {"type": "disabled"})]


def test_a_users_profile_is_laid_over_the_shipped_one(serve, tmp_path):
    mine = {"json_mode": None, "body": {"top_p": 0.5}, "errors": [{"kind": "balance", "code": ["E7"]}]}
    (tmp_path / "providers.json").write_text(json.dumps({"providers": {"kimi": mine}}))
    server = serve(fails(500, code="E7"))
    [error] = ask_all([request()], tmp_path, base_url=server.url, provider="kimi", model="kimi-k3")
    assert "Top it up" in str(error)
    assert set(server.bodies[0]) == {"model", "messages", "max_completion_tokens", "top_p"}


@pytest.mark.parametrize(
    ("profile", "key"), [({"sead": True}, "x.sead"), ({"errors": [{"kind": "rate", "text": "("}]}, "x.errors.0.text")]
)
def test_a_wrong_profile_names_its_file_and_key(tmp_path, profile, key):
    (tmp_path / "providers.json").write_text(json.dumps({"providers": {"x": profile}}))
    with pytest.raises(UsageError, match=rf"providers\.json.*{key}"):
        load_profiles(tmp_path)
