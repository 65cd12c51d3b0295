"""Delivery over real HTTP, by a courier in this process and on a clock that the test moves."""

import asyncio
import base64
import itertools
import threading
from datetime import UTC, datetime

import pytest
import structlog
from standardwebhooks import Webhook
from structlog.testing import capture_logs

from copydesk import BadInput
from copydesk_core.settings.loading import load_settings
from copydesk_worker.runtime import outcomes
from copydesk_worker.runtime.callbacks import outbox, webhook
from testbed.fleet import NOWHERE
from testbed.ledger import Ledger
from testbed.receiver import SECRET, WORKER, Receiver
from testbed.waiting import until


class Office:
    def __init__(self, desk, ledger, loop):
        self.desk, self.ledger, self._loop = desk, ledger, loop
        self.courier = self.hire()

    def hire(self, **settings):
        return outbox.Outbox(self.ledger.database, load_settings(**WORKER | settings), self._loop)

    def event(self, url, result=None):
        self.ledger.heartbeat("w")
        job = self.desk.submit(topic="抹茶", callback_url=url, metadata={"z": 1, "a": 2}).id
        self.ledger.end(job, self.ledger.claim(job, "w"), outcomes.done(result))
        return job

    def deliver(self, id=None):
        """Work until nothing of the id is in flight, and return its latest callback."""
        in_flight = "select 1 from callbacks where token is not null and (%(id)s is null or job_id = %(id)s)"
        until(lambda: self.courier.once() or not self.ledger.sql(in_flight, id=id))
        return next(iter(self.desk.callbacks.list(id)), None)

    def next_wait(self):
        (row,) = self.ledger.sql("select next_attempt_at - clock() as wait from callbacks")
        return row["wait"].total_seconds()


@pytest.fixture
def office(desk, database_url, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    monkeypatch.setattr(outbox, "_PRUNE_SECONDS", 0)
    ledger, loop = Ledger(database_url), asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield Office(desk, ledger, loop)
    until(lambda: not asyncio.all_tasks(loop))
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
    ledger.database.close()


@pytest.fixture
def receiver(office):
    with Receiver() as receiver:
        yield receiver


def test_a_callback_is_signed_and_holds_the_job(office, receiver):
    path = "/webhook-waiting/7?signature=0a1b&x=a%26b"
    job = office.event(receiver.url.replace("//", "//n8n:p%40ss@") + path, {"title": "抹茶\r\n🍵"})
    callback = office.deliver()
    (request,) = receiver.requests
    assert (callback.state, callback.attempts, callback.id) == ("delivered", 1, request.id)
    assert request.verify()["type"] == "job.done"
    assert request.event["data"] == office.desk.job(job).model_dump(mode="json")
    assert list(request.event["data"]["metadata"]) == ["z", "a"]
    assert (request.path, request.headers["Authorization"]) == (path, f"Basic {base64.b64encode(b'n8n:p@ss').decode()}")


def test_retries_start_within_seconds_last_over_a_day_and_keep_their_id(office, receiver):
    receiver.answer = lambda request: (409, {}, [b'{"message": "The execution \\"7\\" is running already."}'])
    office.event(receiver.url)
    waits = []
    while (callback := office.deliver()).state == "pending":
        waits.append(office.next_wait())
        office.ledger.advance(waits[-1] - 0.01)
        assert office.deliver().attempts == callback.attempts
        office.ledger.advance(0.02)
    assert waits[:3] == pytest.approx([1, 5, 15], rel=0.11)
    assert 24 < sum(waits) / 3600 < 32
    assert (callback.state, callback.error) == ("failed", "HTTP 409 Conflict.")

    receiver.answer = lambda request: 204
    office.desk.callbacks.resend(callback.id)
    assert (office.deliver().state, len(receiver.requests)) == ("delivered", len(waits) + 2)
    assert len({(request.id, request.body) for request in receiver.requests}) == 1


@pytest.mark.parametrize(
    ("answer", "state", "error"),
    [
        (410, "failed", "HTTP 410 Gone."),
        ((409, {}, [b'{"message": "The execution \\"7 has finished already."}']), "failed", "has finished"),
        ((409, {}, itertools.repeat(b"x" * 65_536)), "pending", "HTTP 409"),
        ((200, {}, itertools.repeat(b"x" * 65_536)), "delivered", ""),
        ((307, {"Location": "/elsewhere"}, []), "pending", "redirects are not followed"),
        ((404, {"Retry-After": "soon"}, [b"no /hook/s3cret here"]), "pending", "HTTP 404 Not Found."),
        ((200, {"bad header": "s3cret"}, []), "pending", "The request failed"),
        (None, "pending", "ServerDisconnectedError"),
    ],
)
def test_each_reply_is_judged_and_none_gives_away_the_address(office, receiver, monkeypatch, answer, state, error):
    receiver.answer = lambda request: answer
    office.event(receiver.url.replace("//", "//me:s3cret@") + "/hook/s3cret?key=s3cret")
    with capture_logs() as logs:
        monkeypatch.setattr(outbox, "log", structlog.get_logger())
        callback = office.deliver()
    assert (callback.state, len(receiver.requests), len(logs)) == (state, 1, int(state != "delivered"))
    assert error in (callback.error or "")
    assert "s3cret" not in f"{callback!r} {logs}"


@pytest.mark.parametrize(("asked", "wait"), [("120", 120), ("9" * 400, 3600)], ids=["minutes", "absurd"])
def test_retry_after_is_obeyed_up_to_an_hour(office, receiver, asked, wait):
    receiver.answer = lambda request: (429, {"Retry-After": asked}, [])
    office.event(receiver.url)
    office.deliver()
    assert office.next_wait() == wait


def test_a_receiver_that_is_down_or_silent_is_named(office, receiver, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 0.2)
    receiver.hold()
    assert office.deliver(office.event(receiver.url)).error == "No answer within 0.2 s."
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 20)
    error = office.deliver(office.event(f"{NOWHERE}/s3cret")).error
    assert "Cannot connect to host 127.0.0.1" in error
    assert "s3cret" not in error


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_address_is_refused_until_it_is_allowed(office, receiver, host):
    office.courier = office.hire(allow_hosts=[])
    job = office.event(f"http://{host}:{receiver.server_port}/")
    assert f"add {host!r} to allow_hosts" in office.deliver().error
    assert receiver.requests == []

    office.courier = office.hire(allow_hosts=[host])
    office.desk.callbacks.resend(job)
    assert office.deliver().state == "delivered"


