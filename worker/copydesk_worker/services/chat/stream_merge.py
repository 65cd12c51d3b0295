"""Builds one reply from a completion, or from the chunks of a stream."""

import json
from dataclasses import dataclass, field
from typing import Any

from copydesk_core.base.text import clean, estimate_tokens
from copydesk_worker.outbound.tokens import PICTURE_TOKENS, Tokens
from copydesk_worker.services.chat.types import Reply


class ErrorInReply(Exception):
    """The status was 200, but the document that this carries reports an error."""


@dataclass
class _Call:
    id: str
    name: str = ""
    arguments: list[str] = field(default_factory=list)


class Assembly:
    def __init__(self, body: dict[str, Any]) -> None:
        self.started = False
        self.finish_reason: str | None = None
        self._body = body
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._refusal: list[str] = []
        self._calls: list[_Call] = []
        self._by_index: dict[Any, _Call] = {}
        self._usage: dict[str, Any] = {}

    def add(self, document: Any) -> None:
        if not isinstance(document, dict):
            return
        choices = document.get("choices") or []
        if document.get("error") or (not choices and _is_bare_error(document)):
            raise ErrorInReply(document)
        self._count(document.get("usage"))
        for choice in choices:
            if choice.get("error"):
                raise ErrorInReply(choice)
            if choice.get("index") and len(choices) > 1:
                continue
            self._count(choice.get("usage"))
            if (delta := choice.get("delta")) is not None:
                self._add_part(delta, whole=False)
            # Some streams end by repeating the whole message.
            if (message := choice.get("message")) is not None and not (self._text or self._calls):
                self._add_part(message, whole=True)
            if (reason := choice.get("finish_reason")) and self.finish_reason in (None, "stop", "tool_calls"):
                self.finish_reason = str(reason).lower()

    def reply(self) -> Reply:
        calls = [{"id": call.id, "name": call.name, "arguments": "".join(call.arguments)} for call in self._calls]
        reply = Reply(
            text=clean("".join(self._text or self._refusal)),
            reasoning=clean("".join(self._reasoning)) if self._reasoning else None,
            tool_calls=clean(calls),
            finish_reason="refusal" if self._refusal and not self._text else self.finish_reason,
        )
        reply.tokens = self._tokens(reply)
        return reply

    def _add_part(self, part: dict[str, Any], *, whole: bool) -> None:
        self.started = True
        if content := part.get("content"):
            self._add_content(content, self._text)
        # An empty `reasoning_content` is kept, since some providers want it back.
        reasoning = part.get("reasoning_content") or part.get("reasoning") or part.get("reasoning_content")
        if isinstance(reasoning, str):
            self._reasoning.append(reasoning)
        if refusal := part.get("refusal"):
            self._refusal.append(str(refusal))
        if calls := part.get("tool_calls") or part.get("function_call"):
            for call in calls if isinstance(calls, list) else [calls]:
                self._add_call(call, whole=whole)

    def _add_content(self, content: Any, into: list[str]) -> None:
        if isinstance(content, list):
            for block in content:
                self._add_content(block, into)
        elif not isinstance(content, dict):
            into.append(str(content))
        elif content.get("type") in ("thinking", "reasoning"):
            self._add_content(content.get(content["type"]) or content.get("text") or "", self._reasoning)
        elif content.get("text"):
            self._add_content(content["text"], into)

    def _add_call(self, part: dict[str, Any], *, whole: bool) -> None:
        function = part.get("function") or part
        id, name, arguments = str(part.get("id") or ""), str(function.get("name") or ""), function.get("arguments")
        if not (id or name or arguments):
            return
        index = part.get("index")
        call = None if whole else self._by_index.get(index)
        if call is None and not (whole or name or id) and self._calls and index is None:
            call = self._calls[-1]
        # Some servers give every call the same index, or none; others repeat the name in every chunk.
        if call and name and call.name and ((id and id != call.id) or (call.arguments and name != call.name)):
            call = None
        if call is None:
            call = self._by_index[index] = _Call(id)
            self._calls.append(call)
        call.id = call.id or id
        if name != call.name:
            call.name += name
        if arguments not in (None, ""):
            call.arguments.append(arguments if isinstance(arguments, str) else json.dumps(arguments))

    def _count(self, usage: Any) -> None:
        # Counts are running totals, so the last one stands. Zeros are placeholders.
        if usage and isinstance(usage, dict):
            self._usage |= {name: value for name, value in usage.items() if value}

    def _tokens(self, reply: Reply) -> Tokens:
        usage = self._usage
        read = _number(usage.get("prompt_tokens") or usage.get("input_tokens"))
        written = _number(usage.get("completion_tokens") or usage.get("output_tokens"))
        details = usage.get("prompt_tokens_details")
        cached = details.get("cached_tokens") if isinstance(details, dict) else None
        cached = _number(cached or usage.get("prompt_cache_hit_tokens"))
        guess = 0
        if not written:
            calls = (call["name"] + call["arguments"] for call in reply.tool_calls)
            guess = estimate_tokens("".join([reply.text, reply.reasoning or "", *calls]))
        return Tokens(read or prompt_tokens(self._body), written or guess, min(cached, read), not read or guess > 0)


def prompt_tokens(body: dict[str, Any]) -> int:
    """An estimate."""
    total = estimate_tokens(json.dumps(body["tools"], ensure_ascii=False)) if body.get("tools") else 0
    for message in body.get("messages", ()):
        content = message.get("content") or ""
        for block in content if isinstance(content, list) else [{"text": content}]:
            total += estimate_tokens(str(block["text"])) if "text" in block else PICTURE_TOKENS
        total += 4 + estimate_tokens(str(message.get("tool_calls") or ""))
    return total


def _is_bare_error(document: dict[str, Any]) -> bool:
    return "choices" not in document and any(document.get(key) for key in ("message", "msg", "detail", "title"))


def _number(value: Any) -> int:
    if isinstance(value, str) and value.isdecimal() and len(value) < 10:
        return int(value)
    return int(value) if isinstance(value, int | float) and 0 < value < 10**9 else 0
