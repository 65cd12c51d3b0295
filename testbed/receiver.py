"""A webhook receiver on loopback. It keeps every request, and answers as a test tells it to."""

import base64
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

SECRET = "whsec_" + base64.b64encode(b"a secret for the tests, 32 bytes").decode()
WORKER = {"webhook_secret": SECRET, "allow_hosts": "127.0.0.1"}


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes
    at: float = field(default_factory=time.monotonic)
    status: int | None = None

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def event(self):
        return json.loads(self.body)

    def verify(self):
        return Webhook(SECRET).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """`answer(request)` gives a status, or that with headers and pieces of a body. None hangs up."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.answer = lambda request: 204
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def hold(self):
        """Answer nothing until `released` is set."""
        self.answer = lambda request: self.released.wait() and 204

    @property
    def accepted(self):
        return [request for request in self.requests if request.status == 204]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers["Content-Length"])
        request = Request(self.path, dict(self.headers), self.rfile.read(length))
        if len(request.body) < length:
            return
        self.server.requests.append(request)
        if (answer := self.server.answer(request)) is None:
            return
        request.status, headers, pieces = answer if isinstance(answer, tuple) else (answer, {}, [])
        with suppress(OSError):
            self.send_response(request.status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece)

    def log_message(self, *_):
        pass
