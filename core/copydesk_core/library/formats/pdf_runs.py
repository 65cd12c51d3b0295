"""Gathers the characters that a PDF's page shows into runs, with pdfium."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from copydesk_core.base.text import UNSPACED
from copydesk_core.library.formats.pdf_drawings import Drawings
from copydesk_core.library.formats.symbols import as_drawn
from copydesk_core.library.passages import raised

WIDE = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
# In font sizes. A wider gap parts cells or columns.
_GAP = 0.9

# Fonts map some glyphs to look-alikes that no query matches: ligatures, and radicals in place of characters.
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf\ufe10-\ufe19\ufe30-\ufe48]")
# Unicode relates these radicals to no character.
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⺟⻁",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟母虎",
)
# TeX sets an accent as a character of its own.
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˚", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a", strict=True))
# What journals' fonts call their minus sign. Its shape tells.
_FOR_A_MINUS = set(map(ord, "2)≥ÿ¡"))
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FIXED_WIDTH = re.compile("mono|courier|consol|menlo|cmtt|typewriter", re.IGNORECASE)


@dataclass
class Run:
    """Words on one line with no wide gap. Whichever way the page is turned, lines go right and `y` goes down."""

    text: str
    left: float
    right: float
    y: float
    size: float
    order: int
    """In which it was drawn."""
    fixed_width: bool
    after_space: bool
    after_line: bool = False
    """One of a table's upright lines parts it from the run that was drawn before."""


@dataclass
class Page:
    runs: list[Run]
    rules: list[tuple[float, float, float]]
    """Lines that are drawn along the text: left, right and y."""
    asides: list[str]
    """Text that goes another way, such as the label of an axis."""
    has_picture: bool = False


_Upright = tuple[float, float, float]
"""A line across the text: x, top and bottom."""


class _Style(NamedTuple):
    id: int
    font: str
    size: float
    degrees: int
    fixed_width: bool
    white: bool
    invisible: bool


class _Character(NamedTuple):
    text: str
    style: _Style
    box: tuple[float, float, float, float]
    origin: tuple[float, float]
    space: str
    """Before it: "typed", or "seen" by pdfium in a gap, or none."""
    unmapped: bool


def read_page(page: Any) -> Page:
    drawings = Drawings(page)
    characters = _believed(list(_once(_Shown(page, drawings))))
    ways = defaultdict(list)
    for each in characters:
        # What slants is a watermark or a stamp.
        if abs((each.style.degrees + 45) % 90 - 45) < 15:
            ways[round(each.style.degrees / 90) % 4].append(each)
    if not ways:
        return Page([], [], [], drawings.has_picture)
    main = max(ways, key=lambda way: len(ways[way]))
    body = ways.pop(main)
    turns = 3 if main == 0 and _is_vertical(body) else main
    mirrored = sum(bool(_RIGHT_TO_LEFT.match(each.text)) for each in body) * 2 > len(body)
    ends = [(*_turned(*one, turns, mirrored), *_turned(*other, turns, mirrored)) for one, other in drawings.lines]
    rules = [(min(x, far), max(x, far), y) for x, y, far, level in ends if abs(y - level) < 1]
    uprights = sorted((x, min(y, far), max(y, far)) for x, y, level, far in ends if abs(x - level) < 1)
    asides = [run.text for way, others in ways.items() for run in _runs(others, way, False, [])]
    return Page(_runs(body, turns, mirrored, uprights), rules, asides, drawings.has_picture)


