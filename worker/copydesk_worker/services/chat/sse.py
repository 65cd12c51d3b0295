"""Cuts a response's bytes into JSON documents: many if it is a stream of server-sent events, or else one."""

import json
from collections.abc import Callable
from typing import Any

_decode = json.JSONDecoder(strict=False).decode
_BOM = b"\xef\xbb\xbf"
_OPENING_BYTES = 2**16
_STREAM_OPENINGS = (b"data:", b"event:", b"id:", b"retry:", b":")


class Frames:
    """The first line tells which it is, since Content-Type is often wrong. Bad JSON raises ValueError."""

    def __init__(self, receive: Callable[[Any], None]) -> None:
        self.is_stream = False
        self.done = False
        self.opening = ""
        """The first line, for an error message."""
        self._receive = receive
        self._unfinished = bytearray()
        self._after_return = False
        self._held: list[bytes] = []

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
                self._held.append(line)

    def _data(self, data: bytes) -> None:
        if data == b"[DONE]":
            self._flush()
            self.done = True
        elif self._held:
            self._held.append(data)
        elif data:
            # Tried at once, because some servers put no blank line between events.
            try:
                document = _decode(data.decode(errors="replace"))
            except ValueError:
                self._held.append(data)
            else:
                self._receive(document)

    def _flush(self) -> None:
        data = b"\n".join(self._held)
        self._held.clear()
        # Anything else is a heartbeat, such as `data: ping`.
        if data and (not self.is_stream or data.startswith(b"{")):
            self._receive(_decode(data.decode(errors="replace")))
