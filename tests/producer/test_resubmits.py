from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from copydesk import BadInput, Client, WaitTimeout
from copydesk_core.jobs.spec import MAX_ROWS
from testbed.ledger import Ledger


def topics(*names):
    return [{"topic": name} for name in names]


def results(desk, batch):
    return [job.label for job in desk.results(batch.id)]


@pytest.fixture
def ledger(database_url):
    ledger = Ledger(database_url)
    ledger.heartbeat("w", slots=9)
    yield ledger
    ledger.database.close()


def test_only_new_rows_are_queued_and_the_results_are_the_whole_sheet_in_its_order(desk):
    first = desk.submit_batch([{"topic": "B", "words": 300, "metadata": {"note": 1}}, *topics("D")])
    sheet = [*topics("A"), {"words": "300", "topic": "B ", "metadata": {"note": 2}}, *topics("C", "D")]
    second = desk.submit_batch(sheet, again=False)
    assert (second.counts["queued"], second.known, second.changed, second.all_counts["queued"]) == (2, 2, 0, 4)
    assert [part.id for part in second.earlier] == [first.id]
    assert results(desk, second) == ["A", "B", "C", "D"]
    assert desk.submit_batch(sheet).counts["queued"] == 4


def test_a_sheet_with_nothing_new_settles_when_its_known_rows_do(desk, ledger):
    desk.submit_batch(topics(*map(str, range(201))))
    batch = desk.submit_batch(topics("200", "7"), again=False)
    with pytest.raises(WaitTimeout):
        desk.wait(batch.id, timeout=0.05)
    for job in desk.results(batch.id):
        ledger.end(job.id, ledger.claim(job.id, "w"))
    assert desk.wait(batch.id, timeout=30).all_counts["done"] == 2
    assert len(results(desk, desk.submit_batch(topics(*map(str, range(401))), again=False))) == 401


def test_a_row_is_known_by_its_profile_and_its_custom_id_and_a_changed_input_is_told(database_url):
    with Client(database_url=database_url, profiles={"blog": {}}) as desk:
        desk.submit_batch([{"custom_id": "1", "topic": "A"}, {"topic": "B"}])
        sheet = [
            {"custom_id": "1", "topic": "Not A"},
            {"custom_id": "1", "topic": "A", "profile": "blog"},
            {"custom_id": "2", "topic": "A"},
            {"topic": "B", "profile": "default"},
            {"topic": "B", "words": 300},
        ]
        plan = desk.dry_run(sheet, again=False, limit=2)
        assert [job.action for job in plan] == ["changed", "queue", "queue", "known", "left_out"]
        assert len(list(desk.jobs())) == 2
        batch = desk.submit_batch(sheet, again=False, limit=2)
        assert (batch.counts["queued"], batch.known, batch.changed, batch.left_out) == (2, 2, 1, 1)


def test_a_row_that_failed_or_was_cancelled_is_queued_again(desk, ledger):
    sheet = topics("done", "failed", "cancelled", "running")
    done, failed, cancelled, running = desk.results(desk.submit_batch(sheet).id)
    ledger.end(done.id, ledger.claim(done.id, "w"))
    ledger.claim(failed.id, "w")
    ledger.sql("""update jobs set state = 'failed', error = '{"code": "c", "message": "m"}' where state = 'running'""")
    desk.cancel(cancelled.id)
    ledger.claim(running.id, "w")
    batch = desk.submit_batch(sheet, again=False)
    assert [job.label for job in desk.jobs(batch=batch.id)] == ["failed", "cancelled"]
    assert [job.state for job in desk.results(batch.id)] == ["done", "queued", "queued", "running"]


def test_a_trial_of_a_few_rows_is_followed_by_the_rest_with_no_budget_left_behind(desk, ledger):
    sheet = [{"topic": topic, "budget": "tokens=9000"} for topic in ("A", "A", "B", "A")]
    assert results(desk, desk.submit_batch(sheet, again=False, limit=1)) == ["A"]
    rest = desk.submit_batch(sheet, again=False)
    assert (rest.counts["queued"], rest.known, len({job.id for job in desk.results(rest.id)})) == (3, 1, 4)
    assert len(ledger.sql("select id from budgets")) == 4


def test_submits_of_one_sheet_that_race_queue_each_row_once(desk, database_url):
    sheet, start = topics(*map(str, range(500))), Barrier(4)

    def submit(_):
        with Client(database_url=database_url) as own:
            own.status()
            start.wait(60)
            return own.submit_batch(sheet, again=False).known

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(submit, range(4))) == [0, 500, 500, 500]
    assert desk.status().counts["queued"] == 500


def test_deleting_a_batch_forgets_its_own_rows_and_spares_the_known_ones(desk):
    first = desk.submit_batch(topics("A"))
    second = desk.submit_batch(topics("A", "B"), again=False)
    third = desk.submit_batch(topics("A", "B"), again=False)
    desk.delete(second.id)
    assert (results(desk, first), results(desk, third)) == (["A"], ["A"])


@pytest.mark.parametrize(
    ("jobs", "options", "words"),
    [
        ([{"topic": "A", "custom_id": 1}] * 2, {"again": False}, "job 2: custom_id: '1' is an earlier job's too"),
        (topics("A"), {"callback_url": "n8n/webhook"}, "callback_url: must start with http"),
        (topics("A"), {"limit": 0}, "limit"),
        (topics("A") * (MAX_ROWS + 1), {}, "at most 100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_batch_is_refused(desk, jobs, options, words):
    with pytest.raises(BadInput, match=words):
        desk.submit_batch(jobs, **options)
    assert desk.status().batches == []
