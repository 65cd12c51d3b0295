import json
import time
from datetime import UTC, datetime

import psycopg
from psycopg.rows import dict_row

from bench.chaos.faults import Chaos
from bench.chaos.judge import judge
from bench.chaos.work import SCHEDULE_EVERY, Work
from testbed.model_server import Call
from testbed.nested import FALLBACK
from testbed.rig import rig
from testbed.waiting import until


def test_a_short_run_of_chaos_breaks_no_promise():
    with rig() as system, Work(system.fleet, slowest_call=0.8) as work:
        Chaos(system, work, seed=2).run(jobs=150, faults=15)
        verdict = judge(work)
    assert verdict.violations == {}
    assert verdict.states["done"] >= 140
    assert (verdict.counts["posts"], verdict.counts["jobs on threads"]) == (4, 15)
    assert verdict.counts["scheduled times"] > 0
    assert verdict.counts["graceful stops inside nested graphs"] > 0


def test_the_judge_sees_each_kind_of_broken_promise(fleet, model, monkeypatch):
    work = fleet.enter_context(Work(fleet, slowest_call=0))
    fleet.worker()
    work.start_schedule()
    job, nested, end = work.submit(31)[0], fleet.submit(workflow="in_a_tool").id, datetime.now(UTC) + SCHEDULE_EVERY
    until(lambda: work.schedule_has_reached(end))
    work.end_schedule(end)
    until(lambda: not fleet.sql("select from jobs where finished_at is null"))
    assert judge(work).violations == {}
    first, second, *_ = max(work.threads.values(), key=len)
    (article,) = (each["id"] for each in fleet.sql("select id from jobs where workflow = 'article'"))
    (post,) = work.cms.entries.values()
    run = fleet.sql("select * from runs_made order by at")[0]
    ledger = psycopg.connect(fleet.env["COPYDESK_DATABASE_URL"], autocommit=True, row_factory=dict_row)
    fleet.enter_context(ledger)
    monkeypatch.setattr(fleet, "sql", lambda statement: ledger.execute(statement).fetchall())

    def with_sql(statement, *params):
        """What the judge finds after this statement, which is then undone."""
        with ledger.transaction(force_rollback=True):
            ledger.execute(statement, params)
            return judge(work).violations

    def with_result(id, replies):
        return with_sql("update jobs set result = %s where id = %s", json.dumps({"replies": replies}), id)

    def with_call(prompt):
        model.calls.append(Call({"messages": [{"content": prompt}]}, {}))
        found = judge(work).violations
        model.calls.pop()
        return found

    def began(id, step):
        return float(model.having(f"{id} {step} ")[0].prompt.split()[2])

    assert with_sql("delete from jobs where id = %s", job)["lost"] == [f"{job}: missing"]
    assert with_result(nested, [FALLBACK] * 3) == {"lost": [f"{nested}: done with a wrong result"]}
    assert with_sql("delete from events where kind = 'step' and job_id = %s", job) == {
        "lost": [f"{job}: done without all of its steps"]
    }
    assert with_sql("insert into events (job_id, kind, data) values (%s, 'done', '{}')", job) == {
        "finished twice": [job]
    }

    assert with_call(f"{job} two {time.time()}")["saved steps paid again"] == [f"{job} two"]
    # Before the step was saved, but with no crash to account for it.
    early = with_call(f"{nested} three {began(nested, 'three') + 1e-4}")
    assert early["saved steps paid again"] == [f"{nested} three"]

    assert with_call(f"{job} one {began(job, 'one')}") == {"calls not booked": [f"{job}: 4 made, 3 booked"]}
    assert list(with_call("You are the writer. order-1")) == ["calls not booked"]
    assert with_call("Whose?") == {"calls not booked": ["1 calls that name no job"]}

    replies = fleet.desk.job(second).result["replies"]
    for wrong in (replies[4:], ["input", *replies], replies[4:] * 2):
        assert with_result(second, wrong) == {
            "threads out of order": [f"{second}: its state is not that of the jobs before it"]
        }
    assert with_sql("update events set at = clock() where job_id = %s", first) == {
        "threads out of order": [f"{second}: began before the job before it had finished"]
    }

    assert with_sql("insert into runs_made values (%s, %s)", run["at"], run["batch_id"]) == {
        "times not run once": [f"{run['at']}: run 2 times, and due 1"]
    }
    missed = with_sql("update batches set name = null where id = %s", run["batch_id"])
    assert missed == {"times not run once": [f"{work.times[0]}: not run"]}

    post["state"] = "draft"
    twin = work.cms.add(headline="Matcha", state="live")
    assert judge(work).violations == {
        "articles not posted once": [
            f"{article}: has no whole and live post",
            f"{twin['key']} (Matcha, live): is the post of 0 jobs",
        ]
    }


def test_only_a_harmless_job_that_saw_five_deaths_in_one_step_is_retried(fleet):
    work = fleet.enter_context(Work(fleet))
    timelines = [("", "step " + "lost " * 4), ("", "lost step " + "lost " * 3), ("crash", "lost " * 4)]
    fleet.worker().kill()
    jobs = [fleet.submit(trouble=trouble).id for trouble, _ in timelines]
    error = json.dumps({"code": "crashed_worker", "message": "Five died."})
    for job, (_, timeline) in zip(jobs, timelines, strict=True):
        for each in timeline.split():
            kind, data = ("step", "{}") if each == "step" else ("queued", '{"reason": "worker_lost"}')
            fleet.sql("insert into events (job_id, kind, data) values (%s, %s, %s)", job, kind, data)
    fleet.sql("update jobs set state = 'running', token = gen_random_uuid(), worker_id = (select id from workers)")
    fleet.sql("update jobs set state = 'failed', error = %s, token = null, worker_id = null", error)
    work.retry_the_blamed()
    assert work.blamed == jobs[:1]
    assert [fleet.desk.job(job).state for job in jobs] == ["queued", "failed", "failed"]
