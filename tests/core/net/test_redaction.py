from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.secrets import redactor_of


def test_a_secret_is_hidden_however_it_is_quoted():
    redact = Redactor(['a b/"c"é', "sk-0123456789abcdef"])
    quoted = r'a b/"c"é a%20b%2F%22c%22%C3%A9 a+b%2F%22c%22%C3%A9 a b/\"c\"\u00e9 0123456789abcdef'
    assert redact(quoted) == " ".join(["[key]"] * 5)


def test_a_short_secret_is_hidden_as_a_word():
    assert Redactor(["tea"])(r"steam, tea, x=tea\ntea 密码tea。") == r"steam, [key], x=[key]\n[key] 密码[key]。"


def test_the_settings_own_secrets_are_hidden_and_placeholders_are_not(monkeypatch):
    monkeypatch.setenv("LOCAL", "ollama")
    monkeypatch.setenv("BLOG_PASS", "abc")
    monkeypatch.setenv("https_proxy", "me:through@proxy.test")
    settings = Settings(
        database_url="postgresql://copydesk:copydesk@db.test/copydesk",
        redis_url="redis://:r%40dis@db.test",
        notify_url="https://chat.test/hooks/T1/B2",
        webhook_secret="whsec_0123456789abcdefghij",
        models={"default": {"base_url": "http://gateway.test", "name": "m", "api_key_env": "LOCAL"}},
        sites={"blog": {"url": "https://blog.test", "user": "me", "password_env": "BLOG_PASS"}},
    )
    redact = redactor_of(settings)
    secrets = "r@dis through https://chat.test/hooks/T1/B2 0123456789abcdefghij abc bWU6YWJj"
    assert redact(secrets) == " ".join(["[key]"] * 6)
    assert (
        redact(f"copydesk with ollama: {settings.database_url}")
        == "copydesk with ollama: postgresql://db.test/copydesk"
    )
