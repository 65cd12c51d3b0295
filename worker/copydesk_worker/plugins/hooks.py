"""What plug-ins add to every run: callback handlers and agent middleware."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from langchain.agents.middleware import AgentMiddleware
from langchain_core.callbacks import BaseCallbackHandler

from copydesk_core.base.validation import instance_of
from copydesk_worker.context import from_thread
from copydesk_worker.upstream.middleware import with_async_wrappers

T = TypeVar("T")

HANDLERS: list[BaseCallbackHandler] = []
MIDDLEWARE: list[AgentMiddleware[Any, Any]] = []


def handler(given: T) -> T:
    """Add a LangChain callback handler, or its class, to every run. What it raises is logged, and fails no job."""
    made = instance_of(BaseCallbackHandler, given)
    made.raise_error = False
    HANDLERS.append(made)
    return given


def middleware(given: T) -> T:
    """Add LangChain agent middleware, or its class, to `ask` and to `Kit.middleware`."""
    MIDDLEWARE.append(with_async_wrappers(instance_of(AgentMiddleware, given)))
    return given


def allow_synchronous_middleware() -> None:
    """Every graph runs on the event loop, where LangChain refuses middleware that has only synchronous wrappers."""

    def in_a_thread(name: str) -> Callable[..., Coroutine[Any, Any, Any]]:
        async def wrap(self: object, request: Any, go_on: Callable[[Any], Coroutine[Any, Any, Any]]) -> Any:
            return await asyncio.to_thread(getattr(self, name), request, lambda each: from_thread(go_on(each)))

        return wrap

    for name in ("wrap_tool_call", "wrap_model_call"):
        setattr(AgentMiddleware, f"a{name}", in_a_thread(name))
