"""What a figure is the value of: the words that a passage gives it, beside those of a point's labels."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.article.checks.measures import unit_of
from copydesk_worker.workflows.article.checks.reading import stem

_CHANGE = "zchange"
_SAME = {
    "gdp": r"gross domestic product|\b(?:economic )?output\b|(?:国内|地区)生产总值",
    _CHANGE: r"\b(?:gr[eo]w(?:th|n|s|ing)?|r[io]s(?:e[ns]?|ing)|f[ae]ll(?:en|s|ing)?|(?:in|de)creas\w+|declin\w+"
    r"|drop(?:s|ped)?|climb\w*|shr[aiu]nk|changes?|up|down)\b|同比|增[长速幅加]率?|上[升涨]|下[降跌]|减少|[升增降]至",
}
# These say that there is a figure, or give its unit, and not what it is of.
_EMPTY = re.compile(
    r"\b(?:reach\w*|c[ao]me|st[oa][on]d|hit|total\w*|amount\w*|ma[dk]es?|account\w*|record\w*|report\w*|about|around"
    r"|nearly|roughly|respectively|shares?|values?|numbers?|rates?|levels?|figures?|years?|annual\w*|per ?cent\w*"
    r"|(?:thousand|[mb]illion|trillion|dollar|euro|ton|tonne)s?|yuan|us[d$]|eur|gbp|[bt]n|k[gm]|mg)\b"
    r"|分别|达到|占比|比[例重]|百分比|数量|其中|[当全]年|[美欧]元|金额|人民币|[毫千]克|公斤"
    r"|[的了为是达约有占共总额量值率在年则吨元万亿其]",
    re.IGNORECASE,
)
_TERM = re.compile(r"[^\W\d_一-鿿]+\d*|\d+|[一-鿿]")
_CLAUSE_END = re.compile(
    r"[,:](?!\d)|[，：、—]|[和与及而但]|\b(?:and|but|while|whereas|against|versus|vs|than|compared)\b", re.IGNORECASE
)
_IN_TURN = re.compile("respectively|分别", re.IGNORECASE)
_UNIT_PART = re.compile(r"[(（,，](?!\d)([^()（）]*)")
_PER = re.compile(r"\bper\b(?! ?cent)|[/每]")
_SIGNS = {"$": "dollars", "€": "euros", "£": "sterling", "百分比": "percent"}
# As likely to say when, or of whom, as to be the unit.
_UNSURE = ("years", "months", "weeks", "days", "things")


class Clause(NamedTuple):
    terms: frozenset[str]
    common: frozenset[str] = frozenset()
    """Those that it shares with its neighbours, such as the corner of a table."""


class Value(NamedTuple):
    figure: Figure
    place: int
    """Of its sentence or its row."""
    unit: str | None
    clauses: Sequence[Clause]
    """Its own, and then those that it may take its subject from, the nearest first."""

    def subject(self, wanted: frozenset[str]) -> frozenset[str]:
        """A clause that names nothing but what is wanted goes on about the one before: "and 3.1 in 2021"."""
        found: frozenset[str] = frozenset()
        for clause in self.clauses:
            found |= clause.terms | clause.common
            if wanted <= found or others(clause.terms, wanted):
                break
        return found


def others(found: frozenset[str], wanted: frozenset[str]) -> set[str]:
    """The terms that may name something else."""
    return {each for each in found - wanted if each != _CHANGE and not each.isdigit()}


def terms(text: str) -> frozenset[str]:
    """The stems of its words, and its Chinese characters. Years are compared apart."""
    text = re.sub(r"(?<![\d.,])(?:1\d{3}|20\d\d)(?!\d)|['’]s\b", " ", narrow(text))
    for term, words in _SAME.items():
        text = re.sub(words, f" {term} ", text, flags=re.IGNORECASE)
    # The letter of "Plan A" is no article.
    return frozenset(
        term
        for word in _TERM.findall(_EMPTY.sub(" ", text))
        if (
            term := stem(word.lower()) if re.fullmatch("[A-Za-z]{2,}|[a-z]", word) and word != _CHANGE else word.lower()
        )
    )


def measure(title: str) -> str:
    """An axis's title, or a column's, without its unit."""
    return _UNIT_PART.sub(" ", title)


def unit_in(title: str) -> str | None:
    for part in _UNIT_PART.findall(narrow(title)):
        part = _PER.split(part)[0]
        for start in re.finditer(r"\b\w|[^a-zA-Z\s]", part):
            rest = part[start.start() :]
            unit = unit_of(f"1{rest}", 0, 1) or next((_SIGNS[each] for each in _SIGNS if rest.startswith(each)), None)
            if unit and unit not in _UNSURE:
                return unit
    return None


def values(statements: Sequence[str], about: str) -> list[Value]:
    """Each figure of a passage. `about` is its title and its heading."""
    found: list[Value] = []
    earlier = [Clause(terms(about))]
    for place, statement in enumerate(statements):
        if "|" in statement:
            found += _of_row(statements, place, earlier)
            continue
        stated = _figures(statement)
        amounts = [each for each in stated if not each.is_year]
        cuts = sorted({0, len(statement), *_cuts(statement, amounts)})
        clauses = [(end, Clause(terms(statement[start:end]))) for start, end in pairwise(cuts)]
        for figure in stated:
            own = next(n for n, (end, _) in enumerate(clauses) if figure.start < end)
            order = [clause for _, clause in clauses[own::-1]]
            alike = [each for each in amounts if each.unit == figure.unit]
            if figure in alike and len(alike) > 1 and _IN_TURN.search(statement):
                order = _in_turn(statement[: alike[0].start], alike.index(figure), len(alike))
            found.append(Value(figure, place, figure.unit, [*order, *earlier]))
        earlier = [*(clause for _, clause in reversed(clauses)), *earlier]
    return found


def _figures(text: str) -> list[Figure]:
    """Not the digit of a name such as Q1 or CO2."""
    names = {each.end() for each in re.finditer(r"(?<![A-Za-z])[A-Z]{1,2}(?=\d\d?(?![\d.,]\d|\d))", text)}
    return [each for each in figures(text) if each.start not in names]


def _cuts(statement: str, amounts: Sequence[Figure]) -> Iterator[int]:
    """Two figures of a kind never share a clause."""
    ends = [each.end() for each in _CLAUSE_END.finditer(statement)]
    yield from ends
    for first, second in pairwise(amounts):
        if first.unit == second.unit and not any(first.end <= end <= second.start for end in ends):
            yield first.end


def _in_turn(subjects: str, place: int, count: int) -> list[Clause]:
    """As in "France and Spain had 5 and 3 respectively". The first and the last also have the words that all share."""
    items = [Clause(own) for each in _CLAUSE_END.split(subjects) if (own := terms(each)) or re.search(r"\d", each)]
    if len(items) < count:
        return [Clause(terms(subjects))]
    item = items.pop(place - count)
    return [item, Clause(frozenset().union(*(each.terms for each in items)))]


def _of_row(statements: Sequence[str], place: int, earlier: Sequence[Clause]) -> Iterator[Value]:
    row = statements[place]
    cells = row.split("|")
    above = list(takewhile(lambda each: each.count("|") == row.count("|"), reversed(statements[:place])))
    header = above[-1].split("|") if above else [""] * len(cells)
    first = next((n for n, cell in enumerate(cells) if cell.strip()), 0)
    names = [n for n, cell in enumerate(cells) if n == first or not _figures(cell)]
    for figure in _figures(row):
        column = row.count("|", 0, figure.start)
        titles = [header[column], *(cells[n] for n in names if n != column)]
        own = terms(" ".join([cells[column].replace(figure.text, " "), *map(_without_unit, titles)]))
        unit = figure.unit or next(filter(None, map(unit_in, titles)), None)
        yield Value(figure, place, unit, [Clause(own, terms(" ".join(header[n] for n in names))), *earlier])


def _without_unit(title: str) -> str:
    return measure(title) if unit_in(title) else title
