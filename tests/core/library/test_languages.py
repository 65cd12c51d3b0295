from pathlib import Path

import bm25s
import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk import Client
from copydesk_core.library.ranking import rank
from copydesk_core.library.stems import languages_of
from copydesk_core.library.terms import terms, words
from testbed.documents import folder

TEXTS = {
    "de": ("Die Bauern wohnen in alten Häusern.", "Haus"),
    "fr": ("Les chevaux mangent dans les prés.", "cheval"),
    "es": ("Los agricultores cantaban en las montañas.", "cantar"),
    "pt": ("Os meninos brincavam com as folhas.", "brincar"),
    "it": ("I contadini raccolgono le foglie.", "contadino"),
    "nl": ("De boeren lezen de boeken.", "boek"),
    "pl": ("Rolnicy zbierają liście zielonej herbaty o świcie.", "herbata"),
    "tr": ("Çiftçiler çay yapraklarını topluyor.", "yaprak"),
    "ru": ("Матчу делают из зелёных листьев.", "Зелёный"),
    "hi": ("लड़कियों ने किताबें पढ़ीं।", "किताबों"),
    "tw": ("臺灣的烏龍茶裡有著花香。", "台湾 乌龙"),
    "cn": ("云南的普洱经过发酵。", "雲南 發酵"),
}


def test_each_language_has_its_own_stems_and_both_kinds_of_chinese_find_each_other(desk):
    english = "The growers roasted the leaves in the matter of an hour."
    desk.library.add(folder(en_txt=english, **{f"{name}_txt": text for name, (text, _) in TEXTS.items()}))
    for name, (_, query) in (TEXTS | {"en": (english, "roasting")}).items():
        assert desk.library.search(query)[0].source == f"{name}.txt"
    assert [hit.source for hit in desk.library.search("montanas")] == ["es.txt"]
    assert not languages_of("Ogród Saski, Kraków, Gdańsk and Poznań hosted Bogusławski, Schiller, Momus, Melodram.")
    assert (languages_of(english), desk.library.search("matt")) == ([], [])


def test_a_word_counts_once_in_a_document_whose_language_is_rare_in_the_library(desk):
    texts = {f"en{n}_txt": f"The Sencha of farm {n} is sold as Sencha." for n in range(5)}
    desk.library.add(folder(de_txt="Die Bauern trinken den Sencha.", **texts))
    assert desk.library.search("Sencha")[-1].source == "de.txt"


def test_pages_outside_the_library_are_ranked_across_both_kinds_of_chinese():
    assert [place for place, _ in rank(["普洱", "烏龍"], ["乌龙"], 5)[0]] == [1]


def test_passages_that_an_earlier_release_indexed_are_indexed_again(new_database):
    url = new_database("template0")
    with psycopg.connect(url) as connection:
        connection.execute((Path(__file__).parents[2] / "stored" / "0.1.0.sql").read_bytes())
        connection.execute("set search_path = public")
        for number, (text, old) in enumerate([("烏龍", "烏 龍 烏龍"), (TEXTS["de"][0], "Die Bauern Hausern")], 901):
            connection.execute(
                """with stored as (
                       insert into documents (collection_id, source, origin, title, digest)
                       select min(id), %(text)s, %(text)s, '', '' from collections returning id, collection_id
                   )
                   insert into passages overriding system value
                   select %(id)s, id, collection_id, 1, 3, '', %(text)s, to_tsvector('every_word', %(old)s)
                   from stored""",
                {"id": number, "text": text, "old": old},
            )
    with Client(database_url=url) as desk:
        assert [[hit.id for hit in desk.library.search(query)] for query in ("乌龙", "烏龍", "Haus")] == [
            [901],
            [901],
            [902],
        ]
        assert desk.library.search("matcha")
        desk.library.remove(*(document.source for document in desk.library.list()))
    with psycopg.connect(url) as connection:
        left = connection.execute("select (select count(*) from postings), sum(passages), sum(length) from collections")
        assert left.fetchone() == (0, 0, 0)


@given(st.text() | st.text("aZ9_ -.’“—…›\xa0\n\u0301é茶烏Σ¹"))
def test_the_quick_way_to_a_texts_words_gives_its_terms(text):
    assert words(text) == terms(text).lower().split()


def test_passages_are_scored_as_bm25s_scores_them():
    texts, query = ["green tea tea", "black tea leaves dry slowly", "coffee", "green"], ["green", "tea", "tea"]
    index = bm25s.BM25(k1=1.2)
    index.index([each.split() for each in texts], show_progress=False)
    theirs, (ours,) = index.get_scores(query), rank(texts, [" ".join(query)], 9)
    assert [place for place, _ in ours] == [0, 1, 3]
    assert [score / ours[0][1] for _, score in ours] == pytest.approx(theirs[[0, 1, 3]] / theirs[0])
