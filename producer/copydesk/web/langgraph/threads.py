"""/threads, and their state"""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BeforeValidator, Field

from copydesk.operations import threads
from copydesk.operations.context import Context
from copydesk.schemas import threads as schemas
from copydesk.web.auth.gate import SignedIn
from copydesk.web.downloads import list_reply
from copydesk.web.langgraph import crons, records, streams
from copydesk.web.langgraph.bodies import Body, Checkpoint, Id, IfExists, Limit, Object, Search, as_list, selected
from copydesk.web.langgraph.left_out import refuse
from copydesk.web.langgraph.replies import stream_reply
from copydesk.web.limits import JsonRoute
from copydesk_core.base.errors import Conflict, NotFound
from copydesk_core.base.validation import validate
from copydesk_core.jobs.runs import from_uuid
from copydesk_core.jobs.threads import Thread, ThreadState

router = APIRouter(prefix="/threads", route_class=JsonRoute)

Names = Annotated[list[str], BeforeValidator(as_list), Query(default_factory=list)]
Mode = Literal["run_modes", "lifecycle", "state_update"]

_KEY = r"[^.\[\]]+"
_STEP = re.compile(rf"({_KEY})|\[(-?\d{{1,9}})\]")
_Path = Annotated[str, Field(pattern=rf"^(values|metadata|config|interrupts)(\.{_KEY}|\[-?\d{{1,9}}\])*$")]
_SORTS = {"thread_id": "id", "state_updated_at": "updated_at"}


class Ttl(Body):
    ttl: float | None = Field(default=None, gt=0)
    """In minutes."""
    strategy: Literal["delete", "keep_latest"] = "delete"

    def minutes(self) -> float | None:
        if self.strategy == "keep_latest":
            refuse("A `ttl` with the strategy `keep_latest`", "Call `threads.prune` with that strategy.")
        return self.ttl


class ThreadChanges(Body):
    metadata: Object = {}
    ttl: Ttl = Ttl()


class Update(Body):
    values: Any = None
    as_node: str | None = None
    command: Any = None


class Superstep(Body):
    updates: list[Update]


class NewThread(ThreadChanges):
    thread_id: Id | None = None
    if_exists: IfExists = "raise"
    supersteps: list[Superstep] = []


class ThreadSearch(Search):
    metadata: Object = {}
    values: Object = {}
    ids: list[str] | None = None
    status: Literal["idle", "busy", "interrupted", "error"] | None = None
    sort_by: Literal["thread_id", "status", "created_at", "updated_at", "state_updated_at"] = "created_at"
    extract: dict[str, _Path] = Field(default={}, max_length=10)

    def filters(self) -> Object:
        return {"metadata": self.metadata or None, "values": self.values or None, "status": self.status}


class Pruning(Body):
    thread_ids: list[str]
    strategy: Literal["delete", "keep_latest"] = "delete"


class StateRequest(Body):
    checkpoint: Checkpoint = Checkpoint()
    subgraphs: bool = False
    select: list[str] = []


class StateUpdate(Body):
    values: Any = None
    as_node: str | None = None
    checkpoint: Checkpoint = Checkpoint()
    checkpoint_id: str | None = None


def _checkpoint_id(given: Any) -> Any:
    """It comes alone, as a checkpoint, or in a config."""
    if isinstance(given, dict) and isinstance(inner := given.get("configurable", given), dict):
        return inner.get("checkpoint_id")
    return given


class HistoryRequest(Body):
    limit: Limit = 10
    before: Annotated[str | None, BeforeValidator(_checkpoint_id)] = None
    metadata: Object = {}
    checkpoint: Checkpoint = Checkpoint()
    select: list[str] = []


@router.post("")
def create_thread(context: SignedIn, body: NewThread) -> Object:
    if any(len(step.updates) > 1 or any(each.command for each in step.updates) for step in body.supersteps):
        refuse("A superstep with a command, or with several updates,", "Give each update a superstep of its own.")
    graph = body.metadata.get("graph_id")
    new = {"metadata": body.metadata, "workflow": graph if isinstance(graph, str) else None, "ttl": body.ttl.minutes()}
    updates = [(update.values, update.as_node) for step in body.supersteps for update in step.updates]
    try:
        return records.thread(threads.create_with_state(context, body.thread_id, updates, **new))
    except Conflict:
        if body.if_exists == "raise" or not body.thread_id:
            raise
        return records.thread(threads.get(context, body.thread_id))


@router.post("/search", response_model=list[Object])
def search_threads(context: SignedIn, body: ThreadSearch) -> Response:
    order = {"sort_by": _SORTS.get(body.sort_by, body.sort_by), "descending": body.sort_order == "desc"}
    page = {"ids": body.ids, "limit": body.limit, "offset": body.offset}
    count, found = threads.search_lazily(context, validate(schemas.ThreadSearch, body.filters() | order | page))
    wanted = {*body.select, *(re.split(r"[.\[]", path)[0] for path in body.extract.values())}
    # A wrong name is refused before the reply begins.
    selected([], body.select, records.THREAD_FIELDS)

    def shown(thread: Thread) -> Object:
        record = records.thread(thread) | (_settings(context, thread) if wanted & {"config", "context"} else {})
        (chosen,) = selected([record], body.select, records.THREAD_FIELDS)
        extracted = {name: _at(path, record) for name, path in body.extract.items()}
        return chosen | ({"extracted": extracted} if extracted else {})

    more = {"X-Pagination-Next": str(body.offset + body.limit)} if count == body.limit else {}
    return list_reply(map(shown, found), more)


