"""What plug-ins add to every run: callback handlers and agent middleware."""

from typing import Any, TypeVar

from langchain.agents.middleware import AgentMiddleware
from langchain_core.callbacks import BaseCallbackHandler

from copydesk_core.base.validation import instance_of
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
