"""One sentence against the sources that it cites."""

import re
from collections.abc import Iterator, Sequence

from copydesk_worker.workflows.article.checks.dates import take_dates
from copydesk_worker.workflows.article.checks.evidence import evidence, gives_date, gives_figure
from copydesk_worker.workflows.article.checks.figures import narrow
from copydesk_worker.workflows.article.checks.quotations import SAYING, SPEECH, copied_from, is_misquoted, quotations
from copydesk_worker.workflows.article.checks.sentences import Sentence
from copydesk_worker.workflows.article.checks.statements import is_advice, is_small_count, is_statistic, stated_figures
from copydesk_worker.workflows.article.checks.words import INLINE_CODE, plain, shorten

_UNCITED_COPY = 20
_CITED_COPY = 60
_MOST_FAULTS = 8
_NO_PROSE = re.compile(rf"{INLINE_CODE.pattern}|https?://[!-~]+")


def claim_faults(sentence: Sentence, passages: Sequence[str], given: str = "") -> list[str]:
    """`passages[n - 1]` is the text of source n. What is in `given`, the user's own brief, needs no source."""
    faults: dict[str, None] = {}
    for fault in _faults(sentence, passages, given):
        faults[fault] = None
        if len(faults) == _MOST_FAULTS:
            break
    return list(faults)


def _faults(sentence: Sentence, passages: Sequence[str], given: str) -> Iterator[str]:
    numbers = [number for number in sentence.cites if 1 <= number <= len(passages)]
    if sentence.own:
        yield from (f"The citation [{n}] leads to no source." for n in sentence.cites if n not in numbers)
    if sentence.cites and not numbers:
        return
    text = narrow(plain(_NO_PROSE.sub("…", sentence.text)))
    if sentence.own or not is_advice(text):
        cited = [passages[number - 1] for number in numbers]
        for kind, words in _unsupported(text, sentence.own, cited, passages, given):
            where = f"is not in {_named(numbers)}" if numbers else "has no citation"
            yield f'The {kind} "{shorten(words)}" {where}.'
    limit, lead_in = (_CITED_COPY, sentence.lead_in) if numbers else (_UNCITED_COPY, "")
    if source := copied_from(text, plain(lead_in), passages, limit=limit):
        lack = "quotation marks" if numbers else "credit"
        yield f"A long stretch is copied from source {source} without {lack}: reword it, or quote and cite it."


def _unsupported(
    text: str, own: bool, cited: Sequence[str], passages: Sequence[str], given: str
) -> Iterator[tuple[str, str]]:
    sources = [evidence(each) for each in [*cited, given]]
    dates, rest = take_dates(text, sure=True)
    for date in dates:
        if (own or date.year or date.days[0][1]) and not gives_date(date, sources):
            yield "date", date.text
    # A year that a date names stands or falls with that date.
    years = {date.year for date in dates}
    for figure in stated_figures(rest):
        if gives_figure(figure, rest, sources) or (figure.is_year and figure.values[0] in years):
            continue
        if figure.values[0] <= 20 and not figure.percent and not all(source.readable for source in sources):
            continue
        if figure.is_year or figure.years:
            # An introduction may name its subject, "the crisis of 1973", if the research has that year at all.
            if own or (figure.is_year and not gives_figure(figure, rest, [evidence(each) for each in passages])):
                yield "date", figure.text
        elif own or is_statistic(figure, rest) or (cited and not is_small_count(figure)):
            yield "number", figure.text
    attributed = own or (SPEECH.search(text) and not SAYING.search(text))
    for quote in dict.fromkeys(quotations(text)) if attributed else ():
        if is_misquoted(quote, text, cited) and quote not in given:
            yield "quotation", quote


def _named(numbers: list[int]) -> str:
    *others, last = map(str, numbers[:10])
    return f"sources {', '.join(others)} and {last}" if others else f"source {last}"