def test_a_slow_receiver_with_thousands_pending_delays_no_other(office, receiver):
    receiver.hold()
    office.desk.cancel(office.desk.submit_batch([{"topic": "Tea", "callback_url": receiver.url}] * 2000).id)
    until(lambda: office.courier.once() or len(receiver.requests) == outbox.PER_RECEIVER)
    with Receiver() as quick:
        assert office.deliver(office.event(quick.url)).state == "delivered"
    assert [request.status for request in receiver.requests] == [None] * outbox.PER_RECEIVER


def test_an_attempt_that_is_not_heard_of_is_made_again_and_its_late_word_ignored(office, receiver):
    receiver.answer = lambda request: receiver.released.wait() and 500
    office.event(receiver.url)
    frozen, office.courier = office.courier, office.hire()
    frozen.once()
    until(lambda: receiver.requests)
    office.courier.once()
    assert office.desk.callbacks.list()[0].attempts == 1

    receiver.answer = lambda request: 204
    office.ledger.advance(outbox.LEASE.total_seconds())
    assert office.deliver().state == "delivered"
    receiver.released.set()
    until(lambda: frozen.once() or frozen.can_leave())
    assert office.desk.callbacks.list()[0].state == "delivered"
    assert len({request.id for request in receiver.requests}) == 1


def test_rows_go_when_they_are_old_or_their_job_is_deleted_but_not_before_delivery(office, receiver):
    receiver.answer = lambda request: 410 if request.path == "/gone" else 204
    deleted, delivered, failed = (office.event(receiver.url + path) for path in ("/", "/", "/gone"))
    office.desk.delete(deleted)
    office.deliver()
    assert {request.event["data"]["id"] for request in receiver.requests} == {deleted, delivered, failed}
    for days, kept in [(0, [failed, delivered]), (7, [failed]), (23, [])]:
        office.ledger.advance(days * 86_400)
        office.deliver()
        assert [each.job_id for each in office.desk.callbacks.list()] == kept


def test_a_notice_is_left_to_a_worker_that_has_the_address(office, receiver):
    office.ledger.heartbeat("w", outages=["default"], notifies=True)
    assert office.deliver().attempts == 0
    office.courier = office.hire(notify_url=f"{receiver.url}/ops")
    assert (office.deliver().receiver, receiver.requests[0].verify()["type"]) == ("notify_url", "endpoint.paused")


def test_a_huge_result_is_left_out(office, receiver):
    office.event(receiver.url, {"markdown": "茶" * 400_000})
    office.deliver()
    event = receiver.requests[0].verify()
    assert (event["result_omitted"], event["data"]["result"], event["data"]["state"]) == (True, None, "done")


def test_with_no_secret_set_every_worker_signs_with_the_hubs_own(office, receiver):
    for _ in range(2):
        office.courier = office.hire(webhook_secret=None)
        office.deliver(office.event(receiver.url))
    assert ["webhook-signature" in each.headers for each in receiver.requests] == [True, True]
    hubs = Webhook(office.desk.callbacks.secret())
    assert [hubs.verify(each.body, each.headers)["type"] for each in receiver.requests] == ["job.done"] * 2


@pytest.mark.parametrize(
    "secret",
    ["hunter2", SECRET[6:], "whsec_", "whsec_c2hvcnQ=", SECRET + "!", "whsec_" + "密" * 40, "whsec_" + "A" * 99],
)
def test_a_malformed_secret_is_refused(secret):
    with pytest.raises(BadInput, match="whsec_ followed by 24 to 64 bytes"):
        webhook.signer(secret)


def test_a_secret_needs_no_padding():
    now = datetime.now(UTC)
    assert webhook.signer(SECRET.rstrip("=")).sign("id", now, "{}") == Webhook(SECRET).sign("id", now, "{}")
