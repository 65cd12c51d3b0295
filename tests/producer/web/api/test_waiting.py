import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from copydesk import embedded
from testbed.api import Api
from testbed.crowd import wait_in_a_crowd
from testbed.fleet import Fleet
from testbed.servers import Restartable


def events(lines):
    event = {}
    for line in lines:
        if line:
            event.update([line.split(": ", 1)])
        elif "id" in event:
            yield event
            event = {}


def test_events_arrive_as_they_happen_and_resume_after_the_last_one_seen(api):
    path = api.post("/v1/jobs", json={"topic": "Tea"}).headers["location"]
    api.post(f"{path}/cancel")
    api.post(f"{path}/retry")
    with api.stream("GET", f"{path}/events") as stream:
        live = events(stream.iter_lines())
        seen = [next(live) for _ in range(3)]
        api.post(f"{path}/cancel")
        seen += live
    assert [event["event"] for event in seen] == ["submitted", "cancelled", "queued", "cancelled"]
    listed = api.get(f"{path}/events", headers={"Accept": "application/json"}).json()
    assert [json.loads(event["data"]) for event in seen] == listed
    resumed = api.get(f"{path}/events", headers={"Last-Event-ID": seen[1]["id"]})
    assert list(events(resumed.iter_lines())) == seen[2:]
    assert api.get(f"{path}/events", headers={"Last-Event-ID": seen[-1]["id"]}).status_code == 204


def test_a_batch_is_waited_for_until_its_known_rows_have_settled_too(api):
    first, second = (api.post("/v1/batches", json={"jobs": [{"topic": "Tea"}], "again": False}) for _ in range(2))
    assert api.get(second.headers["location"], params={"wait": 0.1}).json()["known"] == 1
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(api.get, second.headers["location"], params={"wait": 300})
        with pytest.raises(TimeoutError):
            poll.result(0.5)
        api.post(f"{first.headers['location']}/cancel")
        assert poll.result().json()["earlier"][0]["counts"]["cancelled"] == 1


def test_500_clients_wait_at_once_on_at_most_10_connections(api):
    crowd = wait_in_a_crowd(api, 500, hold=0.5)
    assert (crowd.answered_early, crowd.answered_rightly) == (0, 500)
    assert 1 <= crowd.most_connections <= 10


def test_postgres_away_is_503_a_wait_sits_it_out_and_a_stop_answers_the_waiting(tmp_path, home):
    with Restartable(embedded.postgres, home) as postgres, Fleet(tmp_path, home, postgres.url) as fleet:
        api = Api(fleet)
        path = api.post("/v1/jobs", json={"topic": "Tea"}).headers["location"]
        with api.stream("GET", f"{path}/events") as stream:
            live = events(stream.iter_lines())
            next(live)
            with postgres.stopped():
                for reply in (api.get("/readyz"), api.get(path), api.post("/v1/jobs", json={"topic": "Tea"})):
                    assert (reply.json()["status"], reply.headers["retry-after"]) == (503, "2")
                assert api.get("/healthz").status_code == 200
            api.post(f"{path}/cancel")
            assert [event["event"] for event in live] == ["cancelled"]

        taken = fleet.run("serve", "--port", api.port)
        assert (taken.returncode, "cannot listen" in taken.log) == (1, True)

        api.post(f"{path}/retry")
        with api.stream("GET", f"{path}/events") as stream:
            api.process.send_signal(signal.SIGTERM)
            assert len(list(events(stream.iter_lines()))) == 3
        assert (api.process.wait(60), "Traceback" in api.process.log) == (0, False)
