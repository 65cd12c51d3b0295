"""Finds in a source the words that a reviewer has quoted from it, and the passages that a sentence is closest to."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from copydesk_core.base.remembered import remembered
from copydesk_worker.workflows.article.checks.meanings import LIGHT_CHARACTERS
from copydesk_worker.workflows.article.checks.reading import terms
from copydesk_worker.workflows.article.checks.scripts import is_same_language, language_of
from copydesk_worker.workflows.article.checks.words import FOOTNOTE, HAN, placed_tokens, span, tokens

_FEWEST_WORDS = 2
_SENTENCE = re.compile(r"\w[^.!?。！？]*")
_OPENING = re.compile(r"^(?:.{1,50}$|.{20,50}(?= )|.{1,30})")
_BETWEEN = re.compile(r"…+|\.(?: ?\.){2,}| \| ")
# A reader does not see these, so a quotation runs on over them.
_UNSEEN = re.compile(rf"(?<=\])\([^()\s]{{1,2000}}\)|{FOOTNOTE.pattern}")


class Place(NamedTuple):
    passage: int
    start: int
    end: int


def found(quotation: str, passages: Mapping[int, str]) -> list[Place]:
    """Each stretch of the quotation that a passage has, whatever its case, punctuation and markup.

    Nothing, if any text might have them."""
    proofs = []
    for piece in _BETWEEN.split(quotation)[:10]:
        if not (words := " ".join(placed_tokens(_UNSEEN.sub(" ", piece)))):
            continue
        for id, text in passages.items():
            if (at := (spaced := _spaced(text)).find(f" {words} ")) >= 0:
                proofs.append(Place(id, *span(_as_seen(text), spaced.count(" ", 0, at), words.count(" ") + 1)))
                break
    return [] if _is_thin(proofs, passages) else proofs


def is_beside_the_point(quotation: str, sentence: str, source: str, *, is_fact: bool) -> bool:
    """Whether the two have no word in common, though the sentence is in the source's language.

    For a sentence that states no fact, it is enough that the passages which are quoted from have some.
    """
    own = terms(sentence)
    if not (own and is_same_language(language_of(sentence), language_of(source))) or own & terms(quotation):
        return False
    # Rewording breaks most pairs of characters.
    if len(set(HAN.findall(sentence)).intersection(quotation) - LIGHT_CHARACTERS) > 1:
        return False
    return is_fact or len(own & terms(source)) * 4 < len(own)


def candidates(sentence: str, texts: Iterable[str], most: int) -> list[str]:
    """How those sentences of the texts begin that are closest to this one."""
    theirs = dict(enumerate(" ".join(each.split()) for text in texts for each in _SENTENCE.findall(text)))
    return list(dict.fromkeys(_OPENING.findall(theirs[place])[0] for place in closest(sentence, theirs, most)))


def closest(sentence: str, passages: Mapping[int, str], most: int = 1) -> list[int]:
    """By the words, and pairs of words, that they share. Of two that are as close, the earlier."""
    own = _shape(sentence)
    return sorted(passages, key=lambda id: -len(own & _shape(passages[id])))[:most]


def _is_thin(proofs: list[Place], passages: Mapping[int, str]) -> bool:
    """Any text has "in the", or a single word, though that may be all that a passage says."""
    quoted = [passages[each.passage][each.start : each.end] for each in proofs]
    if all(text.isascii() and not terms(text) for text in quoted):
        return True
    if sum(0.6 if HAN.match(word) else 1 for text in quoted for word in tokens(text)) >= _FEWEST_WORDS:
        return False
    return all(tokens(text) != tokens(passages[each.passage]) for text, each in zip(quoted, proofs, strict=True))


@remembered(megabytes=1)
def _spaced(text: str) -> str:
    return f" {' '.join(placed_tokens(_as_seen(text)))} "


def _as_seen(text: str) -> str:
    """Every other character keeps its place."""
    return _UNSEEN.sub(lambda unseen: " " * len(unseen[0]), text)


@lru_cache(maxsize=1024)
def _shape(text: str) -> frozenset[int]:
    words = tokens(text)
    telling = (word for word in words if (len(word) > 3 or not word.isalpha()) and not HAN.match(word))
    return frozenset(map(hash, [*telling, *pairwise(words)]))
