import asyncio
import math
import os
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from copydesk import BadInput, Client, NotFound
from copydesk_core.library.document import Document
from copydesk_core.library.search import Query, Search
from copydesk_core.library.store import LIBRARY_SQL, put
from testbed.documents import folder, html, pdf
from testbed.site import Page, Site


def found(desk, query, **options):
    return [hit.source for hit in desk.library.search(query, **options)]


def searched(ledger, queries, sources=(), earlier=None):
    search = Search(queries, "default", sources, earlier=earlier)
    return search.read(ledger.database.run(LIBRARY_SQL["search"], **search.params))


def names(desk, **options):
    return [document.source for document in desk.library.list(**options)]


def test_a_rare_word_outweighs_a_common_one_in_both_languages(desk):
    desk.library.add(
        folder(
            a_txt="Tea, tea and more tea.",
            b_txt="Growers roasted the tea over charcoal.",
            c_txt="Tea is a drink in a café.",
            d_txt="乌龙茶是半发酵的茶叶。",
            e_txt="普洱茶产自云南，是发酵的茶叶。",
        )
    )
    assert found(desk, "roasting tea")[0] == "b.txt"
    assert found(desk, "云南的茶叶怎样发酵") == ["e.txt", "d.txt"]
    assert (found(desk, "龙"), found(desk, "ＣＡＦＥ")) == (["d.txt"], ["c.txt"])
    assert found(desk, "of an") == found(desk, "'); drop table jobs; -- %s \x00") == found(desk, "") == []


def test_small_words_count_but_match_alone_only_if_the_query_has_no_others(desk):
    desk.library.add(folder(a_txt="FAO advice on tea.", b_txt="The WHO gave advice in 1990¹."))
    assert (found(desk, "WHO"), found(desk, "WHO advice")) == (["b.txt"], ["b.txt", "a.txt"])
    assert (found(desk, "who repairs the bicycle"), found(desk, "1990")) == ([], ["b.txt"])


def test_ranks_follow_the_formula_through_additions_replacements_and_removals(desk, ledger):
    rng, words, texts = random.Random(1), [f"w{n}" for n in range(300)], {}

    def some(most):
        return rng.choices(words, [1 / rank for rank in range(1, 301)], k=rng.randint(1, most))

    for numbers in (range(40), range(30, 60)):
        texts |= {f"d{n}": [some(40) for _ in range(50)] for n in numbers}
        documents = [Document(f"d{n}", "", [("", " ".join(each)) for each in texts[f"d{n}"]]) for n in numbers]
        put(ledger.database, "default", {document.source: document for document in documents})
    for document in desk.library.remove("d0", "d35"):
        del texts[document.source]
    put(ledger.database, "other", {"x": Document("x", "", [("", "w200 w201")])})

    passages = [Counter(each) for document in texts.values() for each in document]
    having = Counter(word for passage in passages for word in passage)
    mean = sum(passage.total() for passage in passages) / len(passages)
    # The last query has so many common words that the first step of a search leaves some out.
    for query in [*(set(some(8)) for _ in range(15)), words[:150]]:
        rarity = {word: math.log(1 + (len(passages) - having[word] + 0.5) / (having[word] + 0.5)) for word in query}
        scores = [
            sum(rarity[w] * each[w] * 2.2 / (each[w] + 1.2 * (0.25 + 0.75 * each.total() / mean)) for w in query)
            for each in passages
        ]
        hits = desk.library.search(" ".join(query), collection="default")
        assert [hit.score * sum(rarity.values()) for hit in hits] == pytest.approx(sorted(scores)[:-11:-1])

    for collection in ("default", "other"):
        desk.library.remove(collection=collection, all=True)
    assert ledger.database.run("select 1 from postings union all select 1 from collections where length <> 0") == []


def test_queries_together_find_what_each_does_alone(desk, ledger):
    desk.library.add(folder(a_md="Oolong tea.\n# Two\nGreen tea.", b_md="Oolong, oolong.", c_md="乌龙茶。"))
    queries = [Query("oolong", 5), Query("tea", 1), Query("coffee", 5), Query("the tea", 5), Query("乌龙 oolong", 2)]
    together, _ = searched(ledger, queries)
    assert together == [desk.library.search(each.text, limit=each.limit) for each in queries]
    assert list(map(len, together)) == [2, 1, 0, 2, 2]


def test_a_query_is_ranked_again_only_if_it_might_find_something_else(desk, ledger):
    def store(**texts):
        put(ledger.database, "default", {name: Document(name, "", [("", text)]) for name, text in texts.items()})

    def texts(queries, earlier, sources=()):
        return [[hit.text for hit in hits] for hits in searched(ledger, queries, sources, earlier)[0]]

    store(a="Oolong costs 5.", b="Oolong, oolong.", c="Sencha.")
    oolong, both = Query("oolong", 5), ["Oolong, oolong.", "Oolong costs 5."]
    _, earlier = searched(ledger, [oolong])
    assert texts([Query("sencha", 5), oolong, Query("oolong", 1)], earlier) == [["Sencha."], both, both[:1]]
    assert texts([oolong], earlier, ["a"]) == [both[1:]]

    # The library keeps its size and its length.
    store(a="Oolong costs 6.")
    assert texts([oolong], earlier) == [["Oolong, oolong.", "Oolong costs 6."]]
    _, earlier = searched(ledger, [oolong])
    desk.library.remove("b")
    hits, earlier = searched(ledger, [oolong], earlier=earlier)
    assert (hits, len(hits[0])) == ([desk.library.search("oolong")], 1)

    ledger.database.run("delete from postings")
    assert (searched(ledger, [oolong], earlier=earlier)[0], texts([oolong], None)) == (hits, [[]])


