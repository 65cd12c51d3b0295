"""Gets the text out of a DOCX file."""

import re
from io import BytesIO
from zipfile import ZipFile

import docx
from docx.oxml.text.paragraph import CT_P

from copydesk_core.base.errors import BadInput
from copydesk_core.library.passages import grouped, raised

MAX_UNPACKED_MB = 200
MAX_XML_MB = 50

# LibreOffice may instead lift a few characters, by half-points.
_SUPERSCRIPT = (
    ".//w:r[w:rPr/w:vertAlign/@w:val = 'superscript' or (w:rPr/w:position/@w:val >= 6 and string-length(w:t) < 4)]"
)


def read_docx(data: bytes) -> tuple[str, list[tuple[str, str]]]:
    _check(data)
    file = docx.Document(BytesIO(data))
    headings = {style.style_id for style in file.styles if re.fullmatch(r"Title|Heading \d", style.name or "")}
    blocks = []
    for block in file.element.body.xpath("(.//w:p | .//w:tr)[not(ancestor::w:tr or ancestor::w:p)]"):
        if block.tag.endswith("}p"):
            blocks.append((block.style in headings, _words(block)))
        else:
            cells = block.xpath(".//w:tc[count(ancestor::w:tr) = 1]")
            blocks.append((False, " | ".join(" ".join(map(_words, cell.xpath(".//w:p"))) for cell in cells)))
    return "", grouped(blocks)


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
