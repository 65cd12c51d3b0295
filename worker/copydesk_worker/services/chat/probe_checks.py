"""The questions that `probe` puts to one model. Settings that turn out to help are left on the endpoint."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from copydesk_core.base.errors import Code, JobFailure
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.retries import converse
from copydesk_worker.services.chat.types import Reply

_CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
_WEATHER = {"name": "get_weather", "description": "Look up the weather in a city.", "parameters": _CITY}
_UNUSABLE = (Code.MODEL_BAD_REPLY, Code.MODEL_CUT_OFF, Code.MODEL_REJECTED)


class Trial:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._last: Reply | None = None
        self._seconds = 0.0

    async def greeting(self) -> dict[str, Any]:
        question = "Reply with one word: hello."
        try:
            await self._ask(question)
        except JobFailure as failure:
            # A model that rambles can be reached all the same.
            if failure.code != Code.MODEL_CUT_OFF:
                raise
        except Fault as fault:
            # A reply that began and broke off may come whole without a stream.
            if not (fault.kind is Kind.DOWN and fault.tokens and self._endpoint.dialect.stream):
                raise
            if not await self._works_with({"stream": False}, lambda: self._ask(question)):
                raise
        assert self._last
        usage = "estimated" if self._last.tokens.estimated else "reported"
        return {"reachable": True, "streaming": self._last.streamed, "usage": usage, "seconds": round(self._seconds, 2)}

    async def tools(self) -> str:
        if await self._calls():
            return "native" if self._last and self._last.tool_calls else "as text"
        if self._endpoint.dialect.tools == "native" and await self._works_with({"tools": "text"}, self._calls):
            return "as text"
        return "none"

    async def json(self) -> str:
        if await self._gives_json() or (
            not self._endpoint.dialect.constrained and await self._works_with({"constrained": True}, self._gives_json)
        ):
            return "constrained" if self._endpoint.dialect.constrained else "prompted"
        return "none"

    async def _calls(self) -> bool:
        tools = [{"type": "function", "function": _WEATHER}]
        question = {"role": "user", "content": "What is the weather in Hangzhou? Use the tool."}
        reply = await self._attempt([question], tools=tools)
        if not reply or not reply.tool_calls:
            return False
        # Most refusals come only with the second round, which holds the call and its result.
        first, id = self._last, reply.tool_calls[0]["id"]
        call = {"id": id, "function": {"name": _WEATHER["name"], "arguments": reply.tool_calls[0]["arguments"]}}
        turn = {"role": "assistant", "tool_calls": [call], "reasoning_content": reply.reasoning}
        result = {"role": "tool", "tool_call_id": id, "content": "Sunny, 21 C"}
        answered = await self._attempt([question, turn, result], tools=tools)
        self._last = first
        return answered is not None

    async def _gives_json(self) -> bool:
        wanted = {"type": "json_schema", "json_schema": {"name": "place", "schema": _CITY}}
        question = {"role": "user", "content": "Which city is the capital of France?"}
        return await self._attempt([question], response_format=wanted) is not None

    async def _works_with(self, change: dict[str, Any], check: Callable[[], Awaitable[object]]) -> bool:
        before = self._endpoint.dialect
        self._endpoint.dialect = before.model_copy(update=change)
        works = False
        try:
            works = bool(await check())
        finally:
            if not works:
                self._endpoint.dialect = before
        return works

    async def _attempt(self, messages: list[dict[str, Any]], **options: Any) -> Reply | None:
        try:
            return await self._converse(messages, **options)
        except JobFailure as failure:
            if failure.code not in _UNUSABLE:
                raise
            return None

    async def _ask(self, question: str) -> Reply:
        return await self._converse([{"role": "user", "content": question}])

    async def _converse(self, messages: list[dict[str, Any]], **options: Any) -> Reply:
        # The cap leaves room for reasoning, and bounds what a model that rambles can cost.
        cap = self._endpoint.settings.max_tokens or 1024
        return await converse(self._endpoint, {"messages": messages, "max_tokens": cap, **options}, self._send)

    async def _send(self, body: dict[str, Any]) -> Reply:
        rpm = self._endpoint.settings.rpm
        for _ in range(2):
            try:
                return await self._timed(body, pause=60 / rpm if rpm else 0)
            except Fault as fault:
                wait = 5 if fault.retry_after is None else fault.retry_after
                if fault.kind is not Kind.BUSY or wait > 30:
                    raise
            await asyncio.sleep(wait)
        return await self._timed(body, pause=0)

    async def _timed(self, body: dict[str, Any], pause: float) -> Reply:
        start = time.monotonic()
        self._last = await post(self._endpoint, body)
        self._seconds = time.monotonic() - start
        await asyncio.sleep(pause - self._seconds)
        return self._last
