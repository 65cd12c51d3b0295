import asyncio
import json

import psycopg
import pytest

from copydesk import BadInput, Client, Unavailable
from copydesk_core.library import vectors
from copydesk_core.library.embeddings import embed
from copydesk_core.library.search import Query, Search
from copydesk_core.library.store import LIBRARY_SQL
from copydesk_core.settings.models import ModelSettings
from testbed.documents import folder
from testbed.site import Page, Site, embeddings

PATH = "/v1/embeddings"
MEANINGS = ["matcha|抹茶", "coffee|咖啡", "cocoa|可可"]


@pytest.fixture
def endpoint():
    with Site() as site:
        site.pages[PATH] = embeddings(MEANINGS)
        yield site


def client(database_url, endpoint, name="small"):
    return Client(database_url=database_url, models={"embedding": {"base_url": f"{endpoint.url}/v1", "name": name}})


def drinks():
    return folder(a_md="Matcha is ground by stone.", b_md="Coffee is roasted in Yirgacheffe.", c_md="怎样修自行车。")


def best(desk, query, **options):
    return desk.library.search(query, **options)[0].source


def test_a_chinese_query_finds_english_documents_that_were_added_earlier(desk, database_url, endpoint):
    desk.library.add(drinks())
    with client(database_url, endpoint) as desk:
        assert best(desk, "怎样制作抹茶") == "c.md"
        assert desk.library.add(folder("more", d_md="Cocoa is fermented."), collection="more").embedded == 4
        assert (best(desk, "怎样制作抹茶"), best(desk, "Yirgacheffe")) == ("a.md", "b.md")
        assert all(hit.score > 0 for hit in desk.library.search("咖啡"))
        assert best(desk, "抹茶", collection="more") == "d.md"
        assert desk.library.add(drinks()).embedded == 0
        desk.library.remove("a.md")
        assert best(desk, "抹茶") != "a.md"


@pytest.mark.parametrize(("name", "size"), [("it's 100% {new}", 8), ("small", 16), ("small", 4096)])
def test_another_model_or_size_leaves_words_working_until_the_next_add(database_url, endpoint, name, size):
    with client(database_url, endpoint) as desk:
        desk.library.add(drinks())
    endpoint.pages[PATH] = embeddings(MEANINGS[::-1], size)
    with client(database_url, endpoint, name) as desk:
        assert (desk.library.search("抹茶"), best(desk, "matcha")) == ([], "a.md")
        assert desk.library.add(drinks()).embedded == 3
        assert best(desk, "抹茶") == "a.md"


def test_a_large_library_is_searched_through_the_index(database_url, endpoint, ledger):
    with client(database_url, endpoint) as desk:
        desk.library.add(drinks())
        ledger.database.run("update collections set passages = 100000")
    with client(f"{database_url}?options=-cenable_sort%3Doff", endpoint) as desk:
        assert best(desk, "咖啡") == best(desk, "咖啡", collection="default") == "b.md"
        params = Search([Query("", 1, [1] * 8)], None, model="small").params
        scans = "select pg_stat_get_xact_numscans(oid) as scans from pg_class where relname ~ '^embeddings_[0-9a-f]+$'"
        assert desk._servers.database.run(LIBRARY_SQL["search"] + scans, **params)[0]["scans"]


def test_an_outage_loses_neither_documents_nor_vectors_that_were_paid_for(database_url, endpoint, monkeypatch, caplog):
    monkeypatch.setattr(vectors, "RETRY_SECONDS", (0,))
    working, down = endpoint.pages[PATH], Page("Bad gateway", status=502)
    endpoint.pages[PATH] = lambda request: down if "number 0." in str(request.json) else working(request)
    sources = folder(**{f"d{n}_md": f"Matcha number {n}." for n in range(25)})
    with client(database_url, endpoint) as desk:
        loaded = desk.library.add(sources)
        assert (loaded.documents, loaded.embedded) == (25, 15)
        assert "HTTP 502" in loaded.embedding_problem
        assert best(desk, "number 0.") == "d0.md"
        assert "by words alone" in caplog.text
        endpoint.pages[PATH] = working
        assert desk.library.add(sources).embedded == 10


