"""What LangGraph knows of the task that is running, and the namespace that says where that is."""

from collections.abc import Mapping
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph._internal._constants import CONFIG_KEY_RUNTIME, CONFIG_KEY_SCRATCHPAD, NS_END, NS_SEP
from langgraph.types import PregelExecutableTask, _interrupt_id


def is_a_call(task: PregelExecutableTask) -> bool:
    """Of a `@task`, and not of a node."""
    return task.path[-1] is True


def body(task: PregelExecutableTask) -> Any:
    """The node as its author gave it: a graph, or a Runnable with the function as its `func` or `afunc`."""
    return getattr(task.proc, "steps", [task.proc])[0]


def namespace(config: RunnableConfig) -> str:
    """It starts with that of every graph around it."""
    return str(config["configurable"]["checkpoint_ns"])


def try_number(config: RunnableConfig) -> int:
    """Under a retry policy."""
    return int(config["configurable"][CONFIG_KEY_RUNTIME].execution_info.node_attempt)


def stored_answers(config: RunnableConfig) -> tuple[list[Any], str]:
    """Those that the checkpoint has for the task, in order, and the id that LangGraph gives its next question."""
    answers = config["configurable"][CONFIG_KEY_SCRATCHPAD].resume
    return answers, _interrupt_id(namespace(config), len(answers))


def current_metadata() -> Mapping[str, Any]:
    return (var_child_runnable_config.get() or {}).get("metadata") or {}


def outermost_task(metadata: Mapping[str, Any]) -> str:
    """The id of the outermost graph's task that some run is part of, given that run's metadata."""
    return str(metadata.get("langgraph_checkpoint_ns", "")).partition(NS_SEP)[0].rpartition(NS_END)[2]


def graph_namespace(metadata: Mapping[str, Any]) -> str:
    """The one under which the innermost graph around some run saves its checkpoints."""
    return str(metadata.get("langgraph_checkpoint_ns", "")).rpartition(NS_SEP)[0]
