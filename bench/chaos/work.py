"""The work that is done under the faults, the servers that it talks to, and the record of what was asked for."""

import random
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import datetime, timedelta

from httpx import Response

from testbed.fleet import Fleet
from testbed.model_server import Call
from testbed.relay import Relay, Request
from testbed.team import team
from testbed.tiny_cms import TOKEN, TinyCms

THREADS = 25
SCHEDULE_EVERY = timedelta(seconds=2)
_NOTES = "# Matcha\n\nMatcha grows in the shade.\n\n## Grinding\n\nMatcha is ground between stones."
# The ledger keeps only a schedule's last time. This keeps them all, and commits with the run or not at all.
_KEEP_RUNS = """
    create table runs_made (at timestamptz, batch_id text);
    create function keep_run() returns trigger language plpgsql as
        $$ begin insert into runs_made values (new.last_at, new.last_batch); return null; end $$;
    create trigger keep_run after update on schedules for each row
        when (new.last_batch is distinct from old.last_batch) execute function keep_run();
"""
# The fifth death fails the job, and so leaves no line of its own.
_BLAMED = """
    select id from jobs
    where error ->> 'code' = 'crashed_worker' and coalesce(input ->> 'trouble', '') = '' and 4 <= (
        select count(*) from events
        where job_id = jobs.id and data ->> 'reason' = 'worker_lost'
          and at > all (select at from events where job_id = jobs.id and kind = 'step')
    )
"""


class Work(ExitStack):
    """Of each 40 jobs, one is an article that is published and four are on threads. A schedule adds more."""

    def __init__(self, fleet: Fleet, seed: int = 1, slowest_call: float = 1.5) -> None:
        super().__init__()
        self.fleet, self.cms = fleet, TinyCms()
        self.expected: dict[str, set[str]] = {}
        """Every job that was submitted, with the states or error codes that it may end in."""
        self.threads: dict[str, list[str]] = defaultdict(list)
        """The jobs of each, in the order submitted."""
        self.times: list[datetime] = []
        """Those at which the schedule was due."""
        self.blamed: list[str] = []
        """The harmless jobs that failed as `crashed_worker`, and were retried."""
        self._random, self._slowest_call, self._team, self._count = random.Random(seed), slowest_call, team(), 0

        fleet.model.answer = self._answer
        site = {"PROVIDER": "tiny", "URL": self.enter_context(Relay(self._serve_site)).url, "TOKEN_ENV": "NEWS"}
        fleet.env |= {f"COPYDESK_SITES__NEWS__{key}": value for key, value in site.items()}
        fleet.env |= {"COPYDESK_PLUGINS": "bench.chaos.plugin", "NEWS": TOKEN}
        self._desk = fleet.client(profiles={"default": {}, "blog": {"words": 120, "live": True, "site": "news"}})
        (fleet.folder / "matcha.md").write_text(_NOTES)
        self._desk.library.add(fleet.folder / "matcha.md")
        fleet.sql(_KEEP_RUNS)

    def submit(self, count: int) -> list[str]:
        """Returns the plain jobs, which a fault may cancel or pause."""
        jobs = [self._job(number) for number in range(self._count, self._count + count)]
        self._count += count
        batch = self._desk.submit_batch(jobs, again=True)
        rows = self.fleet.sql("select id, workflow, thread from jobs where batch_id = %s order by seq", batch.id)
        assert len(rows) == count, f"{batch.id} has {len(rows)} of its {count} jobs"
        for row in rows:
            self.expected[row["id"]] = {"done"}
            if row["thread"]:
                self.threads[row["thread"]].append(row["id"])
        return [row["id"] for row in rows if row["workflow"] == "three_calls"]

    def start_schedule(self) -> None:
        cron = f"*/{SCHEDULE_EVERY.seconds} * * * * *"
        self._schedule = self._desk.schedules.add(cron, {"workflow": "three_calls"}, name="scheduled")

    def schedule_has_reached(self, moment: datetime) -> bool:
        return self._desk.schedules.get(self._schedule.id).next_at > moment

    def end_schedule(self, moment: datetime) -> None:
        """Every time up to this moment was due, and so is any that has been run since."""
        self._desk.schedules.pause(self._schedule.id)
        first, last = self._schedule.next_at, max(self._desk.schedules.get(self._schedule.id).last_at or moment, moment)
        self.times = [first + number * SCHEDULE_EVERY for number in range((last - first) // SCHEDULE_EVERY + 1)]

    def retry_the_blamed(self) -> None:
        """A job fails if five workers die in one of its steps. Under so many faults, that happens by chance."""
        self.blamed += [self._desk.retry(row["id"]).id for row in self.fleet.sql(_BLAMED)]

    def _job(self, number: int) -> dict[str, object]:
        if number % 40 == 1:
            # By this number, the calls that quote the topic can be traced to their job.
            return {"topic": f"Matcha (order-{number})", "profile": "blog"}
        if number % 10 == 0:
            # Chosen at random, so that some threads have a queue.
            thread = f"thread-{self._random.randrange(min(THREADS, 2 + number // 20))}"
            inputs = {"text": "", "trouble": "", "replies": ["input"]}
            return {"workflow": "on_a_thread", "input": inputs, "options": {"thread": thread}}
        return {"workflow": "three_calls", "text": "\x00"}

    def _answer(self, call: Call) -> str:
        time.sleep(self._slowest_call * self._random.uniform(0.1, 1))
        if call.prompt.startswith("job_"):
            return " ".join([*call.prompt.split()[:2], "half an emoji \ud83d and a \x00"])
        return self._team(call)

    def _serve_site(self, request: Request) -> Response:
        """Slow before and after, so that a fault can come between a request and its effect, or its reply."""
        time.sleep(self._slowest_call * self._random.uniform(0, 0.4))
        response = self.cms.answer(request)
        time.sleep(self._slowest_call * self._random.uniform(0, 0.4))
        return response
