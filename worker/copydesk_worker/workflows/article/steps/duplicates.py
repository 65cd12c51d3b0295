"""Holds a job whose site has its topic already.

Code compares first, before anything is paid for. A topic may share no word with its post, so the researcher's call,
which the job makes in any case, is also shown the nearest titles."""

import re
from typing import Any

from copydesk_core.base.languages import language_of
from copydesk_core.content.duplicates import DUPLICATE
from copydesk_core.inventory.likeness import script_of
from copydesk_core.jobs.records import Match
from copydesk_worker import Kit
from copydesk_worker.workflows.article.state import ArticleState, as_submitted
from copydesk_worker.workflows.replies import ModelText, line

_MOST_POSTS = 60
_WITH_OPENINGS = 10
_CONTEXT_A_POST = 400


def is_due(kit: Kit, state: ArticleState) -> bool:
    """Again after a retry, since another job may have taken the topic while this one lay failed."""
    compared = ("duplicates" in state or "plan" in state) and state.get("compared_at_retry", 0) >= kit.job.retries
    return not (compared or "post" in state or kit.job.options.get("again")) and bool(as_submitted(kit).site)


async def check(kit: Kit, state: ArticleState) -> dict[str, Any]:
    wanted = as_submitted(kit)
    site, allowed = wanted.site or "", state.get("allowed_duplicates", [])
    found = [each.model_dump() for each in await kit.inventory.duplicates(site, wanted.topic, wanted.language)]
    matches = [each for each in found if _id(each) not in allowed]
    update: dict[str, Any] = {"duplicates": matches, "compared_at_retry": kit.job.retries}
    if matches:
        return update | {"named_post": None}
    if allowed or "plan" in state:
        return update
    model = kit.model_settings("researcher")
    most = 0 if model.constrained else min(model.context // _CONTEXT_A_POST, _MOST_POSTS)
    posts = await kit.inventory.related(site, wanted.topic, limit=most, by_meaning=True)
    if len(posts) < most:
        posts += await kit.inventory.typical(site, script_of(wanted.language or language_of(wanted.topic)), most)
    # After a restore from backup, the job's own post may be there.
    others = list({post.id: post for post in posts if post.job_id != kit.job.id}.values())[:most]
    near = [
        {"id": post.id, "line": line(post.title, post.summary if place < _WITH_OPENINGS else "", most=160)}
        for place, post in enumerate(others)
    ]
    return update | {"near_posts": near}


def named(state: ArticleState, reply: ModelText) -> dict[str, Any]:
    """The changes to the state for the researcher's word on `near_posts`."""
    ids = {str(number): each["id"] for number, each in enumerate(state.get("near_posts", []), start=1)}
    return {"near_posts": [], "named_post": ids.get(re.sub(r"^[Pp]", "", str(reply.json().get("covered_by"))))}


async def confirm(kit: Kit, state: ArticleState) -> dict[str, Any]:
    """Apart from the researcher's call, since a site that is down makes this step wait and repeat."""
    post = await kit.inventory.reread(as_submitted(kit).site or "", state["named_post"] or "")
    found = post and Match(
        site=post.site, title=post.title, link=post.link, post_id=post.id, job_id=post.job_id, score=0
    )
    return {"duplicates": [found.model_dump()] if found else [], "named_post": None}


def hold(kit: Kit, state: ArticleState) -> dict[str, Any]:
    """Only an approval brings the job back here."""
    kit.hold(DUPLICATE, {"title": as_submitted(kit).topic, "matches": state["duplicates"]})
    allowed = [*state.get("allowed_duplicates", []), *map(_id, state["duplicates"])]
    return {"duplicates": [], "allowed_duplicates": allowed}


def _id(match: dict[str, Any]) -> str:
    """It stays the same when a job's draft goes live."""
    return str(match["job_id"] or match["post_id"])
