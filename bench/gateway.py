"""An OpenAI-compatible gateway on loopback, behind which any model or person can stand.

    python -m bench.gateway FOLDER [--port 8399]    # serve, with base_url = "http://127.0.0.1:8399/v1"
    python -m bench.gateway FOLDER --report         # calls, tokens, repeated prefixes and cost, for each model name

Each request is written to FOLDER/MODEL/DIGEST.request.md, and waits until DIGEST.answer.md is beside it. Write the
answer under another name and rename it, and give the entry a `timeout` that is long enough. An answer that is there
already is used again, so a run can be repeated for nothing. To call tools, answer with
{"tool_calls": [{"name": ..., "arguments": {...}}]}.

Tokens are counted by DeepSeek's rule of thumb, and priced at its peak rates for `deepseek-flash`.
"""

import argparse
import hashlib
import json
import re
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

USD_A_MILLION = {"cached": 0.006, "fresh": 0.30, "output": 1.20}
_CACHE_UNIT = 64


def tokens(text: str) -> int:
    plain = len(text.encode("ascii", "ignore"))
    return round(0.3 * plain + 0.6 * (len(text) - plain))


class Gateway(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._folder = folder
        self._prompts: dict[Path, list[str]] = defaultdict(list)
        self._lock = threading.Lock()

    def complete(self, request: dict[str, Any]) -> tuple[dict[str, Any], dict[str, int]]:
        """The assistant's message, and the usage."""
        folder = self._folder / re.sub(r"\W", "-", request["model"])
        folder.mkdir(parents=True, exist_ok=True)
        prompt = _as_text(request)
        digest = hashlib.sha256(prompt.encode()).hexdigest()[:10]
        with self._lock:
            shared = max((_common_start(prompt, each) for each in self._prompts[folder]), key=len, default="")
            self._prompts[folder].append(prompt)
            (folder / "partial").write_text(prompt, "utf-8")
            (folder / "partial").rename(folder / f"{digest}.request.md")
        answer_file = folder / f"{digest}.answer.md"
        while not answer_file.exists():
            time.sleep(0.1)
        answer = answer_file.read_text("utf-8").strip()
        cached = tokens(shared) // _CACHE_UNIT * _CACHE_UNIT
        call = {"digest": digest, "cached": cached, "fresh": tokens(prompt) - cached, "output": tokens(answer)}
        with (folder / "calls.jsonl").open("a") as log:
            log.write(json.dumps(call) + "\n")
        usage = {"prompt_tokens": tokens(prompt), "completion_tokens": tokens(answer)}
        return _message(answer, digest), usage | {"prompt_cache_hit_tokens": cached}


class _Handler(BaseHTTPRequestHandler):
    server: Gateway

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message, usage = self.server.complete(request)
        streamed = request.get("stream")
        choice = {"index": 0, "delta" if streamed else "message": message}
        choice["finish_reason"] = "tool_calls" if "tool_calls" in message else "stop"
        body = json.dumps({"model": request["model"], "choices": [choice], "usage": usage})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {body}\n\ndata: [DONE]\n\n" if streamed else body).encode())

    def log_message(self, *_: object) -> None:
        pass


def _common_start(one: str, other: str) -> str:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return one[: next(differences, len(other))]


def _as_text(request: dict[str, Any]) -> str:
    turns = [f"=== tools ===\n{json.dumps(request['tools'], ensure_ascii=False)}"] if request.get("tools") else []
    for message in request["messages"]:
        calls = json.dumps(message["tool_calls"], ensure_ascii=False) if message.get("tool_calls") else ""
        turns.append(f"=== {message['role']} ===\n{message.get('content') or ''}{calls}")
    return "\n\n".join(turns)


def _message(answer: str, digest: str) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError):
        calls = [
            {
                "index": index,
                "id": f"call_{digest}_{index}",
                "type": "function",
                "function": {"name": call["name"], "arguments": json.dumps(call["arguments"])},
            }
            for index, call in enumerate(json.loads(answer)["tool_calls"])
        ]
        return {"role": "assistant", "content": "", "tool_calls": calls}
    return {"role": "assistant", "content": answer}


def report(folder: Path) -> dict[str, dict[str, float]]:
    figures = {}
    for log in sorted(folder.glob("*/calls.jsonl")):
        calls = [json.loads(line) for line in log.read_text().splitlines()]
        total = {kind: sum(call[kind] for call in calls) for kind in USD_A_MILLION}
        figures[log.parent.name] = {
            "calls": len(calls),
            "input_tokens": total["cached"] + total["fresh"],
            "share_repeated": round(total["cached"] / (total["cached"] + total["fresh"]), 3),
            "output_tokens": total["output"],
            "usd": round(sum(total[kind] * price for kind, price in USD_A_MILLION.items()) / 1e6, 4),
        }
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=8399)
    parser.add_argument("--report", action="store_true")
    arguments = parser.parse_args()
    if arguments.report:
        print(json.dumps(report(arguments.folder), indent=2))
    else:
        Gateway(arguments.folder, arguments.port).serve_forever()
