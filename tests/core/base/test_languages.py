import subprocess
import sys

import pytest

from copydesk_core.base.languages import english_name, language_of, language_tag, region


@pytest.mark.parametrize(
    ("tag", "spellings"),
    [
        (
            "zh",
            ["zh", "ZH", "Chinese", " chinese ", "中文", "简体中文", "Chinese (Simplified)", "中文（简体）", "zh-Hans"],
        ),
        ("zh-TW", ["zh_tw", "繁體中文", "Traditional Chinese"]),
        ("en", ["en", "English", "英文", "英语"]),
        ("en-GB", ["en-gb", "British English"]),
        ("fr", ["French", "Français", "法语", "法文"]),
        ("ja", ["JP", "日本語", "日文"]),
    ],
)
def test_a_language_is_known_by_its_code_and_its_names(tag, spellings):
    assert {language_tag(each) for each in spellings} == {tag}


@pytest.mark.parametrize("text", ["", "Chinees", "xx", "en-", "12"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="not a known language"):
        language_tag(text)


def test_region_and_name_follow_the_tag():
    assert [region(tag) for tag in ("zh", "zh-TW", "en", "en-GB", "de")] == ["CN", "TW", "US", "GB", "DE"]
    assert [english_name(tag) for tag in ("zh-CN", "zh-HK", "de")] == [
        "Simplified Chinese",
        "Traditional Chinese",
        "German",
    ]


def test_a_topics_script_tells_its_language():
    topics = ["iPhone 17 Pro Max 评测", "抹茶の作り方", "What the word 茶 means in Hokkien", "Tee"]
    assert [language_of(topic) for topic in topics] == ["zh", "ja", None, None]


def test_a_services_settings_load_no_table_of_languages(tmp_path):
    (tmp_path / "copydesk.toml").write_text('[profiles.blog]\nlanguage = "zh"\naudience = "茶客"\n')
    code = "from copydesk_core.settings.loading import *; import babel.localedata as data; load_settings()"
    code += "; print(list(data._cache))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "[]\n"
