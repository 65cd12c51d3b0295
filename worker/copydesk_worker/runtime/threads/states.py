"""A thread's state, which only its graph can read or update."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.types import PregelTask, StateSnapshot
from psycopg.errors import ExclusionViolation
from psycopg.types.json import Json

from copydesk_core.base.errors import BadInput, Conflict, NotFound
from copydesk_core.base.statements import Statement
from copydesk_core.base.validation import unknown
from copydesk_core.ledger import SQL
from copydesk_worker.execution.questions import heir
from copydesk_worker.execution.serializer import boxed
from copydesk_worker.plugins import graphs
from copydesk_worker.plugins.registry import Workflow
from copydesk_worker.runtime.pool import Pool, patiently
from copydesk_worker.upstream import checkpoint_ids
from copydesk_worker.upstream.channels import NOT_NODES
from copydesk_worker.upstream.tables import SaverStatements


def place(thread: str, checkpoint: str | None = None, namespace: str = "") -> RunnableConfig:
    named = {"checkpoint_id": checkpoint} if checkpoint else {}
    return {"configurable": {"thread_id": thread, "checkpoint_ns": namespace, **named}}


async def read_state(graph: graphs.Graph, at: RunnableConfig, subgraphs: bool = False) -> StateSnapshot:
    """LangGraph adds the writes of an unfinished step. Those that a reducer refused are left out here."""
    try:
        return await patiently(partial(graph.aget_state, at, subgraphs=subgraphs))
    except Exception:
        assert isinstance(graph.checkpointer, BaseCheckpointSaver)
        if "checkpoint_id" in at["configurable"] or not (saved := await graph.checkpointer.aget_tuple(at)):
            raise
        return await graph.aget_state(saved.config, subgraphs=subgraphs)


def as_json(state: StateSnapshot) -> dict[str, Any]:
    """As a `ThreadState`."""
    at, parent = state.config["configurable"], (state.parent_config or {}).get("configurable", {})
    return {
        "values": graphs.as_json(state.values),
        "next": list(state.next),
        "tasks": [_task(each) for each in state.tasks],
        "interrupts": [each for task in state.tasks for each in _questions(task)],
        "checkpoint": at.get("checkpoint_id"),
        "namespace": at.get("checkpoint_ns", ""),
        "parent": parent.get("checkpoint_id"),
        "metadata": graphs.as_json(state.metadata or {}),
        "created_at": state.created_at,
    }


def _task(task: PregelTask) -> dict[str, Any]:
    inner = task.state.config if isinstance(task.state, StateSnapshot) else task.state
    return {
        "id": task.id,
        "name": task.name,
        "path": graphs.as_json(task.path),
        "error": task.error and str(task.error),
        "interrupts": _questions(task),
        "namespace": inner and inner["configurable"]["checkpoint_ns"],
        "state": as_json(task.state) if isinstance(task.state, StateSnapshot) else None,
        "result": graphs.as_json(task.result),
    }


def _questions(task: PregelTask) -> list[dict[str, Any]]:
    return [
        graphs.as_json({"id": each.id, "value": each.value, "response_schema": each.response_schema})
        for each in graphs.questions(task.interrupts)
    ]


class States:
    """Its methods answer requests."""

    def __init__(self, pool: Pool, workflows: Iterable[Workflow]) -> None:
        self._pool = pool
        self._workflows = list(workflows)

    async def state(
        self,
        thread: str,
        workflow: str,
        version: int | None,
        checkpoint: str | None = None,
        namespace: str = "",
        subgraphs: bool = False,
    ) -> dict[str, Any]:
        graph = self._graph(self._workflow(workflow, version))
        state = await read_state(graph, place(thread, checkpoint, namespace), subgraphs)
        if checkpoint and not state.created_at:
            raise NotFound(no_checkpoint(thread, checkpoint))
        return as_json(state)

    async def history(
        self,
        thread: str,
        workflow: str,
        version: int | None,
        limit: int,
        before: str | None,
        metadata: dict[str, Any] | None,
        namespace: str,
    ) -> list[dict[str, Any]]:
        async def read() -> list[dict[str, Any]]:
            states = self._graph(self._workflow(workflow, version)).aget_state_history(
                place(thread, None, namespace),
                filter=metadata,
                before=place(thread, before) if before else None,
                limit=limit,
            )
            return [as_json(each) async for each in states]

        return await patiently(read)

    async def update(
        self,
        thread: str,
        workflow: str,
        version: int | None,
        newest: str | None,
        values: Any,
        as_node: str | None,
        checkpoint: str | None,
        namespace: str,
    ) -> dict[str, Any]:
        """`newest` is the thread's newest checkpoint, as the asker saw it."""
        chosen = self._workflow(workflow, version)
        if not namespace and as_node not in (None, *NOT_NODES, *chosen.graph.nodes):
            raise BadInput(f"as_node: {unknown('node', str(as_node), graphs.node_names(chosen.graph))}.")
        if not namespace and isinstance(values, dict) and (strangers := graphs.unknown_keys(chosen.graph, values)):
            raise BadInput(f"values: {strangers}.")
        await self.state(thread, workflow, version, checkpoint, namespace)
        was = await self.state(thread, workflow, version)
        checkpoint_ids.come_after(newest)
        saver = _UpdatingSaver(self._pool, chosen, thread, newest)
        try:
            saved = await self._graph(chosen, saver).aupdate_state(
                place(thread, checkpoint, namespace), values, as_node
            )
            await saver.flush()
        except ExclusionViolation:
            raise Conflict(f"The thread {thread!r} is busy, or has just changed. Nothing was updated.") from None
        now = await self.state(thread, workflow, version)
        heirs = [heir(task["id"]) for task in now["tasks"]] if now["next"] == was["next"] else []
        noted = {"thread": thread, "state": Json(now), "checkpoint": now["checkpoint"], "heirs": heirs}
        await self._pool.run((SQL["note_update"], noted))
        return await self.state(thread, workflow, version, saved["configurable"]["checkpoint_id"], namespace)

    def _workflow(self, name: str, version: int | None) -> Workflow:
        named = (each for each in self._workflows if each.name == name)
        found = max(named, key=lambda each: (each.version == version, each.version))
        if found.unseen:
            advice = "Have it give a graph with the same nodes and state then, and restart the worker."
            raise BadInput(f"The state of {name!r} cannot be read: its factory fails without a job. {advice}")
        return found

    def _graph(self, workflow: Workflow, saver: BaseCheckpointSaver[str] | None = None) -> graphs.Graph:
        saver = saver or AsyncPostgresSaver(self._pool.connections, serde=workflow.serializer)
        return workflow.graph.copy({"checkpointer": saver})


