"""A web site on loopback, which can also stand in for a proxy or for `/v1/embeddings`."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Page:
    body: str | bytes = ""
    type: str = "text/html"
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    json: dict | None


def redirect(target):
    return Page(status=302, headers={"Location": target})


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a Page, or to a function of the Request that gives one."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.requests = {}, []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def handle_error(self, request, client_address):
        """A client that has reached a limit hangs up."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.path, dict(self.headers), json.loads(body) if body else None)
        self.server.requests.append(request)
        page = self.server.pages.get(self.path, Page("Not found", status=404))
        page = page(request) if callable(page) else page
        self.send_response(page.status)
        for name, value in {"Content-Type": page.type, **page.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(page.body.encode() if isinstance(page.body, str) else page.body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def embeddings(meanings, size=8):
    """A model that knows a few meanings, each a pattern in any language. Its items come last first."""

    def vector(text):
        known = [float(bool(re.search(pattern, text, re.IGNORECASE))) for pattern in meanings]
        return known + [0.01] * (size - len(known))

    def answer(request):
        texts = request.json["input"]
        data = [{"object": "embedding", "index": n, "embedding": vector(text)} for n, text in enumerate(texts)]
        usage = {"prompt_tokens": 3 * len(texts), "total_tokens": 3 * len(texts)}
        return Page(json.dumps({"object": "list", "data": data[::-1], "usage": usage}), "application/json")

    return answer
