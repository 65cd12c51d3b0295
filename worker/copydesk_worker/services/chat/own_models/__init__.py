"""Models that a graph makes itself. Their library still makes each request, but in the job's turn and budget."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatResult

from copydesk_core.base.errors import JobFailure
from copydesk_worker.context import current, from_thread
from copydesk_worker.outbound.faults import Kind
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.services.chat.endpoints import Endpoints
from copydesk_worker.services.chat.own_models import embeddings
from copydesk_worker.services.chat.own_models.providers import Providers
from copydesk_worker.services.chat.own_models.reading import fault_of, messages_of, tokens_of
from copydesk_worker.services.chat.own_models.tries import Send, Tries
from copydesk_worker.services.chat.relay import relayed, relayed_to_thread
from copydesk_worker.upstream import fallbacks
from copydesk_worker.upstream.embedding_calls import EmbeddingCall
from copydesk_worker.upstream.model_calls import ModelCall

T = TypeVar("T")

Give = Callable[[BaseMessage], None]


class OwnModels:
    """The `Interceptor`. However a call is made, it is carried out on the jobs' event loop."""

    def __init__(self, endpoints: Endpoints, limiters: Limiters, loop: asyncio.AbstractEventLoop) -> None:
        self._providers = Providers(endpoints, limiters)
        self._loop = loop

    def invoke(self, call: ModelCall) -> ChatResult:
        if self._is_on_the_loop():
            with self._booked_afterwards(call) as reply:
                result: ChatResult = call.stock(call.model)
                reply += messages_of(result)
            return result
        return from_thread(self._invoke(call, lambda model: asyncio.to_thread(call.stock, model)))

    async def ainvoke(self, call: ModelCall) -> ChatResult:
        return await self._on_the_loop(self._invoke(call, call.stock))

    def stream(self, call: ModelCall) -> Iterator[BaseMessage]:
        async def chunks(model: BaseChatModel) -> AsyncIterator[BaseMessage]:
            stream = call.stock(model)
            while (chunk := await asyncio.to_thread(next, stream, None)) is not None:
                yield chunk

        if not self._is_on_the_loop():
            yield from relayed_to_thread(partial(self._stream, call, chunks))
            return
        with self._booked_afterwards(call) as reply:
            for chunk in call.stock(call.model):
                reply.append(chunk)
                yield chunk

    def astream(self, call: ModelCall) -> AsyncIterator[BaseMessage]:
        return relayed(partial(self._stream, call, call.stock), self._on_the_loop)

    def embed(self, call: EmbeddingCall) -> Any:
        if self._is_on_the_loop():
            return embeddings.embed_on_the_loop(current(), self._providers.of(call), call)
        return from_thread(self._embed(call, lambda: asyncio.to_thread(call.stock)))

    async def aembed(self, call: EmbeddingCall) -> Any:
        return await self._on_the_loop(self._embed(call, call.stock))

    async def _embed(self, call: EmbeddingCall, make: Callable[[], Any]) -> Any:
        return await embeddings.embed(current(), self._providers.of(call), call, make)

    async def _invoke(self, call: ModelCall, make: Callable[[BaseChatModel], Any]) -> ChatResult:
        results: list[ChatResult] = []

        async def send(model: BaseChatModel, reply: list[BaseMessage]) -> None:
            results.append(await make(model))
            reply += messages_of(results[-1])

        await self._tries(call, send).until_answered()
        return results[-1]

    async def _stream(self, call: ModelCall, chunks: Callable[[BaseChatModel], Any], give: Give) -> None:
        async def send(model: BaseChatModel, reply: list[BaseMessage]) -> None:
            async with aclosing(chunks(model)) as stream:
                async for chunk in stream:
                    reply.append(chunk)
                    # Until there is something in a chunk, another try can still take this one's place.
                    if may_stream and (tries.given or chunk.content or getattr(chunk, "tool_call_chunks", None)):
                        for each in reply[tries.given :]:
                            give(each)
                        tries.given = len(reply)

        may_stream, tries = not current().has_started_over(), self._tries(call, send)
        for chunk in (await tries.until_answered())[tries.given :]:
            give(chunk)

    def _tries(self, call: ModelCall, send: Send) -> Tries:
        return Tries(current(), self._providers.of(call), call, send)

    @contextmanager
    def _booked_afterwards(self, call: ModelCall) -> Iterator[list[BaseMessage]]:
        """For `invoke` in an `async def` node. It holds the loop, so it can wait for nothing that runs there."""
        run, provider, reply = current(), self._providers.of(call), list[BaseMessage]()
        if run.budgeted:
            raise RuntimeError("`invoke` in an `async def` node cannot keep to a budget. Use `await ....ainvoke(...)`.")
        meter = provider.meter(call, call.cap)
        try:
            yield reply
            meter.answered(tokens_of(reply, meter.prompt_tokens))
        except Exception as error:
            meter.failed(fault := fault_of(error, provider.endpoint))
            if fault.kind is Kind.REJECTED or fallbacks.takes_over(error):
                raise
            raise JobFailure(fault.code, str(fault), passing=True) from None
        finally:
            run.book(meter.record())

    def _is_on_the_loop(self) -> bool:
        with suppress(RuntimeError):
            return asyncio.get_running_loop() is self._loop
        return False

    async def _on_the_loop(self, work: Coroutine[Any, Any, T]) -> T:
        """A `def` node may run a loop of its own, with `asyncio.run`."""
        return await (work if self._is_on_the_loop() else asyncio.to_thread(from_thread, work))