def test_a_job_can_keep_to_some_documents(desk, ledger):
    desk.library.add(folder(a_md="Oolong.\n# Two\nMore.", b_md="Oolong, oolong.", c_md="Sencha."))
    desk.library.add(folder("other", a_md="Oolong elsewhere."), collection="other")
    (hits,), _ = searched(ledger, [Query("oolong", 5)], ["a.md", "c.md"])
    assert [hit.text for hit in hits] == ["Oolong."]
    assert searched(ledger, [Query("oolong", 5)], ["missing.md"])[0] == [[]]
    leading = ledger.database.run(
        LIBRARY_SQL["leading_passages"], limit=5, collection="default", sources=["a.md", "c.md"]
    )
    assert [row["text"] for row in leading] == ["Oolong.", "Sencha.", "More."]


def test_syncing_a_folder_again_replaces_it_and_leaves_other_folders_alone(desk):
    other = desk.library.sync(folder("other", a_md="Oolong elsewhere."))
    desk.library.sync(folder(a_md="Old oolong.", b_md="Deleted oolong.", c_pdf=pdf(["Kept sencha."])))
    (kept,) = desk.library.search("sencha")
    Path("sources/b.md").unlink()
    loaded = desk.library.sync(folder(a_md="New oolong."))
    assert [hit.text for hit in desk.library.search("oolong", collection=loaded.collection)] == ["New oolong."]
    assert found(desk, "oolong", collection=other.collection) == ["a.md"]
    assert desk.library.search("sencha")[0].id == kept.id


def test_a_file_replaces_itself_and_never_its_namesake(desk):
    desk.library.add(folder("spring", notes_md="Old sencha."))
    loaded = desk.library.add(folder("autumn", notes_md="Bancha."))
    assert list(loaded.renamed.values()) == ["autumn/notes.md"]
    folder("spring", notes_md="New sencha.")
    desk.library.add("autumn/../spring/notes.md", ".")
    assert names(desk) == ["autumn/notes.md", "notes.md"]
    assert sorted(hit.text for hit in desk.library.search("sencha bancha")) == ["Bancha.", "New sencha."]

    desk.library.add(Path("spring").rename("moved"))
    desk.library.add(folder("moved", notes_md="Newest sencha."))
    assert [(hit.source, hit.text) for hit in desk.library.search("sencha")] == [("notes.md", "Newest sencha.")]


def test_what_cannot_be_used_is_named_and_the_rest_goes_in(database_url):
    sources = folder(a_md="Tea.", b_pdf=pdf([]), _DS="hidden", **{"~$a_docx": "lock"})
    os.mkfifo(sources / "c.txt")
    with Site() as site, Client(database_url=database_url, allow_hosts=["127.0.0.1"]) as desk:
        site.pages["/tea"] = Page(html("Tea", "<p>Sencha is steamed, rolled and dried within a day of picking.</p>"))
        loaded = desk.library.add(sources, f"{site.url}/tea", f"{site.url}/gone")
        assert (loaded.documents, names(desk)) == (2, ["a.md", f"{site.url}/tea"])
        causes = ["b.pdf has no text", "c.txt is not an ordinary file", "/gone: the site answered HTTP 404"]
        assert all(cause in reason for cause, reason in zip(causes, loaded.left_out, strict=True))
        with pytest.raises(BadInput, match=r"nothing to cite in .*b\.pdf has no text"):
            desk.library.add(sources / "b.pdf")


def test_removing_needs_a_name_that_leads_to_one_document(desk):
    for collection in ("one", "two"):
        desk.library.add(folder(a_md="Oolong.", b_md="Sencha."), collection=collection)
    with pytest.raises(BadInput, match="several collections: one, two"):
        desk.library.remove("a.md")
    with pytest.raises(NotFound, match=r"c\.md"):
        desk.library.remove("a.md", "c.md", collection="one")
    assert found(desk, "oolong") == ["a.md", "a.md"]
    desk.library.remove("a.md", collection="one")
    assert (names(desk, collection="one"), found(desk, "oolong")) == (["b.md"], ["a.md"])
    assert {each.collection for each in desk.library.list()} & {"three", "one"} == {"one"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda library: library.add(folder(a_md="Tea."), "missing.md"), "'missing.md' is not a file"),
        (lambda library: library.add(""), "'' is not a file"),
        (lambda library: library.add(".", collection=" "), "collection's name"),
        (lambda library: library.search("tea", limit=0), "limit must be"),
        (lambda library: library.search("tea " * 501), "at most 2,000"),
        (lambda library: library.search("tea", collection="typo"), "collection named 'typo'"),
        (lambda library: library.remove(all=True), "all of one collection"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(desk, call, cause):
    with pytest.raises(BadInput, match=cause):
        call(desk.library)
    assert desk.library.list() == []


def test_producers_may_add_the_same_folder_at_once(desk, database_url):
    sources = folder(**{f"d{n}_md": f"Oolong number {n}." for n in range(30)})

    def add(_):
        with Client(database_url=database_url) as other:
            return other.library.add(sources).documents

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(add, range(4))) == [30] * 4
    assert len(found(desk, "oolong", limit=100)) == 30


def test_adding_works_where_a_loop_is_running_as_in_a_notebook(desk):
    async def cell():
        return desk.library.add(folder(a_md="Tea.")).documents

    assert asyncio.run(cell()) == 1
