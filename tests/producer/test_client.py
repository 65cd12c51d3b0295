from functools import reduce

import pytest

from copydesk import BadInput, Client, NotFound, WaitTimeout
from testbed.fleet import free_port
from testbed.ledger import Ledger


def test_a_submitted_job_reads_back_and_says_that_no_worker_has_it(desk):
    job = desk.submit(topic=" Oolong ", words="300", custom_id=7, metadata={"z": 1, "a": 2})
    assert (job.state, job.reason, job.workflow, job.batch_id) == ("queued", "no_worker", "article", None)
    assert (job.input, job.custom_id, list(job.metadata)) == ({"topic": "Oolong", "words": 300}, "7", ["z", "a"])
    with pytest.raises(WaitTimeout):
        desk.wait(job.id, timeout=0.05)
    desk.cancel(job.id)
    assert desk.wait(job.id).state == "cancelled"


def test_jobs_come_back_in_order_across_pages(desk):
    desk.submit(topic="Apart")
    batch = desk.submit_batch(({"topic": f"Tea {n}"} for n in range(450)), name="teas")
    assert (batch.name, batch.counts["queued"], batch.counts["done"]) == ("teas", 450, 0)
    assert [job.label for job in desk.jobs(batch=batch.id)] == [f"Tea {n}" for n in range(450)]
    assert (len(list(desk.jobs(limit=250))), list(desk.jobs(state="done"))) == (250, [])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"topic": "  "}, "topic: is empty"),
        ({"topic": "\x00"}, "topic: is empty"),
        ({"topic": None}, "topic: is missing"),
        ({"langauge": "zh"}, "unknown key 'langauge' (did you mean 'language'?)"),
        ({"priority": "urgent"}, "priority: Input should be 'high', 'normal' or 'low'"),
        ({"run_after": "2030-01-01 09:00"}, "run_after: needs a time zone"),
        ({"run_after": "9999-12-31T23:59-08:00"}, "run_after: must be in a year from 1900 to 9000"),
        ({"publish_at": "0001-01-01T00:00+08:00"}, "publish_at: must be in a year from 1900 to 9000"),
        ({"workflow": "artcle"}, "did you mean 'article'"),
        ({"profile": "blog"}, "unknown profile 'blog'"),
        ({"callback_url": "ftp://127.0.0.1:1"}, "callback_url: must start with http"),
        ({"input": {"topic": "Twice"}}, "topic: given both"),
        ({"instructions": "x" * 300_000}, "larger than 256 kB"),
        ({"metadata": reduce(lambda inner, _: {"a": inner}, range(5000), {})}, "nested more than 32"),
        ({"metadata": {"a": object()}}, "only JSON data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_job_is_named_and_nothing_is_queued(desk, fields, words):
    with pytest.raises(BadInput) as raised:
        desk.submit_batch([{"topic": "Good"}, {"topic": "Tea"} | fields])
    assert "job 2: " in str(raised.value)
    assert words in str(raised.value)
    assert (list(desk.jobs()), desk.status().batches) == ([], [])


@pytest.mark.parametrize("id", ["job_0", "batch_0", "", "'; select 1 --"])
def test_an_unknown_id_is_not_found(desk, id):
    for method in (desk.get, desk.cancel, desk.retry, desk.delete, desk.wait):
        with pytest.raises(NotFound):
            method(id)


def test_submit_succeeds_with_a_warning_while_redis_is_away(database_url, caplog):
    ledger = Ledger(database_url)
    ledger.heartbeat("w")
    ledger.database.close()
    with Client(database_url=database_url, redis_url=f"redis://:secret@127.0.0.1:{free_port()}") as desk:
        assert desk.submit(topic="Tea").state == "queued"
    assert "The jobs are safe" in caplog.text
    assert "secret" not in caplog.text
