"""What the core takes for granted of the private parts of its libraries. Run these first after raising a cap."""

import subprocess
import sys

import bm25s.stopwords

from copydesk_core.upstream.stop_words import stop_words


def test_the_stop_words_are_those_that_bm25s_itself_has():
    theirs = {name: words for name, words in vars(bm25s.stopwords).items() if name.startswith("STOPWORDS_")}
    assert "the" in theirs["STOPWORDS_EN"]
    for name, words in theirs.items():
        assert stop_words(name.removeprefix("STOPWORDS_")) == set(words)


def test_the_stop_words_are_read_without_numpy():
    code = "import sys; from copydesk_core.upstream.stop_words import stop_words; stop_words('EN'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "copydesk_core" in loaded
    assert "numpy" not in loaded
