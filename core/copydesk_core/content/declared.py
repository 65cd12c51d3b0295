"""Checks and completes what a workflow that is declared with `result="article"` gives, before it is stored."""

import re
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.markdown import as_plain_text, escape, is_web_address
from copydesk_core.base.validation import explain
from copydesk_core.content.article import Article, Outline, Source
from copydesk_core.content.duplicates import DUPLICATE, Duplicate
from copydesk_core.content.references import entries, first_released_entry, joined, spliced, wording
from copydesk_core.content.sources import identity

_TITLE = re.compile(r"\s*+(?:# ++(\S.*?)(?<![ \t\r])(?: ++#++)?|(\S.*?)\r?\n=++)[ \t\r]*+(?:\n|\Z)")
# A heading, and the entries right below it.
_LIST = re.compile(r"(?<!\n)\n+##+ (.+)((?:\n+\[\d+\] .+)+)")


def checked(workflow: str, result: Any, held_for: str | None = None) -> tuple[Any, str | None]:
    """The result to store, and its kind. A hold for a reason of the workflow's own may show anything."""
    if held_for == DUPLICATE:
        with suppress(ValidationError):
            Duplicate.model_validate(result)
            return result, DUPLICATE
    if held_for not in (None, "review", "outline"):
        return result, "other"
    kind = "outline" if held_for == "outline" else "article"
    try:
        if not isinstance(result, dict):
            raise ValueError(f"it is {'None' if result is None else f'a {type(result).__name__}'}")
        if kind == "outline":
            Outline.model_validate(result)
            return result, kind
        result = _with_defaults(result)
        _check_numbers(article := Article.model_validate(result))
    except ValueError as error:
        fault = explain(error) if isinstance(error, ValidationError) else error
        needs = "`title`, `outline` and `markdown`" if kind == "outline" else "`title` and `markdown`"
        gave = "held" if held_for else "returned"
        message = f"What workflow {workflow!r} {gave} is not an {kind}, which is a dict with {needs}: {fault}."
        raise JobFailure(Code.INVALID_RESULT, message) from None
    result = _with_heading(result)
    return _with_references(result, article) if article.citations == "numbered" else result, kind


def _with_defaults(result: dict[str, Any]) -> dict[str, Any]:
    def filled(given: Any, **defaults: Any) -> Any:
        return given | {k: v for k, v in defaults.items() if k not in given} if isinstance(given, dict) else given

    def source(number: int, given: Any) -> Any:
        on_the_web = isinstance(given, dict) and is_web_address(str(given.get("source")))
        return filled(given, number=number, id=None, kind="page" if on_the_web else "library", title="", text="")

    result = result | {key: "" for key in ("title", "markdown") if str(result.get(key)).isspace()}
    if isinstance(sources := result.get("sources", []), list):
        result["sources"] = [source(*each) for each in enumerate(sources, start=1)]
    if "seo" in result:
        result["seo"] = filled(result["seo"], title="", slug="", description="", keywords=[], tags=[])
    return result


def _check_numbers(article: Article) -> None:
    numbers: dict[int, list[Source]] = {}
    for source in article.sources:
        others = numbers.setdefault(source["number"], [])
        if others and (source == others[-1] or identity(source) != identity(others[0])):
            raise ValueError("sources: two have the same number, which only different passages of one source may share")
        others.append(source)
    places = {place for claim in article.claims for place in claim.get("evidence", [])}
    if beyond := places - set(range(len(article.sources))):
        raise ValueError(f"review.claims: one has the evidence {min(beyond)}, which is not an index into the sources")
    if cited := {number for claim in article.claims for number in claim["passages"]} - set(numbers):
        raise ValueError(f"review.claims: one rests on passage {min(cited)}, which is not among the sources")
    for proof in (each for claim in article.claims for each in claim.get("proof", [])):
        place, start, end = proof["source"], proof["start"], proof["end"]
        if not 0 <= place < len(article.sources):
            raise ValueError(f"review.claims: one has proof in {place}, which is not an index into the sources")
        if not 0 <= start < end <= len(article.sources[place]["text"]):
            raise ValueError(
                f"review.claims: one has proof from {start} to {end}, outside the text of sources[{place}]"
            )


def _with_heading(result: dict[str, Any]) -> dict[str, Any]:
    """A heading that opens the text is the title, so that an edit of the text changes both."""
    result = spliced(result, 0, 1) if result["markdown"].startswith("\ufeff") else result
    if not (found := _TITLE.match(result["markdown"])):
        return spliced(result, 0, 0, f"# {escape(result['title'])}\n\n")
    heading = found[1] or found[2]
    if found[0].rstrip("\n") != f"# {heading}":
        # Around its words, so that a claim on them stays.
        start, end = found.span(1 if found[1] else 2)
        result = spliced(spliced(result, end, found.end(), "\n"), 0, start, "# ")
    if result["markdown"].startswith(f"# {escape(result['title'])}\n"):
        return result
    return result | {"title": as_plain_text(heading) or result["title"]}


def _with_references(result: dict[str, Any], article: Article) -> dict[str, Any]:
    """A list that the text already has gives way to one that is built from the sources, under the same heading."""
    listed, heading = entries(article.sources, article.language), wording(article.language).heading
    if not listed or re.search(rf"\n\n## .+{re.escape(joined('', listed))}\Z", result["markdown"]):
        return result
    # A job that 0.1.0 had assembled. Below each entry of its list is a passage.
    old = joined("", [first_released_entry(each, article.language) for each in article.sources])
    if result["markdown"].endswith(old):
        return result | {"markdown": joined(result["markdown"].removesuffix(old), listed)}
    for found in reversed(list(_LIST.finditer(result["markdown"]))):
        # Numbered steps look the same, and must stay.
        if found[1].strip().casefold() in (heading.casefold(), "sources") or set(listed) & set(found[2].splitlines()):
            result, heading = spliced(result, *found.span()), found[1].strip()
    return result | {"markdown": joined(result["markdown"].rstrip(), [f"## {heading}", *listed])}