class _Shown:
    """The characters of a page that a reader sees, in the order in which they are drawn."""

    def __init__(self, page: Any, drawings: Drawings) -> None:
        self._page, self._drawings, self._text = page, drawings, page.get_textpage()
        self._styles: dict[int, _Style] = {}

    def __iter__(self) -> Iterator[_Character]:
        text, rect, x, y = self._text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        (left, bottom, right, top), space = self._page.get_bbox(), ""
        for index in range(self._text.count_chars()):
            code = raw.FPDFText_GetUnicode(text, index)
            if code in (9, 10, 13, 32, 0xA0, 0x200B, 0xFEFF):
                if code in (9, 32, 0xA0) and space != "typed":
                    space = "seen" if raw.FPDFText_IsGenerated(text, index) else "typed"
                continue
            raw.FPDFText_GetLooseCharBox(text, index, rect)
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            style, box = self._style(index), (rect.left, rect.bottom, rect.right, rect.top)
            # A page that is cropped from a spread still holds its neighbour.
            on_page = box[2] >= left and box[0] <= right and box[3] >= bottom and box[1] <= top
            if on_page and self._is_seen(style, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2):
                shown, unmapped = self._named(index, code, style, y.value)
                yield _Character(shown, style, box, (x.value, y.value), space, unmapped)
                space = ""

    def _named(self, index: int, code: int, style: _Style, baseline: float) -> tuple[str, bool]:
        """The character, and whether its font failed to name it."""
        # pdfium marks a hyphen at the end of a line.
        if code == 0xAD or (code == 2 and raw.FPDFText_IsHyphen(self._text.raw, index)):
            return "-", False
        unmapped = raw.FPDFText_HasUnicodeMapError(self._text.raw, index) == 1
        if (unmapped or code < 32 or code in _FOR_A_MINUS) and not style.degrees:
            left, bottom, right, top = self._text.get_charbox(index)
            if 0 < top - bottom < style.size / 8 < bottom - baseline < style.size / 2.5 < right - left:
                return "−", False
        return (chr(code), unmapped) if 32 <= code <= 0x10FFFF else ("\ufffd", unmapped)

    def _is_seen(self, style: _Style, x: float, y: float) -> bool:
        if self._drawings.hides(style.id, x, y):
            return False
        if style.invisible:
            # OCR lays such text over a scan.
            return self._drawings.picture_at(x, y)
        return not style.white or self._drawings.ink_at(x, y)

    def _style(self, index: int) -> _Style:
        text = self._text.raw
        drawn = raw.FPDFText_GetTextObject(text, index)
        id = ctypes.addressof(drawn.contents) if drawn else 0
        if id not in self._styles:
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
            red, green, blue, alpha = colour = [ctypes.c_uint(value) for value in (0, 0, 0, 255)]
            raw.FPDFText_GetMatrix(text, index, matrix)
            raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
            raw.FPDFText_GetFillColor(text, index, *colour)
            font, mode = name.value.decode("latin-1"), raw.FPDFTextObj_GetTextRenderMode(drawn)
            stated, filled = raw.FPDFText_GetFontSize(text, index), mode == raw.FPDF_TEXTRENDERMODE_FILL
            size = abs(stated) * math.hypot(matrix.c, matrix.d)
            if size < 2:
                # A bitmap font has its size in its glyphs.
                box = self._text.get_charbox(index, loose=True)
                size = max(size, box[3] - box[1], 0.1)
            self._styles[id] = _Style(
                id,
                font,
                size,
                round(math.degrees(math.atan2(matrix.b, matrix.a))) + 180 * (stated < 0),
                bool(_FIXED_WIDTH.search(font)),
                filled and min(red.value, green.value, blue.value) > 250,
                mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and not alpha.value),
            )
        return self._styles[id]


