"""Steps that plug-ins add to the article team."""

import runpy
from itertools import permutations

import pytest

from copydesk import BadInput
from copydesk_worker import JobFailure, article_step
from copydesk_worker.plugins.article_steps import ARTICLE_STEPS
from testbed.offline_team import DOCUMENTS, citing, post_of, write
from testbed.servers import REPOSITORY
from testbed.team import APPROVE, judge, padded, revise, sentences, team

TEXT = "# Matcha\n\nMatcha is ground between stones [granite]. It grows in the shade [days]."
UNATTENDED = {"hold": "flagged"}


@pytest.fixture(autouse=True)
def _no_steps_left():
    yield
    ARTICLE_STEPS.clear()


def run(text=TEXT, profile=UNATTENDED, **options):
    return write(profile=profile, **{"writer": [padded(citing(text))]} | options)


def replacing(old, new, name="polish", after="editor"):
    article_step(name, after=after)(lambda kit, article: {"markdown": article["markdown"].replace(old, new, 1)})


def route(job):
    return " ".join(step for step in job.steps if step != "supervisor").partition("writer ")[2]


def highlighted(result):
    claims = sorted(result["review"]["claims"], key=lambda claim: claim["start"])
    return [result["markdown"][claim["start"] : claim["end"]] for claim in claims]


def test_the_example_adds_a_social_post_to_every_article():
    runpy.run_path(str(REPOSITORY / "examples/social_post.py"))
    job = run(social=["Stones and shade."])
    assert (job.state, job.result["extras"]) == ("done", {"social": {"post": "Stones and shade."}})
    assert job.calls[-1].prompt.endswith("# Matcha\n\nMatcha is ground between stones.\nIt grows in the shade.")
    assert run(social=["Tea! " * 60]).result["extras"]["social"]["post"] == "Matcha"

    decisions = [("edit", "# Tea\n\nMatcha is ground [1]."), ("revise", "Longer."), ("approve", "")]
    job = run(profile={}, decisions=decisions, social=["First.", "Second.", "Third.", "Fourth."])
    assert (job.state, job.result["extras"]["social"]["post"]) == ("done", "Third.")


def test_the_order_does_not_depend_on_which_plug_in_loads_first():
    for steps in permutations({"b": "seo", "a": "seo", "c": "a"}.items()):
        ARTICLE_STEPS.clear()
        for name, after in [*steps, ("last", "publisher"), ("early", "writer")]:
            article_step(name, after=after)(lambda kit, article: None)
        job = run(profile=UNATTENDED | {"seo": True}, reviewer=[APPROVE, '{"1": "supported", "2": "supported"}'])
        assert (route(job), "extras" in job.result) == (
            "reviewer editor assembler early seo seo_check a c b last",
            False,
        )


@pytest.mark.parametrize(
    ("steps", "error"),
    [
        ({"a": "editer"}, "'a' follows an unknown step 'editer' .did you mean 'editor'"),
        ({"a": "b", "b": "a"}, "a, b wait for each other"),
        ({"seo": "editor"}, "name of a built-in one"),
        ({"a": "planner"}, "needs a text"),
        ({"a": "queries"}, "needs a text"),
        ({"a b": "editor"}, "needs a name of letters"),
        ({"a": ["seo"]}, "the one step that it follows"),
    ],
)
def test_a_step_that_has_no_place_is_named(steps, error):
    def build():
        for name, after in steps.items():
            article_step(name, after=after)(lambda kit, article: None)
        run()

    with pytest.raises(BadInput, match=error):
        build()


@pytest.mark.parametrize(
    ("returned", "error"),
    [
        ("A post.", "a dict or None, not str"),
        ({"review": {"approved": True}}, "cannot change 'review'"),
        ({"markdown": None}, "the whole text"),
        ({"findings": "Too dull."}, "a list of strings"),
    ],
)
def test_what_a_step_may_not_return(returned, error):
    article_step("odd")(lambda kit, article: returned)
    with pytest.raises(JobFailure, match=f"'odd' .*{error}"):
        run()


