"""`copydesk check`, from a file or an address to a report and an exit status."""

import json
from pathlib import Path

import pytest

from copydesk_core.content.results import article_of
from copydesk_core.library import whole_text
from testbed import documents
from testbed.fleet import NOWHERE
from testbed.team import team

MILL = "One stone mill makes 30 grams of matcha powder in an hour."
WRONG = MILL.replace("30", "90")


def test_without_a_model_none_is_called_or_needed(fleet, web):
    documents.folder(mill_md=MILL, draft_md=f"# Mills\n\n{WRONG}\n")
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "COPYDESK_MODEL"):
        del fleet.env[name]
    embedding = {"base_url": f"{web.url}/v1", "name": "vectors", "api_key_env": "NOT_SET"}
    settings = {f"models__embedding__{key}": value for key, value in embedding.items()}
    run = fleet.run("check", "sources/draft.md", "--sources", "sources", "--no-model", "-o", "report.html", **settings)
    assert run.returncode == 3, run.log
    assert f'Not supported: {WRONG} [1]\n  Why: The number "90"' in run.out
    assert (f"[1] mill.md: {MILL}" in run.out, "draft.md" in run.out) == (True, False)
    assert ("No model is configured" in run.log, web.requests, fleet.model.calls) == (False, [], [])
    assert '<details class="unsupported" open>' in Path("report.html").read_text()
    (job,) = fleet.desk.jobs()
    assert (job.label, job.result["markdown"], article_of(job)) == ("draft.md", f"# Mills\n\n{WRONG}\n", None)


def test_a_page_is_checked_against_its_links_with_proof(fleet, web):
    fleet.model.answer = team()
    source = web.add_page("/mill", documents.html("Mills", f"<p>Matcha is a green tea from Japan. {MILL}</p>"))
    body = '<p>A <a href="/mill">stone mill</a> makes 30 grams of matcha powder in an hour.</p>'
    post = web.add_page("/post", documents.html("Matcha powder", body))
    worker = fleet.worker()
    run = fleet.run("check", post, "-o", "report.html")
    assert (run.returncode, f"⟦{MILL[:-1]}⟧." in run.out, source in run.out) == (0, True, True), run.out + run.log
    assert f"<mark>{MILL[:-1]}</mark>." in Path("report.html").read_text()
    (job,) = fleet.desk.jobs()
    assert f"⟦{MILL[:-1]}⟧." in fleet.run("show", job.id).out
    missing = fleet.run("check", f"{web.url}/missing", "--json")
    assert (missing.returncode, json.loads(missing.out)["error"]["code"]) == (1, "no_sources")

    # A private address is read only if it is allowed, whether it is the text's or a link's.
    worker.terminate()
    worker.wait(60)
    del fleet.env["COPYDESK_ALLOW_HOSTS"]
    web.requests.clear()
    Path("post.md").write_text(f"[{MILL}]({source})")
    guarded = fleet.run("check", "post.md", "--no-model")
    assert (guarded.returncode, f"The link {source} could not be read" in guarded.out, web.requests) == (3, True, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.md"], "missing.md is not a file"),
        (["empty.md"], "holds no text"),
        (["long.md"], "takes at most 80,000"),
        (["a.xyz"], "is not a .md"),
        (["a.txt", "-o", "a.txt"], "is the text to check"),
        (["a.txt", "-o", "report.pdf"], "must end in"),
        (["a.txt", "-o", "nowhere/report.html"], "a folder that exists"),
        (["a.txt", "--sources", "nowhere"], "is not a folder"),
        (["a.txt", "--profile", "nobody"], "nobody"),
        ([NOWHERE, "--sources", ".", "--collection", "tea"], "either --sources or --collection"),
    ],
)
def test_bad_input_queues_nothing(command, desk, arguments, message):
    documents.folder(".", empty_md=" ", long_md="Tea is green. " * 6000, a_xyz=MILL, a_txt=MILL)
    run = command("check", *arguments)
    assert (run.returncode, message in run.log, list(desk.jobs())) == (2, True, []), run.log


def test_a_document_is_read_as_markdown_with_its_links():
    body = f'<p>{MILL}</p><h2>Shade</h2><p>See <a href="https://tea.example/a">the growers</a> on black netting.</p>'
    folder = documents.folder(a_html=documents.html("Matcha", body), a_pdf=documents.pdf([MILL]))
    linked = "See [the growers](https://tea.example/a) on black netting."
    assert whole_text.of_file(folder / "a.html") == f"# Matcha\n\n{MILL}\n\n## Shade\n\n{linked}\n"
    assert whole_text.of_file(folder / "a.pdf") == f"{MILL}\n"
