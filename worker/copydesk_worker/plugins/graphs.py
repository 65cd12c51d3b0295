"""Whatever a workflow returns, as a graph that takes a job's input and gives JSON, on a worker or in a test."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.constants import END, START
from langgraph.func import entrypoint
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel
from langgraph.types import Interrupt
from pydantic import AliasChoices, AnyUrl, BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.base.validation import explain, unknown, validate
from copydesk_core.jobs.runs import as_uuid, is_a_run
from copydesk_core.jobs.threads import Breakpoints
from copydesk_worker.context import DEFER_KEY, HOLD_KEY, RunningJob, job_context
from copydesk_worker.execution.levels import Level
from copydesk_worker.execution.tracking import Calls
from copydesk_worker.plugins import hooks
from copydesk_worker.plugins.run_options import context_of, own_config
from copydesk_worker.upstream.channels import INTERRUPT

Graph = Pregel[Any, Any, Any, Any]
_BREAKPOINTS = tuple(Breakpoints.model_fields)


def as_graph(name: str, runnable: Runnable[Any, Any]) -> Graph:
    """A plain Runnable becomes one step."""
    if isinstance(runnable, Pregel):
        return runnable

    async def step(input: dict[str, Any]) -> Any:
        return as_json(await runnable.ainvoke(input))

    step.__name__ = name
    return entrypoint()(step)


def checked_input(model: type[BaseModel] | None, input: dict[str, Any], *, defaults: bool = True) -> dict[str, Any]:
    """The producer saw only the schema, which lacks the model's own validators and defaults."""
    try:
        return (
            dict(_urls_as_text(model.model_validate(input).model_dump(exclude_unset=not defaults))) if model else input
        )
    except ValidationError as error:
        raise JobFailure(Code.INVALID_INPUT, explain(error)) from None


def config_of(job: RunningJob, level: Level, *handlers: BaseCallbackHandler) -> RunnableConfig:
    own = own_config(job)
    # Not for other jobs: given one run id twice, a graph that a node calls on a thread of its own drops its input.
    ids = {"thread_id": job.thread or job.id} | ({"run_id": as_uuid(job.id)} if is_a_run(job.metadata) else {})
    return {
        **own,
        # Only the thread is named: with a checkpoint id as well, a subgraph would run its finished nodes again.
        "configurable": {**own["configurable"], **ids, **level.configurable()},
        "run_name": job.workflow,
        "metadata": own["metadata"] | {"job_id": job.id} | ({"batch_id": job.batch_id} if job.batch_id else {}),
        "callbacks": [Calls(), *handlers, *hooks.HANDLERS],
    }


def state_schema(graph: Graph) -> type | None:
    return graph.builder.state_schema if isinstance(graph, CompiledStateGraph) else None


def node_names(graph: Graph) -> list[str]:
    return [name for name in graph.nodes if name != START]


def check_nodes(graph: Graph, option: str, names: Iterable[str]) -> None:
    for name in names:
        if name not in (END, *graph.nodes):
            raise JobFailure(Code.INVALID_INPUT, f"{option}: {unknown('node', name, node_names(graph))}.")


def unknown_keys(graph: Graph, values: Collection[str]) -> str | None:
    """Say so if none of these is the state's: LangGraph would change nothing, in silence."""
    if isinstance(graph, CompiledStateGraph) and "__root__" not in (keys := graph.builder.channels):
        return unknown("key", min(values), keys) if values and keys.keys().isdisjoint(values) else None
    return None


def questions(interrupts: Sequence[Interrupt]) -> list[Interrupt]:
    """Those that wait for a person, and not for a time."""
    return [each for each in interrupts if each.id != DEFER_KEY]


def held_as(asked: Sequence[Interrupt]) -> tuple[str, Any]:
    """The reason and the result of a job that is held for these."""
    for each in asked:
        if isinstance(each.value, dict) and HOLD_KEY in each.value:
            return each.value[HOLD_KEY], as_json(each.value["result"])
    return "interrupt", as_json({"interrupts": [{"id": each.id, "value": each.value} for each in asked]})


def as_json(value: Any) -> Any:
    return clean(to_jsonable_python(clean(value), fallback=_unknown, bytes_mode="base64"))


def _unknown(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else str(value)


def _urls_as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _urls_as_text(item) for key, item in value.items()}
    if type(value) in (list, tuple, set):
        return type(value)(map(_urls_as_text, value))
    return str(value) if isinstance(value, AnyUrl) else value


async def run_until_it_stops(
    graph: Pregel[Any, Any, Any, Any], input: Any, config: RunnableConfig, on_task: Callable[[Any], None]
) -> tuple[Any, list[Interrupt] | None]:
    """The output, and the interrupts if it waits: an empty list at a breakpoint."""
    output: Any = None
    interrupts: list[Interrupt] | None = None
    chunk: Any
    async for mode, chunk in graph.astream(
        _by_field_name(graph, input) if isinstance(input, dict) else input,
        config,
        context=context_of(job_context().job, graph.context_schema),
        stream_mode=["tasks", "updates", "values"],
        output_keys=graph.output_channels,
        durability="sync",
        **_breakpoints(graph, job_context().job.options),
    ):
        if mode == "values":
            output = chunk
        elif mode == "tasks":
            on_task(chunk)
        elif INTERRUPT in chunk:
            interrupts = [*(interrupts or []), *chunk[INTERRUPT]]
    return output, interrupts


def _breakpoints(graph: Graph, options: dict[str, Any]) -> dict[str, Any]:
    """The job's, which take the place of the graph's own."""
    if options.keys().isdisjoint(_BREAKPOINTS):
        return {}
    stated = {name: nodes for name, nodes in validate(Breakpoints, options) if nodes}
    for name, nodes in stated.items():
        check_nodes(graph, f"options.{name}", set(nodes) - {"*"})
    return {name: "*" if "*" in nodes else nodes for name, nodes in stated.items()}


def _by_field_name(graph: Pregel[Any, Any, Any, Any], input: dict[str, Any]) -> dict[str, Any]:
    """LangGraph drops a key that is an alias, and its field would silently have its default."""
    schema = graph.builder.input_schema if isinstance(graph, CompiledStateGraph) else None
    fields = getattr(schema, "model_fields", {})
    names = {}
    for name, field in fields.items():
        aliases = field.validation_alias
        for alias in aliases.choices if isinstance(aliases, AliasChoices) else [aliases]:
            if isinstance(alias, str) and alias not in fields:
                names[alias] = name
    return {names.get(key, key): value for key, value in input.items()}
