"""The CPU that one streamed reply costs, through the wire and through stock ChatOpenAI."""

import asyncio
import json
import multiprocessing
import statistics
import sys
import time
from functools import partial

from langchain_openai import ChatOpenAI

from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.models import ModelSettings
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.retries import converse
from copydesk_worker.services.chat.role_model import role_model
from testbed.model_server import ModelServer, Raw, chunk

CHUNKS = 1900
TARGET = 0.25
# Seconds between chunks, and replies in flight. A paced reply wakes the client for each chunk, as a real model does.
CASES = {"burst": (0, 1), "paced": (0.001, 1), "paced, 10 at once": (0.002, 10)}


def serve(pipe):
    usage = chunk() | {"choices": [], "usage": {"prompt_tokens": 9, "completion_tokens": CHUNKS}}
    documents = [chunk(role="assistant"), *[chunk(content="tea ")] * CHUNKS, chunk("stop"), usage]
    lines = [f"data: {each}\n\n".encode() for each in [*map(json.dumps, documents), "[DONE]"]]

    def paced(gap):
        for line in lines:
            yield line
            if gap:
                time.sleep(gap)

    with ModelServer() as server:
        server.answer = lambda call: Raw(200, paced(float(call.prompt)), "text/event-stream")
        pipe.send(server.url)
        pipe.recv()


async def milliseconds(model, gap, at_once):
    start = time.process_time()
    replies = await asyncio.gather(*(model.ainvoke(str(gap)) for _ in range(at_once)))
    assert all(reply.text == "tea " * CHUNKS for reply in replies)
    return (time.process_time() - start) * 1000 / at_once


async def compare(url):
    endpoint = Endpoint("default", ModelSettings(base_url=url, name="m"), Redactor())
    wire = role_model("writer", lambda _, request: converse(endpoint, request, partial(post, endpoint)))
    stock = ChatOpenAI(base_url=url, model="m", api_key="unused", streaming=True, stream_usage=True)
    for model in (wire, stock):
        await milliseconds(model, 0, 1)
    ratios = []
    for name, case in CASES.items():
        rounds = [[await milliseconds(model, *case) for model in (wire, stock)] for _ in range(3)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        ratios.append(ours / theirs)
        print(f"{name:18} wire {ours:6.1f} ms   ChatOpenAI {theirs:6.1f} ms   ratio {ratios[-1]:.3f}", flush=True)
    await endpoint.aclose()
    return max(ratios)


def main():
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=[theirs], daemon=True)
    server.start()
    worst = asyncio.run(compare(ours.recv()))
    ours.send("stop")
    server.join()
    sys.exit(f"Over the target of {TARGET}." if worst > TARGET else 0)


if __name__ == "__main__":
    main()
