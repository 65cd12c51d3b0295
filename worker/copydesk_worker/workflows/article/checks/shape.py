"""A whole article, or one part of it: length, language, headings and leftovers."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from copydesk_core.base.languages import english_name
from copydesk_worker.workflows.article.checks.blocks import Block, blocks
from copydesk_worker.workflows.article.checks.leftovers import leftovers
from copydesk_worker.workflows.article.checks.scripts import is_wrong_language
from copydesk_worker.workflows.article.checks.words import CITATION, INLINE_CODE, count_words, plain, shorten, tokens

SHORTEST = 0.85
LONGEST = 1.2
_MOST_FAULTS = 20
_NUMBERING = re.compile(
    r"^\W{0,4}(?:(?:part|section|step|chapter) \w{1,5}[.:]|第.{1,3}(?:部分|[章节節步])"
    r"|\d{1,2}(?:\.\d{1,2}){0,3}[.、)）:：]"
    r"|\d{1,2}(?:\.\d{1,2}){1,3} |[一二三四五六七八九十]{1,3}[、.)）]|[IVX]{1,4}\.)",
    re.IGNORECASE,
)


def text_faults(body: str, *, language: str, words: int, headings: Sequence[str]) -> list[str]:
    """`body` has no title. For Chinese and Japanese, `words` means characters."""
    if not body.strip():
        return ["The text is empty."]
    parts = blocks(body)
    prose = "\n".join(body[part.start : part.end] for part in parts if part.kind != "code")
    prose = plain(INLINE_CODE.sub("…", prose))
    faults = []
    if is_wrong_language(prose, language):
        faults.append(f"The text is not in {english_name(language)}.")
    if words and misses_length(count_words(body), words):
        faults.append(length_fault(body, language, words))
    faults += leftovers(prose)
    faults += _code_faults([body[part.start : part.end] for part in parts if part.kind == "code"], prose)
    faults += _outline_faults([body[part.start : part.end] for part in parts if part.kind == "heading"], headings)
    faults += _section_faults(body, parts)
    return list(dict.fromkeys(faults))[:_MOST_FAULTS]


def misses_length(count: int, words: int) -> int:
    """-1 if it is too short, 1 if it is too long."""
    return (count > words * LONGEST) - (count < words * SHORTEST)


def length_fault(body: str, language: str, words: int) -> str:
    count, unit = count_words(body), "characters" if language.partition("-")[0] in ("zh", "ja") else "words"
    if not misses_length(count, words):
        return f"The text is too long: most of it is code or markup, and about {words} {unit} are wanted."
    return (
        f"The text is too {'short' if count < words else 'long'}: it has {count} {unit}, and about {words} are wanted."
    )


def _code_faults(codes: list[str], prose: str) -> Iterator[str]:
    for code in codes:
        first, _, rest = code.partition("\n")
        fence = re.search("```|~~~", first)
        if fence and not rest.endswith(fence[0]):
            yield "A code block is opened and never closed."
    if codes and not prose.strip():
        yield "The text is all in a code block."


def _outline_faults(written: list[str], wanted: Sequence[str]) -> Iterator[str]:
    keys = [_key(heading) for heading in written]
    place = 0
    for heading in wanted:
        key = _key(heading)
        # "History: the first century" will do for "History".
        places = [at for at, each in enumerate(keys) if each == key]
        places = places or [at for at, each in enumerate(keys) if key in each]
        if later := [at for at in places if at >= place]:
            place = later[0] + 1
        else:
            yield f'The heading "{shorten(heading)}" is {"out of order" if places else "missing"}.'


def _key(heading: str) -> str:
    words = tokens(_NUMBERING.sub("", CITATION.sub("", plain(heading)).lstrip("# ")).replace("&", " and "))
    return f" {' '.join(words)} "


def _section_faults(body: str, parts: list[Block]) -> Iterator[str]:
    for part, following in zip_longest(parts, parts[1:]):
        if part.kind != "heading":
            continue
        name = shorten(body[part.start : part.end])
        if part.level == 1:
            yield f'The heading "{name}" is a second title: it should start with "##".'
        elif following is None or (following.kind == "heading" and following.level <= part.level):
            yield f'The section "{name}" is empty.'
