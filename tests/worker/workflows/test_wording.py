import re
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from copydesk_core.library.terms import words
from copydesk_worker.workflows.article.dossier.wording import Wording, Wordings

PASSAGE = st.lists(st.sampled_from(["green tea is", "tea", "茶叶", "20", "!"]), max_size=5).map(" ".join)
DOCUMENT = st.lists(PASSAGE, min_size=1, max_size=3)


def is_nearly_in(text, other):
    ours, theirs = (set(pairwise(["", *words(each)])) for each in (text, other))
    same_figures = set(re.findall(r"\d+", text)) <= set(re.findall(r"\d+", other))
    return same_figures and len(ours & theirs) >= 0.8 * len(ours)


@given(st.lists(st.tuples(DOCUMENT, st.booleans()), max_size=8))
def test_copies_are_those_that_comparing_each_whole_text_with_each_would_find(documents):
    wordings, kept = Wordings(), []
    for passages, is_kept in documents:
        wording, text = Wording({"text": each} for each in passages), "\n".join(passages)
        assert wordings.has(wording) == any(is_nearly_in(text, other) for other in kept)
        if is_kept:
            wordings.add(wording)
            kept.append(text)
