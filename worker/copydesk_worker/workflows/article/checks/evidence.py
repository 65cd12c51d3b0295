"""Whether a source gives a figure or a date."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from copydesk_worker.workflows.article.checks import numerals
from copydesk_worker.workflows.article.checks.dates import Date, months, take_dates
from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.article.checks.rounding import rounded_from
from copydesk_worker.workflows.article.checks.scripts import is_english
from copydesk_worker.workflows.article.checks.words import FOOTNOTE, HAN, plain

# Words that state a number without being one.
_IMPLYING = [
    (value, unit, re.compile(rf"\b(?:{english})\b|{chinese}"))
    for value, unit, english, chinese in (
        (2, "things", "both|pair|twins?|duo|dual", "[双雙俩]"),
        (2, None, r"twice|couple|doubl\w{1,3}|twofold|wwii", "翻[倍番]|一倍|二[战戰]"),
        (3, None, r"thrice|tripl\w{1,3}|trio|trilogy|threefold", "季军"),
        (4, None, r"quadrupl\w{1,3}|quartet|fourfold", "翻两番"),
        (7, "days", "week", "一周|星期"),
        (10, "years", "decade", "十载"),
        (12, None, "dozen", "一打"),
        (12, "months", "a year|one year", "一年"),
        (14, "days", "fortnight|two weeks", "两周"),
        (18, "months", "(?:a|one) year and a half", "一年半"),
        (30, "minutes", "half an hour", "半个?小时"),
        (50, "percent", "(?<!first )(?<!second )(?<!and a )half|halved", "[一过過近减減各]半|半[数數]"),
        (90, "minutes", "hour and a half", "一[个個]半小[时時]"),
        (100, "percent", "entirely|wholly|fully|completely|solely", "全部|完全"),
        (100, "years", "century|centenary|centennial", "世[纪紀]"),
        (1000, "years", "millennium", "千禧"),
    )
]
_ROMAN = re.compile(r"(?<![A-Za-z])(?:[IVXL]{2,8}|[VXL])(?![A-Za-z])")
_NUMERAL = re.compile(rf"\d|{HAN.pattern}|{_ROMAN.pattern}")
_NUMERAL_WORDS = frozenset(
    [*numerals.WORDS, *(f"{word[:-1]}ies" for word in numerals.TENS), "halves", "decades", "centuries", "millennia"]
) - {"a", "an"}
_IMPLIES = re.compile("|".join(["year|half", *(words.pattern for *_, words in _IMPLYING)]))
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = re.compile(r"[12]\d{3}\b")
_DAY_SUFFIX = re.compile(r"st|nd|rd|th| ?[日号號月]")
# A letter of neither English nor Chinese. Dates in such a language may be read as bare numbers.
_OTHER_LETTER = re.compile("[\u00c0-\u1fff]")
_SHORT_YEAR = re.compile(
    r"(?:\b\d\d?[ -](?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ -]| ['’]|\bFY ?)(\d\d)\b(?![:.,]\d)"
)


class Evidence(NamedTuple):
    """All that one source can be read to give. The lists are sorted."""

    # Each value with the units that it is given in. None is no known unit.
    values: dict[Decimal, set[str | None]]
    amounts: list[Decimal]
    years: list[Decimal]
    # The years given with each (month, day), and with each (month, None).
    dates: dict[tuple[int, int | None], set[int | None]]


@lru_cache(maxsize=1024)
def evidence(source: str) -> Evidence:
    text = _around_numerals(narrow(FOOTNOTE.sub(" ", plain(source))))
    dated, rest = take_dates(text, sure=False)
    dates: dict[tuple[int, int | None], set[int | None]] = {}
    for date in dated:
        for month, day in date.days:
            dates.setdefault((month, day), set()).add(date.year)
            dates.setdefault((month, None), set()).add(date.year)
    found = figures(rest)
    values: dict[Decimal, set[str | None]] = {}
    for value, unit in _readings(source, text, found):
        values.setdefault(value, set()).add(unit)
    amounts = sorted(values.keys() - {figure.values[0] for figure in found if figure.is_year})
    years = {figure.values[0] for figure in found if figure.is_year or re.fullmatch(r"\d{2,3}", figure.text)}
    years |= {Decimal(date.year) for date in dated if date.year}
    years |= {Decimal(year) + (2000 if int(year) < 50 else 1900) for year in _SHORT_YEAR.findall(text)}
    for year in years:
        values.setdefault(year, {None})
    # A period counts by its second year, as 1900 can be in either century.
    years |= {Decimal(span[1]) for figure in found for span in figure.years[:1]}
    return Evidence(values, amounts, sorted(years), dates)


def extract_for(stated: Date | Figure, source: str) -> str | None:
    """All of an English source that bears on a date or a year, which is much faster to read than the whole."""
    if isinstance(stated, Date):
        marks = [r"\d[-/.]\d\d?[-/.]\d|\d{4}-\d", *(_MONTHS[month - 1] for month, _ in stated.days)]
    elif stated.is_year and stated.values[0] % 10:
        marks = [f"{int(stated.values[0]) % 100:02}", r"[-–/] ?\d\b", "thousand", "hundred"]
    else:
        return None
    lower = source.lower()
    spans = [found.span() for mark in marks for found in re.finditer(mark, lower)]
    if len(spans) > 50 or len(lower) != len(source):
        return None
    # The first and the last word of each may be cut.
    padded = f" {source} ".replace("\n", " ")
    around = (padded[max(start - 40, 0) : end + 40].partition(" ")[2].rpartition(" ")[0] for start, end in spans)
    years = set(_YEAR.findall(source)) if isinstance(stated, Date) else ()
    return " ; ".join([*dict.fromkeys(around), *years])


def gives_date(date: Date, sources: Sequence[Evidence]) -> bool:
    years = [source.dates[day] for source in sources for day in date.days if day in source.dates]
    if date.year is None or any(date.year in given for given in years):
        return bool(years)
    if not any(None in given for given in years):
        return False
    # A source that says "on 4 July" or "next June" leaves the year to its context, so only another era is wrong.
    dated = [source for source in sources if _between(source.years, 1000, 2100)]
    return not dated or any(_between(source.years, date.year - 1, date.year + 1) for source in dated)


def gives_figure(figure: Figure, sentence: str, sources: Sequence[Evidence]) -> bool:
    if any(_fits(figure, value, source.values.get(value, set())) for source in sources for value in figure.values):
        return True
    # The 8 of "October 8" is no count of anything.
    foreign = _OTHER_LETTER.search(sentence[:300]) and not is_english(sentence[:300])
    maybe_a_day = foreign or _DAY_SUFFIX.match(sentence, figure.end)
    if maybe_a_day and any(figure.values[0] in day for source in sources for day in source.dates):
        return True
    if figure.years:
        return any(_between(source.years, span[0], span[-1]) for source in sources for span in figure.years)
    if figure.is_year and figure.values[0] % 10:
        return False
    bounds = {value: rounded_from(value, figure, sentence) for value in figure.values}
    return any(
        _fits(figure, value, source.values[exact])
        for source in sources
        for value, (low, high) in bounds.items()
        for exact in _between(source.amounts, low, high)
    )


def _around_numerals(text: str) -> str:
    """Only the words that may be part of a figure or a date, and their neighbours, since reading them is slow."""
    words = text.split()
    kept: list[str] = []
    end = 0
    for place in compress(count(), map(_may_be_a_numeral, words)):
        start = max(place - 2, end)
        kept += [";"] * (start > end) + words[start : place + 4]
        end = place + 4
    return " ".join(kept)


@lru_cache(maxsize=2**15)
def _may_be_a_numeral(word: str) -> bool:
    if _NUMERAL.search(word):
        return True
    parts = re.findall(r"[^\W_]+", word.lower())
    return any(part in months() or part in _NUMERAL_WORDS or _IMPLIES.fullmatch(part) for part in parts)


def _fits(figure: Figure, value: Decimal, units: set[str | None]) -> bool:
    """A table gives its unit once, in the header, so only another unit rules a value out."""
    # The 1,500 of "1.5 km" is no longer in kilometres.
    unit = figure.unit if value == figure.values[0] or figure.percent else None
    return bool(units) and (unit is None or not units.isdisjoint({unit, None}))


def _between(values: list[Decimal], low: Decimal | int, high: Decimal | int) -> list[Decimal]:
    """The first few will do, and keep the work in proportion to the text."""
    place = bisect_left(values, low)
    return [value for value in values[place : place + 20] if value <= high]


def _readings(source: str, text: str, found: list[Figure]) -> Iterator[tuple[Decimal, str | None]]:
    for figure in found:
        yield figure.values[0], "percent" if figure.form == "share" else figure.unit
        yield from ((value, figure.unit if figure.percent else None) for value in figure.values[1:])
        # "Three out of four" also gives three and four, and "5 200" may be two cells of a table.
        if figure.form == "share" or re.fullmatch(r"\d+(?: \d+|,\d\d?)", figure.text):
            yield from ((part.values[0], None) for part in figures(re.sub("[-, ]|分之", ";", figure.text)))
    lower = text.lower()
    yield from ((Decimal(value), unit) for value, unit, words in _IMPLYING if words.search(lower))
    yield from ((Decimal(numerals.from_roman(each)), None) for each in _ROMAN.findall(text))
    for many, span in re.findall(r"\b([a-z]{3,5}) (decades|centuries|millennia)", lower):
        yield numerals.from_english(many) * {"decades": 10, "centuries": 100, "millennia": 1000}[span], "years"
    for nth in re.findall(r"\b(\d)(?:st|nd|rd|th) millennium", lower):
        yield Decimal(nth) * 1000, None
    for some, whole in re.findall(r"(?<!\d)(\d{1,3})[/⁄](\d{1,3})(?!\d)", text):
        yield Decimal(some) * 100 / (Decimal(whole) or 1), "percent"
    # A Chinese comma between digits may part two numbers after all, and 十四五 is the fourteenth five-year plan.
    yield from ((Decimal(each), None) for each in re.findall(r"(?<!\d)\d{1,3}(?=，\d)|(?<=\d，)\d{3}(?!\d)", source))
    for plan in re.findall("(十[一二三四五六])五", text):
        yield from ((numerals.from_chinese(plan), None), (Decimal(5), "years"))
    for grouped in re.findall(r"(?<!\d)\d{1,3}(?:, \d{3}){1,6}(?!\d)", text):
        yield Decimal(re.sub(r"\D", "", grouped)), None
