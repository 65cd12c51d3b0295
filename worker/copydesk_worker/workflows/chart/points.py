"""Whether a passage gives a data point."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile

from copydesk_core.content.article import Passage
from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.chart.state import Point

_STATEMENT_END = re.compile(r"\n|[。！？；]|(?<=[^A-Z][.!?;])\s")
_SCALE_WORD = re.compile(r"(十?[百千万萬亿億]+)(?![分克米瓦])|([A-Za-z]{2,}?)s?\b")
_MINUS = re.compile(r"(?:(?<![\d%])[-−–]|minus |负)[$€£¥]?$")
_FALL = re.compile(
    r"\b(?:fell|fall|drop|declin|decreas|shr[aiu]nk|contract|down|los[st]|deficit|negative|below zero)"
    "|[降跌减縮缩亏负]|赤字|零下",
    re.IGNORECASE,
)
_FALL_BY = re.compile(r"(?:\b(?:fell|dropped|declined|decreased|shrank|contracted)(?: by)? |(?:下[降跌]|减少)了?)$")
_TO = re.compile(r"(?:\bto |[至到])[$€£¥]?$")
_AGAINST = re.compile(r"(?:\b(?:from|than(?: in)?|compared (?:with|to)) |[比较較])[$€£¥]?$", re.IGNORECASE)


def fault_of(point: Point, y_title: str, passages: Sequence[Passage]) -> str | None:
    """`y_title` may give the scale, as in "GDP (trillion USD)"."""
    if not 1 <= point["passage"] <= len(passages):
        return "cites no passage"
    passage = passages[point["passage"] - 1]
    statements = _STATEMENT_END.split(narrow(passage["text"]))
    places = list(_places(statements, Decimal(f"{point['y']:.15g}"), y_title))
    if not places:
        return f"is not in the passage that it cites, in the unit of the axis ({y_title})"
    wanted = _years(narrow(point["x"]))[:1]
    if wanted and not any(wanted[0] in _years_of(figure, statements, n, passage["title"]) for figure, n in places):
        return "is not given for that year in the passage that it cites"
    return None


def _scale(title: str) -> Decimal:
    phrases = [han if han.startswith("十") else f"1{han or ' ' + word}" for han, word in _SCALE_WORD.findall(title)]
    phrases += [f"$1{letter}" for letter in re.findall(r"[$€£¥]([kmb])\b", title, re.IGNORECASE)]
    return max((each.values[0] for phrase in phrases for each in figures(phrase)[:1]), default=Decimal(1))


def _places(statements: list[str], y: Decimal, y_title: str) -> Iterator[tuple[Figure, int]]:
    """Each figure that is `y`, with the place of its sentence or its table row."""
    scale, (_, digits, exponent) = _scale(y_title), y.normalize().as_tuple()
    # 3.1 may stand for 3.13, but 3 and 300 only for themselves.
    margin = Decimal(10) ** min(int(exponent), 0) / 2 if len(digits) > 1 else 0
    for place, statement in enumerate(statements):
        for figure in figures(statement):
            if figure.percent and scale != 1:
                continue
            value, before = figure.values[0], statement[: figure.start]
            # A table gives its scale once, in the header.
            readings = [value / scale, *([value] if figure.scale == 1 else [])]
            if _MINUS.search(before):
                has_the_sign = y < 0
            elif y < 0:
                has_the_sign = bool(_FALL.search(statement)) and not _TO.search(before)
            else:
                has_the_sign = not _FALL_BY.search(before) or bool(_FALL.search(y_title))
            if has_the_sign and any(abs(each - abs(y)) <= margin for each in readings):
                yield figure, place


def _years(text: str) -> list[Decimal]:
    return [each.values[0] for each in figures(text) if each.is_year]


def _years_of(figure: Figure, statements: list[str], place: int, title: str) -> list[Decimal]:
    """Those that the figure may be given for."""
    statement = statements[place]
    around = figures(statement)
    years = [each for each in around if each.is_year and each != figure]
    alike = [each for each in around if each == figure or (not each.is_year and each.unit == figure.unit)]
    # As many years as figures of a kind go together in order: "3.1 in 2021 and 3.2 in 2022".
    if len(years) == len(alike):
        return [years[alike.index(figure)].values[0]]
    if not years:
        rest = [title, *statements[:place], *statements[place + 1 :]]
        return _years_of_column(figure, statement, statements[:place]) or _years("\n".join(rest))
    # In "3.1 in 2021, up from 2.7", the 2.7 is another year's.
    if len(years) < len(alike) and _AGAINST.search(statement[: figure.start]):
        return [each.values[0] for each in around[around.index(figure) + 1 :][:1] if each.is_year]
    own = [each for each in years if not _AGAINST.search(statement[: each.start])]
    return [each.values[0] for each in own or years]


def _years_of_column(figure: Figure, row: str, above: list[str]) -> list[Decimal]:
    """A table's header may have the years."""
    column, bars = row.count("|", 0, figure.start), row.count("|")
    rows = list(takewhile(lambda each: bars and each.count("|") == bars, reversed(above)))
    return _years(rows[-1].split("|")[column]) if rows else []
