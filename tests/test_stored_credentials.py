"""What version 0.1.0 stored with credentials in it is shown without them, and its rows are still known."""

import hashlib
import json
from pathlib import Path

import psycopg
import pytest

from testbed.leaks import columns_holding
from testbed.team import team

TYPED, SHOWN = "https://me:s3cr3t@wiki.example/page?id=7&token=s3cr3t", "https://wiki.example/page?id=7"
ROW = {"topic": "Matcha", "sources": [TYPED]}


@pytest.fixture
def database_url(new_database):
    """The stored ledger, as if its one document had been added by that address, twice."""
    url = new_database("template0")
    key = hashlib.sha256(f"1 {json.dumps(['default', 'article', ROW], sort_keys=True)}".encode()).hexdigest()[:32]
    with psycopg.connect(url, cursor_factory=psycopg.ClientCursor) as connection:
        connection.execute((Path(__file__).with_name("stored") / "0.1.0.sql").read_bytes())
        connection.execute(
            """set search_path = public;
               update documents set source = %(url)s, origin = %(url)s;
               insert into documents (id, collection_id, source, origin, title, digest) overriding system value
               select 0, collection_id, source || 'x', origin || 'x', title, '' from documents;
               update jobs set result = replace(result::text, 'matcha.md', %(url)s)::json;
               update jobs set input = %(row)s, row_key = %(key)s, custom_id = null where custom_id = 'done';
               update jobs set error = error || jsonb_build_object('message', %(url)s) where custom_id = 'failed';
               update jobs set input = json_build_object('topic', 'Matcha, queued', 'sources', array[%(url)s])
               where custom_id = 'queued';
               update batch_rows set cells = json_build_object('callback_url', %(url)s);
               update events set data = data || jsonb_build_object('input', %(url)s);
               insert into web_cache values ('page:1', json_build_object('source', %(url)s)),
                                            ('search:1', json_build_array(json_build_object('url', %(url)s)))""",
            {"url": TYPED, "row": json.dumps(ROW), "key": key},
        )
    return url


def test_stored_credentials_are_shown_nowhere_and_their_rows_stay_known(fleet, model):
    desk = fleet.desk
    jobs = list(desk.jobs())
    (queued,) = (job for job in jobs if job.custom_id == "queued")
    shown = [jobs, [desk.events(job.id) for job in jobs], list(desk.results(queued.batch_id))]
    assert "s3cr3t" not in repr([*shown, desk.library.list(), desk.library.search("matcha")])
    assert [each.source for each in desk.library.list()] == [SHOWN, f"{SHOWN}#2"]
    assert columns_holding(fleet, "s3cr3t") == {"jobs.input", "jobs.result", "jobs.error"}
    for source in (TYPED, SHOWN):
        batch = desk.submit_batch([ROW | {"sources": [source]}], again=False)
        assert (batch.known, batch.changed) == (1, 0)

    model.answer = team()
    fleet.worker(plugins="", lease_seconds=2)
    assert {(each["source"], each["private"]) for each in fleet.wait(queued).result["sources"]} == {(SHOWN, True)}
    assert "s3cr3t" not in repr(model.calls)
