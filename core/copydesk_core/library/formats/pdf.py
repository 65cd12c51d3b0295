"""Gets paragraphs out of a PDF, which holds only lines on pages."""

import logging
import re
import unicodedata
from collections import Counter
from io import BytesIO
from itertools import pairwise

from pypdf import DocumentInformation, PdfReader
from pypdf.errors import FileNotDecryptedError

from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import UNSPACED
from copydesk_core.library.dates import read_date
from copydesk_core.library.formats.parsed import Parsed

MAX_PAGES = 2000

_NARROWEST = 30
_WIDE = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
# Fonts map some glyphs to look-alikes that no query matches: ligatures, and radicals in place of characters.
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf]")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page |第 ?)?(\d{1,4})(?: ?(?:/|of) ?\d+)?(?: ?页)?[-–— ]*", re.IGNORECASE)
# These stamp the day on which a page was printed or scanned.
_COPIER = re.compile(r"skia/pdf|mozilla|chrom|firefox|safari|wkhtmltopdf|print to pdf|scan|ocr|paper capture", re.I)

# Without a handler, each flaw that pypdf works around would be printed.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pdf(data: bytes, most_characters: int) -> Parsed:
    reader = PdfReader(BytesIO(data))
    try:
        if len(reader.pages) > MAX_PAGES:
            raise BadInput(f"has more than {MAX_PAGES:,} pages. Split it.")
    except FileNotDecryptedError:
        raise BadInput("is encrypted. Save a copy with no password.") from None
    pages = []
    for page in reader.pages:
        text = _LOOK_ALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), page.extract_text())
        pages.append([line.strip() for line in text.splitlines() if line.strip()])
        most_characters -= len(text)
        if most_characters < 0:
            raise BadInput("holds too much text. Split it.")
    lines = _without_margins(pages)
    if not lines:
        raise BadInput("has no text: it may be a scan. Run OCR on it first.")
    about = reader.metadata or DocumentInformation()
    title = str(about.title or "")
    # What programs fill in when the author gave no title.
    if re.search(r"^\W*(untitled|anonymous)|^Microsoft Word - |\.\w{3,4}$", title, re.IGNORECASE):
        title = ""
    # Not the date of its last change, which a download or a signature sets.
    date = None if _COPIER.search(f"{about.creator} {about.producer}") else read_date(about.creation_date_raw)
    publisher = about["/Publisher"] if "/Publisher" in about else ""  # noqa: SIM401, since `get` follows no reference.
    return Parsed(title, [("", _unwrap(lines))], date, publisher if isinstance(publisher, str) else "")


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers and running heads would land in the middle of a sentence that goes on overleaf."""

    def shape(line: str, page: int) -> str | int:
        # A page number keeps its distance from the page's place in the file; a table's last figure does not.
        number = _PAGE_NUMBER.fullmatch(line)
        return int(number[1]) - page if number else re.sub(rf"\b{page}\b", "#", line)

    edges = [{shape(line, page) for line in lines[:2] + lines[-2:]} for page, lines in enumerate(pages, 1)]
    seen = Counter(each for edge in edges for each in edge)

    def is_margin(line: str, page: int) -> bool:
        form = shape(line, page)
        if isinstance(form, int):
            return form == 0 or seen[form] > max(1, len(pages) / 2)
        return seen[form] > max(2, len(pages) / 2) and not line.endswith((".", "。"))

    return [
        line
        for page, lines in enumerate(pages, 1)
        for place, line in enumerate(lines)
        if 2 <= place < len(lines) - 2 or not is_margin(line, page)
    ]


def _unwrap(lines: list[str]) -> str:
    widths = [len(line) + len(_WIDE.findall(line)) for line in lines]
    words = Counter(re.findall(r"\w+(?:-\w+)*", " ".join(lines).lower()))
    pieces = []
    for place, (line, following) in enumerate(pairwise(lines)):
        # Measured nearby, since one file may have columns of several widths. A table's rows are all short.
        fill = widths[place] / max(_NARROWEST, *widths[max(place - 2, 0) : place + 3])
        broken = re.search(r"\b([^\W\d]+)-$", line[-60:])
        rest = re.match(r"[a-z]+", following)
        if broken and rest:
            first, second = broken[1].lower(), rest[0]
            compound = words[f"{first}-{second}"] or (words[first] > 1 and words[second] > 1)
            pieces.append(line if compound and not words[first + second] else line[:-1])
        elif following[0] in "•▪◦●":
            pieces.append(f"{line}\n")
        elif not rest and fill < (0.85 if re.search(r"[.!?:。！？：][\"”’」)）]?$", line[-2:]) else 0.6):
            pieces.append(f"{line}\n\n")
        elif _WIDE.match(line[-1]) or _WIDE.match(following) or re.search(r"\S[-–—]$", line[-2:]):
            pieces.append(line)
        else:
            pieces.append(f"{line} ")
    return "".join([*pieces, lines[-1]])
