"""`@workflow`, and the plug-ins that use it."""

import asyncio
import importlib
import inspect
import os
import re
import sys
import traceback
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, TypeVar

import structlog
from langchain_core.runnables import Runnable, RunnablePassthrough
from langgraph.graph import StateGraph
from pydantic import BaseModel

import copydesk_core
from copydesk_core.base.errors import BadInput
from copydesk_core.base.project import project_folder
from copydesk_core.base.validation import unknown
from copydesk_core.content.declared import checked
from copydesk_core.content.inputs import BUILT_IN
from copydesk_core.jobs.outlines import Outline
from copydesk_core.settings.loading import environment, langgraph_project
from copydesk_worker.execution.classes import Classes
from copydesk_worker.execution.serializer import Serializer
from copydesk_worker.plugins import graphs, project_code
from copydesk_worker.plugins.factories import GraphFactory
from copydesk_worker.plugins.kit import Kit
from copydesk_worker.plugins.outlines import outline_of
from copydesk_worker.upstream import loop
from copydesk_worker.upstream.middleware import synchronous_middleware_allowed

Factory = TypeVar("Factory", bound=Callable[[Kit], Any])
Run = Callable[[Coroutine[Any, Any, Any]], Any]

log = structlog.get_logger()

_LOOK_SECONDS = 20
_OURS = ("<", *copydesk_core.__path__, str(Path(__file__).parents[1]))


@dataclass(frozen=True)
class Declared:
    name: str
    version: int
    input: type[BaseModel] | None
    serial_by: str | None
    result: Literal["article"] | None
    description: str | None

    def stored(self, result: Any, held_for: str | None = None) -> tuple[Any, str | None]:
        """What the graph returned or held, as JSON data, and its kind. Fails the job if it is not as declared."""
        return checked(self.name, result, held_for) if self.result else (result, None)


@dataclass(frozen=True)
class Workflow(Declared):
    runnable: Runnable[Any, Any]
    """As its author made it."""
    graph: graphs.Graph
    serializer: Serializer
    for_a_run: Callable[[], AbstractAsyncContextManager["Workflow"]] | None = None
    unseen: bool = False
    """Its factory gave no graph without a job, so `graph` only stands in for one."""

    def opened(self) -> AbstractAsyncContextManager["Workflow"]:
        """As the running job gets it. A factory of `langgraph.json` makes each run a graph of its own."""
        return self.for_a_run() if self.for_a_run else nullcontext(self)

    def outline(self) -> Outline:
        return Outline() if self.unseen else outline_of(self.name, self.graph, self.input)

    def mermaid(self) -> str | None:
        """LangGraph finds the edges by running the state's reducers on empty values, which some refuse."""
        try:
            return None if self.unseen else self.runnable.get_graph().draw_mermaid()
        except Exception:
            return None


_registered: dict[str, dict[int, tuple[Declared, Callable[[Kit], Any]]]] = {}
"""By name and version."""


def workflow(
    name: str,
    *,
    input: type[BaseModel] | None = None,
    version: int = 1,
    serial_by: str | None = None,
    result: Literal["article"] | None = None,
) -> Callable[[Factory], Factory]:
    """Register a function that takes a `Kit` and returns a graph. It is called once in each worker, and may be async.

    Raise `version` when the graph changes so much that an older checkpoint would not fit it, and keep the
    older one registered until its jobs have ended.
    Jobs that have the same value in the field `serial_by` of their input run in order, one at a time.
    With `result="article"`, its result has a `title` and `markdown`, and can be edited, shown and published.
    """
    if not isinstance(name, str) or not re.fullmatch(r"(?:copydesk\.)?[A-Za-z][\w-]{0,62}", name):
        raise BadInput('a workflow needs a name of letters, digits, "_" and "-", as in @workflow("digest")')
    if not isinstance(version, int) or version < 1:
        raise BadInput(f"the version of workflow {name!r} must be a whole number from 1 up")
    if input is not None and not (isinstance(input, type) and issubclass(input, BaseModel)):
        raise BadInput(f"the input of workflow {name!r} must be a pydantic model")
    if serial_by and input and serial_by not in input.model_fields:
        raise BadInput(f"serial_by of workflow {name!r} is an {unknown('field', serial_by, input.model_fields)}")
    if result not in (None, "article"):
        raise BadInput(f'the result of workflow {name!r} must be "article", or be left out')

    def register(factory: Factory) -> Factory:
        versions = _registered.setdefault(name, {})
        if version in versions:
            by = versions[version][1].__module__
            raise BadInput(f"workflow {name!r} is already registered by {by}, as version {version} too")
        versions[version] = (Declared(name, version, input, serial_by, result, inspect.getdoc(factory)), factory)
        return factory

    return register


