"""Sources, read once, so that the stretches which a sentence is about are found at the same cost in any of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from math import log
from operator import add
from threading import local
from typing import NamedTuple

import Stemmer

from copydesk_core.base.text import UNSPACED
from copydesk_worker.workflows.article.checks.evidence import Evidence, evidence
from copydesk_worker.workflows.article.checks.meanings import FUNCTION_CHARACTERS, FUNCTION_WORDS
from copydesk_worker.workflows.article.checks.scripts import language_of
from copydesk_worker.workflows.article.checks.words import FOOTNOTE, folded, plain

_WORD = re.compile(r"[a-z]+|[0-9]+")
_HAN_RUN = re.compile(f"[{UNSPACED}]+")
_FUNCTION_CHARACTER = re.compile(f"其中|[{FUNCTION_CHARACTERS}]")
# A line that is wrapped goes on in lower case.
_WRAP = re.compile(r"\n(?<=[a-z,]\n)(?=[a-z]+ [a-z])")
_STRETCH = re.compile(r"(?:[^\n.!?。！？]{1,80}+|[.!?](?!\s)|\.(?= [a-z0-9])){1,12}+[.!?。！？]?")
_CLAUSE_END = re.compile(
    r"[,;:](?!\d)|[，；：—()（）]| - "
    r"| (?=(?:but|while|whereas|although|though|because|if|when|which|so|and) )|(?=但|而[^且])"
)
_NAME = re.compile(r"[a-z0-9_]+(?:-[a-z0-9_]+)*")
_FLAG = re.compile(r"-(?<![\w-]-)-?[A-Za-z][\w-]*")
# A word that more stretches have than this tells none of them apart, and would make the search slow.
_COMMON = 60
_THREAD = local()


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Empty for a word that carries no content."""
    if word in FUNCTION_WORDS:
        return ""
    # A stemmer must not be shared among threads.
    if not hasattr(_THREAD, "stemmer"):
        _THREAD.stemmer = Stemmer.Stemmer("english", 0)
    # The stemmer leaves "Canada" and "Canadian" apart, and "apply" and "application".
    return str(_THREAD.stemmer.stemWord(word))[: 5 if word.isalpha() else None]


def terms(text: str) -> set[str]:
    """Its content: the stems of English words, and each pair of Chinese characters."""
    text = folded(text)
    found = set(map(stem, _WORD.findall(text)))
    found.discard("")
    if not text.isascii():
        for run in _HAN_RUN.findall(_FUNCTION_CHARACTER.sub(" ", text)):
            found.update(map(add, run, run[1:]))
    return found


class Clause(NamedTuple):
    text: str
    """In lower case."""
    terms: set[str]


def clauses(text: str) -> list[Clause]:
    return [Clause(part, own) for part in _CLAUSE_END.split(text.lower()) if (own := terms(part))]


class Stretch:
    """A sentence or a line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.terms = terms(text)

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses(self.text)


class Reading:
    """One source. Each view of it is made when a check first asks for it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def stretches(self) -> list[Stretch]:
        text = _WRAP.sub(" ", FOOTNOTE.sub("", plain(self.text)))
        return [_stretch(each.strip()) for each in _STRETCH.findall(text)]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """The stretches that have each term."""
        places = defaultdict(list)
        for place, stretch in enumerate(self.stretches):
            for term in stretch.terms:
                places[term].append(place)
        return dict(places)

    @cached_property
    def names(self) -> frozenset[str]:
        """Its words in lower case. One such as "pip-tools" is here whole, and in its parts."""
        whole = set(_NAME.findall(folded(self.text.replace("\\_", "_"))))
        return frozenset(whole.union(*(re.split("[-_]", name) for name in whole if not name.isalnum())))

    @cached_property
    def capitals(self) -> str:
        """Initials can be looked for in these."""
        return re.sub("[^A-Z]+", lambda gap: " " * (len(gap[0]) > 20), self.text)

    @cached_property
    def flags(self) -> frozenset[str]:
        return frozenset(_FLAG.findall(self.text.replace("\\", "")))

    @cached_property
    def evidence(self) -> Evidence:
        return evidence(self.text)

    @cached_property
    def language(self) -> str:
        return language_of(self.text)

    def closest(self, wanted: set[str], most: int) -> list[tuple[float, int]]:
        """The score and the place of the stretches that have the most of these terms. A rare term counts for more."""
        scores: dict[int, float] = defaultdict(float)
        known = sorted(
            (self.places[term] for term in wanted if term in self.places), key=lambda each: (len(each), each)
        )
        for places in known:
            weight = 1 / log(len(places) + 2)
            for place in places[:_COMMON]:
                scores[place] += weight
        # Those that lead are scored again, with the common terms that were cut short.
        leading = nlargest(most * 2, scores, key=scores.__getitem__)
        return nlargest(most, ((len(wanted & self.stretches[at].terms) + scores[at] / 2, at) for at in leading))

    def having(self, needed: set[str], wanted: set[str]) -> list[Stretch]:
        """The few stretches with all the `needed` terms that have the most of the `wanted`."""
        places = min((self.places.get(term, []) for term in needed), key=len, default=[])
        found = (self.stretches[at] for at in places[:_COMMON] if needed <= self.stretches[at].terms)
        return nlargest(4, found, key=lambda each: len(wanted & each.terms))


class Sources:
    """All that an article may cite."""

    def __init__(self, texts: tuple[str, ...]) -> None:
        self.each = list(map(Reading, texts))

    @cached_property
    def whole(self) -> Reading:
        return self.each[0] if len(self.each) == 1 else Reading("\n".join(each.text for each in self.each))

    @cached_property
    def languages(self) -> set[str]:
        return {each.language for each in self.each if each.text.strip()}


@lru_cache(maxsize=4)
def read(texts: tuple[str, ...]) -> Sources:
    return Sources(texts)


@lru_cache(maxsize=32)
def read_one(text: str) -> Reading:
    return Reading(text)


class Nearby(NamedTuple):
    closest: list[Stretch]
    """The closest first."""
    around: list[Stretch]
    """Those, their neighbours, and the title of each source."""


def nearby(wanted: set[str], readings: Sequence[Reading], most: int) -> Nearby:
    scored = [(score, reading, at) for reading in readings for score, at in reading.closest(wanted, most)]
    best = sorted(scored, key=lambda each: -each[0])[:most]
    around = [each for _, reading, at in best for each in reading.stretches[max(at - 2, 0) : at + 3]]
    around += [each for reading in readings for each in reading.stretches[:1]]
    return Nearby(list(dict.fromkeys(reading.stretches[at] for _, reading, at in best)), list(dict.fromkeys(around)))


def lacking(wanted: set[str], stretches: Iterable[Stretch]) -> set[str]:
    return wanted.difference(*(each.terms for each in stretches))


@lru_cache(maxsize=4096)
def _stretch(text: str) -> Stretch:
    """Passages overlap, and a proof repeats its source."""
    return Stretch(text)
