"""The classes whose objects a workflow's checkpoints may hold. Nothing is imported on a checkpoint's say-so."""

import dataclasses
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, get_args, get_type_hints, is_typeddict

from langchain_core.runnables import Runnable
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel
from pydantic import BaseModel

from copydesk_worker.upstream.msgpack import SAFE_MSGPACK_TYPES

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
# A checkpoint names a class by its module, and plug-ins may keep these in their state.
_MOVED = {
    ("copydesk_core.records", "Hit"): "copydesk_core.jobs.records",
    ("copydesk_worker.research.results", "WebResult"): "copydesk_worker.services.search.types",
    ("copydesk_worker.pictures.resizing", "Picture"): "copydesk_worker.services.images.resizing",
}


class Classes:
    def __init__(self, graph: Pregel[Any, Any, Any, Any], module: ModuleType | None) -> None:
        graphs = [graph, *(each for _, each in graph.get_subgraphs(recurse=True) if isinstance(each, Pregel))]
        # A node's own input, which is what a `Send` carries, is no channel.
        schemas = [schema for each in graphs if isinstance(each, CompiledStateGraph) for schema in each.builder.schemas]
        hints = [getattr(channel, "ValueType", None) for each in graphs for channel in each.channels.values()]
        # Nothing declares what a task returns.
        hints += [each for each in vars(module).values() if isinstance(each, type)] if module else []
        safe: list[Any] = [
            getattr(import_module(home), name, None) for home, name in SAFE_MSGPACK_TYPES if home.startswith("lang")
        ]
        self.declared = {*filter(_holds_data, safe), *within([*schemas, *hints])}
        """LangChain's, and those that a schema names or the module has. Only their constructors are ever called."""

        homes = [getattr(module, "__name__", ""), *(getattr(schema, "__module__", "") for schema in schemas)]
        packages = {name.partition(".")[0] for name in homes if not name.startswith(("lang", "builtins", "typing"))}
        self._packages = packages | {"copydesk_core", "copydesk_worker", "langchain_core"}
        self._declared_by_name = {(kind.__module__, kind.__qualname__): kind for kind in self.declared}
        # Those that every worker has at its start, whatever its jobs import later.
        self._loaded = _all_classes()

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], type]:
        """Slow to make, and needed only for a class that is not declared."""
        own = [kind for kind in self._loaded if hasattr(kind, "__module__") and _holds_data(kind)]
        own = [kind for kind in own if _is_at_hand(kind, self._packages) and not _acts(kind)]
        # Of two with one name, as when a factory defines a class and has run twice, the later is this graph's.
        known = [*own, *(kind for kind in within(own) if not _acts(kind)), *self.declared]
        by_name = {(kind.__module__, kind.__name__): kind for kind in known}
        return by_name | {(kind.__module__, kind.__qualname__): kind for kind in known}

    def has(self, kind: type) -> bool:
        return self.named(kind.__module__, kind.__qualname__) is kind

    def named(self, module: str, name: str) -> Any:
        key = _MOVED.get((module, name), module), name
        return self._declared_by_name.get(key) or self._by_name.get(key)


def within(hints: Iterable[Any], seen: set[type] | None = None) -> Iterator[type]:
    """The classes that these types name, and those that their fields do."""
    seen = set() if seen is None else seen
    for hint in hints:
        yield from within(get_args(hint), seen)
        if isinstance(hint, type) and hint not in seen:
            seen.add(hint)
            if _holds_data(hint):
                yield hint
            yield from within(field_types(hint), seen)


def field_types(kind: type) -> list[Any]:
    if issubclass(kind, BaseModel):
        return [field.annotation for field in kind.__pydantic_fields__.values()] if kind is not BaseModel else []
    if dataclasses.is_dataclass(kind) or is_typeddict(kind) or is_named_tuple(kind):
        # A name that is imported only for type checkers cannot be looked up.
        with suppress(NameError, TypeError, AttributeError):
            return list(get_type_hints(kind).values())
    return []


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def _holds_data(kind: Any) -> bool:
    return isinstance(kind, type) and (
        issubclass(kind, BaseModel | Enum) or dataclasses.is_dataclass(kind) or is_named_tuple(kind)
    )


def _acts(kind: type) -> bool:
    """An object that is forged in the tables must be no more than data."""
    return issubclass(kind, Runnable) or any(
        "__call__" in vars(each) or "__del__" in vars(each) for each in kind.__mro__
    )


def _is_at_hand(kind: type, packages: set[str]) -> bool:
    """Whether or not a schema names it. An enum's member or a named tuple, of any library, is no more than a value."""
    module = str(kind.__module__)
    return issubclass(kind, Enum | tuple) or module.partition(".")[0] in packages or _is_the_users(module)


@cache
def _is_the_users(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None) or _STANDARD_LIBRARY
    return not (file.startswith(_STANDARD_LIBRARY) or "site-packages" in file or "dist-packages" in file)


def _all_classes() -> list[type]:
    found: dict[int, type] = {id(object): object}
    queue: list[type] = [object]
    for kind in queue:
        heirs: list[type] = type.__subclasses__(kind)
        for each in heirs:
            if id(each) not in found:
                found[id(each)] = each
                queue.append(each)
    return queue
