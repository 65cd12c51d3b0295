from pathlib import Path

import pytest

from copydesk import BadInput
from copydesk_core.settings.loading import environment, load_settings

GATEWAY = '[models.default]\nbase_url = "http://127.0.0.1:1/v1"\nname = "from-file"\napi_key_env = "GATEWAY_KEY"\n'


def test_a_secret_in_dotenv_is_taken_as_typed():
    Path(".env").write_text("GATEWAY_KEY=a${HOME}b")
    assert environment()["GATEWAY_KEY"] == "a${HOME}b"


def test_the_environment_wins_over_dotenv_which_wins_over_the_file(monkeypatch):
    Path("copydesk.toml").write_text("concurrency = 1\nlease_seconds = 1\ndrain_seconds = 1")
    Path(".env").write_text("COPYDESK_LEASE_SECONDS=2\nCOPYDESK_DRAIN_SECONDS=2\nUNRELATED=x")
    monkeypatch.setenv("COPYDESK_DRAIN_SECONDS", "3")
    monkeypatch.setenv("COPYDESK_PROFILES__BLOG__WORDS", "300")
    settings = load_settings()
    assert (settings.concurrency, settings.lease_seconds, settings.drain_seconds) == (1, 2, 3)
    assert settings.profile("blog").words == 300


def test_three_variables_are_a_full_configuration_and_the_key_stays_out_of_it(monkeypatch):
    Path("copydesk.toml").write_text(GATEWAY)
    monkeypatch.setenv("COPYDESK_MODEL", "chosen")
    assert load_settings().models["default"].api_key_env == "GATEWAY_KEY"
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:2/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    settings = load_settings(database_url="postgresql://user:secret@host/db")
    entry = settings.models["default"]
    assert (entry.name, entry.base_url, entry.api_key_env) == ("chosen", "http://127.0.0.1:2/v1", "OPENAI_API_KEY")
    assert "secret" not in repr(settings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    Path("copydesk.toml").write_bytes('[profiles.default]\r\naudience = "喜欢喝茶的读者"\r\n'.encode(encoding))
    assert load_settings().profile(None).audience == "喜欢喝茶的读者"


@pytest.mark.parametrize(
    ("toml", "variables", "words"),
    [
        ('databse_url = "x"', {}, "unknown key 'databse_url' (did you mean 'database_url'?)"),
        (GATEWAY + "contxt = 1", {}, "models.default: unknown key 'contxt' (did you mean 'context'?)"),
        (GATEWAY + '[profiles.a]\nmodels = { writer = "defualt" }', {}, "did you mean 'default'"),
        ("concurrency = 0", {}, "concurrency: Input should be greater than or equal to 1"),
        ("models = 3", {}, "models: must be a table"),
        ("concurrency =", {}, "copydesk.toml is not valid TOML"),
        ('redis_url = "secret@localhost"', {}, "redis_url: must start with redis://"),
        ('redis_url = "redis://:secret/x@127.0.0.1:1/0"', {}, "redis_url: is malformed"),
        ('database_url = "postgresql://u:a@secret@host/db"', {}, "database_url: is malformed"),
        (GATEWAY.replace(":1/", ":80a/"), {}, "base_url: is malformed"),
        ("[profiles.a]\ndeadline_seconds = inf", {}, "deadline_seconds: Input should be a finite number"),
        ("", {"COPYDESK_CONCURENCY": "2"}, "did you mean 'COPYDESK_CONCURRENCY'"),
        ("", {"COPYDESK_MODEL": "m"}, "OPENAI_BASE_URL is not"),
        ("", {"COPYDESK_CONFIG": "missing.toml"}, "Cannot read missing.toml"),
    ],
)
def test_a_mistake_is_named(monkeypatch, toml, variables, words):
    Path("copydesk.toml").write_text(toml)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(BadInput) as raised:
        load_settings()
    assert words in str(raised.value)
    assert "secret" not in str(raised.value)
