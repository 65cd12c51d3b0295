"""What a call over TLS costs on a new connection and on a kept one, and the memory of replies that never end.

The distance is simulated: a relay delays what passes through it, and holds a new connection for TCP's round trip.
"""

import asyncio
import multiprocessing
import os
import resource
import statistics
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import aiohttp
import psutil
from aiohttp import web

from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.models import ModelSettings
from copydesk_worker.outbound.faults import Fault
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.http import post
from copydesk_worker.upstream.tls import shrink_read_buffers
from testbed.certificates import server_context
from testbed.model_server import chunk, events

ROUND_TRIP = 0.1
REPLY = events(chunk("stop", content="Tea."), chunk() | {"usage": {"prompt_tokens": 9, "completion_tokens": 2}})
MORE = events(*[chunk(content="tea " * 100)] * 100, done=False).body.encode()


async def gateway(folder, pipe):
    shrink_read_buffers()
    held = []

    async def answer(request):
        asked = await request.json()
        # Replies wait until so many calls are in flight.
        held.append(released := asyncio.Event())
        if len(held) == asked["together"]:
            while held:
                held.pop().set()
        await released.wait()
        await (response := web.StreamResponse()).prepare(request)
        with suppress(ConnectionError):
            while asked["endless"]:
                await response.write(MORE)
            await response.write(REPLY.body.encode())
        return response

    async def delayed(reader, writer):
        later = partial(asyncio.get_running_loop().call_later, ROUND_TRIP / 2)
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                later(writer.write, data)
        later(writer.close)

    async def relay(reader, writer):
        await asyncio.sleep(ROUND_TRIP)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(delayed(reader, far_writer), delayed(far_reader, writer))

    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=server_context(folder, ["127.0.0.1"]), backlog=8192).start()
    port = runner.addresses[0][1]
    far = await asyncio.start_server(relay, "127.0.0.1", 0)
    pipe.send((port, far.sockets[0].getsockname()[1]))
    await far.serve_forever()


async def rounds(port, count, together=1, *, reuse=True, endless=False):
    """Milliseconds for a round, those of CPU for a call, and the megabytes gained. The first round is not timed."""
    endpoint = Endpoint("default", ModelSettings(base_url=f"https://127.0.0.1:{port}/v1", name="m"), Redactor())
    body = {"messages": [{"role": "user", "content": "Hello"}], "together": together, "endless": endless}
    before, times, cpu = psutil.Process().memory_info().rss, [], []

    async def call():
        try:
            await post(endpoint, body, reuse=reuse)
        except Fault as fault:
            if not (endless and "MB in one reply" in str(fault)):
                raise

    for _ in range(count + 1):
        began, used = time.monotonic(), time.process_time()
        await asyncio.gather(*(call() for _ in range(together)))
        times.append((time.monotonic() - began) * 1000)
        cpu.append((time.process_time() - used) * 1000 / together)
    await endpoint.aclose()
    gained = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before) / 2**20
    return statistics.median(times[1:]), statistics.median(cpu[1:]), gained


def in_a_process(*arguments, **options):
    """So that each has a peak of memory of its own."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=lambda: theirs.send(asyncio.run(rounds(*arguments, **options))))
    process.start()
    theirs.close()
    return ours.recv()


def main():
    multiprocessing.set_start_method("fork")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    os.environ["no_proxy"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.Process(target=lambda: asyncio.run(gateway(Path(folder), theirs)), daemon=True).start()
        near, far = ours.recv()
        aiohttp.connector._SSL_CONTEXT_VERIFIED.load_verify_locations(Path(folder, "ca.pem"))
    for place, port, count in (("loopback", near, 200), (f"{ROUND_TRIP * 1000:g} ms away", far, 10)):
        for reuse in (False, True):
            taken, cpu, _ = in_a_process(port, count, reuse=reuse)
            print(f"{place}, {'kept' if reuse else 'new'} connection: {taken:.1f} ms a call, {cpu:.2f} ms of CPU")
    for together, count in ((50, 20), (5000, 3)):
        _, cpu, gained = in_a_process(near, count, together)
        print(f"{together:,} calls in flight on kept connections: {cpu:.2f} ms of CPU a call, {gained:.0f} MB")
    print(f"50 replies that never end: {in_a_process(near, 1, 50, endless=True)[2]:.0f} MB")


if __name__ == "__main__":
    main()
