"""From a response's bytes to one reply, whether it is a stream of server-sent events or one JSON document."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from copydesk_core.base.text import clean
from copydesk_worker.services.chat import signatures
from copydesk_worker.services.chat.types import Completion
from copydesk_worker.services.chat.usage import tokens_of

_decode = json.JSONDecoder(strict=False).decode
_BOM = b"\xef\xbb\xbf"
_OPENING_BYTES = 2**16
_OBJECT_BYTES = 200
_STREAM_OPENINGS = (b"data:", b"event:", b"id:", b"retry:", b":")


class Frames:
    """Cuts bytes into JSON documents, or raises ValueError. The first line tells a stream, as Content-Type may not."""

    def __init__(self, receive: Callable[[Any], None]) -> None:
        self.is_stream = False
        self.done = False
        self.opening = ""
        """The first line, for an error message."""
        self._receive = receive
        self._unfinished = bytearray()
        self._after_return = False
        self._held = bytearray()

    def size(self) -> int:
        """The bytes that are not yet a document."""
        return len(self._unfinished) + len(self._held)

    def feed(self, data: bytes) -> None:
        start = 1 if self._after_return and data.startswith(b"\n") else 0
        self._after_return = data.endswith(b"\r")
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if end > start:
            # Lines are cut as bytes: a character may straddle two reads, and U+2028 ends a line only as text.
            lines = (bytes(self._unfinished) + data[start:end]).splitlines()
            self._unfinished.clear()
            for line in lines:
                self._line(line)
        self._unfinished += data[end:]

    def end(self) -> None:
        self._line(bytes(self._unfinished))
        self._flush()

    def _line(self, line: bytes) -> None:
        if not self.opening:
            line = line.removeprefix(_BOM).strip()
            self.opening = line[:_OPENING_BYTES].decode(errors="replace")
            self.is_stream = line.startswith(_STREAM_OPENINGS)
        if self.done:
            return
        if line.startswith(b"data:") and self.is_stream:
            self._data(line[5:].strip())
        elif not line:
            if self.is_stream:
                self._flush()
        elif not self.is_stream or not line.startswith(_STREAM_OPENINGS):
            # In a stream this is an error, which gateways and llama.cpp write without `data:`.
            if line.startswith(b"error:"):
                line = b'{"error":%b}' % line[6:]
            if self._held or not self.is_stream or line.startswith(b"{"):
                self._held += line + b"\n"

    def _data(self, data: bytes) -> None:
        if data == b"[DONE]":
            self._flush()
            self.done = True
        elif self._held:
            self._held += data + b"\n"
        elif data:
            # Tried at once, because some servers put no blank line between events.
            try:
                document = _decode(data.decode(errors="replace"))
            except ValueError:
                self._held += data + b"\n"
            else:
                self._receive(document)

    def _flush(self) -> None:
        if not self._held:
            return
        data, self._held = self._held, bytearray()
        # Anything else is a heartbeat, such as `data: ping`.
        if not self.is_stream or data.startswith(b"{"):
            self._receive(_decode(data.decode(errors="replace")))


class ErrorInReply(Exception):
    """The status was 200, but the document that this carries reports an error."""


class _Text(bytearray):
    """As a list, the pieces of a stream would take twenty times the room."""

    def add(self, piece: str) -> None:
        self.extend(piece.encode("utf-8", "surrogatepass"))

    def __str__(self) -> str:
        return self.decode("utf-8", "surrogatepass")


@dataclass
class _Call:
    id: str
    name: str = ""
    arguments: _Text = field(default_factory=_Text)
    signed: dict[str, Any] = field(default_factory=dict)

    def whole(self) -> dict[str, Any]:
        signed = {signatures.KEY: self.signed} if self.signed else {}
        return {"id": self.id, "name": self.name, "arguments": str(self.arguments), **signed}


class Assembly:
    def __init__(self, body: dict[str, Any]) -> None:
        self.started = False
        self.finish_reason: str | None = None
        self._body = body
        self._text = _Text()
        self._reasoning = _Text()
        self._has_reasoning = False
        self._details: list[dict[str, Any]] = []
        self._fingerprint: Any = None
        self._refusal = _Text()
        self._calls: list[_Call] = []
        self._by_index: dict[Any, _Call] = {}
        self._usage: dict[str, Any] = {}

    def add(self, document: Any) -> None:
        if not isinstance(document, dict):
            return
        if isinstance(wrapped := document.get("data"), dict) and "choices" in wrapped:
            document = wrapped
        choices = document.get("choices") or []
        if document.get("error") or (not choices and _is_bare_error(document)):
            raise ErrorInReply(document)
        self._count(document.get("usage"))
        self._fingerprint = self._fingerprint or document.get("system_fingerprint")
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
                self.started, self.finish_reason = True, str(reason).lower()

    def so_far(self) -> tuple[str, str]:
        """The text and the reasoning."""
        return str(self._text), str(self._reasoning)

    def size(self) -> int:
        """About how many bytes it holds."""
        texts = [self._text, self._reasoning, self._refusal, *(call.arguments for call in self._calls)]
        rest = [*self._details, *self._usage.items(), *((call.id, call.name, call.signed) for call in self._calls)]
        return sum(map(len, texts)) + len(repr(rest)) + len(rest) * _OBJECT_BYTES

    def reply(self) -> Completion:
        reply = Completion(
            text=clean(str(self._text or self._refusal)),
            reasoning=clean(str(self._reasoning)) if self._reasoning or self._has_reasoning else None,
            tool_calls=clean([call.whole() for call in self._calls]),
            finish_reason="refusal" if self._refusal and not self._text else self.finish_reason,
            reasoning_details=clean(self._details),
            fingerprint=str(self._fingerprint or ""),
        )
        reply.tokens = tokens_of(self._usage, self._body, reply)
        return reply

    def _add_part(self, part: dict[str, Any], *, whole: bool) -> None:
        self.started = True
        if content := part.get("content"):
            self._add_content(content, self._text)
        # An empty `reasoning_content` is kept, since some providers want it back.
        reasoning = part.get("reasoning_content") or part.get("reasoning") or part.get("reasoning_content")
        if isinstance(reasoning, str):
            self._has_reasoning = True
            self._reasoning.add(reasoning)
        if details := part.get(signatures.ON_A_MESSAGE):
            signatures.add_details(self._details, details)
        if refusal := part.get("refusal"):
            self._refusal.add(str(refusal))
        if calls := part.get("tool_calls") or part.get("function_call"):
            for call in calls if isinstance(calls, list) else [calls]:
                self._add_call(call, whole=whole)

    def _add_content(self, content: Any, into: _Text) -> None:
        if isinstance(content, list):
            for block in content:
                self._add_content(block, into)
        elif not isinstance(content, dict):
            into.add(str(content))
        elif content.get("type") in ("thinking", "reasoning"):
            self._add_content(content.get(content["type"]) or content.get("text") or "", self._reasoning)
        elif content.get("text"):
            self._add_content(content["text"], into)

    def _add_call(self, part: dict[str, Any], *, whole: bool) -> None:
        function = part.get("function") or part
        id, name, arguments = str(part.get("id") or ""), str(function.get("name") or ""), function.get("arguments")
        signed = {key: part[key] for key in signatures.ON_A_CALL if part.get(key)}
        if not (id or name or arguments or (signed and self._calls)):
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
        call.id, call.signed = call.id or id, signed | call.signed
        if name != call.name:
            call.name += name
        if arguments not in (None, ""):
            call.arguments.add(arguments if isinstance(arguments, str) else json.dumps(arguments))

    def _count(self, usage: Any) -> None:
        # Counts are running totals, so the last one stands. Zeros are placeholders.
        if usage and isinstance(usage, dict):
            self._usage |= {name: value for name, value in usage.items() if value}


def _is_bare_error(document: dict[str, Any]) -> bool:
    # MiniMax's comes with a status of its own, which is zero for a success.
    if isinstance(status := document.get("base_resp"), dict) and status.get("status_code"):
        return True
    return "choices" not in document and any(document.get(key) for key in ("message", "msg", "detail", "title"))
