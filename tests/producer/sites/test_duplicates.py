"""A job whose site has its topic is held before it pays."""

import json

import pytest
from httpx import Response

from copydesk import BadInput
from testbed.relay import Relay
from testbed.team import team
from testbed.tiny_cms import TOKEN, TinyCms


def test_a_duplicate_is_held_for_nothing_until_a_person_chooses(room):
    post = room.post("How to brew oolong tea")
    room.post("如何保存普洱茶")
    english, chinese = room.write("Brewing oolong: a beginner's guide", "普洱茶的储存技巧")
    assert [(job.state, job.reason, job.usage.calls) for job in (english, chinese)] == [("held", "duplicate", 0)] * 2
    assert english.result["matches"][0]["link"] == post["url"]
    assert f"“How to brew oolong tea” ({post['url']})" in room.fleet.run("show", english.id).out
    assert room.desk.reject(chinese.id).state == "cancelled"
    written = room.fleet.wait(room.desk.approve(english.id))
    assert (written.state, written.result["review"]["approved_by"], len(room.cms.entries)) == ("done", None, 3)


def test_the_researchers_call_catches_a_topic_that_shares_no_word_with_its_post(room):
    post = room.post("Worm bins for apartments", "Red wigglers eat scraps.")
    room.script(researcher=[{"covered_by": "P1", "queries": ["matcha"]}])
    (job,) = room.write("Vermicomposting with matcha")
    assert "P1. Worm bins for apartments: Red wigglers eat scraps." in room.prompts("researcher")[0]
    assert (job.reason, job.usage.calls, job.result["matches"][0]["link"]) == ("duplicate", 1, post["url"])
    assert room.fleet.wait(room.desk.approve(job.id)).state == "done"
    assert len(room.prompts("researcher")) == 1


@pytest.mark.parametrize("named", [1, 2])
def test_only_a_listed_post_that_is_still_there_holds_the_job(room, named):
    post = room.post("Worm bins for apartments")

    def researcher(call):
        if named == 1:
            del room.cms.entries[post["key"]]
        return json.dumps({"covered_by": named, "queries": ["matcha"]})

    room.model.answer = team(researcher=[researcher])
    assert room.write("Vermicomposting with matcha")[0].state == "done"


def test_a_person_can_have_the_post_refreshed_instead(room):
    post = room.post("How to brew oolong tea")
    held, _, of_a_row = room.write("Oolong tea brewing", "Matcha cake", "A matcha cake")
    job = room.desk.refresh(held.id)
    assert (job.workflow, job.input["url"], job.profile) == ("copydesk.refresh", post["url"], "blog")
    assert room.desk.job(held.id).state == "cancelled"
    with pytest.raises(BadInput, match="no live post"):
        room.desk.refresh(of_a_row.id)
    assert room.desk.job(of_a_row.id).state == "held"


def test_rows_are_compared_with_earlier_rows_and_with_drafts(room):
    first, second, other = room.write("How matcha is made", "The making of matcha", "How sencha is made")
    assert (first.state, second.reason, other.state) == ("done", "duplicate", "done")
    assert second.result["matches"][0]["job_id"] == first.id
    room.desk.reject(second.id)
    (later,) = room.write("how Matcha is made")
    assert [each["link"] for each in later.result["matches"]] == [first.result["post"]["link"]]
    room.desk.reject(later.id)
    del room.cms.entries[first.result["post"]["id"]]
    assert room.write("How matcha is made")[0].state == "done"


def refuse_posts(room):
    room.relay.answer = lambda request: Response(400) if request.method == "POST" else room.cms.answer(request)


def test_a_retried_job_is_held_if_a_later_one_has_taken_its_topic(room):
    refuse_posts(room)
    (failed,) = room.write("How matcha is made")
    room.relay.answer = room.cms.answer
    (later,) = room.write("The making of matcha")
    assert (failed.state, later.state) == ("failed", "done")
    held = room.fleet.wait(room.desk.retry(failed.id))
    assert (held.reason, held.result["matches"][0]["job_id"], len(room.cms.entries)) == ("duplicate", later.id, 1)
    written = room.fleet.wait(room.desk.approve(held.id))
    assert (written.state, written.usage.calls, len(room.cms.entries)) == ("done", failed.usage.calls, 2)


def test_a_retried_job_is_not_held_for_what_it_may_repeat_or_what_repeats_it(room):
    room.post("How matcha is made")
    refuse_posts(room)
    first, second = room.write("The making of matcha", "How matcha is made")
    assert room.fleet.wait(room.desk.approve(first.id)).state == "failed"
    room.relay.answer = room.cms.answer
    assert (room.fleet.wait(room.desk.retry(first.id)).state, second.reason) == ("done", "duplicate")


