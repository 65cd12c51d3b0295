"""Every graph runs on the event loop, where LangChain refuses middleware that has only synchronous wrappers."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from types import MethodType
from typing import Any

from langchain.agents.middleware import AgentMiddleware

from copydesk_worker.context import from_thread

_WRAPPERS = ("awrap_tool_call", "awrap_model_call")


def _in_a_thread(name: str) -> Callable[..., Coroutine[Any, Any, Any]]:
    async def wrap(self: object, request: Any, go_on: Callable[[Any], Coroutine[Any, Any, Any]]) -> Any:
        return await asyncio.to_thread(getattr(self, name[1:]), request, lambda each: from_thread(go_on(each)))

    return wrap


def with_async_wrappers(middleware: AgentMiddleware[Any, Any]) -> AgentMiddleware[Any, Any]:
    """For an agent that is made at any time."""
    for name in _WRAPPERS:
        if getattr(type(middleware), name) is getattr(AgentMiddleware, name):
            vars(middleware)[name] = MethodType(_in_a_thread(name), middleware)
    return middleware


@contextmanager
def synchronous_middleware_allowed() -> Iterator[None]:
    """For the agents that are made meanwhile, since `create_agent` keeps the wrappers that it finds."""
    before = {name: getattr(AgentMiddleware, name) for name in _WRAPPERS}
    try:
        for name in _WRAPPERS:
            setattr(AgentMiddleware, name, _in_a_thread(name))
        yield
    finally:
        for name, wrapper in before.items():
            setattr(AgentMiddleware, name, wrapper)
