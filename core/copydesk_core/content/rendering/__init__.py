"""A job as a web page that stands alone: its result, and the evidence for each claim."""

import html
import json
import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import partial

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference

from copydesk_core.base.markdown import is_web_address, new_parser
from copydesk_core.content import article, results
from copydesk_core.content.article import Claim, Source
from copydesk_core.jobs.artifacts import is_picture
from copydesk_core.jobs.records import Job


def parser() -> MarkdownIt:
    markdown = new_parser()
    markdown.block.ruler.at("reference", _used_definition)
    return markdown


def _used_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """To Markdown, a line such as "[Update]: corrected" defines a link and is not shown. Unless used, it is text."""
    label = re.match(r"\s*(\[[^\]]+\]):\s*<?(?:\w+:|[/#.]|www\.)", state.src[state.bMarks[start] : state.eMarks[start]])
    if label and "labels" not in state.env:
        state.env["labels"] = Counter(re.findall(r"\[[^\[\]]+\]", state.src.lower()))
    return bool(label and state.env["labels"][label[1].lower()] > 1 and reference(state, start, end, silent))


_MARKDOWN = parser().disable("image")
_TEMPLATES = Environment(
    loader=PackageLoader(__name__, ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.do"],
    auto_reload=False,
)
_TEMPLATES.filters["json"] = partial(json.dumps, ensure_ascii=False, indent=2)
_TEMPLATES.tests["web_address"] = is_web_address
_TEMPLATES.tests["picture"] = is_picture
# Sanitised HTML has no bare angle bracket in its text, but may have one inside an attribute's quotes.
_CITATION_OR_MARKUP = re.compile(r'<(code|a)\b.*?</\1>|<\w+ (?:[^">]|"[^"]*")*>|\[(\d{1,3})\]', re.DOTALL)

_PLAIN = r"[^\W\d_](?>(?:[^\n\\`*_~<&|\]]++|\](?!\())*)(?<!\s)(?=\n\n|\n?\Z)"
_PLAIN_PARAGRAPHS = re.compile(rf"(?<=\n\n){_PLAIN}(?:\n\n{_PLAIN})*")
_STAND_IN = "\ue000"


def to_html(markdown: str) -> str:
    """Most of the parser's time would go to paragraphs with no markup, so one letter stands in for each run of them."""
    if re.search(f"[\r\0{_STAND_IN}]|\\]:", markdown):
        return sanitised(_MARKDOWN.render(markdown))
    runs = iter(_PLAIN_PARAGRAPHS.findall(markdown))

    def restored(place: re.Match[str]) -> str:
        text = html.escape(next(runs), quote=False)
        return "<p>" + text.replace("\n\n", "</p>\n<p>") + "</p>" if place[1] else text

    # It has no <p> around it inside a block of code.
    rendered = _MARKDOWN.render(_PLAIN_PARAGRAPHS.sub(_STAND_IN, markdown))
    return sanitised(re.sub(f"(<p>){_STAND_IN}</p>|{_STAND_IN}", restored, rendered))


def sanitised(markup: str) -> str:
    """Nothing in it runs, and its links lead only to the web, a mailbox or a telephone."""
    return nh3.clean(markup, url_schemes={"http", "https", "mailto", "tel"})


def _with_linked_citations(markup: str, numbers: Container[int], anchor: str) -> str:
    def linked(found: re.Match[str]) -> str:
        return f'<a href="#{anchor}{found[2]}">{found[0]}</a>' if int(found[2] or 0) in numbers else found[0]

    return _CITATION_OR_MARKUP.sub(linked, markup)


def _by_verdict(claims: Sequence[Claim], sources: Sequence[Source]) -> dict[str, list[tuple[Claim, list[int]]]]:
    """Each claim with its evidence. A call from the template would take several times as long."""
    grouped: dict[str, list[tuple[Claim, list[int]]]] = {verdict: [] for verdict in article.VERDICTS}
    for claim in claims:
        grouped.setdefault(claim["verdict"], []).append((claim, article.evidence_of(claim, sources)))
    return grouped


def page(job: Job, artifacts: Mapping[str, str] | None = None) -> str:
    """`artifacts` has the address of each."""
    written = results.reviewed_text(job)
    review = written.review if written else None
    sources = results.sources(job)
    numbers = {source["number"] for source in sources}

    markdown = results.as_markdown(job)
    return _TEMPLATES.get_template("page.html.jinja").render(
        job=job,
        held_notice=results.held_notice(job),
        findings=results.findings(job),
        artifacts=artifacts or {},
        title=results.title(job) or job.label,
        language=written and written.language,
        article=_with_linked_citations(to_html(markdown), numbers, "passage-") if isinstance(markdown, str) else None,
        review=review,
        sources=sources,
        claims=_by_verdict(review.get("claims", []) if review else [], sources),
        verdicts=article.VERDICTS,
        cut_at_proof=article.cut_at_proof,
        tally=article.tally,
        snippet_only=article.SNIPPET_ONLY,
    )
