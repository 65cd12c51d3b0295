"""Embeddings that a graph asks for itself, in the job's turn and budget. The SDK's own retries deal with outages."""

from collections.abc import Awaitable, Callable
from typing import Any

from copydesk_worker.context import Run
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.metering import Meter, metered_call, unpriced_model
from copydesk_worker.outbound.tokens import Tokens
from copydesk_worker.services.chat.own_models.providers import Provider
from copydesk_worker.services.chat.own_models.reading import fault_of
from copydesk_worker.upstream.embedding_calls import EmbeddingCall


async def embed(run: Run, provider: Provider, call: EmbeddingCall, make: Callable[[], Awaitable[Any]]) -> Any:
    """A 429 is waited out. The graph gets any other error as the SDK raised it."""
    unpriced = unpriced_model(provider.endpoint.name)
    while True:
        try:
            async with metered_call(run, provider.limiter, lambda: provider.embedding_meter(call), unpriced) as booked:
                try:
                    reply = await make()
                except Exception as error:
                    raised = error
                    raise fault_of(error, provider.endpoint) from None
                _answered(booked[0], reply)
            return reply
        except Fault as fault:
            if fault.kind is not Kind.RATE_LIMITED:
                break
    raise raised


def embed_on_the_loop(run: Run, provider: Provider, call: EmbeddingCall) -> Any:
    """For a blocking call in an `async def` node, which can wait for nothing that runs on the loop."""
    if run.budgeted:
        raise RuntimeError(
            "Embedding without `await` in an `async def` node cannot keep to a budget. Use `aembed_...`."
        )
    meter = provider.embedding_meter(call)
    try:
        _answered(meter, reply := call.stock())
    except Exception as error:
        meter.failed(fault_of(error, provider.endpoint))
        raise
    finally:
        run.book(meter.record())
    return reply


def _answered(meter: Meter, reply: Any) -> None:
    used = getattr(getattr(reply, "usage", None), "prompt_tokens", None)
    is_known = isinstance(used, int) and 0 < used < 10**9
    meter.answered(Tokens(input=used) if used and is_known else Tokens(input=meter.prompt_tokens, estimated=True))
