"""Gets the text out of a DOCX file."""

import re
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P

from copydesk_core.base.errors import BadInput
from copydesk_core.library.dates import read_date
from copydesk_core.library.formats.parsed import Parsed
from copydesk_core.library.passages import grouped, raised

MAX_UNPACKED_MB = 200
MAX_XML_MB = 50

_PROPERTIES = ("docProps/core.xml", "docProps/app.xml")
# The date of every file that python-docx makes.
_TEMPLATE = "2013-12-23T23:15:00Z"
# The company that Office names until somebody changes it.
_PREINSTALLED = re.compile(r"(?:microsoft|hewlett|hp|dell|lenovo|toshiba|home|china|user)\b|微软|.*\.(?:com|cn)$", re.I)
# LibreOffice may instead lift a few characters, by half-points.
_SUPERSCRIPT = (
    ".//w:r[w:rPr/w:vertAlign/@w:val = 'superscript' or (w:rPr/w:position/@w:val >= 6 and string-length(w:t) < 4)]"
)


def read_docx(data: bytes) -> Parsed:
    _check(data)
    file = docx.Document(BytesIO(data))
    named = ((style.style_id, re.fullmatch(r"Title|Heading (\d)", style.name or "")) for style in file.styles)
    levels = {id: int(found[1] or 0) + 1 for id, found in named if found}
    lists = _Lists(file)
    blocks = []
    for block in file.element.body.xpath("(.//w:p | .//w:tr)[not(ancestor::w:tr or ancestor::w:p)]"):
        if block.tag.endswith("}p"):
            blocks.append((level := levels.get(block.style, 0), _words(block) if level else lists.line(block)))
        else:
            cells = block.xpath(".//w:tc[count(ancestor::w:tr) = 1]")
            blocks.append((0, " | ".join(" ".join(map(_words, cell.xpath(".//w:p"))) for cell in cells)))
    return Parsed("", grouped(blocks), *_properties(data))


class _Lists:
    """Word keeps no bullet or number in the text."""

    def __init__(self, file: Document) -> None:
        parts = (each.target_part for each in file.part.rels.values() if each.reltype == RELATIONSHIP_TYPE.NUMBERING)
        defined = [each for part in parts for each in part.element]
        formats = {
            (each.get(qn("w:abstractNumId")), level.get(qn("w:ilvl"))): _value(level, "w:numFmt")
            for each in defined
            for level in each.iterfind(qn("w:lvl"))
        }
        self._numbered = {key for key, format in formats.items() if format not in ("bullet", "none")}
        self._kinds = {each.get(qn("w:numId")): _value(each, "w:abstractNumId") for each in defined}
        self._of_style = {style.style_id: _value(style.element, "w:numId") for style in file.styles}
        self._counts: dict[str, list[int]] = {}

    def line(self, paragraph: CT_P) -> str:
        words, id = _words(paragraph), _value(paragraph, "w:numId") or self._of_style.get(paragraph.style)
        if not id or id not in self._kinds or not words.strip():
            return words.strip()
        depth = int(level) if (level := _value(paragraph, "w:ilvl")) in list("012345678") else 0
        counts = self._counts[id] = [*self._counts.get(id, []), *[0] * 9][: depth + 1]
        counts[-1] += 1
        marker = f"{counts[-1]}." if (self._kinds[id], str(depth)) in self._numbered else "-"
        return f"{'    ' * depth}{marker} {words.strip()}"


def _value(element: Any, tag: str) -> str:
    return "" if (found := element.find(f".//{qn(tag)}")) is None else str(found.get(qn("w:val"), ""))


def _properties(data: bytes) -> tuple[str | None, str]:
    """Its date and its publisher. For a file that has no properties, python-docx's own would give the present time."""
    with ZipFile(BytesIO(data)) as archive:
        files = [parse_xml(archive.read(name)) for name in _PROPERTIES if name in archive.namelist()]
    said = {str(each.tag).rpartition("}")[2]: each.text or "" for file in files for each in file}
    dates = (read_date(said[name]) for name in ("modified", "created") if said.get(name, _TEMPLATE) != _TEMPLATE)
    company = said.get("Company", "")
    return next(filter(None, dates), None), "" if _PREINSTALLED.match(company) else company


def _check(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput("is encrypted, or is an old .doc file. Save it as .docx with no password.")
    with ZipFile(BytesIO(data)) as archive:
        sizes = [(member.filename.endswith((".xml", ".rels")), member.file_size) for member in archive.infolist()]
        if sum(size for _, size in sizes) > MAX_UNPACKED_MB * 2**20:
            raise BadInput(f"unpacks to more than {MAX_UNPACKED_MB} MB. Split it.")
        if sum(size for xml, size in sizes if xml) > MAX_XML_MB * 2**20:
            raise BadInput(f"unpacks to more than {MAX_XML_MB} MB of XML. Split it.")
        # In small pieces, so that a member which understates its size is found before it fills the memory.
        if archive.testzip():
            raise BadInput("is damaged: a checksum in it is wrong.")


def _words(paragraph: CT_P) -> str:
    """python-docx's own `text` leaves out tracked insertions, content controls and nested tables."""
    runs = paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]")
    high = set(paragraph.xpath(_SUPERSCRIPT))
    return "".join(raised(run.text) if run in high else run.text for run in runs)
