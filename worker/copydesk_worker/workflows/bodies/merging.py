"""Carries the difference between two versions of a body over to a third, which has changes of its own."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

from copydesk_core.base.markdown import escape, new_parser
from copydesk_core.content.refresh import Splice, alike, differences, words
from copydesk_worker.workflows.bodies.reading import CITATION, TAG, Format, Letter, Prose, prose
from copydesk_worker.workflows.bodies.rewording import Unfit, in_source, spliced

_STRUCTURE = re.compile(
    rf"<!--(?:\s*+(?P<ends>/)?(?P<block>\w++:[\w/-]+(?<![/-])))?.*?(?:(?P<alone>/)?-->|\Z)|{TAG}|(?P<gap>\n\s*\n)",
    re.DOTALL,
)
_VOID = ("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
_BLOCKS = re.compile(r"p|h[1-6]|[uod]l|div|figure|table|pre|blockquote|section|nav|details")
_MARKUP = re.compile(
    rf"""\b(?:href|src)=["']([^#"'][^"']*)|<(h[1-6]|[uo]l|blockquote|strong|em|code|s|img|iframe)\b|({CITATION})"""
)
_BETWEEN = "¶"
_ALIKE_ENOUGH = 0.5


class Version(NamedTuple):
    source: str
    format: Format


class Merged(NamedTuple):
    source: str
    conflicts: list[str]
    """The words of each block whose change could not be made, as they would have been."""


class _Block(NamedTuple):
    """One of the top level, with all that is in it."""

    start: int
    end: int
    source: str
    format: Format
    prose: list[Prose]
    letters: list[Letter]
    text: str
    markup: list[object]
    """What a reader would notice: links, pictures, emphasis, citations, and the spaces in code."""

    @property
    def key(self) -> str:
        return alike(self.text) or str(self.markup)


def carried(base: Version, changed: Version, onto: Version, *, words_only: bool = False) -> Merged:
    """What `onto` has changed itself always stays. To carry the same difference twice changes nothing more.

    From a post to its article's Markdown it is `words_only`, since the two mark up even their citations differently.
    """
    olds, news, own = _blocks(base), _blocks(changed), _blocks(onto)
    became, places, present = _with_rewritten(olds, news), _paired(olds, own), _paired(news, own)
    splices, conflicts = list[Splice](), list[str]()
    for place, old in enumerate(olds):
        new, theirs = news[became[place]] if place in became else None, own[places[place]] if place in places else None
        if new and (new.key, new.markup) == (old.key, old.markup):
            continue
        try:
            if theirs:
                splices += _changed(onto.source, old, new, theirs, words_only)
            elif new and became[place] not in present:
                raise Unfit
        except Unfit:
            # The contents and the label follow from the rest, and a post need not have them.
            conflicts += [(new or old).text] * (not re.search("copydesk-(?:contents|label)", old.source))
    anchors = present | {became[old]: places[old] for old in became if old in places}
    added: dict[int, list[str]] = {}
    at = 0
    for place, new in enumerate(news):
        is_there = place in present and present[place] not in places.values()
        if is_there and place not in became.values() and own[present[place]].key != new.key:
            conflicts.append(new.text)
        if place in became.values() or is_there:
            at = own[anchors[place]].end if place in anchors else at
        elif source := _as_words(new) if words_only else new.source:
            added.setdefault(at, []).append(source)
    for at, sources in added.items():
        splices.append(Splice(at, at, "\n\n".join(["", *sources] if at else [*sources, ""])))
    source = spliced(onto.source, splices)
    return Merged(source if onto.source[:1].isspace() else source.lstrip("\r\n"), conflicts)


def same_words(one: Version, other: Version) -> bool:
    return [each.key for each in _blocks(one)] == [each.key for each in _blocks(other)]


def _changed(source: str, old: _Block, new: _Block | None, theirs: _Block, words_only: bool) -> list[Splice]:
    """Word by word where that says it all, since the block may have a colour or an anchor of its own."""
    if new and theirs.key == new.key and (words_only or theirs.markup == new.markup):
        return []
    in_words = new and (words_only or new.markup in (old.markup, theirs.markup))
    if new and in_words and all(each.kind != "code" for each in new.prose):
        with suppress(Unfit):
            return in_source(source, theirs.format, theirs.letters, _moved(old.text, new.text, theirs.text))
    if theirs.key != old.key or not (words_only or theirs.markup == old.markup):
        raise Unfit
    if not new:
        return [Splice(len(source[: theirs.start].rstrip()), theirs.end, "")]
    return [Splice(theirs.start, theirs.end, _as_words(new) if words_only else new.source)]


def _moved(old: str, new: str, theirs: str) -> list[Splice]:
    """The changes from `old` to `new`, by their places in `theirs`."""
    own, moved = differences(old, theirs), []
    for change in (each for each in differences(old, new) if each not in own):
        if _BETWEEN in change.text or any(each.start <= change.end and change.start <= each.end for each in own):
            raise Unfit
        shift = sum(len(each.text) - (each.end - each.start) for each in own if each.end < change.start)
        moved.append(Splice(change.start + shift, change.end + shift, change.text))
    return moved


def _paired(olds: Sequence[_Block], news: Sequence[_Block]) -> dict[int, int]:
    """The place that each of the first has among the second, if it is there in any recognisable form."""
    pairs: dict[int, int] = {}
    matcher = SequenceMatcher(None, [each.key for each in olds], [each.key for each in news], autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind == "equal":
            pairs |= zip(range(start, end), range(first, last), strict=True)
            continue
        scores = [(_likeness(olds[a], news[b]), a, b) for a in range(start, end) for b in range(first, last)]
        found: dict[int, int] = {}
        for score, old, new in sorted(scores, key=lambda each: -each[0]):
            if score >= _ALIKE_ENOUGH and all((old - a) * (new - b) > 0 for a, b in found.items()):
                found[old] = new
        pairs |= found
    return pairs


def _with_rewritten(olds: Sequence[_Block], news: Sequence[_Block]) -> dict[int, int]:
    """A block that stands alone in the place of another of its kind is that one, rewritten."""
    pairs = _paired(olds, news)
    bounds = pairs | {-1: -1, len(olds): len(news)}
    for old in set(range(len(olds))) - pairs.keys():
        if old - 1 in bounds and bounds.get(old + 1) == (new := bounds[old - 1] + 1) + 1:
            kinds = [[each.kind for each in block.prose[:1]] for block in (olds[old], news[new])]
            pairs |= {old: new} if kinds[0] == kinds[1] != [] else {}
    return pairs


def _likeness(one: _Block, other: _Block) -> float:
    """One that was only added to, or only cut, is still the same block."""
    ours, theirs = ({word.casefold() for word in words(each.text) if word[0].isalnum()} for each in (one, other))
    if not (ours and theirs) or (one.prose[0].kind == "heading") != (other.prose[0].kind == "heading"):
        return 0
    return (len(ours & theirs) / len(ours) + len(ours & theirs) / len(theirs)) / 2


def _as_words(block: _Block) -> str:
    """In Markdown. The post itself keeps the rest."""
    lines = []
    for place, each in enumerate(block.prose):
        text, follows = escape(each.text), place and block.prose[place - 1].kind == each.kind
        if each.kind == "row":
            cells = [escape(cell) for cell in each.text.split(" | ")]
            text = f"| {' | '.join(cells)} |" + ("" if follows else f"\n|{'---|' * len(cells)}")
        elif each.kind == "code":
            text = f"~~~~\n{each.text}\n~~~~"
        elif each.kind == "heading":
            text = f"{'##' if 'h2' in block.markup else '###'} {text}"
        elif each.kind == "item":
            text = f"{'1.' if 'ol' in block.markup else '-'} {text}"
        lines.append(("\n" if follows and each.kind in ("row", "item") else "\n\n") + text)
    return "".join(lines).strip()


def _blocks(version: Version) -> list[_Block]:
    blocks, (source, format) = [], version
    for start, end in _spans_of_html(source) if format == "html" else _spans_of_markdown(source):
        start = end - len(source[start:end].lstrip()) if format == "html" else start
        if not (part := source[start:end].rstrip()):
            continue
        found, letters = prose(part, format), list[Letter]()
        for each in found:
            letters += [Letter(_BETWEEN, letters[-1].end, letters[-1].end, "fixed")] if letters else []
            for letter in each.letters:
                if each.kind == "code" or not (letters and letter.char.isspace() and letters[-1].char.isspace()):
                    letters.append(letter._replace(start=letter.start + start, end=letter.end + start))
        as_html = part if format == "html" else new_parser().render(part)
        markup: list[object] = [html.unescape("".join(each)) for each in _MARKUP.findall(as_html)]
        markup += [each.text for each in found if each.kind == "code"]
        text = "".join(each.char for each in letters)
        blocks.append(_Block(start, start + len(part), part, format, found, letters, text, markup))
    return blocks


def _spans_of_markdown(source: str) -> Iterator[tuple[int, int]]:
    lines = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", source)), len(source)]
    for token in new_parser().disable(["inline", "reference"]).parse(source):
        if token.map and not token.level:
            yield lines[token.map[0]], lines[token.map[1]]


def _spans_of_html(source: str) -> Iterator[tuple[int, int]]:
    """A block editor's comments count as tags. In the classic editor, a blank line ends a paragraph."""
    opened: list[str] = []
    start = 0
    for found in _STRUCTURE.finditer(source):
        name = found["block"] or (found["tag"] or "").lower()
        is_block = bool(found["block"] or _BLOCKS.fullmatch(name))
        if found["ends"] or found["closes"]:
            del opened[len(opened) - 1 - opened[::-1].index(name) if name in opened else len(opened) :]
        elif name and not (found["alone"] or name in _VOID or found[0].endswith("/>")):
            if is_block and not opened:
                yield start, found.start()
                start = found.start()
            opened.append(name)
        if not opened and (is_block or found["gap"]):
            yield start, found.end()
            start = found.end()
    yield start, len(source)
