"""What plug-ins add to every run: callback handlers, agent middleware and search providers."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from langchain.agents.middleware import AgentMiddleware
from langchain_core.callbacks import BaseCallbackHandler

from copydesk_core.base.errors import BadInput
from copydesk_worker.context import current

T = TypeVar("T")
Provider = TypeVar("Provider", bound=Callable[..., Any])

HANDLERS: list[BaseCallbackHandler] = []
MIDDLEWARE: list[AgentMiddleware[Any, Any]] = []
SEARCH_PROVIDERS: dict[str, Callable[..., Any]] = {}


def handler(given: T) -> T:
    """Add a LangChain callback handler, or its class, to every run. What it raises is logged, and fails no job."""
    made = instance_of(BaseCallbackHandler, given)
    made.raise_error = False
    HANDLERS.append(made)
    return given


def middleware(given: T) -> T:
    """Add LangChain agent middleware, or its class, to `ask` and to `Kit.middleware`."""
    MIDDLEWARE.append(instance_of(AgentMiddleware, given))
    return given


def search_provider(name: str) -> Callable[[Provider], Provider]:
    """Serve `[search.NAME]` with a function of `query`, `language` and `limit` that returns `WebResult`s."""
    if not isinstance(name, str):
        raise BadInput('a search provider needs a name, as in @search_provider("acme")')

    def register(function: Provider) -> Provider:
        if SEARCH_PROVIDERS.setdefault(name, function) is not function:
            raise BadInput(f"search provider {name!r} is already registered")
        return function

    return register


def instance_of(kind: type[T], given: Any) -> T:
    """A decorator gets a class, and a call may get an instance."""
    made = given() if isinstance(given, type) else given
    if not isinstance(made, kind):
        raise BadInput(f"{getattr(given, '__name__', type(given).__name__)} is not a LangChain {kind.__name__}")
    return made


def allow_synchronous_middleware() -> None:
    """Every graph runs on the event loop, where LangChain refuses middleware that has only synchronous wrappers."""

    def in_a_thread(name: str) -> Callable[..., Coroutine[Any, Any, Any]]:
        async def wrap(self: object, request: Any, go_on: Callable[[Any], Coroutine[Any, Any, Any]]) -> Any:
            run = current()
            return await asyncio.to_thread(getattr(self, name), request, lambda each: run.from_thread(go_on(each)))

        return wrap

    for name in ("wrap_tool_call", "wrap_model_call"):
        setattr(AgentMiddleware, f"a{name}", in_a_thread(name))
