"""Whether a source gives a figure or a date."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import compress, count

from copydesk_core.base.remembered import remembered
from copydesk_worker.workflows.article.checks import numerals
from copydesk_worker.workflows.article.checks.dates import Date, months, take_dates
from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.article.checks.rounding import rounded_from
from copydesk_worker.workflows.article.checks.scripts import is_english
from copydesk_worker.workflows.article.checks.words import FOOTNOTE, HAN, plain

# Words that state a number without being one.
_STATING = (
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
_IMPLYING = [(value, unit, re.compile(rf"\b(?:{english})\b|{chinese}")) for value, unit, english, chinese in _STATING]
_ROMAN = re.compile(r"(?<![A-Za-z])(?:[IVXL]{2,8}|[VXL])(?![A-Za-z])")
_NUMERAL_WORDS = frozenset(
    [*numerals.WORDS, *(f"{word[:-1]}ies" for word in numerals.TENS), "halves", "decades", "centuries", "millennia"]
) - {"a", "an"}
_IMPLIES = re.compile("|".join(["year|half|weeks", *(english for _, _, english, _ in _STATING)]))
# These can make a figure that begins with any digit: "two thirds", "five dozen", "3/4", "3 in 4".
_SHARE = re.compile(rf"hal[fv]|quarter|dozen|{numerals.one_of(list(numerals.ORDINALS)[3:11])}|\d[/⁄]\d")
_OUT_OF = re.compile(r" (?:in|out of) (?:every )?(?:\d\d?\b|two|three|four|five|six|seven|eight|nine|ten|twenty)", re.I)
# What stands for the first digit of a word that has none.
_MONTH, _IMPLIED = -1, -2
_NONE = frozenset[int]()
_ANY = frozenset([*range(10), _IMPLIED])
# Added to the first digit of what looks like a year, since most numerals are years and few amounts are so large.
_OF_A_YEAR = 10
_RUNS_ON = re.compile(r"[A-Za-z\d.,]\0|\0(?:[A-Za-z\d%百千万萬亿億]|[.,:]\d)")
_PART = re.compile(r"\d+|[^\W\d_]+")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = re.compile(r"[12]\d{3}\b")
_DAY_SUFFIX = re.compile(r"st|nd|rd|th| ?[日号號月]")
# A letter of neither English nor Chinese. Dates in such a language may be read as bare numbers.
_OTHER_LETTER = re.compile("[\u00c0-\u1fff]")
_SHORT_YEAR = re.compile(
    r"(?:\b\d\d?[ -](?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ -]| ['’]|\bFY ?)(\d\d)\b(?![:.,]\d)"
)


class Evidence:
    """All that a text can be read to give. Each view is made when it is first asked for, and the lists are sorted."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _text(self) -> str:
        return " ; ".join(text for text, _ in _around_numerals(self._source))

    @cached_property
    def _dated(self) -> tuple[list[Date], str]:
        return take_dates(self._text, sure=False)

    @cached_property
    def _figures(self) -> list[Figure]:
        return figures(self._dated[1])

    @cached_property
    def _years(self) -> set[Decimal]:
        years = {each.values[0] for each in self._figures if each.is_year or re.fullmatch(r"\d{2,3}", each.text)}
        years |= {Decimal(date.year) for date in self._dated[0] if date.year}
        return years | {Decimal(year) + (2000 if int(year) < 50 else 1900) for year in _SHORT_YEAR.findall(self._text)}

    @cached_property
    def _given(self) -> dict[Decimal, set[str | None]]:
        values: dict[Decimal, set[str | None]] = {}
        for value, unit in _readings(self._source, self._text, self._figures):
            values.setdefault(value, set()).add(unit)
        return values

    @cached_property
    def dates(self) -> dict[tuple[int, int | None], set[int | None]]:
        """The years given with each (month, day), and with each (month, None)."""
        dates: dict[tuple[int, int | None], set[int | None]] = {}
        for date in self._dated[0]:
            for month, day in date.days:
                dates.setdefault((month, day), set()).add(date.year)
                dates.setdefault((month, None), set()).add(date.year)
        return dates

    @cached_property
    def amounts(self) -> list[Decimal]:
        return sorted(self._given.keys() - {figure.values[0] for figure in self._figures if figure.is_year})

    @cached_property
    def years(self) -> list[Decimal]:
        # A period counts by its second year, as 1900 can be in either century.
        return sorted(self._years | {Decimal(span[1]) for figure in self._figures for span in figure.years[:1]})

    def units(self, value: Decimal) -> set[str | None]:
        """Those that it is given in. None is no known unit."""
        return self._given.get(value) or ({None} if value in self._years else set())


@lru_cache(maxsize=1024)
def evidence(source: str) -> Evidence:
    return Evidence(source)


