"""A finished article as the team's state again, so that it can be changed without being researched anew."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

from copydesk_core.base.markdown import among
from copydesk_core.content.article import Article, Claim
from copydesk_core.content.citations import public_address
from copydesk_core.content.references import grouped
from copydesk_worker.workflows.article import checks, drafts, typed
from copydesk_worker.workflows.article.checks import proofs
from copydesk_worker.workflows.article.checks.words import tokens
from copydesk_worker.workflows.article.state import ArticleState, Draft, Numbered, Part, PlacedClaim, Plan

_LINK = r"\[(?:\\.|[^\[\]\\]){1,500}\]\([^()\s]+\)"
_CREDITS = re.compile(rf" ?[(（]{_LINK}(?:(?:; |、){_LINK})*[)）]")


def reopened(article: Article, count: int) -> ArticleState:
    """In up to `count` parts, with the numbers of its page. A sentence that stays as it is keeps its verdict."""
    given = typed.read(with_numbers(article.markdown, article), article.sources, article.language)
    known = list(_with_verdicts(given.title, given.body, article.claims))
    parts = [
        Part(
            headings=drafts.headings(body),
            words=max(checks.count_words(body), 50),
            queries=[],
            offered=list(range(1, len(article.sources) + 1)),
            draft=Draft(title="" if place else given.title, body=body, faults=[], objection="", claims=known),
            earlier=None,
            reviewed=False,
            misses=0,
        )
        for place, body in enumerate(typed.in_parts(given.body, count))
    ]
    state: dict[str, Any] = {
        "plan": Plan(language=article.language, outline=[], queries=[], asked=[]),
        "parts": parts,
        "passages": [cast(Numbered, dict(each)) for each in article.sources],
        "markdown": article.markdown,
        "on_page": max((each["number"] for each in article.sources), default=0),
        "list_heading": given.list_heading,
        "kept_links": drafts.addresses(given.body),
        "reviewers": article.review.get("reviewers", []) if article.review else [],
        "notes": [],
        "to_search": False,
        "to_write": [],
        "barren": False,
        "searches": 1,
        "revisions": 0,
        "seo_stage": "propose",
    }
    return cast(ArticleState, state)


def with_numbers(text: str, article: Article) -> str:
    """The text of an article that credits its sources by links or not at all, cited as the team cites.

    It may have been edited, so each sentence takes the numbers of the claim that it is closest to."""
    if article.citations == "numbered":
        return text
    addresses = list(filter(None, map(public_address, grouped(article.sources))))

    def unless_ours(credits: re.Match[str]) -> str:
        return "" if all(among(addresses, each) for each in re.findall(r"\]\(([^()\s]+)\)", credits[0])) else credits[0]

    text = drafts.outside_code(text, lambda prose: _CREDITS.sub(unless_ours, prose))
    claims = [each for each in article.claims if "kind" not in each]
    texts = dict(enumerate(each["text"] for each in claims))
    for sentence in reversed(checks.split(text)):
        for claim in (claims[place] for place in proofs.closest(sentence.text, texts) if not sentence.own):
            ours, theirs = set(tokens(sentence.text)), set(tokens(claim["text"]))
            if claim["passages"] and len(ours & theirs) * 2 >= len(ours):
                start, end = sentence.start, sentence.end
                text = text[:start] + citing(text[start:end], claim["passages"]) + text[end:]
    return text


def citing(sentence: str, numbers: Sequence[int]) -> str:
    """With those of these marks that it lacks, before its full stop."""
    words = sentence.rstrip(".。!?！？:：| ")
    marks = "".join(f"[{number}]" for number in numbers if f"[{number}]" not in sentence)
    return (
        words + " " * bool(marks and words[-1:].isascii() and not words.endswith("]")) + marks + sentence[len(words) :]
    )


def _with_verdicts(title: str, body: str, claims: Sequence[Claim]) -> Iterator[PlacedClaim]:
    # A link to another post was put in after the review.
    judged = {tuple(tokens(_without_links(each["text"]))): each for each in claims}
    for sentence in checks.units(title, body):
        if claim := judged.get(tuple(tokens(_without_links(sentence.text)))):
            placed: dict[str, Any] = {
                "text": sentence.text,
                "cites": list(sentence.cites),
                "own": sentence.own,
                "evidence": [index + 1 for index in claim.get("evidence", [])],
                "proof": [each | {"source": each["source"] + 1} for each in claim.get("proof", [])],
                "looked_at": True,
            }
            yield cast(PlacedClaim, {**claim, **placed})


def _without_links(text: str) -> str:
    return re.sub(r"\]\([^()\s]+\)", "", text)
