"""Random histories of submits, claims, expiries, cancels and retries, against the real ledger."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from psycopg.errors import NoDataFound

from copydesk import BadInput, Conflict
from copydesk_core.ledger import SQL
from copydesk_worker.context import Wait
from copydesk_worker.runtime import outcomes

WORKERS = ("a", "b")
FINAL = ("done", "failed", "cancelled")
FAILURE = outcomes.failed("workflow_error", "It went wrong.")
ENDINGS = {
    "done": outcomes.done({}),
    "held": outcomes.held("review", {}),
    "failed": FAILURE,
    "backoff": outcomes.backed_off(FAILURE, attempts=1),
    "rate limit": outcomes.waiting(Wait("rate_limit", seconds=5)),
    "endpoint": outcomes.waiting(Wait("endpoint", waits_for="default")),
    "handed back": outcomes.HAND_BACK,
}
any_of = st.integers(0, 1000)


def test_the_ledger_keeps_its_promises(desk, ledger):
    seen = set()

    class Machine(RuleBasedStateMachine):
        @initialize()
        def start(self):
            ledger.sql("delete from jobs; delete from batches; delete from workers")
            ledger.live_through(2, *WORKERS, slots=2)
            self.attempts = []  # Every (job, token) ever granted, so stale ones try to write too.
            self.targets = []
            self.states = {}
            self.retried = set()
            self.submit(3, "normal")

        @rule(size=st.integers(0, 2), priority=st.sampled_from(["high", "normal"]))
        def submit(self, size, priority):
            job = {"topic": "tea", "priority": priority}
            record = desk.submit_batch([job] * size) if size else desk.submit(job)
            self.targets += [record.id, *(each.id for each in desk.jobs(batch=record.id))] if size else [record.id]

        @rule(worker=st.sampled_from(WORKERS), lose_the_messages=st.booleans())
        def dispatch(self, worker, lose_the_messages):
            for job in ledger.dispatch():
                if not lose_the_messages:
                    self.take(job, worker)

        @rule(which=any_of, worker=st.sampled_from(WORKERS))
        def deliver_a_stray_message(self, which, worker):
            self.take(list(self.states)[which % len(self.states)], worker)

        def take(self, job, worker):
            if token := ledger.claim(job, worker):
                assert self.states[job] == "queued"
                self.attempts.append((job, token))

        @rule(which=any_of, how=st.sampled_from(list(ENDINGS)))
        def end_an_attempt(self, which, how):
            if self.attempts:
                job, token = self.attempts[-1 - which % len(self.attempts)]
                latest = [each for other, each in self.attempts if other == job][-1]
                owns = token == latest and self.states[job] == "running"
                assert ledger.end(job, token, ENDINGS[how]) == owns
                seen.add(how if owns else "stale write")

        @rule(worker=st.sampled_from(WORKERS), how=st.sampled_from(list(ENDINGS)))
        def run_jobs_to_an_ending(self, worker, how):
            """Chance alone seldom lines up a claim with its own ending, and may never draw some."""
            how = next((each for each in ENDINGS if each not in seen), how)
            ledger.heartbeat(worker, slots=2)
            for job in ledger.dispatch():
                if token := ledger.claim(job, worker):
                    self.attempts.append((job, token))
                    assert ledger.end(job, token, ENDINGS[how])
                    seen.add(how)

        @rule(which=any_of)
        def set_a_suspect_aside(self, which):
            ledger.sql(SQL["set_aside"], job=list(self.states)[which % len(self.states)])

        @rule(seconds=st.sampled_from([2, 10]), alive=st.sets(st.sampled_from(WORKERS)))
        def pass_time(self, seconds, alive):
            ledger.live_through(seconds, *sorted(alive), slots=2)
            for worker in WORKERS:
                ledger.housekeep(worker)
            if ledger.sql("select 1 from jobs where crashes > 0"):
                seen.add("rescue")

        @rule()
        def lose_a_busy_worker(self):
            """Chance alone seldom has a worker go silent while it runs a job and another is there to judge."""
            lost, judge = WORKERS[:2]
            ledger.heartbeat(lost, slots=2)
            self.dispatch(lost, lose_the_messages=False)
            self.pass_time(12, {judge})

        @rule(which=any_of, command=st.sampled_from(["cancel", "retry", "pause", "resume"]))
        def control(self, which, command):
            id = self.targets[which % len(self.targets)]
            try:
                getattr(desk, command)(id)
            except Conflict:
                assert (command, self.states[id]) in [("retry", "failed"), ("retry", "cancelled")]
            except BadInput:
                assert (command, self.states[id]) in [("retry", "done"), ("retry", "held")]
            if command == "retry":
                self.retried = {job.id for job in desk.jobs() if id in (job.id, job.batch_id)}

        @invariant()
        def a_final_state_is_left_only_by_retry(self):
            now = {row["id"]: row["state"] for row in ledger.sql("select id, state from jobs order by seq")}
            assert now.keys() >= self.states.keys()
            for id, state in self.states.items():
                if state in FINAL and now[id] != state:
                    assert (id in self.retried, state != "done", now[id]) == (True, True, "queued")
                    seen.add("retry")
            self.states, self.retried = now, set()

        @invariant()
        def a_running_job_has_one_owner_and_any_other_has_none(self):
            owners = [job for job, token in self.attempts if may_write(job, token)]
            assert sorted(owners) == sorted(id for id, state in self.states.items() if state == "running")

        def teardown(self):
            """Whatever happened, one healthy worker and a user who lifts the pauses finish everything."""
            for id in getattr(self, "targets", []):
                desk.resume(id)
            ledger.live_through(20, "fresh", slots=2)
            for _ in range(10):
                ledger.housekeep("fresh")
                ledger.serve("fresh", slots=2)
            assert [job for job in desk.jobs() if not job.settled] == []

    def may_write(job, token):
        try:
            return bool(ledger.sql(SQL["fence"], job=job, token=token))
        except NoDataFound:
            return False

    ledger.sql("set synchronous_commit = off")
    run_state_machine_as_test(Machine, settings=settings(max_examples=60, stateful_step_count=40))
    assert seen >= {*ENDINGS, "stale write", "rescue", "retry"}
