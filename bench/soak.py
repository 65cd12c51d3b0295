"""One worker's memory, connections and threads over many jobs, with an instant model."""

import argparse
import time

import psutil

from testbed.rig import rig


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=20_000)
    jobs = parser.parse_args().jobs
    with rig() as system:
        fleet = system.fleet
        process = psutil.Process(fleet.worker().pid)
        print("  jobs  memory MB  Postgres  Redis  files  threads  jobs/s  CPU ms/job")
        for round in range(1, 11):
            began, cpu = time.monotonic(), sum(process.cpu_times()[:2])
            batch = fleet.desk.wait(fleet.submit_batch(jobs // 10).id)
            done = batch.counts["done"]
            if done != jobs // 10:
                raise SystemExit(f"Not every job is done: {batch.counts}")
            system.model.calls.clear()
            peers = [f":{each.raddr.port}/" for each in process.net_connections() if each.raddr]
            print(
                f"{round * done:6}  {process.memory_info().rss / 2**20:9.1f}"
                f"  {sum(peer in system.postgres.url for peer in peers):8}"
                f"  {sum(peer in system.redis.url + '/' for peer in peers):5}"
                f"  {process.num_fds():5}  {process.num_threads():7}  {done / (time.monotonic() - began):6.1f}"
                f"  {(sum(process.cpu_times()[:2]) - cpu) / done * 1000:10.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
