"""An OpenAI-compatible endpoint on loopback. It logs every call, and can hold its replies back."""

import json
import re
import select
import socket
import threading
import time
import weakref
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@dataclass
class Call:
    body: dict
    headers: dict
    connection: socket.socket | None = None
    at: float = field(default_factory=time.time)
    answered: bool = False
    hung_up: bool = False

    @property
    def prompt(self):
        return "\n".join(str(message.get("content") or "") for message in self.body["messages"])

    @property
    def role(self):
        """Which member of the article team is asking."""
        return re.search(r"(?m)^You are the (\w+)", self.prompt)[1]


@dataclass
class Reply:
    """A word counts as a token."""

    text: str | list | None
    finish_reason: str | None = "stop"
    fields: dict = field(default_factory=dict)
    """The rest of the message, such as `tool_calls`."""
    usage: dict | None = None
    """Reported in place of the true count."""


@dataclass
class Raw:
    status: int
    body: str | Iterable[bytes]
    """Pieces of bytes are sent one by one, as HTTP chunks."""
    content_type: str = "application/json"
    headers: dict = field(default_factory=dict)


def refusal(status, message, code=None, headers=None):
    error = {"message": message, "type": "error", "param": None, "code": code}
    return Raw(status, json.dumps({"error": error}), headers=headers or {})


def tool_call(name, arguments, id="call_1"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def calling(*calls, text=None, finish_reason="tool_calls", **fields):
    return Reply(text, finish_reason, {"tool_calls": list(calls), **fields})


def chunk(finish_reason=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}


def events(*chunks, done=True):
    lines = [json.dumps(each) for each in chunks] + ["[DONE]"] * done
    return Raw(200, "".join(f"data: {line}\n\n" for line in lines), "text/event-stream")


class ModelServer(ThreadingHTTPServer):
    """`answer` takes a `Call` and returns text, a `Reply` or a `Raw` response."""

    request_queue_size = 2048

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"{'https' if tls else 'http'}://{host}:{self.server_port}/v1"
        self._connections = weakref.WeakSet()
        self.answer = lambda call: "fine"
        self.calls = []
        self.names = ["test-model"]
        self.front_page = None
        self.routes = {}
        """The JSON at other paths."""
        self.headers = {}
        """Sent with every response."""
        self.fingerprint = None
        self.held_text = None
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.release()
        self.shutdown()
        self.server_close()

    def process_request(self, request, client_address):
        self._connections.add(request)
        super().process_request(request, client_address)

    def server_close(self):
        """Connections that clients have kept go too."""
        super().server_close()
        for connection in list(self._connections):
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RD)

    def hold(self, text=""):
        """Leave calls whose prompt has this text in flight."""
        self.held_text = text

    def release(self):
        self.held_text = None

    def having(self, text):
        return [call for call in self.calls if text in call.prompt]

    def steps(self, job):
        """How often each step of a `three_calls` job has called."""
        return Counter(call.prompt.split()[1] for call in self.having(job.id))

    def handle_error(self, request, client_address):
        """Killed workers reset their connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.path in self.server.routes:
            return self._send(Raw(200, json.dumps(self.server.routes[self.path])))
        if self.path != "/v1/models":
            return self._send(refusal(404, f"Invalid URL (GET {self.path})"))
        return self._send(Raw(200, json.dumps({"data": [{"id": name} for name in self.server.names]})))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path in self.server.routes:
            return self.do_GET()
        if urlsplit(self.path).path != "/v1/chat/completions":
            page = self.server.front_page
            return self._send(Raw(200, page, "text/html") if page else refusal(404, f"Invalid URL (POST {self.path})"))
        call = Call(body, {name.lower(): value for name, value in self.headers.items()}, self.connection)
        self.server.calls.append(call)
        while (text := self.server.held_text) is not None and text in call.prompt:
            if self._client_has_left(within=0.1):
                call.hung_up = self.close_connection = True
                return None
        answer = self.server.answer(call)
        answer = Reply(answer) if isinstance(answer, str) else answer
        self._send(answer if isinstance(answer, Raw) else _completion(call, answer, self.server.fingerprint))
        call.answered = True
        return None

    def _client_has_left(self, within):
        poll = select.poll()
        poll.register(self.connection, select.POLLIN)
        try:
            return bool(poll.poll(within * 1000)) and not self.connection.recv(1, socket.MSG_PEEK)
        except ConnectionError:
            return True

    def _send(self, raw):
        self.send_response(raw.status)
        for name, value in {"Content-Type": raw.content_type, **self.server.headers, **raw.headers}.items():
            self.send_header(name, value)
        if isinstance(raw.body, str):
            body = raw.body.encode()
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
            return
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for piece in filter(None, raw.body):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass


def _completion(call, reply, fingerprint=None):
    words = re.findall(r"\S+\s*", reply.text) if isinstance(reply.text, str) else []
    cap = call.body.get("max_tokens") or call.body.get("max_completion_tokens")
    if cap and len(words) > cap:
        words = words[:cap]
        reply = replace(reply, text="".join(words).rstrip(), finish_reason="length")
    tokens = len(call.prompt.split()), len(words)
    usage = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1], "total_tokens": sum(tokens)}
    usage = usage if reply.usage is None else reply.usage
    named = {"system_fingerprint": fingerprint} if fingerprint else {}
    if call.body.get("stream"):
        last = [chunk() | {"choices": [], "usage": usage}] if call.body.get("stream_options") else []
        return events(*(each | named for each in (*_chunks(reply), *last)))
    message = {"role": "assistant", "content": reply.text, **reply.fields}
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    completion = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": call.body["model"]}
    return Raw(200, json.dumps(completion | named | {"choices": [choice], "usage": usage}))


def _chunks(reply):
    yield chunk(role="assistant")
    fields = {**reply.fields, "content": reply.text}
    calls = fields.pop("tool_calls", [])
    for name, value in fields.items():
        yield from (chunk(**{name: piece}) for piece in _pieces(value))
    for index, call in enumerate(calls):
        yield chunk(tool_calls=[call | {"index": index, "function": call["function"] | {"arguments": ""}}])
        for piece in _pieces(call["function"]["arguments"]):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    yield chunk(reply.finish_reason)


def _pieces(value):
    """Short enough to split any tag, yet few enough to keep a long reply quick."""
    if not isinstance(value, str) or not value:
        return [value]
    size = max(5, len(value) // 50)
    return [value[start : start + size] for start in range(0, len(value), size)]
