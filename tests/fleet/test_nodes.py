"""Workers that differ, and workers that are upgraded."""

import json
import time

import pytest

from copydesk import BadInput
from copydesk_core.ledger import SQL, Database, migrate, schema
from copydesk_worker.runtime import outcomes
from testbed.ledger import Ledger
from testbed.waiting import until


def test_a_node_that_lacks_a_model_hands_each_job_back_once_and_says_why(fleet, model):
    lacking = fleet.worker(concurrency=5)
    spare = {"models__spare__base_url": model.url, "models__spare__name": "spare"}
    fleet.worker(concurrency=1, **spare)
    model.hold("three")
    desk = fleet.client(profiles={"default": {"models": {"default": "spare"}}})
    batch = desk.submit_batch([{"workflow": "three_calls"}] * 6)
    until(lambda: desk.batch(batch.id).waiting == {"node": 5})
    assert f"since {lacking.name} handed it back (model_not_configured" in fleet.run("status", batch.id).out
    assert "differs from other workers in: models" in fleet.run("workers").out
    assert fleet.wait(fleet.submit(workflow="chain", word="tea")).state == "done"
    model.release()
    assert fleet.wait(batch).counts["done"] == 6
    jobs = list(desk.jobs(batch=batch.id))
    assert ({job.attempts for job in jobs}, max(fleet.timeline(job).count("running") for job in jobs)) == ({1}, 2)
    said = [json.loads(line) for line in lacking.log.splitlines() if "left a job" in line]
    # It takes the sixth too, if the other worker is slow to ask for it.
    assert len({each["job"] for each in said}) == len(said) >= 5
    assert "'spare'" in said[0]["cause"]

    nobodys = fleet.client(profiles={"default": {"models": {"default": "other"}}}).submit(workflow="three_calls")
    assert fleet.wait(nobodys).error.code == "model_not_configured"


def test_a_worker_can_be_kept_to_some_workflows(fleet):
    assert "did you mean 'chart'" in fleet.run("worker", "--workflow", "chrt").log
    assert fleet.run("health").returncode == 1
    fleet.start("worker", "--workflow", "ask", "--workflow", "chart")
    (worker,) = until(fleet.desk.workers)
    assert (sorted(worker.workflows), worker.memory_mb > 50, worker.differs) == (["ask", "chart"], True, [])
    assert (fleet.desk.submit(topic="Tea").reason, fleet.run("health").returncode) == ("no_worker", 0)


def test_restarting_every_worker_in_turn_under_load_repeats_no_call(fleet, model):
    model.answer = lambda call: time.sleep(0.5) or "fine"
    workers = fleet.workers(2, concurrency=10)
    batch = fleet.submit_batch(2000)
    for worker in workers:
        until(
            lambda worker=worker: [
                each for each in fleet.desk.workers() if each.name == worker.name and each.running > 5
            ]
        )
        worker.terminate()
        assert worker.wait(60) == 0
        fleet.worker(concurrency=10)
    fleet.sql("delete from jobs where started_at is null and state = 'queued'")
    jobs = list(fleet.desk.jobs(batch=fleet.wait(batch).id))
    assert ({job.state for job in jobs}, len(model.calls)) == ({"done"}, 3 * len(jobs))
    assert fleet.sql("select 1 from events where data ->> 'reason' = 'handed_back'")


def test_an_older_release_goes_on_beside_a_newer_one_until_the_schema_says_no(fleet, database_url, tmp_path):
    def upgrade(name, text):
        (tmp_path / name).write_text(text)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tmp_path / name])
            assert migrate(database) == [name.removesuffix(".sql")]

    database = Database(database_url)
    old = fleet.worker()
    upgrade(
        "9000_later.sql",
        "alter table jobs add later text; alter table calls add later text; alter table artifacts add later text",
    )
    assert (fleet.wait(fleet.submit()).state, migrate(database)) == ("done", [])
    old.terminate()
    upgrade("9001_breaking.sql", "-- Earlier releases cannot use this schema.\nalter table jobs drop later")
    refused = fleet.run("worker")
    assert (refused.returncode, "9001_breaking" in refused.log) == (2, True)
    with pytest.raises(BadInput, match="Upgrade it here"):
        migrate(database)
    database.close()


def test_a_job_waits_for_a_lost_machine_but_not_for_a_worker_that_has_gone(desk, database_url):
    def declines():
        ending = outcomes.failed("site_not_configured", "No such site.")
        return bool(ledger.sql(SQL["decline"], job=job, token=ledger.claim(job, "a"), **ending.params))

    def after_housekeeping(give_up):
        return ledger.sql(SQL["end_waits_for_nodes"], give_up=give_up)[0]["some_gone"], desk.job(job).reason

    ledger, job = Ledger(database_url), desk.submit(topic="Tea").id
    ledger.live_through(2, "a", "b")
    assert declines()
    ledger.live_through(20, "a")
    ledger.sql("update workers set host = 'elsewhere' where id = 'b'")
    assert after_housekeeping(True) == (False, "node")
    ledger.sql(SQL["sign_off"], worker="b")
    assert (after_housekeeping(False), after_housekeeping(True)) == ((True, "node"), (True, None))
    assert not declines()
    ledger.database.close()
