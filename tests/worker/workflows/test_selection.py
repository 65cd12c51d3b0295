from copydesk_core.library.ranking import likeness, rank
from copydesk_worker.workflows.chart.researcher import merged


def passage(source, text):
    return {"id": None, "kind": "page", "source": source, "title": "", "text": text}


def test_merging_adds_scores_and_leaves_out_faint_matches():
    both, one, faint = (passage("a", text) for text in ("both", "one", "faint"))
    assert merged([[(one, 1), (both, 1)], [(both, 5), (faint, 0.5)]]) == [both, one]


def test_ranking_knows_stems_rare_words_and_chinese():
    texts = ["tea tea tea leaves", "grinding tea", "tea 石磨研磨", "!"]
    best = [[place for place, _ in ranking] for ranking in rank(texts, ["grinds tea", "用石磨", "coffee", "?"], 1)]
    assert best == [[1], [2], [], []]
    assert rank(["…"], ["tea"], 1) == [[]]


def test_a_score_is_the_share_of_the_query_that_a_text_has():
    ((whole,), (half,)) = rank(["green tea", "black coffee"], ["green tea", "green cocoa"], 1)
    assert (round(whole[1], 3), round(half[1], 3)) == (1, 0.5)


def test_likeness_goes_by_the_words_that_say_something():
    documents = [["matcha is whisked", "matcha is in a tin"], ["sift the matcha"], ["it is in a car"], ["!"]]
    itself, related, *others = likeness(documents, [1, 0, 0, 0])
    assert (round(itself, 3), related > 0.2, others) == (1, True, [0, 0])
