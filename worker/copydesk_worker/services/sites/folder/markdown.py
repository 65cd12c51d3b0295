"""A post's HTML as Markdown that a static site's generator shows the same. Hugo leaves raw HTML out."""

import re
from urllib.parse import quote

from copydesk_core.base.markdown import escape
from copydesk_worker.services.sites.markup import HEADINGS, Element, blocks_in, code_of, parsed

_MARKS = {"strong": "**", "em": "*", "s": "~~"}
_RAISED = str.maketrans("[]0123456789", "⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹")


def as_markdown(markup: str, hugo: bool) -> str:
    root = parsed(markup)
    # Only a heading can have an id, so a citation leads to the list and not to its entry.
    if entries := root.xpath("p[@class='copydesk-references']"):
        id = entries[0].get("id").removesuffix("1") + "list"
        entries[0].getprevious().set("id", id)
        for link in root.iterfind(".//sup/a"):
            link.set("href", f"#{id}")
    for each in root.xpath(".//sup|.//sup/a"):
        each.text = each.text and each.text.translate(_RAISED)
    return _Writer(hugo).blocks(root) + "\n"


class _Writer:
    def __init__(self, hugo: bool) -> None:
        self._hugo = hugo

    def blocks(self, parent: Element, gap: str = "\n\n") -> str:
        return gap.join(map(self._block, blocks_in(parent)))

    def _block(self, element: Element) -> str:
        tag, id = element.tag, element.get("id")
        if tag in HEADINGS:
            words = self._inline(element)
            if id:
                words = f"{words} {{#{id}}}" if self._hugo else f'<a id="{id}"></a>{words}'
            return f"{'#' * int(tag[1])} {words}"
        if tag in ("ul", "ol"):
            return self._list(element)
        if tag == "blockquote":
            return "\n".join(f"> {line}".rstrip() for line in self.blocks(element).split("\n"))
        if tag == "pre":
            code, language = code_of(element)
            fence = _ticks(code, 3)
            return f"{fence}{language}\n{self._code(code)}\n{fence}"
        if tag == "table":
            rows = [[re.sub(r"\\?\|", r"\\|", self._inline(cell)) for cell in row] for row in element.iter("tr")]
            return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])
        return "***" if tag == "hr" else self._inline(element)

    def _list(self, element: Element) -> str:
        gap, items = "\n\n" if element.xpath("li/p") else "\n", []
        for number, item in enumerate(element, int(element.get("start", 1))):
            bullet = f"{number}. " if element.tag == "ol" else "- "
            items.append(bullet + re.sub(r"\n(?=.)", "\n" + " " * len(bullet), self.blocks(item, gap)))
        return gap.join(items)

    def _inline(self, element: Element) -> str:
        text = _text(element.text)
        for child in element:
            piece, tail = self._piece(child), _text(child.tail)
            if mark := _MARKS.get(child.tag):
                # Between punctuation and a letter, a mark is not one. As an entity, the letter counts as punctuation.
                if text[-1:].isalnum() and not piece[:1].isalnum():
                    text = f"{text[:-1]}&#{ord(text[-1])};"
                if tail[:1].isalnum() and not piece[-1:].isalnum():
                    tail = f"&#{ord(tail[0])};{tail[1:]}"
                piece = f"{mark}{piece}{mark}"
            if piece.startswith("[") and text.endswith("!"):
                text = f"{text[:-1]}\\!"
            text += piece + (tail.lstrip() if child.tag == "br" else tail)
        return text

    def _piece(self, element: Element) -> str:
        address = quote(element.get("href") or element.get("src") or "", safe=":/?#@!$&*+,;=%")
        if element.tag == "code":
            code = element.text_content()
            ticks, space = _ticks(code, 1), " " * ("`" in code)
            return f"{ticks}{space}{self._code(code)}{space}{ticks}"
        if element.tag == "br":
            return "\\\n"
        if element.tag == "img":
            return f"![{_text(element.get('alt'))}]({address})"
        return f"[{self._inline(element)}]({address})" if address else self._inline(element)

    def _code(self, code: str) -> str:
        """Hugo runs a shortcode even in code, unless it is commented out, and fails on one that is not closed."""

        def inert(found: re.Match[str]) -> str:
            return f"{{{{{found[1]}/*{found[2]}*/{found[3]}" if found[3] else f"{{{{ {found[1]}"

        return (
            re.sub(r"\{\{([<%])(?:((?:(?!\{\{).)*?)([>%]\}\}))?", inert, code, flags=re.DOTALL) if self._hugo else code
        )


def _text(text: str | None) -> str:
    """With the spaces at its ends."""
    text = text or ""
    before, after = text[:1].isspace(), text.lstrip()[-1:].isspace()
    return " " * before + re.sub(r"\{|^[=:]", r"\\\g<0>", escape(text)) + " " * after


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
