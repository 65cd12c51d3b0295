"""Bold and italics beside Chinese, Japanese and Korean text.

CommonMark wants a space or punctuation outside a marker that has punctuation inside it. These scripts put no space
there, so `**遮阴：**茶树` shows its asterisks."""

import re
import unicodedata
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

Rule = Callable[[StateInline, bool], bool]

_PAIR = re.compile(r"(?<![*\\])(\*{1,3}|(?<!_)_{1,2})(?![\s*_])(.{1,500}?)(?<![\s*_\\])\1(?![*_])")
# Models that have learned to put a space there often put it on the wrong side.
_SPACE_INSIDE = re.compile(r"(?<!\*)\*\*(?![\s*])([^*\n]{1,500}?)(?:(?<=[，。：；！？]) )?\*\*")
_STOPS = "，。：；！？、,.:;!?"
_ENCLOSED = re.compile(r"[“「『《（【\"]([^“”「」『』《》（）【】\"]+)[”」』》）】\"]")


def beside_cjk(parser: MarkdownIt) -> None:
    """A plug-in for the parser, which reads such markers as they are meant."""
    parser.inline.ruler.at("emphasis", _lenient(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _lenient(strikethrough.tokenize))


def for_any_renderer(prose: str) -> str:
    """The punctuation moves out of the markers or, where it cannot, a space goes beside them."""
    prose = _SPACE_INSIDE.sub(r"**\1**", prose)

    def mended(pair: re.Match[str]) -> str:
        marker, words = pair.groups()
        before, after = prose[pair.start() - 1 : pair.start()], prose[pair.end() : pair.end() + 1]
        if not (_is_missed(marker, words[0], before) or _is_missed(marker, words[-1], after)):
            return f"{marker}{for_any_renderer(words)}{marker}"
        if _is_a_product(marker, words[0], before):
            return pair[0]
        kept = words.rstrip(_STOPS) or words
        opening, closing = "", words[len(kept) :]
        if enclosed := _ENCLOSED.fullmatch(kept):
            opening, kept, closing = kept[0], enclosed[1].strip(), kept[-1] + closing
        opening = opening or " " * (before.isalnum() and not kept[:1].isalnum())
        closing = closing or " " * (after.isalnum() and not kept[-1:].isalnum())
        marker = marker.replace("_", "*")
        return f"{opening}{marker}{kept}{marker}{closing}"

    return _PAIR.sub(mended, prose)


def _lenient(rule: Rule) -> Rule:
    def tokenize(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        marker = state.src[start : state.pos]
        before, after = state.src[start - 1 : start], state.src[state.pos : min(state.pos + 1, state.posMax)]
        for delimiter in state.delimiters[known:]:
            delimiter.open |= _is_missed(marker, after, before) and not _is_a_product(marker, after, before)
            delimiter.close |= _is_missed(marker, before, after)
        return True

    return tokenize


def _is_missed(marker: str, inside: str, outside: str) -> bool:
    """Whether only the want of a space keeps CommonMark from seeing the marker between these two characters."""
    if len(marker) > 3 or not inside.strip() or inside.isalnum() or not outside.isalnum():
        return False
    return _is_wide(inside) or _is_wide(outside)


def _is_a_product(marker: str, inside: str, outside: str) -> bool:
    """As in 单价*（1+税率）*数量."""
    return marker == "*" and inside in ("(", "（") and outside.isalnum()


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F", "H")
