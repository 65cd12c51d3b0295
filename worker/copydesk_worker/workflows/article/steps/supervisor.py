"""Decides what becomes of a flagged draft. The model is asked only when there are several legal moves."""

import re
from collections.abc import Sequence
from itertools import chain

from langgraph.types import Command

from copydesk_worker import Kit
from copydesk_worker.workflows.article import claims
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import ArticleState, is_typed
from copydesk_worker.workflows.article.steps.researcher import MAX_SEARCHES, looking_up
from copydesk_worker.workflows.replies import ModelText, object_of


def is_due(kit: Kit, state: ArticleState) -> bool:
    if state.get("assembled") or is_typed(state) or state["revisions"] >= kit.job.profile.max_revisions:
        return False
    return any(claims.findings(part["draft"]) for part in state["parts"] if part["draft"])


async def send_back(kit: Kit, state: ArticleState) -> Command[str] | None:
    """None lets the draft go on as it is, to be held."""
    drafts = {place: part["draft"] for place, part in enumerate(state["parts"]) if part["draft"]}
    flagged = [place for place, draft in drafts.items() if claims.findings(draft)]
    # What code found, the writer can always put right. Only a model's objections leave a choice.
    moves = ["writer"]
    doubts = [claim for draft in drafts.values() for claim in claims.flagged(draft)]
    edits = [finding for draft in drafts.values() for finding in draft.get("edits", [])]
    objections = any(draft["objection"] for draft in drafts.values())
    # What the editor asks to have looked up is looked up, whoever works next.
    asked = {place: draft.get("searches", []) for place, draft in drafts.items() if draft.get("edits")}
    searches = list(dict.fromkeys(chain(*asked.values())))
    if edits or objections or any(claim["checked_by"] == "model" for claim in doubts):
        can_search = state["searches"] < MAX_SEARCHES and not searches
        moves += ["researcher"] * can_search + ["editor"] * (state["revisions"] > 0)
    move = moves[0]
    if len(moves) > 1:
        findings = claims.digest(state["parts"])
        question = Question(kit, state, "supervisor", moves=moves, findings=findings, number=state["revisions"] + 1)
        move = _choice(await question.ask(object_of(next={"enum": moves})), moves)
    if move == "editor":
        return None
    update = {"to_write": flagged, "revisions": state["revisions"] + 1, "last_edits": edits}
    if searches:
        parts = [part | {"queries": asked.get(place) or part["queries"]} for place, part in enumerate(state["parts"])]
        return Command(goto="researcher", update=update | looking_up(state["plan"], searches) | {"parts": parts})
    return Command(goto="queries" if move == "researcher" else "writer", update=update)


def _choice(reply: ModelText, moves: Sequence[str]) -> str:
    """Understands JSON and a plain "next: researcher" alike. The first move is the rule's own choice."""
    words = re.findall("[a-z]+", str(reply.json().get("next", reply.text)).lower())
    named = [move for move in moves if move in words]
    return named[0] if len(named) == 1 else moves[0]
