"""Sources, read once, so that the stretches which a sentence is about are found at the same cost in any of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from math import log
from operator import add
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from copydesk_core.base.remembered import remembered
from copydesk_core.base.text import UNSPACED
from copydesk_core.library.terms import ascii_words, english_stem
from copydesk_worker.workflows.article.checks.dates import Date
from copydesk_worker.workflows.article.checks.evidence import Evidence, evidence, extracts
from copydesk_worker.workflows.article.checks.figures import Figure
from copydesk_worker.workflows.article.checks.meanings import FUNCTION_CHARACTERS, FUNCTION_WORDS
from copydesk_worker.workflows.article.checks.scripts import language_of
from copydesk_worker.workflows.article.checks.words import FOOTNOTE, HAN, folded, plain

_HAN_RUN = re.compile(f"[{UNSPACED}]+")
_FUNCTION_CHARACTER = re.compile(f"其中|[{FUNCTION_CHARACTERS}]")
# A line that is wrapped goes on in lower case.
_WRAP = re.compile(r"\n(?<=.{40}[a-z,]\n)(?=[a-z]+ [a-z])")
# A full stop after a short word, as in "approx. 5" or "e.g. this", ends nothing unless a capital follows.
_STRETCH = re.compile(
    r"(?>(?:[^\n.!?。！？]{1,80}+|[.!?](?!\s)|(?<![a-z`]{4})\.(?= [a-z0-9])|(?<=approx)\.){1,12})[.!?。！？]?"
)
CLAUSE_END = re.compile(
    r"[,;:](?!\d)|[，；：—()（）]| - "
    r"| (?=(?:but|while|whereas|although|though|because|if|when|which|so|and) )|(?=但|而[^且])"
)
_NAME = re.compile(r"[a-z0-9_]+(?:-[a-z0-9_]+)*")
_FLAG = re.compile(r"-(?<![\w-]-)-?[A-Za-z][\w-]*")
# A word that more stretches have than this tells none of them apart, and would make the search slow.
_COMMON = 60
# A longer source is cited again and again, so it pays to read all its figures once.
_SHORT = 10_000
_MIXED = "?"

_Read = TypeVar("_Read")
_T = TypeVar("_T")


@remembered(megabytes=8)
def stem(word: str) -> str:
    """Empty for a word that carries no content."""
    if word in FUNCTION_WORDS:
        return ""
    if not word.isalpha():
        return word if word.isdigit() else _MIXED
    # The stemmer leaves "Canada" and "Canadian" apart, and "apply" and "application".
    return english_stem(word)[:5]


def terms(text: str) -> set[str]:
    """Its content: the stems of English words, and each pair of Chinese characters."""
    text = folded(text)
    found = set(map(stem, ascii_words(text)))
    # "4GB" is "4 GB".
    if _MIXED in found:
        found.update(map(stem, re.findall("[a-z]+|[0-9]+", text)))
        found.discard(_MIXED)
    found.discard("")
    if not text.isascii() and HAN.search(text):
        for run in _HAN_RUN.findall(_FUNCTION_CHARACTER.sub(" ", text)):
            found.update(map(add, run, run[1:]))
    return found


class Clause(NamedTuple):
    text: str
    """In lower case."""
    terms: set[str]


def clauses(text: str) -> list[Clause]:
    return [Clause(part, own) for part in CLAUSE_END.split(text.lower()) if (own := terms(part))]


class Stretch:
    """A sentence or a line."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.terms = terms(text)

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses(self.text)


