"""Threads, and the state that their jobs share. A worker reads and updates that, since it takes the graph."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import accumulate, groupby
from typing import Any

from psycopg.types.json import Json

from copydesk.operations import read
from copydesk.operations.access import admin, editor, viewer
from copydesk.operations.context import Context
from copydesk.schemas.bodies import PAGE_BYTES
from copydesk.schemas.threads import NewThread, StateUpdate, ThreadChange, ThreadCopy, ThreadHistory, ThreadSearch
from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput, Conflict, CopydeskError, NotFound, NoWorker
from copydesk_core.base.validation import validate
from copydesk_core.content.inputs import BUILT_IN
from copydesk_core.content.results import as_read
from copydesk_core.jobs.records import State
from copydesk_core.jobs.spec import plain
from copydesk_core.jobs.threads import Thread, ThreadJob, ThreadOrder, ThreadState, ThreadStatus
from copydesk_core.ledger import SQL
from copydesk_core.settings.scope import default_profile

Data = Mapping[str, Any]


@editor
def create(
    context: Context,
    thread: str | None = None,
    *,
    metadata: Data | None = None,
    workflow: str | None = None,
    profile: str | None = None,
    ttl: float | None = None,
) -> Thread:
    """Make a thread before its first job, which would make one by itself. `ttl` is in minutes without use."""
    new = validate(NewThread, {"thread": thread, "metadata": metadata, "workflow": workflow, "ttl": ttl})
    context.settings.profile(profile)
    id = new.thread or str(uuid.uuid4())
    params = {"profile": profile or default_profile(context.scope), "workflow": workflow, **_stored(new)}
    if not context.database.run(SQL["create_thread"], id=id, **params):
        raise Conflict(f"There is a thread {id!r} already.")
    return get(context, id)


@editor
def create_with_state(
    context: Context, /, thread: str | None, updates: Sequence[tuple[Any, str | None]], **new: Any
) -> Thread:
    """`create`, and then `update` with each pair of values and node. If one is refused, no thread is left."""
    id = create(context, thread, **new).id
    try:
        for values, node in updates:
            update(context, id, values, as_node=node)
    except CopydeskError:
        context.run_signed(SQL["delete_thread"], id=id, if_expired=False)
        raise
    return get(context, id)


@viewer
def get(context: Context, thread: str) -> Thread:
    """Its status, and its values as the last job left them."""
    for row in context.database.run(SQL["thread"], id=str(thread), scope=context.scope):
        return Thread(**row)
    raise NotFound(f"There is no thread {thread!r}. `copydesk thread list` lists them.")


@viewer
def search(
    context: Context,
    *,
    metadata: Data | None = None,
    values: Data | None = None,
    ids: Sequence[str] | None = None,
    status: ThreadStatus | None = None,
    sort_by: ThreadOrder = "updated_at",
    descending: bool = True,
    limit: int = 50,
    offset: int = 0,
) -> list[Thread]:
    """The threads whose metadata and values hold those that are given."""
    page = {"sort_by": sort_by, "descending": descending, "limit": limit, "offset": offset}
    asked = validate(ThreadSearch, {"metadata": metadata, "values": values, "ids": ids, "status": status} | page)
    return list(search_lazily(context, asked)[1])


@viewer
def search_lazily(context: Context, asked: ThreadSearch) -> tuple[int, Iterator[Thread]]:
    """How many `search` finds, and those. Each has its whole state, so only a few megabytes are read at a time."""
    order = f"{asked.sort_by} {'desc' if asked.descending else 'asc'}"
    page = _matching(context, SQL["page_of_threads"].format(order=order), asked)
    offsets = accumulate((row["bytes"] for row in page), initial=0)
    groups = groupby(zip(page, offsets, strict=False), lambda each: each[1] // PAGE_BYTES)
    parts = (asked.model_copy(update={"ids": [row["id"] for row, _ in group]}) for _, group in groups)
    return len(page), (Thread(**row) for each in parts for row in _matching(context, SQL["whole_threads"], each))


@viewer
def count(
    context: Context, *, metadata: Data | None = None, values: Data | None = None, status: ThreadStatus | None = None
) -> int:
    asked = validate(ThreadSearch, {"metadata": metadata, "values": values, "status": status})
    return int(_matching(context, SQL["count_of_threads"], asked)[0]["count"])


@editor
def change(context: Context, thread: str, *, metadata: Data | None = None, ttl: float | None = None) -> Thread:
    """Add to its metadata, or set its `ttl`. That has it deleted, so it takes an admin."""
    if ttl is not None:
        admin.check(context.caller)
    asked = validate(ThreadChange, {"thread": thread, "metadata": metadata, "ttl": ttl})
    context.database.run(SQL["change_thread"], id=get(context, thread).id, **_stored(asked))
    return get(context, thread)


@editor
def copy(context: Context, thread: str, to: str | None = None) -> Thread:
    """A new thread with the same state and history, and no jobs."""
    original = get(context, thread)
    new = validate(ThreadCopy, {"thread": thread, "to": to}).to or str(uuid.uuid4())
    if not _stored_state(context, original.id)["newest"]:
        same = original.model_dump(include={"metadata", "workflow", "profile", "ttl"})
        return create(context, new, **same)
    if not context.database.run(SQL["copy_thread"], id=original.id, new=new):
        raise Conflict(f"There is a thread {new!r} already.")
    return get(context, new)


@admin
def delete(context: Context, thread: str) -> None:
    """Remove it for good, with its state and its jobs. A running job is stopped."""
    context.run_signed(SQL["delete_thread"], id=get(context, thread).id, if_expired=False)


@admin
def prune(context: Context, thread: str) -> None:
    """Drop its history now, and keep its state."""
    if _stored_state(context, id := get(context, thread).id)["newest"]:
        context.database.run(SQL["prune_thread"], id=id)


@viewer
def jobs(
    context: Context, thread: str, *, states: Sequence[State | str] | None = None, limit: int = 50, offset: int = 0
) -> list[ThreadJob]:
    """Newest first, and without their results."""
    page = {"states": None if states is None else list(map(str, states)), "limit": limit, "offset": offset}
    return _jobs(context, job=None, thread=get(context, thread).id, **page)


@viewer
def job(context: Context, id: str) -> ThreadJob:
    read.job(context, id)
    for found in _jobs(context, job=id, thread=None, states=None, limit=1, offset=0):
        return found
    raise NotFound(f"{id} has just been deleted.")


@admin
def roll_back(context: Context, id: str) -> None:
    """Delete a job, and undo what it wrote to its thread."""
    if not context.run_signed(SQL["roll_back"], id=read.job(context, id).id):
        raise Conflict(f"The thread has moved on since {id}, so that job can no longer be rolled back.")


@viewer
def state(
    context: Context, thread: str, *, checkpoint: str | None = None, namespace: str = "", subgraphs: bool = False
) -> ThreadState:
    """Now, or at a checkpoint. A job with no thread is a thread of its own. `namespace` names a subgraph's state."""
    stored = _stored_state(context, _found(context, thread))
    if not stored["newest"]:
        if checkpoint:
            raise NotFound(f"{thread!r} has no checkpoints.")
        return ThreadState()
    if stored["state_is_current"] and stored["state"] and not (checkpoint or namespace or subgraphs):
        return ThreadState(**stored["state"])
    where = {"checkpoint": checkpoint, "namespace": namespace, "subgraphs": subgraphs}
    return ThreadState(**_ask(context, "state", stored, **where))


