"""Many clients that wait at once, each on its own job and its own socket."""

import asyncio
import json
import time
from dataclasses import dataclass

import psutil
from psycopg.conninfo import conninfo_to_dict


@dataclass
class Crowd:
    most_connections: int = 0
    """From the API's process to Postgres."""
    answered_early: int = 0
    answered_rightly: int = 0
    seconds_to_answer: float = 0
    """From the jobs' end to the last reply."""
    cpu_share: float = 0
    """Of one core, in the API's process, while all were waiting."""
    megabytes: float = 0


def wait_in_a_crowd(api, size, hold):
    """Keep them waiting for `hold` seconds after the server has every socket, then cancel their jobs."""
    desk, crowd, process = api.fleet.desk, Crowd(), psutil.Process(api.process.pid)
    postgres_port = int(conninfo_to_dict(api.fleet.env["COPYDESK_DATABASE_URL"])["port"])
    batch = desk.submit_batch([{"topic": f"Tea {n}"} for n in range(size)])

    async def client(id):
        reader, writer = await asyncio.open_connection("127.0.0.1", api.port)
        head = f"Host: test\r\nAuthorization: Bearer {api.key}\r\nConnection: close"
        writer.write(f"GET /v1/jobs/{id}?wait=300 HTTP/1.1\r\n{head}\r\n\r\n".encode())
        job = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()
        crowd.answered_rightly += (job.get("id"), job.get("state")) == (id, "cancelled")

    async def sample():
        """Return how many clients the server has."""
        await asyncio.sleep(0.1)
        links = [link for link in process.net_connections() if link.raddr]
        crowd.most_connections = max(crowd.most_connections, sum(link.raddr.port == postgres_port for link in links))
        return sum(link.laddr.port == api.port for link in links)

    async def main():
        clients = [asyncio.create_task(client(job.id)) for job in desk.jobs(batch=batch.id)]
        while await sample() < size and not any(each.done() for each in clients):
            pass
        # Requests are taken in turn, so by this one's reply the others have been read.
        await asyncio.to_thread(api.get, f"/v1/batches/{batch.id}", params={"wait": 0.3})
        process.cpu_percent()
        end = time.monotonic() + hold
        while time.monotonic() < end:
            await sample()
        crowd.cpu_share, crowd.megabytes = process.cpu_percent() / 100, process.memory_info().rss / 2**20
        crowd.answered_early = sum(each.done() for each in clients)
        desk.cancel(batch.id)
        start = time.monotonic()
        await asyncio.gather(*clients)
        crowd.seconds_to_answer = time.monotonic() - start
        await sample()

    asyncio.run(asyncio.wait_for(main(), 240 + hold))
    return crowd
