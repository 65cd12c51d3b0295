"""Runs a graph until it ends or waits, the same on a worker as in a test."""

from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel
from langgraph.types import Interrupt
from pydantic import AliasChoices

from copydesk_worker.upstream.channels import INTERRUPT


async def run_until_it_stops(
    graph: Pregel[Any, Any, Any, Any], input: Any, config: RunnableConfig, on_task: Callable[[Any], None]
) -> tuple[Any, list[Interrupt] | None]:
    """The output, and the interrupts if it waits: an empty list at a breakpoint."""
    output: Any = None
    interrupts: list[Interrupt] | None = None
    chunk: Any
    async for mode, chunk in graph.astream(
        input and _by_field_name(graph, input),
        config,
        stream_mode=["tasks", "updates", "values"],
        output_keys=graph.output_channels,
        durability="sync",
    ):
        if mode == "values":
            output = chunk
        elif mode == "tasks":
            on_task(chunk)
        elif INTERRUPT in chunk:
            interrupts = [*(interrupts or []), *chunk[INTERRUPT]]
    return output, interrupts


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