@synchronous_middleware_allowed()
def load_plugins(plugins: Sequence[str]) -> list[str]:
    """Import the installed plug-ins and those named in the settings. Returns the names of all workflows."""
    loop.install()
    # Last on the path, so that a file in the user's folder never shadows an installed package.
    for folder in (str(project_folder().resolve()), str(Path.cwd())):
        if folder not in sys.path:
            sys.path.append(folder)
    if project := langgraph_project():
        # Such a project reads its keys as it is imported.
        os.environ.update(environment())
        project_code.make_importable(project)
    for module in [*(entry.module for entry in entry_points(group="copydesk.plugins")), *plugins]:
        try:
            importlib.import_module(module)
        except (Exception, SystemExit) as error:
            raise BadInput(f"Plug-in {module!r} cannot be loaded: {_described(error)}") from None
    listed = project.python_graphs() if project else {}
    for name in listed.keys() & BUILT_IN:
        raise BadInput(f"langgraph.json: {name!r} is the name of a built-in workflow. Give the graph another.")
    for name in listed.keys() & _registered:
        plugin = _registered[name][max(_registered[name])][1].__module__
        raise BadInput(f"langgraph.json: the plug-in {plugin!r} has a workflow named {name!r} too. Rename one of them.")
    return list(dict.fromkeys([*_registered, *listed]))


def project_warnings() -> Iterator[str]:
    if project := langgraph_project():
        yield from project.warnings()


def chosen(known: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Those that the setting `workflows` keeps a worker to."""
    if strangers := [each for each in wanted if each not in known]:
        raise BadInput(f"This worker has an {unknown('workflow', strangers[0], known)}.")
    return list(dict.fromkeys(wanted or known))


def build_versions(name: str, kit: Kit, run: Run = asyncio.run) -> list[Workflow]:
    """The lowest first."""
    return [build(name, kit, version, run) for version in sorted(_registered.get(name, [1]))]


@synchronous_middleware_allowed()
def build(name: str, kit: Kit, version: int | None = None, run: Run = asyncio.run) -> Workflow:
    """The highest version, unless one is given. `run` awaits a factory: a worker does so on the loop of its jobs."""
    if name not in _registered:
        return _of_the_project(name, kit, run)
    declared, factory = _registered[name][version or max(_registered[name])]
    with _building(name):
        made = factory(kit)
        made = _compiled(name, run(made) if inspect.iscoroutine(made) else made)
    return _assembled(declared, made, sys.modules.get(factory.__module__), kit, keeps_its_store=True)


def _of_the_project(name: str, kit: Kit, run: Run) -> Workflow:
    """As on LangGraph Server, such a graph gets the server's store in the place of any that it was compiled with."""
    project = langgraph_project()
    assert project
    entry = project.graphs[name]
    declared = Declared(name, 1, None, None, None, entry.description)
    with _building(name):
        module, found = project_code.module_of(entry.path, project), project_code.imported(entry.path, project)
        if isinstance(found, Runnable) or not callable(found):
            return _assembled(declared, _compiled(name, found), module, kit)
        factory = GraphFactory(found, kit.store)

    def assembled(made: Any) -> Workflow:
        return _assembled(declared, _compiled(name, made), module, kit)

    @asynccontextmanager
    async def for_a_run() -> AsyncIterator[Workflow]:
        async with factory.to_run() as made:
            yield await asyncio.to_thread(assembled, made)

    async def look() -> Workflow:
        async with asyncio.timeout(_LOOK_SECONDS), factory.to_look_at() as made:
            return assembled(made)

    try:
        seen: Workflow = run(look())
    # It may need what only a job gives it, or a server that is away just now.
    except Exception as error:
        log.warning(
            "a graph's schemas are unknown: its factory fails without a job", graph=name, cause=_described(error)
        )
        seen = replace(assembled(RunnablePassthrough()), unseen=True)
    factory.context_schema = factory.context_schema or seen.graph.context_schema
    return replace(seen, for_a_run=for_a_run)


def _compiled(name: str, made: Any) -> Any:
    return made.compile(name=name) if isinstance(made, StateGraph) else made


def _assembled(
    declared: Declared, made: Any, module: ModuleType | None, kit: Kit, *, keeps_its_store: bool = False
) -> Workflow:
    if not isinstance(made, Runnable):
        raise BadInput(f"Workflow {declared.name!r} must return a graph or a Runnable, not {type(made).__name__}.")
    graph = graphs.as_graph(declared.name, made)
    if graph.store is None or not keeps_its_store:
        graph = graph.copy({"store": kit.store})
    serializer = Serializer(Classes(graph, module), kit._max_state_mb)
    return Workflow(**vars(declared), runnable=made, graph=graph, serializer=serializer)


@contextmanager
def _building(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BadInput(f"Workflow {name!r} cannot be built: {_described(error)}") from None


def _described(error: BaseException) -> str:
    """With the last line of the user's own that it came through, or else the first of an installed plug-in's."""
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if (module := str(frame.f_globals.get("__name__"))).partition(".")[0] not in sys.stdlib_module_names
        and not module.startswith(("copydesk_worker.plugins", "copydesk_worker.runtime"))
    ]
    own = [each for each in frames if "-packages" not in each[0] and not each[0].startswith(_OURS)]
    place = "".join(f" ({Path(file).name}, line {line})" for file, line in own[-1:] or frames[:1])
    return f"{type(error).__name__}: {error}{place}"
