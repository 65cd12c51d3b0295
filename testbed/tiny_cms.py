"""The made-up CMS of examples/tiny_cms.py. Like a real one, it makes a new entry for each request to create one."""

import json
import threading
from itertools import count

from httpx import URL, Response

TOKEN = "tiny-s3cr3t"


class TinyCms:
    """`answer` is for a `Relay`. Whatever comes before /api/ in a path is ignored."""

    def __init__(self):
        self.entries, self._numbers, self._lock = {}, count(1), threading.Lock()

    def add(self, **fields):
        key = f"e-{next(self._numbers):x}"
        empty = {"key": key, "html": "", "state": "draft", "at": None, "url": f"https://news.example/{key}"}
        self.entries[key] = empty | fields
        return self.entries[key]

    def answer(self, request):
        if (login := request.headers.get("authorization")) != f"Bearer {TOKEN}":
            return Response(401, json={"message": f"Who is {login}?"})
        url, body = URL(request.path), json.loads(request.body or "{}")
        with self._lock:
            match request.method, url.path.partition("/api/")[2].split("/"):
                case "GET", ["me"]:
                    return Response(200, json={"name": "Ann"})
                case "GET", ["entries"]:
                    found = [each for each in self.entries.values() if dict(url.params).items() <= each.items()]
                    return Response(200, json=found)
                case "POST", ["entries"]:
                    return Response(201, json=self.add(**body))
                case "GET" | "PATCH", ["entries", key] if key in self.entries:
                    self.entries[key] |= body
                    return Response(200, json=self.entries[key])
                case "DELETE", ["entries", key] if key in self.entries:
                    del self.entries[key]
                    return Response(204)
        return Response(404, json={"message": "No such entry."})