class Reading:
    """One source. Each view of it is made when a check first asks for it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_short = len(text) <= _SHORT

    @cached_property
    def stretches(self) -> list[Stretch]:
        text = _WRAP.sub(" ", FOOTNOTE.sub("", plain(self.text)))
        return list(map(_stretch, _STRETCH.findall(text)))

    @cached_property
    def terms(self) -> set[str]:
        return set().union(*(each.terms for each in self.stretches))

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """The stretches that have each term."""
        places = defaultdict(list)
        for place, stretch in enumerate(self.stretches):
            for term in stretch.terms:
                places[term].append(place)
        return dict(places)

    @cached_property
    def _folded(self) -> str:
        return folded(self.text.replace("\\_", "_"))

    @cached_property
    def names(self) -> frozenset[str]:
        """Its words in lower case. One such as "pip-tools" is here whole, and in its parts."""
        whole = set(_NAME.findall(self._folded))
        return frozenset(whole.union(*(re.split("[-_]", name) for name in whole if not name.isalnum())))

    def has_word(self, word: str) -> bool:
        """As `word in names`, which a short source is seldom worth the making of."""
        return (not self.is_short or word in self._folded) and word in self.names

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
        """The score and the place of the stretches that have the most of these terms. The shorter wins a tie."""
        stretches = self.stretches
        places: Iterable[int] = range(len(stretches))
        if len(stretches) > _COMMON:
            # Rare terms pick those that are worth a score.
            votes: dict[int, float] = defaultdict(float)
            for having in (self.places[term] for term in sorted(wanted) if term in self.places):
                weight = 1 / log(len(having) + 2)
                for place in having[:_COMMON]:
                    votes[place] += weight
            places = nlargest(most * 4, votes, key=votes.__getitem__)
        scored = [(n + 1 / (len(own) + 1), at) for at in places if (n := len(wanted & (own := stretches[at].terms)))]
        return sorted(scored, reverse=True)[:most]

    def having(self, needed: set[str], wanted: set[str]) -> list[Stretch]:
        """The few stretches with all the `needed` terms that have the most of the `wanted`."""
        stretches = self.stretches if needed else []
        if len(stretches) > _COMMON:
            stretches = [stretches[at] for at in min((self.places.get(term, []) for term in needed), key=len)[:_COMMON]]
        return sorted((at for at in stretches if needed <= at.terms), key=lambda at: -len(wanted & at.terms))[:4]


class _Whole(Reading):
    """Several sources as one, which takes from them what they have read already."""

    def __init__(self, parts: Sequence[Reading]) -> None:
        super().__init__("\n".join(each.text for each in parts))
        self._parts = parts

    @cached_property
    def stretches(self) -> list[Stretch]:
        return [stretch for each in self._parts for stretch in each.stretches]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(each.names for each in self._parts))


class Sources:
    """All that an article may cite."""

    def __init__(self, texts: tuple[str, ...]) -> None:
        self.each = list(map(Reading, texts))

    @cached_property
    def whole(self) -> Reading:
        return self.each[0] if len(self.each) == 1 else _Whole(self.each)

    @cached_property
    def languages(self) -> set[str]:
        return {each.language for each in self.each if each.text.strip()}


@lru_cache(maxsize=4)
def read(texts: tuple[str, ...]) -> Sources:
    """Keep hold of it for all of a text's sentences, since other jobs' reviews push it out of this cache."""
    return Sources(texts)


def view(function: Callable[[_Read], _T]) -> Callable[[_Read], _T]:
    """For what a check makes of a `Reading` or of `Sources`. It is made once, and lasts as long as they do."""
    made = WeakKeyDictionary[_Read, _T]()
    return lambda of: made[of] if of in made else made.setdefault(of, function(of))


@lru_cache(maxsize=32)
def read_one(text: str) -> Reading:
    return Reading(text)


def evidence_for(stated: Date | Figure, sentence: str, readings: Sequence[Reading]) -> list[Evidence]:
    """Enough of the sources to tell whether they give it."""
    whole, parts = [], []
    for each in readings:
        chinese = not each.text.isascii() and HAN.search(each.text)
        if chinese or not each.is_short or (isinstance(stated, Date) and each.language != "English"):
            whole.append(each.evidence)
        else:
            parts += extracts(stated, sentence, each.text)
    return [*whole, evidence(" ; ".join(dict.fromkeys(parts)))]


class Nearby(NamedTuple):
    closest: list[Stretch]
    """The closest first."""
    around: list[Stretch]
    """Those, their neighbours, and the title of each source."""


def nearby(wanted: set[str], readings: Sequence[Reading], most: int) -> Nearby:
    scored = [(score, reading, at) for reading in readings for score, at in reading.closest(wanted, most)]
    best = sorted(scored, key=lambda each: -each[0])[: most * 2]
    around = [each for _, reading, at in best for each in reading.stretches[max(at - 2, 0) : at + 3]]
    around += [each for reading in readings for each in reading.stretches[:1]]
    closest = list(dict.fromkeys(reading.stretches[at] for _, reading, at in best))
    return Nearby(closest[:most], list(dict.fromkeys(around)))


@lru_cache(maxsize=512)
def _stretch(text: str) -> Stretch:
    """Passages overlap, and a proof repeats its source."""
    return Stretch(text)
