from pathlib import Path

import pytest

from copydesk.hosting.settings_watch import SettingsWatch
from copydesk_core.settings.loading import load_settings

MODEL = '[models.default]\nbase_url = "http://127.0.0.1:1/v1"\nname = "m"\napi_key_env = "GATEWAY_KEY"\n'
SITE = '[sites.blog]\nurl = "https://blog.example"\nuser = "me"\npassword_env = "BLOG_PASSWORD"\n'


@pytest.mark.parametrize(
    ("file", "text", "restarts", "words"),
    [
        (".env", "GATEWAY_KEY=sk-second", True, "(GATEWAY_KEY)"),
        ("copydesk.toml", MODEL + SITE, True, "(sites)"),
        ("copydesk.toml", MODEL + "[profiles.default]\nwords = 300", False, ""),
        ("copydesk.toml", MODEL + "[sites", False, "not valid TOML"),
        ("copydesk.toml", "", False, "name no model"),
        (".env", "", False, "needs GATEWAY_KEY"),
    ],
)
def test_a_worker_is_replaced_once_and_only_for_an_edit_that_it_needs_and_can_start_with(
    capsys, file, text, restarts, words
):
    Path("copydesk.toml").write_text(MODEL)
    Path(".env").write_text("GATEWAY_KEY=sk-first")
    watch = SettingsWatch(load_settings())
    Path(file).write_text(text)
    assert [watch.changed() for _ in range(4)] == [False, restarts, False, False]
    said = capsys.readouterr().err
    assert (len(said.splitlines()), words in said, "sk-" in said) == (int(bool(words)), True, False)
