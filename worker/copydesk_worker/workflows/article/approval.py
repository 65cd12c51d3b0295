"""Holds the outline or the article for a person, and turns their decision into the team's next work."""

import re
from typing import Any

from copydesk_core.markdown import escape
from copydesk_core.review import Decision, Source
from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, drafts
from copydesk_worker.workflows.article.checks.words import CITATION
from copydesk_worker.workflows.article.planner import headings_of
from copydesk_worker.workflows.article.state import EDITORS_WISH, ArticleState, Draft, Part, brief, result_of

_NO_PASSAGE = 999


def outline(kit: Kit, state: ArticleState) -> dict[str, Any]:
    topic, headings = brief(kit, state).topic, state["plan"]["outline"]
    markdown = f"# {escape(topic)}\n\n" + "".join(f"- {escape(heading)}\n" for heading in headings)
    decision: Decision = kit.hold("outline", {"title": topic, "outline": headings, "markdown": markdown})
    if decision["action"] == "revise":
        return {"wishes": [*state.get("wishes", []), decision["words"]], "replan": True}
    if decision["action"] == "edit":
        headings = _headings(decision["words"], topic)
    count = len(state["parts"])
    parts = [part | {"headings": headings_of(headings, place, count)} for place, part in enumerate(state["parts"])]
    return {"agreed_outline": headings, "plan": state["plan"] | {"outline": headings}, "parts": parts}


def article(kit: Kit, state: ArticleState) -> dict[str, Any]:
    decision: Decision = kit.hold("review", result_of(state))
    if decision["action"] == "approve":
        return {"review": state["review"] | {"approved_by": decision["by"]}}
    again = {"assembled": False, "must_be_approved": True, "revisions": 0}
    if decision["action"] == "edit":
        return again | {"edited": True, "parts": _edited(state, decision["words"])}
    parts = [part | {"draft": part["draft"] | {"objection": EDITORS_WISH}} for part in state["parts"] if part["draft"]]
    wishes = [*state.get("wishes", []), decision["words"]]
    return again | {"edited": False, "wishes": wishes, "parts": parts, "to_write": list(range(len(parts)))}


def _headings(text: str, topic: str) -> list[str]:
    lines = (drafts.unescaped(line).strip() for line in text.splitlines() if line.strip() != f"# {escape(topic)}")
    headings = (re.sub(r"^(?:#+ ?|[-*+•] |\d{1,2}[.)] |\d{1,2}、)", "", line).strip()[:200] for line in lines)
    return list(dict.fromkeys(filter(None, headings)))


def _edited(state: ArticleState, text: str) -> list[Part]:
    """The editor's text, cut into as many parts as before. Sentences that have not changed keep their verdicts."""
    # The export puts a link to each artifact at the end.
    title, body = drafts.read_as_typed(re.sub(r"(?m)^!\[[^\]\n]*\]\([^)\n]*/featured\.jpg\)$", "", text))
    sources: list[Source] = state["sources"]
    texts = [(passage["source"], passage["text"]) for passage in state["passages"]]
    numbers = {each["number"]: texts.index((each["source"], each["text"])) + 1 for each in sources}

    def as_the_team_counts(prose: str) -> str:
        cited = CITATION.sub(lambda mark: f"[{numbers.get(int(mark[1]), _NO_PASSAGE)}]", prose)
        return cited.replace("[?]", f"[{_NO_PASSAGE}]")

    known = [claim for part in state["parts"] if part["draft"] for claim in part["draft"]["claims"]]
    bodies = _in_parts(drafts.outside_code(body, as_the_team_counts), len(state["parts"]))
    offered = list(dict.fromkeys(number for part in state["parts"] for number in part["offered"]))
    return [
        Part(
            headings=drafts.headings(each),
            words=max(checks.count_words(each), 50),
            queries=old["queries"],
            offered=offered,
            draft=Draft(
                title="" if place else title or state["title"], body=each, faults=[], objection="", claims=known
            ),
            earlier=None,
            reviewed=False,
            misses=0,
        )
        for place, (old, each) in enumerate(zip(state["parts"], bodies, strict=False))
    ]


def _in_parts(body: str, count: int) -> list[str]:
    parts: dict[int, str] = {}
    done = 0
    for section in re.split(r"(?m)^(?=## )", body):
        # A cut inside a code block would leave it open.
        place = max(parts) if body.count("```", 0, done) % 2 else done * count // max(len(body), 1)
        parts[place] = parts.get(place, "") + section
        done += len(section)
    return [part.strip() for part in parts.values()]
