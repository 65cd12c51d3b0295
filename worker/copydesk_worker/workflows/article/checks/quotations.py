"""Words taken from a source: quotations, which must be exact, and copies, which must be short."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, repeat

from copydesk_worker.workflows.article.checks.meanings import NEGATION
from copydesk_worker.workflows.article.checks.reading import Sources, view
from copydesk_worker.workflows.article.checks.scripts import may_be_translated
from copydesk_worker.workflows.article.checks.words import FOOTNOTE, HAN, tokens

# A straight mark after a digit is inches, and a single one inside a word is an apostrophe.
QUOTED = re.compile(
    r"„[^„“”]{1,800}+[“”]|“[^“”]{1,800}+”|「[^「」]{1,800}+」|『[^『』]{1,800}+』|«[^«»]{1,800}+»"
    r'|(?<![A-Za-z0-9])"(?!\s)[^"]{1,800}+"'
    r"|(?<!\w)‘(?>(?:[^‘’]|(?<=\w)’(?=\w)){1,400})’"
    r"|(?<![^\s(])'(?=[A-Za-z])(?>(?:[^']|(?<=\w)'(?=\w)){1,400})(?<!\s)'"
)
SPEECH = re.compile(
    r"\b(?:said|says|wrote|writes|told|stated|declared|argued|noted|added|warned|claimed|remarked|explained|recalled|"
    r"insisted|observed|concluded|announced|admitted|replied|according to|put it|(?<!other )words)\b"
    r"|(?<![来如是小传])说(?!明)|表示|写道|指出|[宣声坦]称|坦言|直言|强调|认为|称[：:，,]|曰",
    re.IGNORECASE,
)
# Nobody in particular is quoted, so there is nobody to cite.
SAYING = re.compile(
    r"\b(?:saying|adage|proverb|is (?:often |sometimes )?said|(?:often|always) said)\b"
    r"|俗[话語语話]|[老古][话話语語]|[谚諺]|常言|常[说說]|有句话|(?:有些?|[很许]多|不少)人(?:都|会)?(?:说|认为)",
    re.IGNORECASE,
)
_SPEAKING = re.compile(
    rf"(?:{SPEECH.pattern})(?:[过道]|(?: that)?(?: (?:it|he|she|they) (?:was|is|were))?)[\s,:，：]*$", re.I
)
_TITLED = re.compile(
    r"(?:\b(?:titled|entitled|named|song|single|episode|essay|article|poem|story|book|film|album|paper)|题为|名为|歌曲)"
    r"[\s,:，：]*$"
)
_MINOR = re.compile("a|an|the|and|or|but|of|in|on|at|to|for|by|with|from|as|is|vs?|de")
_ELLIPSIS = re.compile(r"…+|\.(?: ?\.){2,}")
_LEFT_OUT = re.compile(rf"{_ELLIPSIS.pattern}|\[[^\[\]]{{0,80}}\]")
_SAMPLE = 1000
_SHINGLE = 8
_HAN_WEIGHT = 0.6


def quotations(text: str) -> Iterator[str]:
    """What stands in quotation marks, but for titles and for the word or two of a term or a scare quote."""
    for match in QUOTED.finditer(text):
        quote, before = match[0][1:-1], text[max(match.start() - 30, 0) : match.start()]
        size = _size(tokens(quote))
        titled = _TITLED.search(before) or _in_title_case(quote)
        if (size >= 2 and _SPEAKING.search(before)) or (size >= 4 and not titled):
            yield quote


def is_misquoted(quote: str, sentence: str, passages: Sequence[str]) -> bool:
    """An ellipsis or [an insertion] is allowed. A translation cannot be matched, and is left to the model."""
    pieces = [f" {' '.join(words)} " for piece in _LEFT_OUT.split(quote) if (words := tokens(piece))]
    if any(_in_order(pieces, _spaced(passage)) for passage in passages):
        return False
    sentence = sentence[:_SAMPLE]
    # A few words do not tell their language, so the sentence around them speaks for them if it is in their script.
    sample = sentence if bool(HAN.search(quote)) == bool(HAN.search(sentence)) else quote
    return not any(may_be_translated(sample, passage) for passage in passages)


def drops_a_negation(quote: str, passages: Sequence[str]) -> bool:
    """Whether the few words that an ellipsis stands for hold a "not", wherever the passages have the quotation."""
    pieces = [re.escape(" ".join(words)) for piece in _ELLIPSIS.split(quote)[:6] if (words := tokens(piece))]
    for before, after in pairwise(pieces):
        around = re.compile(rf" {before} ((?:\S+ ){{0,12}}?){after} ")
        gaps = [gap for passage in passages for gap in around.findall(_spaced(passage))]
        if gaps and all(NEGATION.search(gap.replace(" ", "") if HAN.search(gap) else gap) for gap in gaps):
            return True
    return False


def copied_from(text: str, lead_in: str, sources: Sources, *, limit: int) -> int | None:
    """The number of the source that `limit` words in a row, ending in `text` and not quoted, were taken from."""
    earlier = tokens(QUOTED.sub(" quoted ", lead_in))
    words = earlier + tokens(QUOTED.sub(" quoted ", text))
    if _size(words) < limit:
        return None
    shingles = _shingles(words)
    first, each = _known_shingles(sources)
    holders = list(filter(None, map(first.get, shingles)))
    if len(holders) + _SHINGLE - 1 < limit:
        return None
    for number in sorted(set(holders)):
        known = set(shingles).intersection(each[number - 1])
        run = 0.0
        for place, shingle in enumerate(shingles):
            last = place + _SHINGLE - 1
            run = (run + _size([words[last]]) if run else _size(words[place : last + 1])) if shingle in known else 0
            if run >= limit and last >= len(earlier) + _SHINGLE - 1:
                return number
    return None


def _in_order(pieces: list[str], text: str) -> bool:
    place = 0
    for piece in pieces:
        if (place := text.find(piece, place)) < 0:
            return False
        place += len(piece) - 1
    return True


def _size(words: list[str]) -> float:
    return sum(_HAN_WEIGHT if HAN.match(word) else 1 for word in words)


def _in_title_case(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", text) if not _MINOR.fullmatch(word)]
    return all(word[0].isupper() for word in words)


def _shingles(words: list[str]) -> list[int]:
    return list(map(hash, zip(*(words[place:] for place in range(_SHINGLE)), strict=False)))


@view
def _known_shingles(sources: Sources) -> tuple[dict[int, int], list[Sequence[int]]]:
    """The number of the first source that has each, and those of each source."""
    each, first = list[Sequence[int]](), dict[int, int]()
    for number in range(len(sources.each), 0, -1):
        shingles = _shingles(tokens(sources.each[number - 1].text))
        first.update(zip(shingles, repeat(number)))
        each.insert(0, array("q", shingles))
    return first, each


@lru_cache(maxsize=128)
def _spaced(passage: str) -> str:
    return " {} ".format(" ".join(tokens(FOOTNOTE.sub(" ", passage))))