def _once(characters: _Shown) -> Iterator[_Character]:
    """Bold and shadows are faked by drawing the text again, slightly moved. pdfium finds only some of these."""
    seen: dict[tuple[str, int, int], _Character] = {}
    for each in characters:
        (x, y), reach = each.origin, each.style.size / 8
        # By squares of the page, since comparing with all that came before would be slow.
        before = seen.get((each.text, int(x) // 3, int(y) // 3))
        # The letters of a ligature share a place.
        if not before or before.style is each.style or math.dist(before.origin, (x, y)) >= reach:
            for column in {int(x - 1.5) // 3, int(x + 1.5) // 3}:
                seen[each.text, column, int(y - 1.5) // 3] = seen[each.text, column, int(y + 1.5) // 3] = each
            yield each


def _believed(characters: list[_Character]) -> list[_Character]:
    """Where a font names no character, pdfium gives the glyph's number. Only in some old fonts is that ASCII."""
    unmapped: dict[str, Counter[str]] = defaultdict(Counter)
    for each in characters:
        if each.unmapped:
            unmapped[each.style.font].update(["all", "small" if "a" <= each.text <= "z" else "other"])
            unmapped[each.style.font]["odd"] += not " " <= each.text <= "~"
    trusted = {
        font for font, seen in unmapped.items() if seen["small"] > seen["other"] and seen["odd"] < seen["all"] / 20
    }
    return [
        each._replace(text="\ufffd")
        if each.unmapped and not (each.style.font in trusted and " " <= each.text <= "~")
        else each
        for each in characters
    ]


def _is_vertical(characters: list[_Character]) -> bool:
    stacked = sum(
        abs(one.origin[0] - other.origin[0]) < 1 and 0 < one.origin[1] - other.origin[1] < 1.3 * one.style.size
        for one, other in pairwise(characters)
        if WIDE.match(one.text)
    )
    return stacked * 2 > len(characters)


def _turned(x: float, y: float, turns: int, mirrored: bool) -> tuple[float, float]:
    along, down = ((x, -y), (y, x), (-x, y), (-y, -x))[turns]
    return -along if mirrored else along, down


def _runs(characters: list[_Character], turns: int, mirrored: bool, uprights: list[_Upright]) -> list[Run]:
    runs: list[Run] = []
    last = 0.0
    for each in characters:
        one, other = _turned(*each.box[:2], turns, mirrored)[0], _turned(*each.box[2:], turns, mirrored)[0]
        left, right = min(one, other), max(one, other)
        text = each.text if each.text.isascii() else as_drawn(each.text, each.style.font, by_code=False)
        y, size = _turned(*each.origin, turns, mirrored)[1], each.style.size
        new = Run(text, left, right, y, size, len(runs), each.style.fixed_width, each.space == "typed")
        if runs and abs(runs[-1].y - y) <= 0.6 * (larger := max(size, runs[-1].size)):
            run = runs[-1]
            gap = max(left - run.right, run.left - right) / larger
            if gap > 0.1:
                between = uprights[bisect_left(uprights, (run.right,)) : bisect_left(uprights, (left,))]
                new.after_line = any(top < y - size / 2 and y < bottom for _, top, bottom in between)
            # Going back over the run is another cell's text, unless it is read from the right.
            goes_back = left < last - 1.5 * larger and not (mirrored or _RIGHT_TO_LEFT.search(run.text[-20:] + text))
            # TeX leaves more room after a sentence.
            widest = 1.5 if run.text[-1] in ".,:" and run.text.count(" ") > 2 else _GAP
            if gap <= widest and not (goes_back or new.after_line):
                _extend(run, new, gap, each.space)
                last = left
                continue
        runs.append(new)
        last = left
    for run in runs:
        run.text = _LOOK_ALIKES.sub(lambda each: unicodedata.normalize("NFKC", each[0]), run.text)
        run.text = run.text.translate(_RADICALS).strip()
    return _unstretched([run for run in runs if run.text])


def _extend(run: Run, new: Run, gap: float, space: str) -> None:
    """`gap` is in font sizes."""
    text, lift = new.text, (run.y - new.y) / max(run.size, new.size)
    if lift > 0.2 and new.size <= run.size:
        text = raised(text)
    elif new.size > 1.15 * run.size and len(run.text) < 4:
        # It began with a footnote's number.
        run.text = raised(run.text) if lift < -0.2 else run.text
        run.y, run.size = new.y, new.size
    elif text.isdigit() and gap < -0.2 and lift < -0.2 and run.text[-1].isdigit():
        # One figure under another is a fraction.
        run.text = re.sub("[⁰¹²³⁴-⁹]{1,20}$", lambda above: f" {unicodedata.normalize('NFKC', above[0])}/", run.text)
    if run.text[-1] in _ACCENTS and gap < -0.2:
        run.text, text = run.text[:-1], unicodedata.normalize("NFC", text.replace("ı", "i") + _ACCENTS[run.text[-1]])
    if WIDE.match(run.text[-1:]) and WIDE.match(text):
        # Justified Chinese is spread out, which pdfium takes for spaces.
        spaced = space == "typed"
    else:
        spaced = gap > 0.5 or bool(space and (lift == 0 or gap > 0.02))
    run.text += " " * spaced + text
    run.left, run.right = min(new.left, run.left), max(new.right, run.right)
    run.fixed_width &= new.fixed_width


def _unstretched(runs: list[Run]) -> list[Run]:
    """A justified line has equal spaces between unequal words. A table's columns would not be so."""
    stretched = set()
    for place, (first, second, third) in enumerate(zip(runs, runs[1:], runs[2:], strict=False)):
        widths, slack = [run.right - run.left for run in (first, second, third)], second.size / 15
        if second.after_space and third.after_space and abs(first.y - third.y) < 1 and " " not in second.text:
            equal = abs((second.left - first.right) - (third.left - second.right)) < slack
            if equal and min(abs(one - other) for one, other in pairwise(widths)) > 2 * slack:
                stretched |= {place + 1, place + 2}
    joined: list[Run] = []
    for place, run in enumerate(runs):
        if place in stretched:
            joined[-1].text, joined[-1].right = f"{joined[-1].text} {run.text}", run.right
        else:
            joined.append(run)
    return joined