def no_checkpoint(thread: str, checkpoint: str) -> str:
    return f"The thread {thread!r} has no checkpoint {checkpoint!r}. `copydesk thread history` lists them."


class _UpdatingSaver(AsyncPostgresSaver):
    """Saves a checkpoint with the writes that led to it, if no job has the thread and nothing else has changed it."""

    def __init__(self, pool: Pool, workflow: Workflow, thread: str, newest: str | None) -> None:
        super().__init__(pool.connections, serde=workflow.serializer)
        self._pool = pool
        self._params = {"thread": thread, "workflow": workflow.name, "version": workflow.version}
        self._newest = newest or ""
        self._recorder = SaverStatements(serde=workflow.serializer)

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await patiently(partial(super().aget_tuple, config))

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        self._recorder.put_writes(config, writes, task_id, task_path)

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        values = {channel: boxed(value) for channel, value in checkpoint["channel_values"].items()}
        saved = self._recorder.put(config, {**checkpoint, "channel_values": values}, metadata, new_versions)
        await self.flush(config["configurable"].get("checkpoint_id"), checkpoint["id"])
        return saved

    async def flush(self, base: str | None = None, new: str | None = None) -> None:
        if self._recorder.statements:
            # A save is sent again if its connection breaks, and may then find itself.
            newest = [self._newest, new or self._newest]
            fence: Statement = SQL["fence_update"], self._params | {"base": base, "newest": newest}
            await self._pool.run(fence, *self._recorder.statements)
            self._newest, self._recorder.statements = newest[1], []
