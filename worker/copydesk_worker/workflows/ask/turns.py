"""What the model is sent in each turn, and what becomes of the tools that it calls."""

import json
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.utils.function_calling import convert_to_openai_tool

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import estimate_tokens
from copydesk_core.base.validation import unknown
from copydesk_worker import Kit, Prompts
from copydesk_worker.workflows.replies import reply_room

_PROMPTS = Prompts(__package__ or "")
# For a chat template, and for the instructions of a model that gets its tools as text.
_MARGIN = 400
_PER_MESSAGE = 12
_SHORTEST_OBSERVATION = 100


class Turns(AgentMiddleware[Any, Any]):
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        kit, settings = self._kit, self._kit.model_settings("ask")
        used = sum(isinstance(each, AIMessage) and bool(each.tool_calls) for each in request.messages)
        last = used >= kit.job.profile.max_steps
        tools = [] if last else [*kit.skills, *request.tools]
        today = datetime.now(UTC).date().isoformat()
        system = SystemMessage(_PROMPTS.render("ask", today=today, tools=bool(tools), last=last))

        schemas = json.dumps([convert_to_openai_tool(each) for each in tools], ensure_ascii=False)
        room = settings.context - reply_room(settings) - _MARGIN - estimate_tokens(schemas) - _size([system])
        messages = _shortened(request.messages, room)
        for earlier in reversed(await kit.earlier_jobs()):
            turn: list[AnyMessage] = [HumanMessage(earlier.input["question"]), AIMessage(earlier.result["answer"])]
            if _size([*turn, *messages]) > room:
                break
            messages = [*turn, *messages]

        response = await handler(request.override(system_message=system, messages=messages, tools=tools))
        for message in response.result if last else ():
            if isinstance(message, AIMessage) and message.tool_calls:
                if not message.text.strip():
                    raise JobFailure(Code.MODEL_BAD_REPLY, "The model called a tool in its last turn.", passing=True)
                message.tool_calls = []
        return response


class UseSkills(AgentMiddleware[Any, Any]):
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Any]]
    ) -> Any:
        call, skills = request.tool_call, {each.name: each for each in self._kit.skills}
        if tool := skills.get(call["name"], request.tool):
            return await handler(request.override(tool=tool))
        return ToolMessage(f"Error: {unknown('tool', call['name'], skills)}", tool_call_id=call["id"], status="error")


def _size(messages: Sequence[AnyMessage]) -> int:
    return sum(_PER_MESSAGE + estimate_tokens(f"{each.text}{getattr(each, 'tool_calls', '')}") for each in messages)


def _shortened(messages: Sequence[AnyMessage], room: int) -> list[AnyMessage]:
    """The question and the model's own words stay whole. The longest observations give way first."""
    fitted, most = list(messages), max(len(each.text) for each in messages)
    while _size(fitted) > room:
        if most <= _SHORTEST_OBSERVATION:
            advice = "Shorten the question, lower max_steps, or use a model with a larger context."
            raise JobFailure(Code.CONTEXT_OVERFLOW, f"The question and its steps do not fit the context. {advice}")
        most = most * 4 // 5
        fitted = [
            each.model_copy(update={"content": f"{each.text[:most]}\n[Cut short.]"})
            if isinstance(each, ToolMessage) and len(each.text) > most
            else each
            for each in messages
        ]
    return fitted