def test_again_skips_the_check_and_a_typed_topic_does_not(room):
    room.post("Matcha")
    typed = ("submit", "--topic", "Matcha", "--profile", "blog", "--wait", "--json")
    assert room.fleet.run(*typed).json()["counts"]["held"] == 1
    assert room.fleet.run(*typed, "--again").json()["counts"]["done"] == 1
    assert room.fleet.wait(room.desk.submit(topic="Matcha", profile="blog", options={"again": True})).state == "done"


def test_a_job_sees_a_post_of_a_moment_ago_and_none_that_is_gone(room):
    old = room.post("How matcha is made")
    room.fleet.wait(room.desk.sites.sync("blog"))
    del room.cms.entries[old["key"]]
    room.post("Whisking matcha")
    assert [job.state for job in room.write("How matcha is made", "How to whisk matcha")] == ["done", "held"]


def test_a_dry_run_reads_the_site_names_the_post_and_leaves_no_job(room):
    post = room.post("How to brew oolong tea")
    (room.fleet.folder / "topics.csv").write_text("topic\nOolong tea brewing\nMatcha cake\nA matcha cake\nSencha\n")
    order = ("submit", "topics.csv", "--profile", "blog", "--dry-run")
    shown = room.fleet.run(*order).out
    assert f"row 2, “Oolong tea brewing”, may repeat “How to brew oolong tea” ({post['url']})" in shown
    assert "row 4, “A matcha cake”, may repeat “Matcha cake” (row 3)" in shown
    assert shown.count("Would be held") == 2
    assert [job["duplicate_of"] for job in room.fleet.run(*order, "--again", "--json").json()] == [None] * 4
    assert (list(room.desk.jobs()), room.desk.status().batches, room.model.calls) == ([], [], [])


def test_a_job_without_a_site_asks_no_site_and_makes_no_other_call(room):
    room.post("Matcha")
    (job,) = room.write("Matcha", profile=None, words=120)
    assert [call.role for call in room.model.calls] == ["researcher", "planner", "writer", "reviewer", "editor"]
    assert (job.state, room.relay.requests) == ("done", [])


def with_embeddings(site, embedder):
    keys = {"SITES__BLOG__PROVIDER": "tiny", "SITES__BLOG__URL": site.url, "SITES__BLOG__TOKEN_ENV": "BLOG_TOKEN"}
    keys |= {"MODELS__EMBEDDING__BASE_URL": embedder.url, "MODELS__EMBEDDING__NAME": "kinds"}
    keys |= {"PLUGINS": "examples.tiny_cms", "PROFILES__DEFAULT__SITE": "blog"}
    return {f"COPYDESK_{key}": value for key, value in keys.items()} | {"BLOG_TOKEN": TOKEN}


def test_a_dry_run_starts_a_worker_and_an_embedding_model_finds_what_shares_no_word(fleet, model):
    def embed(request):
        texts = json.loads(request.body)["input"]
        if "Censored" in texts:
            return Response(400, json={"error": {"message": "Input data may contain inappropriate content."}})
        kinds = [("worm", "vermi"), ("train",), ("oolong",)]
        vectors = [[0.05 + any(word in text.lower() for word in kind) for kind in kinds] for text in texts]
        return Response(200, json={"data": [{"index": n, "embedding": each} for n, each in enumerate(vectors)]})

    cms, model.answer = TinyCms(), team()
    for title in ("Worm bins for apartments", "Censored", "Oolong"):
        cms.add(headline=title, state="live")
    with Relay(cms.answer) as site, Relay(embed) as embedder:
        fleet.env |= with_embeddings(site, embedder)
        assert "may repeat “Oolong”" in fleet.run("submit", "--topic", "Oolong", "--dry-run").out
        assert embedder.requests == []
        fleet.worker()
        job = fleet.wait(fleet.desk.submit(topic="Vermicomposting in a flat", site="blog"))
    assert ([each["title"] for each in job.result["matches"]], model.calls) == (["Worm bins for apartments"], [])


def test_a_job_spends_one_share_of_its_calls_on_titles_however_often_it_compares_meanings(fleet, model):
    def embed(request):
        texts = json.loads(request.body)["input"]
        vectors = [[1, 0] if "Kettle" in text else [0, 1] for text in texts]
        return Response(200, json={"data": [{"index": n, "embedding": each} for n, each in enumerate(vectors)]})

    cms, model.answer = TinyCms(), team()
    for number in range(40):
        cms.add(headline=f"Kettle {number}", state="live")
    with Relay(cms.answer) as site, Relay(embed) as embedder:
        fleet.env |= with_embeddings(site, embedder)
        fleet.worker()
        desk = fleet.client(profiles={"default": {"max_calls": 10, "search": ["library"]}})
        fleet.wait(desk.submit(topic="Trains", site="blog"))
    embedded = [text for each in embedder.requests for text in json.loads(each.body)["input"] if "Kettle" in text]
    assert len(embedded) == 10
