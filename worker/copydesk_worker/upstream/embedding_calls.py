"""Steps between a graph and the embeddings that it asks of OpenAI's SDK, as `OpenAIEmbeddings` does.

LangChain's embedding classes share no code, and throw away the usage that the SDK reports."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Protocol

from openai.resources.embeddings import AsyncEmbeddings, Embeddings

from copydesk_worker.context import CURRENT


@dataclass(frozen=True)
class EmbeddingCall:
    name: str
    address: str
    key: str
    input: list[Any]
    """Texts, or the numbers of their tokens."""
    stock: Callable[[], Any]
    """Makes the request."""


class Interceptor(Protocol):
    def embed(self, call: EmbeddingCall) -> Any: ...

    async def aembed(self, call: EmbeddingCall) -> Any: ...


def intercept_embeddings(interceptor: Interceptor) -> None:
    """Once in a worker."""
    stock, stock_async = Embeddings.create, AsyncEmbeddings.create

    @wraps(stock)
    def create(resource: Any, **options: Any) -> Any:
        call = _call(stock, resource, options)
        return interceptor.embed(call) if call else stock(resource, **options)

    @wraps(stock_async)
    async def acreate(resource: Any, **options: Any) -> Any:
        call = _call(stock_async, resource, options)
        return await (interceptor.aembed(call) if call else stock_async(resource, **options))

    Embeddings.create, AsyncEmbeddings.create = create, acreate  # type: ignore[method-assign, assignment]


def _call(stock: Callable[..., Any], resource: Any, options: dict[str, Any]) -> EmbeddingCall | None:
    if not ((context := CURRENT.get(None)) and context.run and options.keys() >= {"input", "model"}):
        return None
    given = options["input"] if isinstance(options["input"], str) else list(options["input"])
    client, make = resource._client, partial(stock, resource, **options | {"input": given})
    texts = [given] if isinstance(given, str) else given
    return EmbeddingCall(str(options["model"]), str(client.base_url), str(client.api_key), texts, make)
