"""Writes one part. After a review it corrects only the flagged sentences, unless the fault is in the whole."""

import re
from collections.abc import Sequence
from typing import Any

from copydesk_core.content.article import Passage
from copydesk_worker import Kit
from copydesk_worker.workflows.article import claims, drafts, fields
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import (
    EDITORS_WISH,
    NEW_DRAFT,
    ArticleState,
    Draft,
    PlacedClaim,
    brief,
    replaced,
)

NOTHING_TO_GO_ON = "NO_SOURCES"
# With more flagged sentences than this, the part is written again.
MAX_CORRECTIONS = 15


async def write(kit: Kit, state: ArticleState) -> dict[str, Any]:
    place, *rest = state["to_write"]
    part = state["parts"][place]
    old = part["draft"]
    flagged = claims.having(old, "unsupported") if old and not claims.is_overlong(old, part) else []
    can_correct = 0 < len(flagged) <= MAX_CORRECTIONS and not kit.model_settings("writer").constrained
    text = await _correct(kit, state, place, old, flagged) if old and can_correct and not claims.overall(old) else None
    title, body = text or await _compose(kit, state, place)
    if place == 0 and not old and body.strip(' .*`"').startswith(NOTHING_TO_GO_ON):
        return {"barren": True}
    # The old claims are there for the reviewer to take over the verdicts of sentences that have not changed.
    draft = Draft(title=title, body=body, faults=[], objection="", claims=old["claims"] if old else [])
    if old and body == old["body"]:
        draft["objection"] = old["objection"]
    # A draft that a person has sent back must not return for having fewer faults.
    earlier = claims.best(part) if old and old["objection"] != EDITORS_WISH else None
    parts = replaced(state, place, draft=draft, earlier=earlier, reviewed=False, misses=0)
    return {NEW_DRAFT: True, "parts": parts, "to_write": rest}


async def _compose(kit: Kit, state: ArticleState, place: int) -> tuple[str, str]:
    parts = state["parts"]
    part, old = parts[place], parts[place]["draft"]
    constrained = kit.model_settings("writer").constrained
    old = None if old and claims.is_overlong(old, part) else old
    numbers = list(dict.fromkeys([*(drafts.citations(old["body"]) if old else []), *part["offered"]]))
    before = parts[place - 1]["draft"] if place else None
    values = {
        "outline": state["plan"]["outline"],
        "ending": drafts.without_citations(before["body"])[-300:] if before else "",
        "findings": claims.digest([part]),
        "way_out": NOTHING_TO_GO_ON if place == 0 and not part["draft"] else "",
    }
    numbers = numbers[: fields.how_many(part["words"])] if constrained else numbers
    question, shown = _fitted(kit, state, place, "writer", numbers, draft=old, **values)
    if old and (not question.fits or len(shown) < min(len(numbers), 3)):
        question, shown = _fitted(kit, state, place, "writer", numbers, draft=None, **values)
    reply = await question.ask(fields.schema(shown, part["words"]))
    return _read(kit, state, place, fields.to_markdown(reply, shown) if constrained else reply.text)


async def _correct(
    kit: Kit, state: ArticleState, place: int, old: Draft, flagged: Sequence[PlacedClaim]
) -> tuple[str, str] | None:
    """None if the question would not fit."""
    body = old["body"]
    numbers = [*(number for claim in flagged for number in claim["cites"]), *state["parts"][place]["offered"]]
    sentences = [(body[claim["start"] : claim["end"]], claim["reason"]) for claim in flagged]
    question, _ = _fitted(kit, state, place, "corrections", numbers, draft=old, sentences=sentences)
    if not question.fits:
        return None
    reply = await question.ask({})
    given = {str(key): value for key, value in reply.json().items()}
    # Some models answer with the whole text, whatever they are asked.
    if "{" not in reply.text and len(reply.text) > len(body) / 2:
        return _read(kit, state, place, reply.text)
    for number, claim in reversed(list(enumerate(flagged, start=1))):
        if isinstance(new := given.get(str(number)), str):
            body = drafts.replace(body, claim["start"], claim["end"], new)
    return old["title"], drafts.tidy(body, old["body"])


def _fitted(
    kit: Kit, state: ArticleState, place: int, template: str, numbers: Sequence[int], **values: Any
) -> tuple[Question, dict[int, Passage]]:
    """The question with as many of these passages as fit, from the front. It has at least one, fitting or not."""
    passages = state["passages"]
    shown = {number: passages[number - 1] for number in numbers if 1 <= number <= len(passages)} or {1: passages[0]}
    while True:
        in_order = dict(sorted(shown.items()))
        question = Question(
            kit, state, "writer", template, passages=in_order, place=place, parts=state["parts"], **values
        )
        if question.fits or len(shown) == 1:
            return question, in_order
        shown.popitem()


def _read(kit: Kit, state: ArticleState, place: int, reply: str) -> tuple[str, str]:
    old = state["parts"][place]["draft"]
    title, body = drafts.read(reply, old["body"] if old else "")
    first = state["parts"][0]["draft"]
    if place == 0:
        return title or (first["title"] if first else brief(kit, state).topic), body
    # A later part has no title: it has repeated the article's, or set its first heading too high.
    if title and first and title != first["title"] and not re.match("## ", body):
        body = f"## {drafts.tidy(title)}\n\n{body}"
    return "", body