def test_a_postgres_that_denies_pgvector_searches_by_words_and_says_so(new_database, endpoint):
    url = new_database("template0")
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"create role {name} login password 'p'; alter database {name} owner to {name}")
    with client(f"postgresql://{name}:p@{url.partition('@')[2]}", endpoint) as desk:
        assert "`create extension vector` as a superuser" in desk.library.add(drinks()).embedding_problem
        assert best(desk, "matcha") == "a.md"
    assert endpoint.requests == []


def call(endpoint, texts, env=None):
    entry = ModelSettings(base_url=f"{endpoint.url}/v1/", name="m", api_key_env="KEY", extra_body={"dimensions": 8})
    return asyncio.run(embed(entry, texts, {"KEY": "sk-secret"} if env is None else env))


def test_vectors_come_in_the_order_of_the_texts(endpoint):
    result = call(endpoint, ["matcha", "coffee", "cocoa"] * 4)
    assert ([vector.index(1) for vector in result.vectors], result.tokens) == ([0, 1, 2] * 4, 36)
    request = endpoint.requests[0]
    assert (request.headers["Authorization"], request.json["dimensions"]) == ("Bearer sk-secret", 8)
    with pytest.raises(BadInput, match="api_key_env"):
        call(endpoint, ["tea"], {})


@pytest.mark.parametrize(
    ("page", "error", "cause"),
    [
        (Page("Slow down", status=429), Unavailable, "429"),
        (Page("Wrong key sk-secret", status=401), BadInput, r"Wrong key \[key\]"),
        (Page("<html>Sign in</html>"), BadInput, "no vectors"),
        (Page(json.dumps({"data": []})), BadInput, "for each text"),
        (Page(json.dumps({"data": [{"embedding": [0, 0]}]})), BadInput, "usable"),
        (Page('{"data": [{"embedding": [NaN]}]}'), BadInput, "no vectors"),
    ],
)
def test_a_bad_reply_is_a_clear_error(endpoint, page, error, cause):
    endpoint.pages[PATH] = page
    with pytest.raises(error, match=cause):
        call(endpoint, ["tea"])


def test_a_document_that_is_added_again_pays_only_for_its_new_passages(database_url, endpoint, ledger):
    def add(front, *sections):
        text = f"---\ntitle: Drinks\n{front}---\n" + "".join(f"# Use\n{each}\n" for each in sections)
        return desk.library.add(folder(a_md=text)).embedded

    def stored(limit=9, start=1):
        rows = ledger.database.run(LIBRARY_SQL["passages"], collection=None, sources=["a.md"], limit=limit, start=start)
        return [(row["position"], row["passages"], row["text"], row["date"]) for row in rows]

    with client(database_url, endpoint) as desk:
        assert add("", "Matcha.", "Stir.", "Coffee.", "Stir.") == 4
        assert add("date: 2024-03-05\n", "Matcha.", "Stir.", "Coffee.", "Stir.") == 0
        assert stored(limit=2, start=2) == [(2, 4, "Stir.", "2024-03-05"), (3, 4, "Coffee.", "2024-03-05")]
        assert add("date: 2025\npublisher: Tea Co\n", "Stir.", "Cocoa.", "Matcha.") == 1
        assert stored() == [(1, 3, "Stir.", "2025"), (2, 3, "Cocoa.", "2025"), (3, 3, "Matcha.", "2025")]
        hit = desk.library.search("抹茶")[0]
        assert (hit.text, hit.heading, hit.position, hit.date, hit.publisher) == ("Matcha.", "Use", 3, "2025", "Tea Co")
        assert "Coffee." not in [hit.text for hit in desk.library.search("coffee")]


def test_a_long_block_is_embedded_by_its_opening(database_url, endpoint):
    def small_model(request):
        too_long = any(len(text) > 512 for text in request.json["input"])
        return Page("Too long.", status=413) if too_long else embeddings(MEANINGS)(request)

    endpoint.pages[PATH] = small_model
    with client(database_url, endpoint) as desk:
        assert desk.library.add(folder(a_md="- 把抹茶筛入茶碗里。\n" * 100)).embedded == 1