def test_a_step_gets_a_copy_and_may_return_all_of_it():
    plain = run().result
    article_step("meddle")(lambda kit, article: article["review"]["claims"].clear())
    article_step("whole")(lambda kit, article: article | {"job": kit.job.id})
    assert run().result == plain | {"extras": {"whole": {"job": "job_test"}}}


@pytest.mark.parametrize("after", ["editor", "assembler", "approval"])
def test_a_steps_finding_holds_the_article_until_a_person_approves_it(after):
    article_step("legal", after=after)(lambda kit, article: {"findings": ["Ask a lawyer."]})
    job = run()
    assert (job.state, job.result["review"]["findings"]) == ("held", ["Ask a lawyer."])
    assert run(decisions=[("approve", "")]).state == "done"


def test_changed_text_keeps_its_highlights_and_only_what_is_new_is_judged():
    plain = run().result
    replacing("Matcha is", "## 🍵 In short\n\nRead [our guide](https://tea.example/guide) first.\n\nMatcha is")
    job = run()
    new = ["🍵 In short", "Read [our guide](https://tea.example/guide) first."]
    assert (job.state, route(job)) == ("done", "reviewer editor assembler polish reviewer assembler")
    assert highlighted(job.result) == ["Matcha", *new, *highlighted(plain)[1:]]
    assert list(sentences(job.calls[-1]).values()) == new
    assert job.result["sources"] == plain["sources"]
    assert job.result["review"]["notes"] == ["The step 'polish' has changed the text, which was then reviewed again."]
    assert 'href="https://tea.example/guide"' in post_of(job.result)["content"]


def test_a_section_that_cites_nothing_can_be_added_to_an_article_of_several_parts():
    replacing("\n\n## References", "\n\n## Where next\n\nCome again.\n\n## References")
    job = run(fields={"words": 2500})
    assert job.steps.count("writer") == 2
    assert (job.state, highlighted(job.result)[-2:]) == ("done", ["Where next", "Come again."])


def test_two_steps_change_the_text_once_each_and_the_others_see_the_last_of_it():
    article_step("a")(lambda kit, article: {"length": len(article["markdown"])})
    for name in "bc":
        article_step(name)(lambda kit, article, name=name: {"markdown": f"{article['markdown']}\nEnjoy, {name}."})
    result = run().result
    assert "\n\nEnjoy, b.\n\nEnjoy, c.\n\n## References" in result["markdown"]
    assert result["extras"] == {"a": {"length": len(result["markdown"])}}


SECRET = "Our supplier in Uji lets matcha go at cost, so long as nobody else in the trade hears of it from us."
CHINESE = "Matcha 的供应商同意按成本价给我们供货，条件是绝不能让同行里的任何其他人知道这件事。"


@pytest.mark.parametrize(
    ("added", "finding"),
    [
        ("It cures colds [1].", "No passage says so."),
        ("## It cures colds\n\nEnjoy.", "No passage says so."),
        ("| It cures colds |\n|---|\n| Enjoy |", "No passage says so."),
        ("It grows for 90 days [2].", "90"),
        ("It is green [3].", "[3]"),
        ("```\nIt is magic.\n```", "a block of code"),
        ("See mill\\_notes&#46;md.", "not public"),
        (f'> "{DOCUMENTS["mill_notes.md"]}" [1]', "copied from a document that is not public"),
        ("- " + SECRET.replace(", ", "\n- "), "copied from a document that is not public"),
        (f"“{CHINESE[7:]}”", "copied from a document that is not public"),
        ("Buy at https://spam.example/now today.", "a web address"),
    ],
)
def test_what_a_step_adds_does_not_slip_past_the_review(added, finding):
    replacing("\n\n## References", f"\n\n{added}\n\n## References")
    documents = DOCUMENTS | {"deal.md": SECRET, "zh.md": CHINESE}
    documents["whisk.md"] = "Matcha is sold at https://spam.example/now only."
    fields = {"words": 400, "sources": list(documents)}
    job = run(documents=documents, fields=fields, reviewer=[judge(colds="No passage says so.")])
    assert (job.state, [call.role for call in job.calls].count("writer")) == ("held", 1)
    assert finding in " ".join(job.result["review"]["findings"])


