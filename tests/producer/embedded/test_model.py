import json

import httpx
import pytest

from copydesk import embedded
from copydesk.embedded import model_server
from copydesk.embedded.shared_server import birth
from copydesk_core.base.errors import BadInput, Unavailable

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
LLAMA = {
    "model_type": "llama",
    "rope_theta": 10_000,
    "rms_norm_eps": 1e-5,
    "vocab_size": 8,
    "hidden_size": 64,
    "intermediate_size": 64,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "max_position_embeddings": 64,
}


def chat(model, prompt, key=None, **options):
    return httpx.post(
        f"{model.base_url}/chat/completions",
        headers={"Authorization": f"Bearer {key or model.api_key}"},
        json={
            "model": model.name,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": 0,
            "max_tokens": 24,
            **options,
        },
        timeout=120,
        trust_env=False,
    )


def text(reply):
    return reply.raise_for_status().json()["choices"][0]["message"]["content"]


@pytest.mark.alone
def test_the_converted_model_makes_sense_and_follows_a_schema(home, process_of):
    with embedded.model(home, SMALLEST) as model:
        assert (model.name, model.context) == (SMALLEST, 4096)
        # A wrong tensor layout or tokenizer still loads, but cannot copy a word from its prompt.
        assert "Zanzibar" in text(chat(model, "My cat is called Zanzibar. What is my cat called?"))
        schema = {"type": "object", "properties": {"hot": {"type": "boolean"}}, "required": ["hot"]}
        wanted = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
        assert json.loads(text(chat(model, "Is tea hot?", response_format=wanted))).keys() == {"hot"}

        assert chat(model, "Hello", key="wrong").status_code == 401
        page = httpx.get(model.base_url.removesuffix("v1"), trust_env=False)
        assert "html" not in page.headers["content-type"]
        server = process_of("llama-*")
        assert model.api_key not in repr(model) + " ".join(server.cmdline())
    assert birth(server.pid) is None
    assert {file.name for file in model_server.locate_weights(home, SMALLEST).parent.iterdir()} == {
        "complete",
        "q8_0.gguf",
    }


def test_a_gguf_file_is_served_as_it_is(home, tmp_path):
    model_server.provide_weights(home, SMALLEST)
    own = tmp_path / "my model.gguf"
    own.symlink_to(model_server.locate_weights(home, SMALLEST))
    with embedded.model(home, str(own)) as model:
        assert "Paris" in text(chat(model, "What is the capital of France?"))


def test_a_damaged_gguf_file_points_to_the_log(home, tmp_path):
    (tmp_path / "cut.gguf").write_bytes(b"GGUF\x03")
    message = r"did not start.*server\.log.*model.*OPENAI_BASE_URL"
    with pytest.raises(Unavailable, match=message), embedded.model(home, str(tmp_path / "cut.gguf")):
        pass


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.gguf", "No such file"),
        ("page.gguf", "not a GGUF file"),
        ("smollm2", "does not name a model"),
        ("../elsewhere", "does not name a model"),
    ],
)
def test_a_bad_name_is_refused_before_any_download(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.gguf").write_text("<html>")
    with pytest.raises(BadInput, match=f"{message}.*local_model"), embedded.model(tmp_path, name):
        pass
    assert not (tmp_path / "programs").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no public repository tea/model"),
        ({"config.json": LLAMA | {"model_type": "qwen2"}}, "model_type is 'qwen2'"),
        ({"config.json": LLAMA}, "has no tokenizer.json"),
        (
            {"config.json": LLAMA, "tokenizer.json": {"model": {"type": "BPE"}}, "tokenizer_config.json": {}},
            "tokenizer is not SmolLM2's",
        ),
    ],
)
def test_an_unusable_repository_is_explained(tmp_path, hub, files, message):
    hub.update({name: json.dumps(content).encode() for name, content in files.items()})
    with pytest.raises(BadInput, match=f"{message}.*local_model"), embedded.model(tmp_path, "tea/model"):
        pass
    assert not (tmp_path / "models" / "tea--model").exists()