@router.post("/count")
def count_threads(context: SignedIn, body: ThreadSearch) -> int:
    return threads.count(context, **body.filters())


@router.post("/prune")
def prune_threads(context: SignedIn, body: Pruning) -> dict[str, int]:
    """A thread that does not exist is not counted."""
    count = 0
    for id in dict.fromkeys(body.thread_ids):
        with suppress(NotFound):
            (delete_thread if body.strategy == "delete" else threads.prune)(context, id)
            count += 1
    return {"pruned_count": count}


@router.get("/{id}")
def get_thread(context: SignedIn, id: str, include: Names) -> Object:
    thread = threads.get(context, id)
    if "ttl" in include and thread.ttl:
        end = thread.updated_at + timedelta(minutes=thread.ttl)
        return records.thread(thread) | {"ttl": {"strategy": "delete", "ttl_minutes": thread.ttl, "expires_at": end}}
    return records.thread(thread)


@router.patch("/{id}", response_model=Object)
def update_thread(context: SignedIn, id: str, body: ThreadChanges, prefer: Annotated[str, Header()] = "") -> Any:
    thread = threads.change(context, id, metadata=body.metadata, ttl=body.ttl.minutes())
    return Response(status_code=204) if "return=minimal" in prefer else records.thread(thread)


@router.delete("/{id}", status_code=204)
def delete_thread(context: SignedIn, id: str) -> None:
    """With its runs, and its crons, which would otherwise bring it back."""
    threads.get(context, id)
    crons.remove_all(context, thread_id=id)
    threads.delete(context, id)


@router.post("/{id}/copy")
def copy_thread(context: SignedIn, id: str) -> Object:
    return records.thread(threads.copy(context, id))


@router.get("/{id}/state")
def get_state(context: SignedIn, id: str, select: Names, subgraphs: bool = False) -> Object:
    return find_state(context, id, StateRequest(subgraphs=subgraphs, select=select))


@router.get("/{id}/state/{checkpoint_id}")
def get_state_at(context: SignedIn, id: str, checkpoint_id: str, select: Names, subgraphs: bool = False) -> Object:
    checkpoint = Checkpoint(checkpoint_id=checkpoint_id)
    return find_state(context, id, StateRequest(checkpoint=checkpoint, subgraphs=subgraphs, select=select))


@router.post("/{id}/state/checkpoint")
def find_state(context: SignedIn, id: str, body: StateRequest) -> Object:
    at = body.checkpoint
    state = threads.state(
        context, id, checkpoint=at.checkpoint_id, namespace=at.checkpoint_ns, subgraphs=body.subgraphs
    )
    return _shown(id, [state], body.select)[0]


@router.post("/{id}/state")
def update_state(context: SignedIn, id: str, body: StateUpdate) -> Object:
    checkpoint, namespace = body.checkpoint.checkpoint_id or body.checkpoint_id, body.checkpoint.checkpoint_ns
    state = threads.update(context, id, body.values, as_node=body.as_node, checkpoint=checkpoint, namespace=namespace)
    saved = records.state(id, state)["checkpoint"]
    # The JavaScript SDK reads `configurable`.
    return {"checkpoint": saved, "configurable": saved, "checkpoint_id": state.checkpoint}


@router.post("/{id}/history")
def find_history(context: SignedIn, id: str, body: HistoryRequest) -> list[Object]:
    metadata = dict(body.metadata)
    if "run_id" in metadata:
        metadata["job_id"] = from_uuid("job", str(metadata.pop("run_id")))
    states = threads.history(
        context, id, limit=body.limit, before=body.before, metadata=metadata, namespace=body.checkpoint.checkpoint_ns
    )
    return _shown(id, states, body.select)


@router.get("/{id}/history")
def get_history(context: SignedIn, id: str, limit: Limit = 10, before: str | None = None) -> list[Object]:
    return find_history(context, id, HistoryRequest(limit=limit, before=before))


@router.get("/{id}/stream")
def join_thread_stream(
    context: SignedIn,
    request: Request,
    id: str,
    stream_mode: Annotated[list[Mode], BeforeValidator(as_list), Query(default_factory=list)],
    last_event_id: Annotated[str | None, Header()] = None,
) -> Response:
    parts = streams.of_thread(context, threads.get(context, id).id, stream_mode or ["run_modes"], last_event_id)
    return stream_reply(request, parts, {"Location": f"/threads/{quote(id, safe='')}/stream?{request.url.query}"})


def _settings(context: Context, thread: Thread) -> Object:
    """Of its last run."""
    last = threads.jobs(context, thread.id, limit=1)
    return records.settings_of(context, last[0]) if last else {"config": {}, "context": {}}


def _at(path: str, value: Any) -> Any:
    for key, index in _STEP.findall(path):
        if not isinstance(value, dict if key else list):
            return None
        try:
            value = value[key or int(index)]
        except LookupError:
            return None
    return value


def _shown(id: str, states: list[ThreadState], select: list[str]) -> list[Object]:
    """`values.KEY` selects one key of the values."""
    keys = [name.removeprefix("values.") for name in select if name.startswith("values.")]
    fields = [name for name in select if not name.startswith("values.")] + ["values"] * bool(keys)
    shown = selected((records.state(id, each) for each in states), fields, records.STATE_FIELDS)
    for state in shown:
        if keys and "values" not in select and isinstance(values := state["values"], dict):
            state["values"] = {key: values[key] for key in keys if key in values}
    return shown
