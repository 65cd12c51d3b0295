"""What a check keeps between steps: an article's state, since the article's steps review it, and the user's text."""

from typing import TypedDict

from copydesk_core.content.article import Review, Source
from copydesk_worker.workflows.article.state import ArticleState
from copydesk_worker.workflows.check.copies import Moves, as_written


class Original(TypedDict):
    """The user's text, and the way back to it from the parts."""

    text: str
    title: str
    opens_with_its_title: bool
    moves: list[Moves]
    """Those of each round of edits that led to the parts, the last first."""
    offsets: list[int]
    """Of the parts, in their whole."""
    unfounded: list[int]
    """Where the sentences start for which no evidence was found."""
    uncited: list[int]
    """Where those start that cite only because evidence was found, and that have no name or figure."""
    names: dict[str, str]
    """The name of each source that the review has without one, by its number."""


class Report(TypedDict, total=False):
    title: str
    language: str | None
    markdown: str
    sources: list[Source]
    review: Review
    citations: str


class CheckState(ArticleState, total=False):
    original: Original


def place_of(original: Original, part: int, place: int) -> int:
    """Where a place in a part is in the user's text."""
    return as_written(original["offsets"][part] + place, original["moves"])
