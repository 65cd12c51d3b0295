"""Whether a passage gives a data point, and as the value of what its labels say."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from copydesk_core.content.article import Passage
from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.chart import labels
from copydesk_worker.workflows.chart.labels import Value
from copydesk_worker.workflows.chart.state import Point

OF_SOMETHING_ELSE = "is not the value of that label in the passage that it cites, but of something else"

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
_BY = re.compile(r"(?:\bby (?:about |nearly )?|(?:增[加长]|减少|下降|上升)了?)[$€£¥]?$")
# With these, a figure that has all of a label's words is still another one.
_NARROWING = [labels.terms(each) for each in ("capita", "forecast", "target", "expected", "人均", "预计", "目标")]
_CHANGE = labels.terms("change")


def fault_of(point: Point, y_title: str, passages: Sequence[Passage]) -> str | None:
    """`y_title` may give the scale, as in "GDP (trillion USD)"."""
    if not 1 <= point["passage"] <= len(passages):
        return "cites no passage"
    return _judged(point, y_title, passages[point["passage"] - 1])[0]


def is_in_doubt(point: Point, y_title: str, passages: Sequence[Passage]) -> bool:
    """For a point without a fault: its passage has the figure, but code cannot tell that it measures this."""
    return not _judged(point, y_title, passages[point["passage"] - 1])[1]


def is_quoted(point: Point, y_title: str, text: str, quoted: Sequence[str]) -> bool:
    """Whether these stretches of a passage hold the point's figure, and more than that."""
    places = _places(_STATEMENT_END.split(narrow(text)), Decimal(f"{point['y']:.15g}"), y_title)
    written = {figure.text for figure, _ in places}
    words = narrow(" ".join(quoted))
    has_it = any(each.startswith(figure.text) for figure in figures(words) for each in written)
    return has_it and bool(re.search(r"[^\W\d]|\d\s+\d", words))


def _judged(point: Point, y_title: str, passage: Passage) -> tuple[str | None, bool]:
    """What is certainly wrong with it, and whether it is plainly right."""
    statements, values = _read(passage["text"], f"{passage['title']}\n{passage.get('heading', '')}")
    places, unit = set(_places(statements, Decimal(f"{point['y']:.15g}"), y_title)), labels.unit_in(y_title)
    values = [each for each in values if not unit or each.unit in (None, unit)]
    if not (own := [each for each in values if (each.figure, each.place) in places]):
        return f"is not in the passage that it cites, in the unit of the axis ({y_title})", False
    year = (_years(narrow(point["x"])) or _years(narrow(point["series"])) or _years(narrow(y_title)))[:1]
    # An axis's year may be that of its prices, and a series may span several.
    is_the_place = bool(_years(narrow(point["x"]))) or bool(re.fullmatch(r"\d{4}年?", point["series"]))

    def is_of_the_year(value: Value) -> bool:
        return not year or year[0] in _years_of(value.figure, statements, value.place, passage["title"])

    if not (own := list(filter(is_of_the_year, own))):
        return "is not given for that year in the passage that it cites" if is_the_place else None, False
    wanted = labels.terms(f"{point['x']} {point['series']} {labels.measure(y_title)}")

    def fits(value: Value) -> bool:
        subject = value.subject(wanted)
        is_a_change = _BY.search(statements[value.place][: value.figure.start]) and not wanted >= _CHANGE
        is_narrower = any(each <= subject and not each <= wanted for each in _NARROWING)
        return wanted <= subject and not is_a_change and not is_narrower

    def asides(value: Value) -> int:
        return len(labels.others(value.subject(wanted), wanted))

    kinds = {each.unit for each in own}
    alike = (each for each in values if each.unit in kinds and not each.figure.is_year)
    rivals = [each for each in alike if (each.figure, each.place) not in places and fits(each) and is_of_the_year(each)]
    if fitting := list(filter(fits, own)):
        return None, not rivals or (bool(wanted) and min(map(asides, fitting)) < min(map(asides, rivals)))
    # In another sentence, the same thing may have another name, and another estimate.
    near = [each for each in rivals if any(_are_neighbours(statements, each, value) for value in own)]
    if wanted and near:
        return f"{OF_SOMETHING_ELSE}. For that label it has {near[0].figure.text}", False
    return None, False


@lru_cache(maxsize=64)
def _read(text: str, about: str) -> tuple[list[str], list[Value]]:
    statements = _STATEMENT_END.split(narrow(text))
    return statements, labels.values(statements, about)


def _are_neighbours(statements: list[str], one: Value, other: Value) -> bool:
    """In one sentence or one table, where figures without a unit can also be compared."""
    first, last = sorted([one.place, other.place])
    in_a_table = all("|" in each for each in statements[first : last + 1])
    return in_a_table or (first == last and bool(one.unit or one.figure.scale == other.figure.scale))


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
