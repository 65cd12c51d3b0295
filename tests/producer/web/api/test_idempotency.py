from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from testbed.waiting import until

REQUESTS = {
    "job": lambda topic: {"url": "/v1/jobs", "json": {"topic": topic}},
    "batch": lambda topic: {"url": "/v1/batches", "json": [{"topic": topic}]},
    "file": lambda topic: {"url": "/v1/batches", "files": {"file": ("topics.txt", topic.encode())}},
}


def post(api, kind="job", topic="Tea", key="one", **headers):
    return api.post(**REQUESTS[kind](topic), headers={"Idempotency-Key": key} | headers)


def queued(api):
    return len(api.fleet.sql("select 1 from jobs"))


@pytest.mark.parametrize("kind", REQUESTS)
def test_racing_requests_queue_once_and_another_body_is_refused(api, kind):
    with ThreadPoolExecutor(12) as threads:
        replies = list(threads.map(lambda key: post(api, kind, key=key), ["one", '"one"'] * 6))
    assert len({(reply.status_code, reply.json()["id"]) for reply in replies}) == 1
    other = post(api, kind, "Coffee")
    assert (other.status_code, "different request" in other.text, queued(api)) == (422, True, 1)


def test_a_refused_request_does_not_use_its_key_up(api):
    assert post(api, "batch", " ").status_code == 422
    assert post(api, "batch").status_code == 201


def test_a_key_belongs_to_one_api_key_and_expires(api):
    post(api)
    post(api, Authorization=f"Bearer {api.keys.create('another')}")
    assert queued(api) == 2
    api.fleet.sql("update idempotent_requests set created_at = created_at - interval '8 days'")
    assert (post(api, topic="Coffee").status_code, queued(api)) == (201, 3)


@pytest.mark.parametrize("table", ["jobs", "workers"], ids=["before the insert", "between insert and commit"])
def test_a_crash_in_mid_request_leaves_no_job_and_the_key_unused(api, table):
    """The lock stops the request at its insert or, since reading the job back looks at the workers, after it."""
    with psycopg.connect(api.fleet.env["COPYDESK_DATABASE_URL"]) as blocker, ThreadPoolExecutor() as threads:
        blocker.execute(f"lock table {table} in {'share' if table == 'jobs' else 'access exclusive'} mode")
        lost = threads.submit(post, api)
        until(lambda: api.fleet.sql("select 1 from pg_locks where not granted and relation = %s::regclass", table))
        api.process.kill()
        assert lost.exception()
    api.process.wait()
    api.start()
    assert queued(api) == 0
    assert [post(api).json()["id"]] == [row["id"] for row in api.fleet.sql("select id from jobs")]


def test_a_key_outlives_a_crash_after_the_commit(api):
    first = post(api).json()["id"]
    api.process.kill()
    api.process.wait()
    api.start()
    assert (post(api).json()["id"], queued(api)) == (first, 1)
