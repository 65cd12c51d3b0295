"""An article's sentences, each with its place and its citations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from copydesk_core.base.text import UNSPACED
from copydesk_worker.workflows.article.checks.blocks import Block, blocks
from copydesk_worker.workflows.article.checks.quotations import QUOTED
from copydesk_worker.workflows.article.checks.words import CITATION, HAN, INLINE_CODE

# Lists that Markdown does not know as lists.
_BULLET = (
    r"(?:[•·●▪]|[（(](?:\d{1,2}|[一二三四五六七八九十])[)）]|\d{1,2}[、）]|\d{1,2}[.．](?=[^\d\s])"
    r"|[一二三四五六七八九十]、)"
)
_OPENING = re.compile(rf"[\s>]*+(?:{_BULLET}\s*+)?")
_CLOSERS = r"[\"'”’»)）」』*_]*+"
_END = re.compile(
    rf"(?P<stop>[.!?…。！？।؟]++){_CLOSERS}(?P<cited>(?>(?:[ \u3000]?\[\d{{1,3}}\])+){_CLOSERS}[.。]?)?"
    rf"|(?:(?<=[\]:：*|])|(?<=  ))(?=\r?\n)|(?=\n{_BULLET})"
)
_NEXT = re.compile(r"[\s>]*+[\"'“‘(*_]*+(\w{0,20})")
_LAST_WORD = re.compile(r"[A-Za-z.]*$")
_BEFORE_A_NAME = re.compile(
    "Mr|Mrs|Ms|Dr|Prof|Rev|Gen|Col|Lt|Sgt|Capt|Maj|Adm|Gov|Sen|Rep|Pres|Hon|Fr|Mt|Ft|Mme|vs?|cf|e\\.g|i\\.e|viz"
)
_BEFORE_A_NUMBER = re.compile(
    "nos?|vol|pp?|figs?|art|ch|sec|ca?|approx|est|op|rs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec", re.IGNORECASE
)
# These can also end a sentence: "in the U.S. Army", but "in the U.S. It grew".
_SHORTENED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]|St|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Ave|Dept|Univ|etc|al")
_STARTERS = re.compile(
    "The|A|An|It|Its|In|On|At|By|For|From|As|He|She|They|We|You|His|Her|Their|This|That|These|Those|There|But|And|"
    "Yet|However|After|Before|When|While|If|Although|Since|Today|Many|Most|Some|Then|What|With"
)
_MARKS = re.compile(rf"({INLINE_CODE.pattern})| ?{CITATION.pattern}")
_LEAD_IN = 600


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    text: str
    # Its own citations or, if it has none, those of the next cited sentence of its paragraph, or those of its run.
    cites: tuple[int, ...]
    # They were written for this sentence, or for the list or the table that it is in.
    own: bool
    # The end of what its paragraph said before it, as a copy can run over several sentences.
    lead_in: str = field(default="", compare=False, repr=False)
    kind: Literal["sentence", "row", "heading", "code"] = "sentence"
    # All the blocks of code in its text, which can define names of their own.
    examples: str = field(default="", compare=False, repr=False)


def split(body: str) -> list[Sentence]:
    """`body[start:end]` is the sentence with its citation marks. Headings and code have no sentences."""
    return [each for run in _runs(blocks(body)) for each in _cited_once(run, body)]


def units(title: str, body: str) -> list[Sentence]:
    """All that gets a verdict, in order. The title comes first, as a heading from 0 to 0 with all the citations.

    A block of code or a table's header takes the citations of its run, or else of its section, as a heading does.
    """
    found = blocks(body, headers=True)
    read: list[Sentence] = []
    for run in _runs(found):
        prose = list(_cited_once(run, body))
        cites = _cites(prose)
        read += prose + [_whole(block, body, cites) for block in run if block.kind in ("code", "header")]
    levels = {block.start: block.level for block in found if block.kind == "heading"}
    read += [_whole(block, body, ()) for block in found if block.kind == "heading"]
    read.sort(key=lambda each: each.start)
    # The citations of the sections that are open at each unit, by their level. Level 0 is the whole text.
    sections: dict[int, dict[int, None]] = {0: {}}
    innermost = []
    for each in read:
        if level := levels.get(each.start):
            sections = {above: cited for above, cited in sections.items() if above < level} | {level: {}}
        for cited in sections.values():
            cited.update(dict.fromkeys(each.cites))
        innermost.append(sections[max(sections)])
    placed = [
        each if each.cites or each.kind in ("sentence", "row") else replace(each, cites=tuple(section))
        for each, section in zip(read, innermost, strict=True)
    ]
    named = Sentence(0, 0, _unwrapped(title), tuple(sections[0]), own=False, kind="heading")
    kept = [each for each in [named, *placed] if each.own or any(map(str.isalnum, each.text))]
    examples = "\n".join(each.text for each in kept if each.kind == "code")
    return [replace(each, examples=examples) for each in kept] if examples else kept


def _cites(sentences: Iterable[Sentence]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(number for each in sentences for number in each.cites))


def _whole(block: Block, body: str, cites: tuple[int, ...]) -> Sentence:
    written = body[block.start : block.end]
    if block.kind == "code":
        return Sentence(block.start, block.end, written, cites, own=False, kind="code")
    text, own = _unmarked(written)
    return Sentence(block.start, block.end, text, own or cites, bool(own), kind="heading")


def _runs(found: list[Block]) -> Iterator[list[Block]]:
    """A list or a table with the line that introduces it, or paragraphs with only code between them."""
    run: list[Block] = []
    last: Block | None = None
    for block in found:
        after_code = last is not None and last.kind == "code" and not last.listed
        if block.kind == "heading" or not (block.listed or block.kind == "code" or after_code):
            yield run
            run = []
        run += [block] * (block.kind != "heading")
        last = block
    yield run


def _cited_once(run: list[Block], body: str) -> Iterator[Sentence]:
    """A sentence with no citation in its paragraph takes the last that the run's own prose has, or else the first."""
    run = [block for block in run if block.kind not in ("code", "header")]
    read = [(block, sentence) for block in run for sentence in _of(block, body)]
    cited = [(block, sentence) for block, sentence in read if sentence.own]
    introduced: tuple[int, ...] = ()
    for block, sentence in read:
        if sentence.own and not block.listed:
            introduced = sentence.cites
        if not sentence.cites and cited and len(run) > 1:
            sentence = replace(sentence, cites=introduced or cited[0][1].cites, own=block.listed and bool(introduced))
        elif block.listed and not sentence.own:
            # A tip from elsewhere at the end of a step does not take the step from the list's source.
            sentence = replace(sentence, cites=tuple(dict.fromkeys([*introduced, *sentence.cites])))
        yield sentence


