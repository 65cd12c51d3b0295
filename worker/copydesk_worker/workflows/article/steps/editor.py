"""Reads the whole article against the plan and the dossier, as its reader would. Without its word, none is approved."""

import re
from collections.abc import Sequence
from typing import Any

from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, claims, drafts
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import NEW_DRAFT, ArticleState, Part, drafts_of, is_typed
from copydesk_worker.workflows.article.steps.researcher import MAX_LOOKUPS
from copydesk_worker.workflows.replies import ModelText, object_of

# An editor whose answer cannot be read is asked once more.
MAX_MISSES = 2
_MOST_FINDINGS = 10
_LONGEST_FINDING = 1400
_FEWEST_PASSAGES = 3
# Of the length that was asked for. It stays under the most that is allowed, since a model cannot count.
_LONGEST = 1.12
_APPROVES = re.compile(r"\W*approved?\W*", re.IGNORECASE)
_SENDS_BACK = re.compile(r"\W*(?:revise|reject)", re.IGNORECASE)
_FINDINGS = ("findings", "problems", "issues")
_NOTHING = re.compile(r"\W*(?:none|nothing|n/a|no \w+|无|没有(?:问题)?)?\W*", re.IGNORECASE)
_NOT_TOLD = ("part", "old", "new")
_NO_REASON = "The editor would not publish it, and gave no reason."


def is_due(kit: Kit, state: ArticleState) -> bool:
    if state.get("assembled") or is_typed(state) or state.get("edit_misses", 0) >= MAX_MISSES:
        return False
    if any(claims.is_unusable(draft, part) for draft, part in zip(drafts_of(state), state["parts"], strict=True)):
        return False
    unread = any("edits" not in draft for draft in drafts_of(state))
    return unread and not any(claims.goes_straight_back(kit, state, draft) for draft in drafts_of(state))


async def edit(kit: Kit, state: ArticleState) -> dict[str, Any]:
    # A stored job may have been on its way here to be joined.
    if not is_due(kit, state):
        return {}
    question, places = _fitted(kit, state)
    reply = await question.ask(object_of(verdict={"enum": ["approve", "revise"]})) if question.fits else ModelText("")
    given = reply.objects()
    findings = [finding for each in given for key in _FINDINGS for finding in _list(each.get(key))]
    edits = _edits(given, findings, places)
    if edits is None:
        return {"edit_misses": state.get("edit_misses", 0) + 1}
    parts, searches = list(state["parts"]), reply.strings("searches")[:MAX_LOOKUPS]
    for place, draft in enumerate(drafts_of(state)):
        if place in edits:
            parts[place] = parts[place] | {"draft": draft | {"edits": edits[place], "searches": searches}}
    notes = state.get("editors_notes", []) if places[0] else []
    update = {"parts": parts, "editors_notes": notes + [_line(each) for each in _list(reply.json().get("notes"))[:5]]}
    if state["revisions"] and findings and not searches and (mended := _mended(kit, state, parts, places, findings)):
        update |= {"parts": mended, NEW_DRAFT: True}
    return update


def _mended(
    kit: Kit, state: ArticleState, parts: Sequence[Part], places: Sequence[int], findings: Sequence[Any]
) -> list[Part] | None:
    """With the editor's own wording put in, if it has given one for every finding. That spares a second revision.

    The text then has the editor's word, and its new sentences go to the reviewer like any others."""
    read = {place: draft for place in places if (draft := parts[place]["draft"])}
    bodies = {place: draft["body"] for place, draft in read.items()}
    for finding in findings:
        old, new = (finding.get(key) if isinstance(finding, dict) else None for key in ("old", "new"))
        if not (isinstance(old, str) and isinstance(new, str)) or sum(each.count(old) for each in bodies.values()) != 1:
            return None
        bodies = {place: body.replace(old, new) for place, body in bodies.items()}
    if all(bodies[place] == draft["body"] for place, draft in read.items()):
        return None
    mended = list(parts)
    for place, draft in read.items():
        mended[place] = parts[place] | {"draft": draft | {"edits": []}}
        if bodies[place] != draft["body"]:
            body = drafts.tidy(bodies[place], draft["body"], claims.links_asked_for(kit, state))
            changed = draft | {"body": body, "edits": [], "checked": False}
            mended[place] |= {"draft": changed, "earlier": claims.best(parts[place]), "reviewed": False, "misses": 0}
    return mended


def _fitted(kit: Kit, state: ArticleState) -> tuple[Question, range]:
    """All of the article if the context holds it, and else the longest stretch from the first unread part."""
    written = drafts_of(state)
    first = next(place for place, draft in enumerate(written) if "edits" not in draft)
    asked = sum(part["words"] for part in state["parts"])
    room = max(int(asked * _LONGEST) - sum(checks.count_words(draft["body"]) for draft in written), 0)
    for places in [range(len(written)), *(range(first, end) for end in range(len(written), first, -1))]:
        offered = [id for place in places for id in state["parts"][place]["offered"]]
        rested_on = [id for place in places for claim in written[place]["claims"] for id in claim.get("evidence", [])]
        question = Question.trimmed(
            kit,
            state,
            "editor",
            "editor",
            [*rested_on, *offered],
            drafts={place: written[place] for place in places},
            gaps=[gap for place in places for gap in written[place].get("gaps", [])],
            earlier=state.get("last_edits", []),
            unread=state.get("contents", []),
            room=room,
            may_mend=state["revisions"] > 0,
            flagged=[each for place in places for each in claims.flagged(written[place])][: claims.MAX_FINDINGS],
        )
        if question.fits and len(question.ids) >= min(len(set(offered)), _FEWEST_PASSAGES):
            break
    return question, places


def _edits(
    given: Sequence[dict[str, Any]], findings: Sequence[Any], places: Sequence[int]
) -> dict[int, list[str]] | None:
    """The findings for each part. None if the reply neither approves in so many words nor objects."""
    edits: dict[int, list[str]] = {place: [] for place in places}
    for finding in findings[:_MOST_FINDINGS]:
        number = re.search(r"\d{1,3}", str(finding.get("part", ""))) if isinstance(finding, dict) else None
        place = int(number[0]) - 1 if number else places[0]
        edits[place if place in edits else places[0]].append(_line(finding))
    said = [str(each["verdict"]) for each in given if "verdict" in each]
    if any(edits.values()) or (said and all(map(_APPROVES.fullmatch, said))):
        return edits
    return edits | {places[0]: [_NO_REASON]} if any(map(_SENDS_BACK.match, said)) else None


def _list(value: Any) -> list[Any]:
    listed = value if isinstance(value, list) else [value]
    return [each for each in listed if each and not _NOTHING.fullmatch(_line(each))]


def _line(value: Any) -> str:
    pieces = [each for key, each in value.items() if key not in _NOT_TOLD] if isinstance(value, dict) else [value]
    return " ".join(" ".join(str(each or "") for each in pieces).split())[:_LONGEST_FINDING]