def test_a_step_has_no_say_in_the_references_and_a_title_in_new_words_is_reviewed():
    plain = run().result
    replacing("[1] Internal document", "[1] mill_notes.md")
    replacing("# Matcha", "# MATCHA!", "shout")
    job = run()
    assert (job.state, job.result["markdown"]) == ("done", plain["markdown"].replace("# Matcha", "# MATCHA!"))
    replacing("# MATCHA!", "# Matcha cures colds", "title")
    job = run(reviewer=[judge(colds="No source says so.")])
    assert (job.state, job.result["review"]["findings"]) == ("held", ["“Matcha cures colds” No source says so."])


@pytest.mark.parametrize(
    "flawed",
    [
        {"reviewer": [revise("It is off the topic."), APPROVE]},
        {"reviewer": [judge(shade="It does not."), APPROVE]},
        {"fields": {"outline": "History"}},
        {"text": f"{TEXT} Matcha is at https://spam.example/now today."},
    ],
)
def test_a_step_does_not_clear_the_writers_findings(flawed):
    def findings():
        options = {key: value.copy() if isinstance(value, list) else value for key, value in flawed.items()}
        return [each.rpartition("”")[2] for each in run(**options).result["review"]["findings"]]

    before = [each for each in findings() if not each.startswith("Not checked")]
    article_step("polish")(lambda kit, article: {"markdown": article["markdown"].replace("Matcha is", "The tea is")})
    assert findings() == before != []


def test_a_persons_text_is_the_last_word_and_a_change_after_their_approval_is_shown_to_them():
    replacing("between stones", "between granite stones")
    job = run(profile={}, decisions=[("edit", "# Tea\n\nMatcha is ground between stones [1].")])
    assert job.result["markdown"].startswith("# Tea\n\nMatcha is ground between stones [1].")
    assert "left as it was edited" in job.result["review"]["notes"][0]
    assert "granite stones" in run(profile={}, decisions=[("revise", "Again.")]).result["markdown"]

    replacing("the shade", "the shade for 20 days", "late", after="approval")
    job = run(profile={}, decisions=[("approve", "")])
    assert (job.state, "for 20 days" in job.result["markdown"]) == ("held", True)


def test_a_worker_without_the_plug_in_skips_no_step(fleet, model):
    fleet.desk.library.add(REPOSITORY / "examples/demo/sources")
    model.answer = team(social=["First.", "Second."])
    desk = fleet.client(profiles={"default": {"words": 120, "hold": "all"}})
    having = fleet.worker(plugins="examples.social_post")
    approved, edited = (fleet.wait(desk.submit(topic="How matcha is made")) for _ in range(2))
    having.terminate()
    having.wait(60)

    fleet.worker(plugins="")
    assert fleet.wait(desk.approve(approved.id)).result["extras"] == {"social": {"post": "First."}}
    calls = len(model.calls)
    error = fleet.wait(desk.edit(edited.id, "# Tea\n\nMatcha is ground [1].")).error
    assert (error.code, "the step 'social'" in error.message, len(model.calls)) == ("workflow_changed", True, calls)

    # Either worker may take it, and the one that lacks the step leaves it to the other.
    model.answer = team(social=["Third."])
    fleet.worker(plugins="examples.social_post")
    job = fleet.wait(desk.retry(edited.id))
    assert (job.state, job.result["title"], job.result["extras"]["social"]["post"]) == ("held", "Tea", "Third.")
