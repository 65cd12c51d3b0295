"""The chat model that workflows hold: a role, resolved to an endpoint at each call."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

from langchain_core.callbacks import AsyncCallbackManagerForLLMRun, CallbackManagerForLLMRun
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.messages.ai import InputTokenDetails
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_openai import ChatOpenAI
from pydantic import BaseModel, Field, SecretStr

from copydesk_core.net.given_addresses import Given
from copydesk_worker.context import CURRENT, from_thread
from copydesk_worker.services.chat import signatures
from copydesk_worker.services.chat.live_reply import LIVE_REPLY, LiveReply
from copydesk_worker.services.chat.readers import Caller, ChunkReader, Watchers
from copydesk_worker.services.chat.relay import relayed, relayed_to_thread
from copydesk_worker.services.chat.types import Completion
from copydesk_worker.upstream.chat_model import StreamsWhenAsked, request_of

Complete = Callable[[str, dict[str, Any]], Awaitable[Completion]]
"""Takes a role, and a request in OpenAI's format."""


class RoleModel(StreamsWhenAsked):
    role: str
    complete: Complete = Field(exclude=True, repr=False)

    def with_structured_output(self, schema: Any = None, **kwargs: Any) -> Runnable[LanguageModelInput, Any]:
        # LangChain keeps the schema out of a request in JSON mode, and the chat client needs it to check the reply.
        if isinstance(schema, type) and kwargs.get("method") == "json_mode":
            kwargs["method"] = "json_schema"
        return super().with_structured_output(schema, **kwargs)

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return from_thread(self._answer(messages, Watchers(run_manager), stop=stop, **kwargs))

    async def _agenerate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: AsyncCallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return await self._answer(messages, Watchers(run_manager), stop=stop, **kwargs)

    def _stream(self, messages: list[BaseMessage], **kwargs: Any) -> Iterator[ChatGenerationChunk]:  # type: ignore[override]
        return relayed_to_thread(lambda give: self._answer(messages, Caller(give), **kwargs))

    def _astream(self, messages: list[BaseMessage], **kwargs: Any) -> AsyncIterator[ChatGenerationChunk]:  # type: ignore[override]
        return relayed(lambda give: self._answer(messages, Caller(give), **kwargs))

    async def _answer(self, messages: list[BaseMessage], reader: ChunkReader, **kwargs: Any) -> ChatResult:
        # LangChain's `stream_events` hands one to `_stream`, and tells it of the chunks itself.
        kwargs.pop("run_manager", None)
        request = request_of(self, messages, **kwargs)
        for message, sent in zip(messages, request["messages"], strict=True):
            if "reasoning_content" in message.additional_kwargs:
                sent["reasoning_content"] = message.additional_kwargs["reasoning_content"]
            if run := CURRENT.get(None):
                sent.update(_without_credentials(sent, run.given))
            if signatures.KEY in message.additional_kwargs:
                sent[signatures.KEY] = message.additional_kwargs[signatures.KEY]
        wanted = request.get("response_format")
        if isinstance(wanted, type) and issubclass(wanted, BaseModel):
            schema = {"name": wanted.__name__, "schema": wanted.model_json_schema()}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}

        token = LIVE_REPLY.set(live := LiveReply(reader))
        try:
            reply = await self.complete(self.role, request)
        finally:
            LIVE_REPLY.reset(token)
        answer = _message(reply)
        if isinstance(wanted, type) and not reply.tool_calls:
            answer.additional_kwargs["parsed"] = json.loads(reply.text)
        await reader.finish(answer, *live.rest(reply))
        return ChatResult(generations=[ChatGeneration(message=answer)])


def role_model(role: str, complete: Complete) -> ChatOpenAI:
    # Every call is handed to `complete`. Given no clients, it would make two, which take 10 MB.
    return RoleModel(
        role=role,
        complete=complete,
        model=role,
        base_url="http://unused.invalid",
        api_key=SecretStr("unused"),
        use_responses_api=False,
        client="unused",
        async_client="unused",
    )


def _without_credentials(message: dict[str, Any], given: Given) -> dict[str, Any]:
    """A checkpoint of version 0.1.0 holds the job's addresses whole. The address of a picture serves a request."""
    if isinstance(content := message.get("content"), list):
        return {"content": [given.hide(part) if "text" in part else part for part in content]}
    return given.hide(message)


def _message(reply: Completion) -> AIMessage:
    tokens = reply.tokens
    reasoning = {} if reply.reasoning is None else {"reasoning_content": reply.reasoning}
    cache: InputTokenDetails = {"cache_read": tokens.cached_input}
    if tokens.cache_write:
        cache["cache_creation"] = tokens.cache_write
    return AIMessage(
        reply.text,
        tool_calls=[{"id": call["id"], "name": call["name"], "args": call["arguments"]} for call in reply.tool_calls],
        additional_kwargs=reasoning | signatures.of_reply(reply),
        response_metadata={"finish_reason": reply.finish_reason, "usage_estimated": tokens.estimated, "by": reply.by},
        usage_metadata={
            "input_tokens": tokens.input,
            "output_tokens": tokens.output,
            "total_tokens": tokens.input + tokens.output,
            "input_token_details": cache,
        },
    )
