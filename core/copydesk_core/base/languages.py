"""Languages, as people name them and as search engines and prompts need them."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global, parse_locale

from copydesk_core.base.text import UNSPACED

# What people write, and the Unicode locale data does not list.
_ALSO = {
    "zh": "cn chs zh-hans zh-hans-cn mandarin simplifiedchinese chinesesimplified 中 汉语 华语 普通话 简体 简中 "
    "简体中文 中文简体",
    "zh-TW": "cht zh-hant zh-hant-tw traditionalchinese chinesetraditional 繁体 繁體 繁中 繁体中文 繁體中文 "
    "中文繁体 中文繁體 正體中文",
    "en": "英 eng 英語",
    "ja": "jp",
    "ko": "kr",
}
# Common languages by their own names. Looking each up would keep all of its locale data in memory.
_OWN_NAMES = {
    "ar": "العربية",
    "de": "Deutsch",
    "es": "español",
    "fr": "français",
    "hi": "हिन्दी",
    "id": "Indonesia",
    "it": "italiano",
    "ja": "日本語",
    "ko": "한국어",
    "nl": "Nederlands",
    "pl": "polski",
    "pt": "português",
    "ru": "русский",
    "sv": "svenska",
    "th": "ไทย",
    "tr": "Türkçe",
    "uk": "українська",
    "vi": "Tiếng Việt",
}


@lru_cache(maxsize=256)
def language_tag(text: str) -> str:
    """ "Chinese", "中文" and "ZH" all give "zh"; "en_gb" gives "en-GB". Raises ValueError for no language."""
    if text in _ALSO or text in _OWN_NAMES:
        return text
    typed = unicodedata.normalize("NFKC", text[:100]).strip()
    if tag := _names().get(_key(typed)):
        return tag
    if (aside := re.fullmatch(r"([^()]+)\(([^()]+)\)", typed)) and (tag := _qualified(aside[1], aside[2])):
        return tag
    with suppress(ValueError, UnknownLocaleError):
        language, territory, script, *_ = parse_locale(typed.replace("-", "_"))
        if language in Locale("en").languages:
            return "-".join(filter(None, [language, script, territory]))
    raise ValueError(f"{text[:40]!r} is not a known language; give a name or a code, such as Chinese or zh")


def language_of(text: str) -> str | None:
    """What the script alone tells: Japanese, Korean or Chinese. A brand name in Latin letters changes nothing."""
    for tag, letters in (("ja", "\u3040-\u30ff"), ("ko", "\uac00-\ud7af"), ("zh", UNSPACED)):
        if len(re.findall(f"[{letters}]", text)) * 2 > len(re.findall("[A-Za-z]+", text)):
            return tag
    return None


def english_name(tag: str) -> str:
    language, _, script = _parts(tag)
    if language == "zh":
        return "Traditional Chinese" if script == "Hant" else "Simplified Chinese"
    name = Locale("en").languages[language]
    return f"{name} ({tag})" if "-" in tag else str(name)


def region(tag: str) -> str:
    """The tag's own country, or else the one where most of its readers are: "zh" gives "CN"."""
    return _parts(tag)[1]


def country_name(tag: str) -> str:
    return str(Locale("en").territories.get(region(tag), ""))


def _parts(tag: str) -> tuple[str, str, str]:
    likely = get_global("likely_subtags")
    name = tag.replace("-", "_")
    language, territory, script, *_ = parse_locale(name)
    _, usual_territory, usual_script, *_ = parse_locale(likely.get(name) or likely.get(language) or language)
    return language, territory or usual_territory or "", script or usual_script or ""


def _qualified(language: str, aside: str) -> str | None:
    """ "English (UK)" and "英语（英国）" name a country, and "Chinese (zh)" the language again."""
    with suppress(ValueError):
        tag = language_tag(language)
        if _key(aside) == _key(tag):
            return tag
        if country := _countries().get(_key(aside)):
            return language_tag(f"{tag}-{country}")
        again = language_tag(aside)
        return again if again == tag or again.startswith(f"{tag}-") else None
    return None


@cache
def _countries() -> dict[str, str]:
    named = [(code, name) for speaker in ("zh", "en") for code, name in Locale(speaker).territories.items()]
    return {_key(each): code for code, name in named for each in (code, name)} | {"uk": "GB", "usa": "US"}


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


@cache
def _names() -> dict[str, str]:
    names = {_key(name): code for code, name in _OWN_NAMES.items()}
    for speaker in ("zh", "en"):
        for code, name in Locale(speaker).languages.items():
            # Chinese has two words for most languages: 法语 and 法文.
            for spelling in {name, re.sub("语$", "文", name)} if len(name) > 2 or speaker == "zh" else ():
                names[_key(spelling)] = code.replace("_", "-")
    return names | {_key(name): tag for tag, listed in _ALSO.items() for name in listed.split()}
