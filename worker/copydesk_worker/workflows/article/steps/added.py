"""Runs a plug-in's step. It gets a copy of the article, and a text that it changes goes through the review again."""

import asyncio
import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from copydesk_core.base.errors import Code
from copydesk_worker import JobFailure, Kit
from copydesk_worker.workflows.article import rewrites
from copydesk_worker.workflows.article.state import ArticleState, Result, result_of


def is_due(name: str, kit: Kit, state: ArticleState) -> bool:
    return name not in _done(state)


def enlisted(names: Sequence[str], state: ArticleState) -> dict[str, Any]:
    """A job remembers its steps, so that a worker without their plug-in leaves it to another and skips nothing."""
    known = state.get("added_steps", [])
    if lacking := [name for name in known if name not in (*names, *_done(state))]:
        raise JobFailure(
            Code.WORKFLOW_CHANGED,
            f"The article still needs the step {lacking[0]!r}, which this worker does not have. "
            "Load its plug-in or, to do without it, a step of that name that returns None. Then retry the job.",
        )
    return {"added_steps": sorted({*known, *names})} if set(names) - set(known) else {}


async def run(name: str, function: Callable[..., Any], kit: Kit, state: ArticleState) -> dict[str, Any]:
    article = result_of(state)
    extras = _changes(name, article, await called(function, kit, deepcopy(article)))
    text, findings = extras.pop("markdown", ""), extras.pop("findings", [])
    update: dict[str, Any] = {"added_steps_done": [*state.get("added_steps_done", []), name]}
    if extras or name in state.get("extras", {}):
        update["extras"] = state.get("extras", {}) | {name: extras}
    review = state["review"]
    # A person's text is the last word.
    if text and state.get("edited"):
        note = f"The step {name!r} would have changed the text, which is left as it was edited."
        update["review"] = review = review | {"notes": [*review["notes"], note]}
    elif text:
        # It may have any length, and other jobs share the event loop.
        update |= await asyncio.to_thread(rewrites.taken_over, name, state, text, findings)
        return update | {"added_steps_done": []}
    if findings:
        update["review"] = review | {"approved": False, "approved_by": None, "findings": review["findings"] + findings}
    return update


async def called(function: Callable[..., Any], *arguments: Any) -> Any:
    """A plain function runs in a thread."""
    if inspect.iscoroutinefunction(function):
        return await function(*arguments)
    returned = await asyncio.to_thread(function, *arguments)
    return await returned if inspect.isawaitable(returned) else returned


def _done(state: ArticleState) -> list[str]:
    """A step whose change is in the text does not get that text again, or two such steps would never end."""
    rewrite = state.get("rewrite")
    return [*state.get("added_steps_done", []), *(rewrite["by"] if rewrite else [])]


def _changes(name: str, article: Mapping[str, Any], returned: Any) -> dict[str, Any]:
    def refusal(why: str) -> JobFailure:
        return JobFailure(Code.WORKFLOW_ERROR, f"The article step {name!r} {why}.")

    if not isinstance(returned, Mapping | None):
        raise refusal(f"must return a dict or None, not {type(returned).__name__}")
    changes = {key: value for key, value in (returned or {}).items() if key not in article or value != article[key]}
    # Nobody expects to change the site's `post` by returning one, and it is the plain word for many a step's own work.
    if fixed := sorted(changes.keys() & Result.__annotations__.keys() - {"markdown", "post"}):
        raise refusal(f"cannot change {fixed[0]!r}. Return `markdown`, `findings` or keys of your own")
    if "markdown" in changes and not (isinstance(changes["markdown"], str) and changes["markdown"].strip()):
        raise refusal("must give the whole text, as a string, in `markdown`")
    findings = changes.get("findings", [])
    if not isinstance(findings, list) or not all(isinstance(each, str) for each in findings):
        raise refusal("must give a list of strings in `findings`")
    if "post" in article and (findings or "markdown" in changes):
        raise refusal("cannot change or hold an article that has been published. Let it follow an earlier step")
    return changes
