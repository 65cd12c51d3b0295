"""Plays the workers' part against the ledger, with the product's own statements and a clock that can be moved."""

import uuid
from datetime import timedelta

from psycopg.types.json import Json

from copydesk_core.ledger import SQL, Database
from copydesk_core.ledger.dispatch import MOST_ON_THEIR_WAY, STAMP
from copydesk_worker.runtime import outcomes
from copydesk_worker.runtime.housekeeping import rescue

LEASE = 8


class Ledger:
    def __init__(self, url):
        self.database = Database(url)
        self.sql = self.database.run
        self.sql(
            "create table if not exists test_clock as select now() + interval '1 hour' as at;"
            "create or replace function clock() returns timestamptz language sql stable as 'select at from test_clock'"
        )

    def advance(self, seconds):
        self.sql("update test_clock set at = at + %(by)s", by=timedelta(seconds=seconds))

    def heartbeat(self, worker, slots=1, workflows=None, draining=False, outages=(), notifies=False, ends=None):
        return self.sql(
            SQL["sign_on"] + SQL["heartbeat"],
            worker=worker,
            name=worker,
            host="test",
            pid=1,
            version="0",
            slots=slots,
            workflows=Json(workflows or {"article": 1}),
            earlier=Json([]),
            models=Json({}),
            usable=[name for name in ("default", "spare") if name not in outages],
            outages=Json(dict.fromkeys(outages, "It is down.")),
            notifies=notifies,
            lease=timedelta(seconds=LEASE),
            draining=draining,
            steps=Json([]),
            counts=True,
            details=Json({}),
            latest=Json({}),
            **ends or {"backend": None, "port": None},
        )

    def live_through(self, seconds, *workers, **options):
        for _ in range(0, seconds, 2):
            self.advance(2)
            for worker in workers:
                self.heartbeat(worker, **options)

    def publish(self, name, version=1, schema=None, serial_by=None):
        schema = schema and Json(schema)
        self.sql(
            SQL["publish_workflow"],
            name=name,
            version=version,
            input_schema=schema,
            serial_by=serial_by,
            mermaid=None,
            description=None,
            outline=None,
        )

    def dispatch(self):
        return [row["id"] for row in self.sql(SQL["dispatch"], stamp=STAMP, most=MOST_ON_THEIR_WAY)]

    def claim(self, job, worker, token=None, max_crashes=99):
        """The token, if the claim succeeded."""
        token = token or str(uuid.uuid4())
        rows = self.sql(SQL["claim"], job=job, worker=worker, token=token, max_crashes=max_crashes)
        return token if rows and rows[0]["state"] == "running" else None

    def end(self, job, token, ending=None):
        """Whether the ledger accepted it."""
        ending = ending or outcomes.done({})
        return bool(self.sql(SQL[ending.statement], job=job, token=token, **ending.params))

    def housekeep(self, worker):
        (due,) = self.sql(SQL["tasks_due"])
        if due["lost"]:
            rescue(self.database, worker)
        if due["waits"]:
            self.sql(SQL["end_waits"])
        if due["turns"]:
            self.sql(SQL["give_turns"])

    def serve(self, worker, **options):
        """Run the queue to its end, and return the jobs in the order of dispatch."""
        order = []
        self.heartbeat(worker, **options)
        while jobs := self.dispatch():
            for job in jobs:
                assert self.end(job, self.claim(job, worker))
            order += jobs
        return order
