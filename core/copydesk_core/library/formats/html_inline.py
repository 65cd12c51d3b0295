"""Rewrites the small parts of HTML whose bare text would say something else than the page shows."""

import re
from typing import Any

from copydesk_core.library.formats import equations
from copydesk_core.library.formats.symbols import as_drawn, struck

_LINKS_TO_NOTES = "//sup[.//a[contains(@href, '#')] or parent::a[contains(@href, '#')]]"
# Not a `div`, which may be a tab, or a whole article that a script reveals.
_MAY_HIDE = ("span", "font", "a", "b", "i", "em", "strong", "small", "sup", "p", "li", "tr", "td", "th")
_HIDDEN = re.compile(r"display: *none|visibility: *hidden|mso-hide: *all", re.IGNORECASE)
_NO_SIZE = re.compile(r"font-size: *0(?:p[xt]|r?em)? *(?:[;!]|$)", re.IGNORECASE)
_SPOKEN = {"sr-only", "visually-hidden", "screen-reader-text"}
_RAISED = re.compile(r"vertical-align: *super", re.IGNORECASE)
_STRUCK = re.compile(r"text-decoration[\w-]{0,20}:[^;]{0,100}line-through", re.IGNORECASE)
_FONT = re.compile(r"font-family: *[\"']?([\w ]+)", re.IGNORECASE)


def show_inline(tree: Any) -> None:
    for mark in tree.xpath(_LINKS_TO_NOTES):
        if re.fullmatch(r"\W*\w{1,4}\W*", mark.text_content()):
            mark.drop_tree()
    for equation in list(tree.iter("math")):
        # Pages hide the MathML, and show a picture of it.
        for frame in equation.xpath("parent::span | parent::mjx-assistive-mml"):
            frame.attrib.clear()
        _set_text(equation, equations.of_mathml(equation))
    for element in list(tree.iterdescendants("*")):
        tag, style = element.tag, element.get("style", "")
        if tag in ("rt", "rp", "rtc") or (tag in _MAY_HIDE and _is_hidden(element, style)):
            element.drop_tree()
        elif tag in _MAY_HIDE and _SPOKEN.intersection(element.get("class", "").split()):
            if tag in ("td", "th") or _says_what_is_drawn(element):
                del element.attrib["class"]
            else:
                element.drop_tree()
        elif tag == "sup" or (tag == "span" and _RAISED.search(style)):
            _set_text(element, equations.superscript(element.text_content()))
        elif tag == "sub":
            _set_text(element, equations.subscript(element.text_content(), _before(element), element.tail or ""))
        elif tag in ("time", "output") and next(element.iterancestors("p"), None) is not None:
            # trafilatura would take it out of its sentence.
            _set_text(element, element.text_content())
        elif tag in ("s", "del", "strike") or (tag == "span" and _STRUCK.search(style)):
            _set_text(element, struck(element.text_content()))
        elif tag in ("span", "font") and element.text:
            font = element.get("face") or "".join(_FONT.findall(style)[:1])
            if (drawn := as_drawn(element.text, font)) != element.text:
                element.text = printable(drawn)


def printable(text: str) -> str:
    """lxml reads control characters, but refuses to be given them."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", text)


def _is_hidden(element: Any, style: str) -> bool:
    # KaTeX draws an equation that it also gives as MathML.
    unseen = element.get("hidden") not in (None, "until-found") or "katex-html" in element.get("class", "").split()
    # Children may have a size of their own.
    return bool(unseen or _HIDDEN.search(style) or (_NO_SIZE.search(style) and not len(element)))


def _says_what_is_drawn(spoken: Any) -> bool:
    """Text for screen readers may be all that there is of a fraction's bar, a price, or a tick in a table."""
    if re.fullmatch(r"\s*[-+−/⁄.,]\s*", spoken.text_content()):
        return True
    neighbours = (each for each in (spoken.getprevious(), spoken.getnext()) if each is not None)
    drawn = [each.text_content() for each in neighbours if each.get("aria-hidden") == "true"]
    return bool(re.search(r"\d", "".join(drawn)) or (drawn and next(spoken.iterancestors("td"), None) is not None))


def _before(element: Any) -> str:
    previous = element.getprevious()
    return str((element.getparent().text if previous is None else previous.tail) or "")


def _set_text(element: Any, text: str) -> None:
    element[:], element.text, element.tag = [], printable(text), "span"
    element.attrib.clear()
