"""What more workers give, what a busy node needs, and what distance costs. `distance` needs root."""

import argparse
import statistics
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import psutil

from testbed.network import Network, start_hub
from testbed.rig import rig
from testbed.servers import REPOSITORY
from testbed.team import team
from testbed.waiting import until


def scaling() -> None:
    seconds = {}
    with rig() as system:
        system.model.answer = lambda call: time.sleep(1) or "fine"
        for count, more in ((1, 1), (4, 3)):
            system.fleet.workers(more, concurrency=10)
            began = time.monotonic()
            assert system.fleet.wait(system.fleet.submit_batch(240)).counts["done"] == 240
            seconds[count] = time.monotonic() - began
            print(f"{count} workers of 10 slots, 240 jobs of three 1 s calls: {seconds[count]:.1f} s")
    print(f"{seconds[1] / seconds[4]:.2f} times as fast (target: 3.6)")


def memory() -> None:
    with rig() as system:
        fleet, model = system.fleet, system.model
        fleet.desk.library.add(REPOSITORY / "examples/demo/sources")
        model.answer = team()
        model.hold("You are the reviewer")
        worker = psutil.Process(fleet.worker(concurrency=200, plugins="").pid)
        batch = fleet.desk.submit_batch([{"topic": "How matcha is made"}] * 200)
        until(lambda: len(model.having("You are the reviewer")) == 200)
        connections = sum(
            f":{each.raddr.port}/" in system.postgres.url for each in worker.net_connections() if each.raddr
        )
        used = worker.memory_info().rss // 2**20
        print(f"a worker with 200 articles in flight: {used} MB, {connections} Postgres connections (target: 5)")
        model.release()
        assert fleet.wait(batch).counts["done"] == 200


def distance() -> None:
    statement = """
        select data ->> 'worker' as worker, extract(epoch from finished_at - started_at)::float as seconds
        from jobs join events on job_id = jobs.id and kind = 'done'
    """
    with tempfile.TemporaryDirectory() as folder, chdir(folder), Network(Path(folder)) as network:
        hub = network.hub
        network.model.answer = lambda call: time.sleep(1) or "fine"
        start_hub(network, workflows="ask")
        network.node("near", concurrency=3)
        network.node("far", round_trip=0.1, concurrency=3)
        (hub.folder / "jobs.jsonl").write_text('{"workflow": "three_calls"}\n' * 48)
        assert hub.run("submit", "jobs.jsonl", "--wait").returncode == 0
        rows = network.inside("hub", lambda: hub.desk._servers.database.run(statement))
        hub.desk.close()
    for name in ("near", "far"):
        times = [row["seconds"] for row in rows if row["worker"] == name]
        print(f"{name}: {len(times)} jobs of three 1 s calls, median {statistics.median(times):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {each.__name__: each for each in (scaling, memory, distance)}
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
