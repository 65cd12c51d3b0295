"""Whether a post is sent at all, and where."""

import pytest

from copydesk_core.base.errors import JobFailure
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.sites import WordPressEntry
from copydesk_worker.services.sites import Publishing


@pytest.mark.parametrize(
    ("url", "refused"),
    [("http://tea-blog.com", True), ("https://tea-blog.com", False), ("http://10.0.0.5", False), ("http://wp", False)],
)
def test_a_password_does_not_cross_the_internet_as_text(monkeypatch, url, refused):
    monkeypatch.setenv("PASS", "secret")
    publishing = Publishing({"blog": WordPressEntry(url=url, user="me", password_env="PASS")}, Redactor())
    try:
        said = publishing.check("blog")
    except JobFailure as failure:
        said = str(failure)
    assert ("must start with https://" in (said or "")) == refused


@pytest.mark.system
def test_neither_a_replay_nor_a_second_site_changes_what_is_on_the_first(newsroom, fleet, wordpress):
    mirror = {"url": wordpress.url, "user": "author", "password_env": "BLOG_PASSWORD"}
    fleet.worker(**{f"sites__mirror__{key}": value for key, value in mirror.items()})
    desk = newsroom(site="blog", live=True)
    job = fleet.wait(desk.submit(topic="Matcha"))
    replay = fleet.wait(desk.replay(job.id, "writer"))
    assert (replay.state, len(wordpress.everything("posts"))) == ("held", 1)

    for site in ("mirror", None):
        (sent,) = desk.results(fleet.wait(desk.publish(job.id, site=site)).id)
        assert sent.result["post"]["site"] == (site or "blog")
    result = desk.job(job.id).result
    assert (result["post"]["link"], [post["site"] for post in result["other_posts"]]) == (
        job.result["post"]["link"],
        ["mirror"],
    )