def extracts(stated: Date | Figure, sentence: str, source: str) -> list[str]:
    """All of a source that bears on a figure, or on an English date, which is faster to read than the whole."""
    if isinstance(stated, Date):
        marks = [r"[-/.](?<=\d.)\d(?:\d?[-/.]\d|(?<=\d{4}-\d))", *(_MONTHS[month - 1] for month, _ in stated.days)]
    elif stated.is_year and stated.values[0] % 10:
        marks = [f"{int(stated.values[0]) % 100:02}", rf"[-–/] ?{int(stated.values[0]) % 10}\b", "thousand", "hundred"]
    else:
        return _for_amount(stated, sentence, source)
    lower = source.lower()
    spans = [found.span() for mark in marks for found in re.finditer(mark, lower)]
    if len(lower) != len(source):
        return [source]
    # The first and the last word of each may be cut.
    padded = f" {source} ".replace("\n", " ")
    around = [padded[max(start - 40, 0) : end + 40].partition(" ")[2].rpartition(" ")[0] for start, end in spans]
    return around + (_YEAR.findall(source) if around and isinstance(stated, Date) else [])


def is_copied(stated: Date | Figure, sentence: str, source: str) -> bool:
    """Whether a date or a year stands in the source just as it is written, so that nothing need be read."""
    written = stated.text
    if isinstance(stated, Figure):
        written += "年" * sentence.startswith("年", stated.end)
        if not (stated.is_year and stated.values[0] % 10) or (stated.unit and written == stated.text):
            return False
    at = source.find(written) if written[0].isascii() else -1
    return at >= 0 and not _RUNS_ON.search(source[max(at - 1, 0) : at] + "\0" + source[at + len(written) :][:2])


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
    if any(_fits(figure, value, source.units(value)) for source in sources for value in figure.values):
        return True
    if _may_be_a_day(figure, sentence) and any(figure.values[0] in day for source in sources for day in source.dates):
        return True
    if figure.years:
        return any(_between(source.years, span[0], span[-1]) for source in sources for span in figure.years)
    if figure.is_year and figure.values[0] % 10:
        return False
    bounds = {value: rounded_from(value, figure, sentence) for value in figure.values}
    return any(
        _fits(figure, value, source.units(exact))
        for source in sources
        for value, (low, high) in bounds.items()
        for exact in _between(source.amounts, low, high)
    )


def _for_amount(figure: Figure, sentence: str, source: str) -> list[str]:
    """A figure begins with the same digit whatever its scale, and however it is spelled."""
    if figure.years:
        return [source]
    wanted = {_MONTH} if not sentence.isascii() and _may_be_a_day(figure, sentence) else set()
    for value in figure.values:
        low, high = rounded_from(value, figure, sentence)
        first, last = _first_digit(low), _first_digit(high)
        digits = {*range(first, last + 1)} if first <= last else {*range(first, 10), *range(1, last + 1)}
        wanted |= digits | {_OF_A_YEAR + each for each in digits if high >= 1000}
        # 15 may be "3 pm", and 1990 the end of "1985–90".
        wanted |= {_first_digit(hour) for hour in range(12) if low < hour + 13 and hour + 12 <= high}
        wanted |= {_first_digit(value % 100)} if figure.is_year else set()
        wanted |= {_IMPLIED for implied, *_ in _IMPLYING if low <= implied <= high}
    return [text for text, digits in _around_numerals(source) if wanted & digits or _OUT_OF.search(text)]


def _may_be_a_day(figure: Figure, sentence: str) -> bool:
    """The 8 of "October 8" is no count of anything."""
    foreign = _OTHER_LETTER.search(sentence[:300]) and not is_english(sentence[:300])
    return figure.values[0] <= 31 and bool(foreign or _DAY_SUFFIX.match(sentence, figure.end))


@lru_cache(maxsize=16)
def _around_numerals(source: str) -> list[tuple[str, set[int]]]:
    """The words that may be part of a figure or a date, with their neighbours, and the digits that they begin with."""
    words = narrow(FOOTNOTE.sub(" ", plain(source))).split()
    digits = list(map(_first_digits, words))
    runs: list[list[int]] = []
    for place in compress(count(), digits):
        if runs and place - 2 <= runs[-1][1]:
            runs[-1][1] = place + 4
        else:
            runs.append([max(place - 2, 0), place + 4])
    return [(" ".join(words[start:end]), set().union(*digits[start:end])) for start, end in runs]


@remembered(megabytes=2)
def _first_digits(word: str) -> frozenset[int]:
    """Of the numerals that a word may be part of."""
    lower = word.lower()
    bare = lower.strip(".,;:!?\"'()")
    ordinary = bare.isascii() and bare.isalpha() and not (bare in _NUMERAL_WORDS or bare in months())
    if ordinary and not (word.isupper() or _IMPLIES.fullmatch(bare)):
        return _NONE
    parts = _PART.findall(lower)
    found = set()
    for part in parts:
        if part.isdecimal():
            found.add(_first_digit(Decimal(part[:24])) + _OF_A_YEAR * bool(_YEAR.fullmatch(part)))
        elif part in _NUMERAL_WORDS:
            found.add(_first_digit(numerals.from_english(re.sub("ies$", "y", part))) or 1)
        elif part in months():
            found.add(_MONTH)
        elif _IMPLIES.fullmatch(part):
            found.add(_IMPLIED)
    if not word.islower():
        found.update(_first_digit(numerals.from_roman(each)) for each in _ROMAN.findall(word))
    return (
        _ANY
        if (found and _SHARE.search(lower)) or "zero" in parts or (not word.isascii() and HAN.search(word))
        else frozenset(found)
    )


def _first_digit(value: Decimal | int) -> int:
    return Decimal(value).as_tuple().digits[0]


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
    if any(_IMPLIED in digits for _, digits in _around_numerals(source)):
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
