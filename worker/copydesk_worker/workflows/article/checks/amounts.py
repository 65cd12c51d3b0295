"""A figure that the source has in another sense: for something else, as a year, or with the other sign."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from copydesk_worker.workflows.article.checks.changes import Finding
from copydesk_worker.workflows.article.checks.evidence import evidence, gives_figure
from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.article.checks.meanings import OPPOSITES
from copydesk_worker.workflows.article.checks.reading import Reading, Stretch, clauses, terms
from copydesk_worker.workflows.article.checks.words import HAN, shorten

_MINUS = re.compile(r"(?:(?:^|[\s(（|:：为至到是约达])[-−]|minus |negative |零下|负)[$€£¥]?$")
_END_OF_RANGE = re.compile(r"\d\S{0,3} -$")
_DATING = re.compile(
    r"(?:\b(?:in|since|until|by|from|of|during|year|late|early|before|after)|[A-Z][a-z]{2,8}(?: \d\d?)?,?|©) $",
    re.IGNORECASE,
)
_PLURAL = re.compile(
    r" (?!(?:was|has|is|as|its|his|this)\b)(?:[a-z]{2,}s|people|staff|children|men|women)\b|[个個次款]"
)
_COUNTING = re.compile(r"\b(?:has|have|had|are|were|with|about|over|than|some|[a-z]{3,}(?:ed|s)) $|[有了共约]$")


def misused(figure: Figure, text: str, closest: Sequence[Stretch], cited: Sequence[Reading]) -> Iterator[Finding]:
    """For a figure of `text` that the sources have somewhere."""
    if figure.form == "period":
        return
    if found := _only_a_year(figure, text, cited):
        yield found
    near = [(stretch, each) for stretch in closest for each in _figures(stretch)]
    same = [(stretch, each) for stretch, each in near if each.values[0] == figure.values[0]]
    minus = _is_negative(figure, text)
    if same and all(_is_negative(each, narrow(stretch.text)) != minus for stretch, each in same):
        # "Fell by 3%" is "-3%".
        unsigned = same[0][0].text if minus else text
        if not re.search(rf"{OPPOSITES[0][1].pattern}|below|los[st]|deficit|亏|负", unsigned.lower()):
            yield Finding(f'The source gives "{figure.text}" with the other sign: "{shorten(same[0][0].text)}"', True)
    elif found := _for_something_else(figure, text, near, cited):
        yield found


def _only_a_year(figure: Figure, text: str, cited: Sequence[Reading]) -> Finding | None:
    value = figure.values[0]
    if not (1500 <= value <= 2099 and value % 10 and value == int(value) and len(figure.text) > 3):
        return None
    before = text[max(figure.start - 16, 0) : figure.start]
    if figure.is_year and not (_PLURAL.match(text, figure.end) and _COUNTING.search(before)):
        return None
    stretches = [each.stretches[at] for each in cited for at in each.places.get(str(int(value)), [])[:20]]
    uses = [(narrow(at.text), each) for at in stretches for each in _figures(at) if each.values[0] == value]
    # "1,998" is indexed in two parts.
    if not uses or any(f"{int(value):,}" in each.text for each in cited):
        return None
    for line, each in uses:
        dated = _DATING.search(line, max(each.start - 16, 0), each.start) or line.startswith(("年", "-"), each.end)
        if not (dated and (each.is_year or line.startswith("年", each.end))):
            return None
    return Finding(f'The source has "{figure.text}" only as a year: "{shorten(uses[0][0])}"', True)


def _for_something_else(
    figure: Figure, text: str, near: list[tuple[Stretch, Figure]], cited: Sequence[Reading]
) -> Finding | None:
    """The source gives another figure for our subject, and ours only for subjects that the sentence does not name."""
    ours = _context(figure, text)
    rivals = [
        (ours & _context(each, narrow(stretch.text)), stretch, each)
        for stretch, each in near
        if (each.unit, each.is_year, each.form == "period") == (figure.unit, figure.is_year, False)
        and each.values[0] != figure.values[0]
        and (each.unit or each.is_year or _counted(each, narrow(stretch.text)) == _counted(figure, text))
    ]
    if not rivals:
        return None
    shared, stretch, rival = max(rivals, key=lambda each: len(each[0]))
    if not shared or len(ours & stretch.terms) < len(ours) * 0.6:
        return None
    if gives_figure(figure, text, [evidence(_clause(rival, narrow(stretch.text)))]):
        return None
    whole, least = terms(text), 2 if HAN.search(text) else 1
    having = [at for each in cited for at in each.having(terms(figure.text), whole)]
    uses = dict.fromkeys([*near, *((at, each) for at in having for each in _figures(at))])
    own = [(at, each) for at, each in uses if gives_figure(figure, text, [evidence(_with_unit(each, at))])]
    for at, each in own:
        context = _context(each, narrow(at.text))
        # A clause with no subject of its own has that of its sentence.
        subject = context if len(context - whole) >= least else at.terms - terms(each.text)
        if shared <= subject or ours & context - stretch.terms or len(subject - whole) < least:
            return None
    certain = bool(own) and len(shared) > least and len(ours - stretch.terms) < least
    reason = f'The source gives "{figure.text}" for something else, and "{rival.text}" here: "{shorten(stretch.text)}"'
    return Finding(reason, certain)


def _with_unit(figure: Figure, stretch: Stretch) -> str:
    return narrow(stretch.text)[figure.start : figure.end + 8]


def _clause(figure: Figure, text: str) -> str:
    """The clause that it stands in."""
    around = f"{text[max(figure.start - 150, 0) : figure.start]} qqq {text[figure.end : figure.end + 150]}"
    return next(each.text for each in clauses(around) if "qqq" in each.text).replace(" qqq ", figure.text)


def _context(figure: Figure, text: str) -> set[str]:
    return terms(_clause(figure, text).replace(figure.text, " "))


def _counted(figure: Figure, text: str) -> set[str]:
    """The word after it."""
    return terms(word[0]) or {word[0]} if (word := re.match(r" ?(?:[A-Za-z]+|\w)", text[figure.end :])) else set()


def _is_negative(figure: Figure, text: str) -> bool:
    before = text[max(figure.start - 12, 0) : figure.start]
    return bool(_MINUS.search(before)) and not _END_OF_RANGE.search(before) and before != "-"


@lru_cache(maxsize=1024)
def _figures(stretch: Stretch) -> list[Figure]:
    return figures(narrow(stretch.text))
