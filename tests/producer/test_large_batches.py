"""Batches that go to Postgres in pieces, and come back in pages that are cut by size."""

import json

import pytest

from copydesk import BadInput, Conflict
from copydesk.operations import read
from copydesk.operations.context import Context
from copydesk.terminal import show_json, show_json_list
from copydesk_core.submission import pieces

NAMES = list("ABCDEFG")


def jobs(names):
    return [{"topic": name, "budget": "tokens=900", "metadata": {"note": "茶 'a' 100%s " * 50}} for name in names]


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "_PIECE_BYTES", 2000)


def test_a_batch_in_pieces_keeps_its_order_its_known_rows_and_its_limit(desk):
    desk.submit_batch(jobs("BF"))
    batch = desk.submit_batch(jobs(NAMES), again=False, limit=4)
    assert (batch.counts["queued"], batch.known, batch.left_out) == (4, 2, 1)
    rows = list(desk.results(batch.id))
    assert [(row.label, row.budget.tokens) for row in rows] == [(name, 900) for name in "ABCDEF"]
    assert rows[-1].metadata == jobs("F")[0]["metadata"]


def test_a_batch_in_pieces_is_stored_whole_or_not_at_all(desk):
    database = desk._servers.database
    database.run("insert into workflows (name, version) values ('chat', 1)")
    busy = {"workflow": "chat", "options": {"thread": "t", "multitask": "reject"}}
    desk.submit(busy)
    with pytest.raises(Conflict, match="is busy"):
        desk.submit_batch([*jobs(NAMES), busy])
    assert len(list(desk.jobs())) == 1
    # Inside a caller's transaction, as under an Idempotency-Key, it leaves the commit to that one.
    with database.connection() as connection, connection.transaction(force_rollback=True):
        desk.submit_batch(jobs(NAMES))
    assert desk.submit_batch(jobs(NAMES)).counts["queued"] == len(list(desk.jobs())) - 1 == 7


def test_large_jobs_come_in_short_pages_that_skip_and_repeat_none(desk, monkeypatch):
    batch = desk.submit_batch(jobs(NAMES))
    monkeypatch.setattr(read, "PAGE_BYTES", 1000)
    page = read.jobs(Context.of(desk._servers), limit=50)
    assert ([job.label for job in page.items], bool(page.next_cursor)) == (["A", "B"], True)
    assert [job.label for job in desk.jobs()] == [row.label for row in desk.results(batch.id)] == NAMES
    assert [job.label for job in desk.jobs(limit=5)] == NAMES[:5]


@pytest.mark.parametrize("items", [[], [{"a": [1]}], [{"a": "茶\n"}, {}, 3]])
def test_a_list_that_is_printed_an_item_at_a_time_is_the_same_json(items, capfd):
    show_json_list(iter(items))
    streamed = capfd.readouterr().out
    show_json(items)
    assert (streamed, json.loads(streamed)) == (capfd.readouterr().out, items)


def test_a_schedule_of_too_many_megabytes_is_refused(desk):
    rows = [{"topic": f"Tea {n}", "metadata": {"note": "a" * 250_000}} for n in range(43)]
    with pytest.raises(BadInput, match="at most 10 MB of jobs"):
        desk.schedules.add("@daily", rows)
    assert desk.schedules.list() == []
