"""Nothing is written or sent to a site that a person did not ask for."""

import json

import pytest

from copydesk import BadInput, Client, Conflict
from copydesk_core.ledger import SQL
from copydesk_worker.runtime import outcomes
from testbed.ledger import Ledger

SHEET = [{"topic": "A"}, {"custom_id": "b", "topic": "B"}]


@pytest.fixture
def ledger(database_url):
    ledger = Ledger(database_url)
    ledger.heartbeat("w", slots=9)
    yield ledger
    ledger.database.close()


def hold(ledger, job, token=None):
    assert ledger.end(job.id, token or ledger.claim(job.id, "w"), outcomes.held("review", {}, ["question"]))


def states(desk, batch):
    return [job.state for job in desk.results(batch.id)]


@pytest.mark.parametrize("again", [False, True])
def test_retry_leaves_a_row_that_has_been_submitted_again(desk, again):
    first = desk.cancel(desk.submit_batch([*SHEET, {"topic": "C"}], again=again).id)
    second = desk.submit_batch([SHEET[0], {"custom_id": "b", "topic": "B, reworded"}], again=again)
    assert states(desk, desk.retry(first.id)) == ["cancelled", "cancelled", "queued"]
    with pytest.raises(Conflict, match=f"{next(desk.results(second.id)).id} has taken its place"):
        desk.retry(next(desk.results(first.id)).id)


def test_of_two_cancelled_submits_of_a_sheet_only_the_first_to_be_retried_runs(desk):
    first = desk.cancel(desk.submit_batch(SHEET, again=False).id)
    second = desk.cancel(desk.submit_batch(SHEET, again=False).id)
    assert states(desk, desk.retry(first.id)) == ["queued", "queued"]
    assert states(desk, desk.retry(second.id)) == ["cancelled", "cancelled"]


def test_a_row_that_was_asked_for_twice_can_still_be_retried(desk):
    desk.submit_batch(SHEET)
    second = desk.cancel(desk.submit_batch(SHEET, again=True).id)
    assert states(desk, desk.retry(second.id)) == ["queued", "queued"]


def test_a_rejected_row_stays_known(desk, ledger):
    rejected, cancelled = desk.results(desk.submit_batch(SHEET).id)
    for job in (rejected, cancelled):
        hold(ledger, job)
    desk.reject(rejected.id)
    desk.cancel(cancelled.id)
    assert [job.action for job in desk.dry_run(SHEET, again=False)] == ["known", "queue"]
    assert states(desk, desk.submit_batch(SHEET, again=False)) == ["cancelled", "queued"]
    assert desk.retry(rejected.id).state == "queued"


@pytest.mark.parametrize("itself", [False, True], ids=["by a person", "by itself"])
def test_a_decision_starts_no_job_of_a_paused_batch(desk, ledger, itself):
    batch = desk.submit_batch([{"topic": topic} for topic in "ABC"])
    before, after, asking = desk.results(batch.id)
    hold(ledger, before)
    ledger.end(asking.id, ledger.claim(asking.id, "w"), outcomes.held("interrupt", {}, ["question"]))
    token = ledger.claim(after.id, "w")
    ledger.sql("select pause_batch(%(id)s, 'a cause')", id=batch.id) if itself else desk.pause(batch.id)
    hold(ledger, after, token)
    decided = [desk.approve(before.id), desk.revise(after.id, "Shorter"), desk.reply(asking.id, "yes")]
    assert ([job.reason for job in decided], ledger.dispatch()) == (["paused"] * 3, [])
    desk.retry(batch.id) if itself else desk.resume(batch.id)
    assert len(ledger.dispatch()) == 3


def finished(desk, ledger, **fields):
    job = desk.submit(topic="A", **fields)
    assert ledger.end(job.id, ledger.claim(job.id, "w"), outcomes.done({"title": "A"}))
    return job


def attach(ledger, job, site, link="first"):
    ledger.sql(SQL["attach_post"], of=job.id, site=site, post=json.dumps({"site": site, "link": link}))


def order(desk, job, **options):
    (made,) = desk.results(desk.publish(job.id, **options).id)
    return made.input["site"], made.input.get("live")


def test_publish_goes_to_the_articles_own_site_and_keeps_each_sites_link(desk, ledger):
    job = finished(desk, ledger, site="own")
    for site, link in (("own", "1"), ("mirror", "2"), ("third", "3"), ("mirror", "4")):
        attach(ledger, job, site, link)
    result = desk.job(job.id).result
    assert [post["link"] for post in (result["post"], *result["other_posts"])] == ["1", "3", "4"]
    assert (order(desk, job), order(desk, job, site="mirror")) == (("own", None), ("mirror", None))

    homeless = finished(desk, ledger)
    attach(ledger, homeless, "mirror")
    assert order(desk, homeless) == ("mirror", None)
    attach(ledger, homeless, "third")
    with pytest.raises(BadInput, match="several sites: mirror, third"):
        desk.publish(homeless.id)


def test_publish_uses_the_profile_that_the_article_was_written_under(desk, ledger, database_url):
    with Client(database_url=database_url, profiles={"blog": {"site": "own", "live": True}}) as before:
        job = finished(before, ledger, profile="blog")
    attach(ledger, job, "mirror")
    assert (order(desk, job), order(desk, job, live=False)) == (("own", True), ("own", False))
    with Client(database_url=database_url, profiles={"blog": {"site": "new"}}) as after:
        assert order(after, job) == ("own", None)