@viewer
def history(
    context: Context,
    thread: str,
    *,
    limit: int = 10,
    before: str | None = None,
    metadata: Data | None = None,
    namespace: str = "",
) -> list[ThreadState]:
    """Its checkpoints, newest first. For the next page, `before` is the last one's."""
    which = {"limit": limit, "before": before, "metadata": metadata, "namespace": namespace}
    which = validate(ThreadHistory, {"thread": thread} | which).model_dump(exclude={"thread"})
    stored = _stored_state(context, _found(context, thread))
    return [ThreadState(**each) for each in _ask(context, "history", stored, **which)] if stored["newest"] else []


@editor
def update(
    context: Context,
    thread: str,
    values: Any,
    *,
    as_node: str | None = None,
    checkpoint: str | None = None,
    namespace: str = "",
    workflow: str | None = None,
) -> ThreadState:
    """Write to the state as if a node had returned `values`; by default, the last that ran. No node runs.

    From an earlier `checkpoint`, the thread branches there. `workflow` is for a thread that has had no job.
    """
    how = {"values": values, "as_node": as_node, "checkpoint": checkpoint, "namespace": namespace}
    validate(StateUpdate, {"thread": thread} | how)
    found = get(context, thread)
    stored = _stored_state(context, found.id)
    stored["workflow"] = stored["workflow"] or workflow
    if found.status == "busy":
        raise Conflict(f"The thread {thread!r} is busy. Wait for its jobs, or cancel them.")
    if not stored["workflow"]:
        raise BadInput(f"The thread {thread!r} has had no job, so name the workflow whose state this is.")
    if stored["workflow"] in BUILT_IN:
        raise BadInput("The state of a built-in workflow cannot be updated. Use `copydesk edit` or `revise`.")
    return ThreadState(
        **_ask(context, "update", stored, newest=stored["newest"], **strip_credentials(plain(how, "the update")))
    )


def _jobs(context: Context, **which: Any) -> list[ThreadJob]:
    """What a graph is given to run with may hold secrets, and is not for a viewer."""
    hidden = () if editor.allows(context.caller) else ("context", "configurable")
    jobs = [ThreadJob(**as_read(row)) for row in context.database.run(SQL["thread_jobs"], scope=context.scope, **which)]
    for each in jobs:
        each.options = strip_credentials({name: value for name, value in each.options.items() if name not in hidden})
    return jobs


def _found(context: Context, id: str) -> str:
    """What the checkpoints of a thread or a job are filed under."""
    thread = read.job(context, id).thread if str(id).startswith("job_") else id
    return id if thread is None else get(context, thread).id


def _stored_state(context: Context, id: str) -> dict[str, Any]:
    for row in context.database.run(SQL["stored_state"], id=id):
        return row | {"id": id}
    raise NotFound(f"{id!r} has just been deleted.")


def _ask(context: Context, kind: str, stored: Data, /, **params: Any) -> Any:
    from copydesk_core.ledger.requests import ask  # Redis is slow to import.

    workflow = stored["workflow"]
    if not context.database.run(SQL["offered"], workflow=workflow)[0]["offered"]:
        raise NoWorker(f"This takes a worker that has the workflow {workflow!r}. Start one with `copydesk up`.")
    whose = {"thread": stored["id"], "workflow": workflow, "version": stored["version"]}
    return ask(context.servers.redis_url, workflow, kind, **whose, **params)


def _matching(context: Context, ending: str, asked: ThreadSearch) -> list[dict[str, Any]]:
    held = {name: Json(plain(getattr(asked, name) or {}, "the search")) for name in ("metadata", "values")}
    return context.database.run(SQL["matching_threads"] + ending, scope=context.scope, **dict(asked) | held)


def _stored(asked: NewThread | ThreadChange) -> dict[str, Any]:
    metadata = strip_credentials(plain(asked.metadata or {}, "the metadata"))
    return {"metadata": Json(metadata), "ttl": asked.ttl and timedelta(minutes=asked.ttl)}
