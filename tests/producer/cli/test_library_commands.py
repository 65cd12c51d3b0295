import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from copydesk.cli import app
from copydesk.hosting.default_model import with_a_model
from copydesk_core.settings.loading import load_settings
from testbed.documents import folder, pdf
from testbed.site import Page, Site, embeddings


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


@pytest.fixture
def endpoint(monkeypatch):
    with Site() as site:
        site.pages["/v1/embeddings"] = embeddings(["tea"])
        monkeypatch.setenv("COPYDESK_MODELS__EMBEDDING__BASE_URL", f"{site.url}/v1")
        monkeypatch.setenv("COPYDESK_MODELS__EMBEDDING__NAME", "vectors")
        yield site


def test_add_search_list_and_remove(database_url, monkeypatch):
    monkeypatch.setenv("COPYDESK_DATABASE_URL", database_url)
    folder(a_md="# 乌龙\nOolong is \x1b[2J rolled.", b_md="Oolong.", scan_pdf=pdf([]))
    added = run("library add sources --collection tea --json")
    assert (added.exit_code, json.loads(added.stdout)["documents"]) == (0, 2)
    assert "scan.pdf has no text" in added.stderr
    (hit,) = json.loads(run("library search rolled oolong --limit 1 --json").stdout)
    assert (hit["source"], hit["title"]) == ("a.md", "乌龙")
    assert "is \ufffd[2J rolled" in run("library search 乌龙 --collection tea").stdout
    assert run("library remove b.md").stdout == "Documents removed: 1.\n"
    assert run("library list").stdout.splitlines()[1].split() == ["tea", "a.md", "1", "乌龙"]
    run("library remove --all --collection tea")
    assert json.loads(run("library list --json").stdout) == []


def test_add_fails_if_vectors_cannot_be_made_but_keeps_the_documents(desk, database_url, monkeypatch, endpoint):
    monkeypatch.setenv("COPYDESK_DATABASE_URL", database_url)
    endpoint.pages["/v1/embeddings"] = Page("No such model", status=404)
    added = run(f"library add {folder(a_md='Tea.')}")
    assert (added.exit_code, bool(desk.library.list())) == (1, True)
    assert "No such model" in added.stderr


def test_probe_asks_an_embedding_model_for_vectors_and_not_for_chat(endpoint):
    for line in ("probe --json", "probe embedding --json"):
        (finding,) = json.loads(run(line).stdout)
        assert (finding["model"], finding["reachable"], finding["problem"]) == ("vectors", True, None)
    assert set(endpoint.paths) == {"/v1/embeddings"}
    endpoint.pages.clear()
    assert run("probe").exit_code == 1


def test_the_local_model_still_stands_in_beside_an_embedding_model(endpoint, monkeypatch):
    monkeypatch.setenv("LLAMA_API_KEY", "")
    local = SimpleNamespace(api_key="key", base_url=endpoint.url, name="small", context=4096, slots=1)
    settings = with_a_model(SimpleNamespace(settings=load_settings(), local_model=local))
    assert {name: entry.name for name, entry in settings.models.items()} == {"embedding": "vectors", "default": "small"}
