"""Holds the outline or the article for a person, and turns their decision into the team's next work."""

from typing import Any, cast

from copydesk_core.base.markdown import as_plain_text, escape
from copydesk_core.content import edits
from copydesk_core.content.article import Decision, Passage, Source
from copydesk_core.content.references import shown
from copydesk_core.content.sources import identity
from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, drafts, numbering, typed
from copydesk_worker.workflows.article.state import EDITORS_WISH, ArticleState, Draft, Part, brief, result_of
from copydesk_worker.workflows.article.steps.planner import headings_of


def outline(kit: Kit, state: ArticleState) -> dict[str, Any]:
    topic, headings = brief(kit, state).topic, state["plan"]["outline"]
    markdown = f"# {escape(topic)}\n\n" + "".join(f"- {escape(heading)}\n" for heading in headings)
    decision: Decision = kit.hold("outline", {"title": topic, "outline": headings, "markdown": markdown})
    if decision["action"] == "revise":
        return {"wishes": [*state.get("wishes", []), decision["words"]], "replan": True}
    if decision["action"] == "edit":
        headings = edits.headings(decision["words"], topic)
    count = len(state["parts"])
    parts = [part | {"headings": headings_of(headings, place, count)} for place, part in enumerate(state["parts"])]
    return {"agreed_outline": headings, "plan": state["plan"] | {"outline": headings}, "parts": parts}


def article(kit: Kit, state: ArticleState) -> dict[str, Any]:
    decision: Decision = kit.hold("review", result_of(state))
    if decision["action"] == "approve":
        return {"review": state["review"] | {"approved_by": decision["by"]}}
    again = numbering.as_on_the_page(state) | {"assembled": False, "must_be_approved": True, "revisions": 0}
    change = _edited if decision["action"] == "edit" else _sent_back
    return again | change(cast(ArticleState, {**state, **again}), decision["words"])


def _sent_back(state: ArticleState, note: str) -> dict[str, Any]:
    on_page = range(1, (state["on_page"] or 0) + 1)
    unseen = range(on_page.stop, len(state["passages"]) + 1)
    # A number that the page does not have must not come to mean a passage that the editor never saw.
    note = numbering.in_text(note, lambda number: "?" if number in unseen else number)
    named = [number for number in numbering.named_in(note) if number in on_page]
    parts = []
    for part in state["parts"]:
        draft = part["draft"]
        assert draft
        if state.get("edited"):
            body = numbering.in_text(draft["body"], lambda n: numbering.NO_PASSAGE if n in unseen else n)
            draft = draft | {"title": as_plain_text(draft["title"]), "body": body}
        offered = list(dict.fromkeys([*named, *part["offered"]]))
        parts.append(part | {"draft": draft | {"objection": EDITORS_WISH}, "offered": offered})
    wishes = [*state.get("wishes", []), note]
    return {"edited": False, "on_page": None, "wishes": wishes, "parts": parts, "to_write": list(range(len(parts)))}


def _edited(state: ArticleState, text: str) -> dict[str, Any]:
    """The editor's text, cut into as many parts as before. Sentences that have not changed keep their verdicts."""
    on_page = enumerate(state["passages"][: state["on_page"]], start=1)
    sources = [Source(number=number, **shown(passage)) for number, passage in on_page]
    given = typed.read(edits.unwrapped(text)[1], sources, state["plan"]["language"])
    title = given.title or state["markdown"].partition("\n")[0].removeprefix("# ")
    known = [claim for part in state["parts"] if part["draft"] for claim in part["draft"]["claims"]]
    offered = list(dict.fromkeys(number for part in state["parts"] for number in part["offered"]))
    bodies = typed.in_parts(given.body, len(state["parts"]))
    parts = [
        Part(
            headings=drafts.headings(body),
            words=max(checks.count_words(body), 50),
            queries=old["queries"],
            offered=offered,
            draft=Draft(title="" if place else title, body=body, faults=[], objection="", claims=known),
            earlier=None,
            reviewed=False,
            misses=0,
        )
        for place, (old, body) in enumerate(zip(state["parts"], bodies, strict=False))
    ]
    passages = [_reworded(each, given.entries) for each in state["passages"]]
    heading = given.list_heading or state.get("list_heading", "")
    return {"edited": True, "parts": parts, "passages": passages, "list_heading": heading}


def _reworded(passage: Passage, entries: dict[str, str]) -> Passage:
    own = entries.get(identity(passage), passage.get("entry", ""))
    return passage if own == passage.get("entry", "") else passage | {"entry": own}
