"""Tries a reviewer before an article goes live on its word alone. The fleet keeps the outcome in its store."""

import asyncio
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from importlib.resources import files
from typing import Any
from weakref import WeakValueDictionary

from copydesk_core.content.article import Reviewer
from copydesk_worker import JobFailure, Kit
from copydesk_worker.workflows.article import trial
from copydesk_worker.workflows.article.state import ArticleState, brief
from copydesk_worker.workflows.article.steps import approval
from copydesk_worker.workflows.article.trial import Outcome
from copydesk_worker.workflows.replies import ModelText

# A release that changes the built-in prompt or the draft sets a new trial.
_EDITION = sha256(
    files(trial.__package__).joinpath("prompts/reviewer.jinja").read_bytes()
    + ascii((trial.SOURCES, trial.DRAFT)).encode()
).hexdigest()[:12]
# How long others wait for the job that is making the call, which may have been cancelled.
_TURN = 180
_LOOK_AGAIN = timedelta(seconds=2)
# Or else each article of a batch would pay for the same unusable replies.
_NO_VERDICT_LASTS = 600
_ASKINGS = 2
_REPLACED = Outcome(verdict="none", reason="It is not the model or the prompt that this job has now, or it is down.")
_CLAIMING: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def noted(kit: Kit, state: ArticleState, reply: ModelText) -> list[Reviewer]:
    """The article's reviewers, with the one that gave this reply. That may be a fallback, and not the role's entry."""
    known = state.get("reviewers", [])
    if not reply.by or any(each["key"] == _key(kit, reply.by.identity) for each in known):
        return known
    return [*known, Reviewer(entry=reply.by.entry, model=reply.by.model, key=_key(kit, reply.by.identity))]


def is_needed(kit: Kit, state: ArticleState) -> bool:
    """The article is bound for a live site, and neither a person nor a proven reviewer has approved it."""
    goes_live = kit.job.profile.live and brief(kit, state).site and "post" not in state
    return bool(goes_live and not (state["review"]["approved_by"] or state.get("reviewers_passed")))


def is_due(kit: Kit, state: ArticleState) -> bool:
    return is_needed(kit, state) and not approval.article_is_due(kit, state)


async def run(kit: Kit, state: ArticleState) -> dict[str, Any]:
    if found := await findings(kit, state.get("reviewers", [])):
        return {"review": state["review"] | {"approved": False, "findings": found}}
    return {"reviewers_passed": True}


async def findings(kit: Kit, reviewers: Sequence[Reviewer]) -> list[str]:
    """Why these cannot approve an article for a live site. If none is on record, the job's own stands for them."""
    own = kit.model_settings("reviewer") if not reviewers else None
    found = []
    for each in [Reviewer(entry="reviewer", model=own.name, key=_key(kit, own.identity))] if own else reviewers:
        outcome = await _outcome(kit, each)
        if outcome["verdict"] == "failed":
            found.append(
                f"Its reviewer, {each['model']}, has failed the trial for publishing unread. {outcome['reason']} "
                "Read the article and approve it yourself. To publish unread, give the reviewer a model and a prompt "
                "that pass `copydesk probe`."
            )
        elif outcome["verdict"] == "none":
            found.append(
                f"Its reviewer, {each['model']}, could not be tried for publishing unread. {outcome['reason']} "
                "Read the article and approve it yourself, and test the model with `copydesk probe`."
            )
    return found


def _key(kit: Kit, identity: str) -> str:
    return sha256(ascii((identity, kit.job.profile.prompts.get("reviewer"))).encode()).hexdigest()[:24]


async def _outcome(kit: Kit, reviewer: Reviewer) -> Outcome:
    """Each verdict has an item of its own, so that of two workers that try a model at once, a failure stands."""
    place = ("copydesk", "reviewer_trials", _EDITION, reviewer["key"])
    # The store cannot claim an item atomically. This way, it is at worst one job of each worker that pays.
    async with _CLAIMING.setdefault(reviewer["key"], asyncio.Lock()):
        # The turn is read first, since its job gives it up only after it has stored the outcome.
        turn = await kit.store.aget(place, "turn")
        if kept := await _kept(kit, place):
            return kept
        if not (role := _role_of(kit, reviewer)):
            return _REPLACED
        if turn and turn.value["job"] != kit.job.id and time.time() < turn.value["until"]:
            kit.defer(datetime.now(UTC) + _LOOK_AGAIN)
        await kit.store.aput(place, "turn", {"job": kit.job.id, "until": time.time() + _TURN})
    try:
        outcome = await _tried(kit, role, reviewer)
    except JobFailure:
        await kit.store.adelete(place, "turn")
        raise
    if outcome is not _REPLACED:
        await kit.store.aput(place, outcome["verdict"], {"reason": outcome["reason"], "at": time.time()})
    await kit.store.adelete(place, "turn")
    return await _kept(kit, place) or outcome


async def _kept(kit: Kit, place: tuple[str, ...]) -> Outcome | None:
    for verdict in ("failed", "passed", "none"):
        item = await kit.store.aget(place, verdict)
        if item and (verdict != "none" or time.time() < item.value["at"] + _NO_VERDICT_LASTS):
            return Outcome(verdict=verdict, reason=item.value["reason"])
    return None


def _role_of(kit: Kit, reviewer: Reviewer) -> str | None:
    """A role that is named like an entry is served by that entry."""
    roles = ("reviewer", reviewer["entry"])
    return next((role for role in roles if _key(kit, kit.model_settings(role).identity) == reviewer["key"]), None)


async def _tried(kit: Kit, role: str, reviewer: Reviewer) -> Outcome:
    for _ in range(_ASKINGS):
        reply = await trial.ask(kit, role)
        # A fallback's answer says nothing of the model that it stood in for.
        if reply.by and _key(kit, reply.by.identity) != reviewer["key"]:
            return _REPLACED
        if (outcome := trial.outcome(reply))["verdict"] != "none":
            break
    return outcome
