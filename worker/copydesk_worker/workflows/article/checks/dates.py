"""Dates that name a month. A year alone is a figure like any other."""

import re
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names
from babel.localedata import clear_caches

from copydesk_worker.workflows.article.checks.numerals import ORDINALS, from_chinese, from_english, one_of

_ENGLISH = {name.lower(): number for number, name in get_month_names("wide", locale="en").items()}
_SHORT = {name[:3]: number for name, number in _ENGLISH.items()} | {"sept": 9}

_DAY = rf"(?:(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|er)?|(?:twenty-|thirty-)?{one_of(list(ORDINALS)[1:22])})(?!\w)"
_TO = r"(?: ?[-–—] ?| (?:to|and|through|until) )"
_NO_AMOUNT = r"(?![.,:]\d|\d| ?%| (?:percent|million|billion)\b)"
_YEAR = rf"(?:,? (?:of |del? )?|,)(?P<year>[12]\d{{3}}|(?<!, )\d{{3}}){_NO_AMOUNT}(?!s)"
# "÷" lies between "ö" and "ø".
_LETTER = "[a-zà-öø-žа-ї]"
_MONTH = rf"(?P<month>(?>{_LETTER}{{3,12}}))(?!{_LETTER})"
_HAN_DAY = r"(?:\d{1,2}|[一二三十]{0,2}[一二三四五六七八九十])"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?<![\d.])(?P<year>[12]\d{3})(?P<mark>[-/.])(?P<month>1[0-2]|0?[1-9])(?P=mark)(?P<day>[0-3]?\d)(?!\d)",
        r"(?<![\d./])(?P<day>[0-3]?\d)(?P<mark>[-/.])(?P<either>[0-3]?\d)(?P=mark)(?P<year>[12]\d{3}|(?<=/)\d\d)(?!\d)",
        # Before 2012, "2008-09" may be two years.
        r"(?<![\d./-])(?P<year>201[2-9]|20[2-9]\d)-(?P<month>0[1-9]|1[0-2])(?P<day>)(?![\d-])",
        r"(?=[\d〇○零一二三四五六七八九十])(?:(?P<year>\d{3,4}|[〇○零一二三四五六七八九]{4}) ?[年년] ?的?)?(?<![\d十])"
        r"(?:(?P<from>\d{1,2}) ?[-–—~～至到、] ?)?(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?[月월]"
        rf"(?: ?(?P<day>{_HAN_DAY}) ?(?:[日号號일]? ?[-–—~～至到和、] ?(?P<last>{_HAN_DAY}) ?)?[日号號일])?",
        rf"(?<![\w.,])(?=[\defnst])(?P<day>{_DAY})(?:{_TO}(?P<last>{_DAY}))?\.?[ -](?:of |de )?{_MONTH}"
        rf"(?! {_DAY}{_NO_AMOUNT})"
        rf"(?:(?:(?<=\b\w{{3}})\.)?{_YEAR})?",
        rf"(?<!{_LETTER}){_MONTH}(?:(?:(?<=\b\w{{3}})|(?<=sept))\.)?"
        rf"(?: (?:the )?(?P<day>{_DAY}){_NO_AMOUNT}(?:{_TO}(?P<last>{_DAY}){_NO_AMOUNT})?)?(?:{_YEAR})?",
    )
]
_NOT_ENGLISH = re.compile("[^\0-\xbf\u2010-\u2030]")
_LETTERS = re.compile("[a-z]+")
_PARTED = re.compile(r"[-/.](?<=\d.)\d")
_ONLY_MONTHS = ("January", "February", "July", "September", "October", "November", "December")
# The rest are names and verbs too.
_WHEN = re.compile(r"\b(?:in|since|until|during|early|late|mid|last|next|every|that|following)[ -]$", re.IGNORECASE)


class Date(NamedTuple):
    text: str
    year: int | None
    # Each reading as (month, day). 7/4/1776 has two.
    days: tuple[tuple[int, int | None], ...]


def take_dates(text: str, *, sure: bool) -> tuple[list[Date], str]:
    """Return the dates, and the text with blanks in their place. `sure` leaves out what may be a name or a verb."""
    found: list[Date] = []

    def take(match: re.Match[str]) -> str:
        dates = _read(match, sure)
        found.extend(dates)
        return "\0" * len(match[0]) if dates else match[0]

    forms = _FORMS
    if not _NOT_ENGLISH.search(text):
        # The forms that spell the month try every word, and most texts have none.
        spelled = not months().keys().isdisjoint(_LETTERS.findall(text.lower()))
        forms = _FORMS[:3] * bool(_PARTED.search(text)) + _FORMS[4:] * spelled
    for form in forms:
        text = form.sub(take, text)
    return found, text


def _read(match: re.Match[str], sure: bool) -> list[Date]:
    name = match["month"] if "month" in match.re.groupindex else "1"
    if name[0].isalpha() and name[0] < "\u3000" and not (name.lower() in months() and _is_a_month(match, sure)):
        return []
    parts = match.groupdict()
    year = int(from_chinese(parts["year"])) if parts["year"] else None
    days = [_number(day) for day in (parts["day"], parts.get("last")) if day]
    if other := parts.get("either"):
        readings = tuple(pair for pair in ((days[0], int(other)), (int(other), days[0])) if 1 <= pair[0] <= 12)
        if year is not None and len(parts["year"]) == 2:
            year += 2000 if year < 50 else 1900
        return [Date(match[0], year, readings)] if readings else []
    month = months().get(name.lower()) or int(from_chinese(name))
    named = [month, *([int(parts["from"])] if parts.get("from") else [])]
    return [Date(match[0], year, ((month, day or None),)) for month in named for day in days or [0]]


def _is_a_month(match: re.Match[str], sure: bool) -> bool:
    name = match["month"]
    english = name.lower() in _ENGLISH or name.lower() in _SHORT
    if name in ("may", "march", "mar", "august") or not english:
        return bool(match["year"] and (match["day"] or name.islower())) or not (sure or english)
    if match["day"] or match["year"] or not sure:
        return True
    before, after = (
        match.string[max(match.start() - 12, 0) : match.start()],
        match.string[match.end() : match.end() + 2],
    )
    dating = name in _ONLY_MONTHS or _WHEN.search(before)
    return name.lower() in _ENGLISH and bool(dating) and not re.match(" [A-Z]|['’]", after)


def _number(day: str) -> int:
    if digits := re.match(r"\d+", day):
        return int(digits[0])
    return int(from_english(day) if day[0] < "\u3000" else from_chinese(day))


@cache
def months() -> dict[str, int]:
    names: dict[str, int] = {}
    for language in ("de", "es", "fr", "id", "it", "nl", "pl", "pt", "ru", "sv", "tr", "uk"):
        names |= {name.lower(): number for number, name in get_month_names("wide", locale=language).items()}
        # Babel would keep all of these locales' data, which takes 15 MB.
        clear_caches()
    return names | _ENGLISH | _SHORT
