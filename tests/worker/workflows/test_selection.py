from copydesk_core.library.ranking import rank
from copydesk_worker.workflows.selection import digest, merge, pick


def passage(source, text, kind="page"):
    return {"id": None, "kind": kind, "source": source, "title": "", "text": text}


def test_another_source_comes_before_one_more_passage_from_the_same():
    ranking = [(passage("a", f"text {n}"), 1 - n / 100) for n in range(5)] + [(passage("b", "other words"), 0.7)]
    assert [each["source"] for each in pick(ranking, 4)] == ["a", "a", "b", "a"]


def test_a_near_copy_adds_nothing_in_either_language():
    for text in (
        "the leaves are steamed within hours of picking and are then dried flat",
        "茶叶采摘后数小时内蒸青再平铺烘干",
    ):
        first, copy, other = passage("a", text), passage("b", f"{text.upper()} x"), passage("c", "something else")
        assert pick([(first, 1), (copy, 0.9), (other, 0.3)], 3) == [first, other]
        assert pick([(copy, 1)], 3, has=[first]) == []


def test_snippets_and_what_other_parts_have_come_last():
    used, snippet, fresh = passage("a", "one"), passage("b", "two", "snippet"), passage("c", "three")
    assert pick([(used, 1), (snippet, 0.9), (fresh, 0.5)], 3, elsewhere={digest(used)}) == [fresh, used, snippet]


def test_merging_adds_scores_and_leaves_out_faint_matches():
    both, one, faint = (passage("a", text) for text in ("both", "one", "faint"))
    assert merge([([(one, 1), (both, 1)], 1), ([(both, 1), (faint, 0.1)], 1)]) == [(one, 0.5), (both, 1)]


def test_ranking_knows_stems_rare_words_and_chinese():
    texts = ["tea tea tea leaves", "grinding tea", "tea 石磨研磨", "!"]
    best = [[place for place, _ in ranking] for ranking in rank(texts, ["grinds tea", "用石磨", "coffee", "?"], 1)]
    assert best == [[1], [2], [], []]
    assert rank(["…"], ["tea"], 1) == [[]]