def _of(block: Block, body: str) -> list[Sentence]:
    source = body[block.start : block.end]
    read = []
    lead_in = ""
    for start, end in [(0, len(source))] if block.kind == "row" else _spans(source):
        text, cites = _unmarked(source[start:end])
        if cites or any(map(str.isalnum, text)):
            read.append((block.start + start, block.start + end, text, cites, lead_in))
        if block.kind == "paragraph":
            lead_in = f"{lead_in} {text}"[-_LEAD_IN:]
    sentences = []
    following: tuple[int, ...] = ()
    for start, end, text, cites, lead_in in reversed(read):
        following = cites or following
        kind: Literal["row", "sentence"] = "row" if block.kind == "row" else "sentence"
        sentences.append(Sentence(start, end, text, following, bool(cites), lead_in, kind))
    return sentences[::-1]


def _unmarked(written: str) -> tuple[str, tuple[int, ...]]:
    cites = tuple(dict.fromkeys(int(mark[2]) for mark in _MARKS.finditer(written) if mark[2]))
    return _unwrapped(_MARKS.sub(lambda mark: mark[1] or "", written)), cites


def _unwrapped(text: str) -> str:
    return " ".join(re.sub(r"\n[ >]*", " ", text).split())


def _spans(paragraph: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in [*_ends(paragraph), len(paragraph)]:
        if opening := _OPENING.match(paragraph, start, end):
            start = opening.end()
        if written := paragraph[start:end].rstrip():
            yield start, start + len(written)
        start = end


def _ends(paragraph: str) -> Iterator[int]:
    text = INLINE_CODE.sub(lambda code: "X" * len(code[0]), paragraph)
    # A quotation stays whole, with the citation that follows it.
    quoted = {place for quote in QUOTED.finditer(text) for place in range(quote.start() + 1, quote.end())}
    for end in _END.finditer(text):
        if end.end() not in quoted and (not end["stop"] or _stops(text, end)):
            yield end.end()


def _stops(text: str, end: re.Match[str]) -> bool:
    after = text[end.end() : end.end() + 1]
    if after in (",", "，", "、", ";", "；"):
        return False
    if end["stop"][-1] in "。！？":
        return True
    before = text[max(end.start() - 12, 0) : end.start()]
    if not after.isspace():
        # "约翰·F.肯尼迪" and "1.绿茶" go on.
        chinese = re.search(rf"[{UNSPACED}\]]$", before) or end["cited"]
        return bool(chinese and HAN.match(after) and end["stop"][-1] != "…")
    if end["cited"]:
        return True
    word = following[1] if (following := _NEXT.match(text, end.end())) else ""
    # "iPhone" can open a sentence.
    if word[:1].islower() and word.islower():
        return False
    if end[0] != ".":
        return True
    last = found[0] if (found := _LAST_WORD.search(before)) else ""
    if _BEFORE_A_NAME.fullmatch(last) or (word[:1].isdigit() and _BEFORE_A_NUMBER.fullmatch(last)):
        return False
    if re.fullmatch(r"[*_]*(?:Step )?\d{1,2}", before):
        return False
    if _SHORTENED.fullmatch(last) and not before.endswith(("°C", "°F")):
        return bool(following and _STARTERS.fullmatch(word) and not text.startswith(".", following.end()))
    return True
