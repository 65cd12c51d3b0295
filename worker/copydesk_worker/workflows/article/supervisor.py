"""Decides who works next. Code works out the legal moves; the model is asked only when there are several."""

import re
from collections.abc import Sequence

from langgraph.graph import END
from langgraph.types import Command

from copydesk_worker import Kit
from copydesk_worker.workflows.article import claims
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import ArticleState, brief
from copydesk_worker.workflows.replies import Reply, object_of

MAX_SEARCHES = 2


async def supervise(kit: Kit, state: ArticleState) -> Command[str]:
    """Every loop spends a counter in the state, so the graph ends."""
    if step := _finishing(kit, state) if state.get("assembled") else _unfinished(kit, state):
        return Command(goto=step)
    drafts = {place: part["draft"] for place, part in enumerate(state["parts"]) if part["draft"]}
    flagged = [place for place, draft in drafts.items() if claims.findings(draft)]
    if not flagged or state.get("edited") or state["revisions"] >= kit.job.profile.max_revisions:
        return Command(goto="editor")

    # What code found, the writer can always put right. Only the model's objections leave a choice.
    moves = ["writer"]
    doubts = [claim for draft in drafts.values() for claim in claims.having(draft, "unsupported")]
    if any(claim["checked_by"] == "model" for claim in doubts) or any(each["objection"] for each in drafts.values()):
        moves += ["researcher"] * (state["searches"] < MAX_SEARCHES) + ["editor"] * (state["revisions"] > 0)
    move = moves[0]
    if len(moves) > 1:
        findings = claims.digest(state["parts"])
        question = Question(kit, state, "supervisor", moves=moves, findings=findings, number=state["revisions"] + 1)
        move = _choice(await question.ask(object_of(next={"enum": moves})), moves)
    if move == "editor":
        return Command(goto="editor")
    update = {"to_write": flagged, "revisions": state["revisions"] + 1}
    return Command(goto="planner" if move == "researcher" else "writer", update=update)


def _finishing(kit: Kit, state: ArticleState) -> str:
    """A person sees the article as it would be published, so the SEO lines and the picture come first."""
    profile, review = kit.job.profile, state["review"]
    if profile.seo and state["seo_stage"] != "done":
        return "seo" if state["seo_stage"] == "propose" else "seo_check"
    if profile.image and "images" not in state:
        return "picture" if "picture" in state else "illustrator"
    if not review["approved_by"] and (review["findings"] or profile.hold == "all" or state.get("must_be_approved")):
        return "approval"
    return "publisher" if brief(kit, state).site and "post" not in state else END


def _unfinished(kit: Kit, state: ArticleState) -> str | None:
    """The step that work in hand calls for, if any."""
    if "plan" not in state or state.get("replan"):
        return "planner"
    if kit.job.profile.hold_outline and "agreed_outline" not in state and "passages" not in state:
        return "outline_approval"
    if state["to_search"]:
        return "researcher"
    if state["barren"]:
        return "planner" if state["searches"] < MAX_SEARCHES else "researcher"
    if state["to_write"]:
        return "writer"
    return None if all(part["reviewed"] for part in state["parts"]) else "reviewer"


def _choice(reply: Reply, moves: Sequence[str]) -> str:
    """Understands JSON and a plain "next: researcher" alike. The first move is the rule's own choice."""
    words = re.findall("[a-z]+", str(reply.json().get("next", reply.text)).lower())
    named = [move for move in moves if move in words]
    return named[0] if len(named) == 1 else moves[0]
