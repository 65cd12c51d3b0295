import json
import time
from collections import Counter

import pytest

from testbed.network import Network, start_hub
from testbed.waiting import until


@pytest.mark.system
def test_a_hub_and_three_nodes_lose_nothing_to_a_cut_or_to_distance(tmp_path, long_outage):
    def submit(size):
        (hub.folder / "jobs.jsonl").write_text('{"workflow": "three_calls"}\n' * size)
        return hub.run("submit", "jobs.jsonl", "--again", "--json").json()["id"]

    def finished_by(batch):
        assert hub.run("run", "--batch", batch).returncode == 0
        statement = "select job_id, data ->> 'worker' as worker from events where kind = 'done' and job_id = any(%s)"
        ids = [job["id"] for job in hub.run("jobs", "--batch", batch, "--json").json()]
        rows = network.inside(
            "hub", lambda: hub.desk._servers.database.run(statement.replace("%s", "%(ids)s"), ids=ids)
        )
        assert sorted(row["job_id"] for row in rows) == sorted(ids)
        return Counter(row["worker"] for row in rows)

    with Network(tmp_path) as network:
        hub, model = network.hub, network.model
        start_hub(network, workflows="ask")
        nodes = [network.node("near", concurrency=4), network.node("cut", concurrency=4)]
        nodes.append(network.node("far", round_trip=0.1, concurrency=4))

        model.hold(" two ")
        batch = submit(60)
        until(lambda: len(model.having(" two ")) == 12)
        network.link("cut", "down")
        cut_at = time.monotonic()
        model.release()
        assert finished_by(batch).keys() == {"near", "far"}
        assert Counter(call.prompt.split()[1] for call in model.calls) == {"one": 60, "two": 64, "three": 60}

        time.sleep(max(cut_at + long_outage - time.monotonic(), 0))
        network.link("cut", "up")
        until(lambda: [each["state"] for each in hub.run("workers", "--json").json()] == ["up"] * 4)
        model.hold(" two ")
        batch = submit(12)
        until(lambda: len(model.having(" two ")) == 64 + 12)
        model.release()
        assert (finished_by(batch), len(model.calls)) == ({"near": 4, "cut": 4, "far": 4}, 184 + 36)

        statement = "select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid) where usename = 'node'"
        assert network.inside("hub", lambda: hub.desk._servers.database.run(statement)) == [{"ssl": True}]
        assert all(json.loads(line)["level"] for node in nodes for line in node.log.splitlines())
        assert [path.name for path in tmp_path.glob("*/home/projects/*/postgres")] == ["postgres"]
        network.inside("hub", hub.desk.close)
