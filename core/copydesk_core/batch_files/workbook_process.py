"""A script: reads a workbook from stdin, and prints each row with its sheet's name as a line of JSON. The last line
has the rest of each sheet, or else a string that says why they cannot be had.

It imports nothing of copydesk, so that it starts quickly.
"""

import html
import io
import json
import mmap
import re
import resource
import shutil
import sys
import tempfile
import zipfile
from contextlib import suppress
from datetime import datetime
from itertools import product
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

_MAX_TEXT_MB = 100
_CELL = re.compile(rb"<(?:\w+:)?c ([^>]*)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_TEXT = r'"(?:[^"]|"")*+"'
_PIECE = rf"{_TEXT}|\$?[A-Z]{{1,3}}\$?\d{{1,7}}"
# Its address may be put together from texts and cells.
_HYPERLINK = re.compile(
    rf"HYPERLINK\(\s*((?:{_PIECE})(?:\s*&\s*(?:{_PIECE}))*)\s*(?:[,;]\s*({_TEXT})?|\))", re.IGNORECASE
)

Place = tuple[int, int]
Lines = dict[int, list[str]]


def read(data: bytes, wanted: str | None, most_rows: int) -> dict[str, Any]:
    """Each sheet by name. One that is not read has null."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: dict[str, Any] = dict.fromkeys(workbook.sheet_names)
    visible = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = [name for name in sheets if name == wanted] if wanted else visible
    for name in names:
        sheet = workbook.get_sheet_by_name(name)
        # The workbook, the sheet and its lines each hold all of the text.
        if name == names[-1]:
            workbook.close()
        merged = [(start[0] + 1, end[0] + 1, start[1], end[1]) for start, end in sheet.merged_cell_ranges or ()]
        lines, links = _lines(sheet, most_rows), {}
        del sheet
        with suppress(zipfile.BadZipFile, KeyError, StopIteration), zipfile.ZipFile(io.BytesIO(data)) as archive:
            read_more = _read_ods if "content.xml" in archive.namelist() else _read_xlsx
            links = read_more(archive, name, lines)
        linked = [(*place, address) for place, address in links.items()]
        sheets[name] = {"lines": sorted(lines.items()), "merged": merged, "links": linked}
    return sheets


def _lines(sheet: CalamineSheet, most: int) -> Lines:
    lines: Lines = {}
    # calamine gives the rows from the sheet's first, but the columns from the first that is used.
    for number, row in enumerate(sheet.iter_rows(), start=1) if sheet.start else ():
        if row.count("") < len(row) and any(cells := [_text(value) for value in row]):
            while not cells[-1]:
                cells.pop()
            lines[number] = [""] * (sheet.start or (0, 0))[1] + cells
            if len(lines) == most:
                break
    return lines


def _text(value: object) -> str:
    """As the spreadsheet would write it in a CSV file."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15G}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds" if value.second else "minutes")
    return re.sub("\r\n?", "\n", str(value)).strip()


def _read_xlsx(archive: zipfile.ZipFile, name: str, lines: Lines) -> dict[Place, str]:
    """Return its links. Into `lines` goes the rest of what calamine does not tell: errors, formulas with no saved
    value, and 7 formatted as 007."""
    sheet = next(each for each in _elements(archive, "xl/workbook.xml", ".//{*}sheet") if each.get("name") == name)
    part = "xl/" + _targets(archive, "xl/workbook.xml")[_attribute(sheet, "id")].removeprefix("/xl/")
    xml, links = _mapped(archive, part), {}
    formats = _elements(archive, "xl/styles.xml", "*/{*}numFmt")
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in formats}
    styles = (codes.get(each.get("numFmtId"), "") for each in _elements(archive, "xl/styles.xml", "{*}cellXfs/*"))
    digits = {str(style): len(code) for style, code in enumerate(styles) if re.fullmatch("00+", code)}
    shared: dict[str, tuple[str, Place]] = {}
    for cell in _CELL.finditer(xml) if digits or re.search(rb't="e"|<(?:\w+:)?f[ >]', xml) else ():
        attributes, content = _attributes(cell[1].decode()), cell[2].decode()
        value, kind = "".join(re.findall(r"<(?:\w+:)?v>([^<]*)", content)), attributes.get("t", "n")
        place, label = _position(attributes["r"]), ""
        if formula := re.search(r"<(?:\w+:)?f( [^>]*)?>([^<]*)", content):
            # A formula that was filled down is written only in its first cell.
            own, group = (html.unescape(formula[2]), place), _attributes(formula[1] or "").get("si")
            if link := _link(*(shared.setdefault(group, own) if group else own), place, lines):
                links[place], label = link
        if kind == "e":
            _put(lines, place, value)
        elif formula and not value and (kind == "n" or label):
            _put(lines, place, label or "#UNCALCULATED!")
        elif kind == "n" and value.isdecimal() and attributes.get("s") in digits:
            _put(lines, place, value.zfill(digits[attributes["s"]]))
    targets = _targets(archive, part)
    for tag in re.findall(rb"<(?:\w+:)?hyperlink ([^>]*)>", xml):
        attributes = _attributes(tag.decode())
        if target := targets.get(attributes.get("id", "")):
            corners = list(map(_position, attributes["ref"].split(":")))
            (top, left), (bottom, right) = corners[0], corners[-1]
            numbers = range(top, min(bottom, max(lines, default=0)) + 1)
            address = "#".join(filter(None, [target, attributes.get("location")]))
            links |= dict.fromkeys(product(numbers, range(left, right + 1)), address)
    return links


def _mapped(archive: zipfile.ZipFile, part: str) -> mmap.mmap:
    """Unpacked on disk, since it may be as large as all of the cells."""
    with archive.open(part) as packed, tempfile.TemporaryFile() as file:
        shutil.copyfileobj(packed, file)
        file.flush()
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _read_ods(archive: zipfile.ZipFile, name: str, lines: Lines) -> dict[Place, str]:
    """Return its links. A cell may have several."""
    if not re.search(rb"<text:a |HYPERLINK", archive.read("content.xml")):
        return {}
    table = next(each for each in _elements(archive, "content.xml", ".//{*}table") if _attribute(each, "name") == name)
    links: dict[Place, str] = {}
    number = 1
    for row in table.iterfind(".//{*}table-row"):
        column, down = 0, int(_attribute(row, "number-rows-repeated") or 1)
        for cell in row:
            formula = re.sub(r"\[\.([$A-Z0-9]+)\]", r"\1", _attribute(cell, "formula"))
            found = [_attribute(each, "href") for each in cell.iterfind(".//{*}a")]
            found += (_link(formula, (number, column), (number, column), lines) or ())[:1]
            across = int(_attribute(cell, "number-columns-repeated") or 1)
            if found:
                places = product(range(number, number + down), range(column, column + across))
                links |= dict.fromkeys(places, "\n".join(found))
            column += across
        number += down
    return links


def _link(formula: str, written_in: Place, place: Place, lines: Lines) -> tuple[str, str] | None:
    """The address and the label of a HYPERLINK formula."""

    def value(piece: str) -> str:
        if piece[0] == '"':
            return piece[1:-1].replace('""', '"')
        number, column = _position(piece.replace("$", "").upper())
        number += 0 if "$" in piece[1:] else place[0] - written_in[0]
        column += 0 if piece[0] == "$" else place[1] - written_in[1]
        return "".join(lines.get(number, [])[column : column + 1])

    if not (call := _HYPERLINK.match(re.sub(r"^(?:of:)?=?\s*", "", formula))):
        return None
    address = "".join(map(value, re.findall(_PIECE, call[1], re.IGNORECASE)))
    return address, value(call[2]) if call[2] else address


def _put(lines: Lines, place: Place, text: str) -> None:
    cells = lines.setdefault(place[0], [])
    cells += [""] * (place[1] + 1 - len(cells))
    cells[place[1]] = text


def _elements(archive: zipfile.ZipFile, part: str, path: str) -> list[ElementTree.Element]:
    return ElementTree.fromstring(archive.read(part)).findall(path) if part in archive.namelist() else []


def _targets(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    links = _elements(archive, "{0}/_rels/{2}.rels".format(*part.rpartition("/")), "*")
    return {each.attrib["Id"]: each.attrib["Target"] for each in links}


def _attribute(element: ElementTree.Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _attributes(tag: str) -> dict[str, str]:
    return {name: html.unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', tag)}


def _position(reference: str) -> Place:
    """ "C7" is row 7, and column 2."""
    letters = reference.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(reference[len(letters) :]), column - 1


def main(order: dict[str, Any]) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # The limit may be lower already.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (order["memory"], order["memory"]))
    answer: dict[str, Any] | str
    try:
        answer = read(sys.stdin.buffer.read(), order["sheet"], order["rows"])
    except PasswordError:
        answer = "it has a password. Save a copy without one"
    except CalamineError as error:
        if "Cell limit" in str(error):
            raise MemoryError from None
        answer = f"it is not a workbook that can be read ({error}). Save it again as .xlsx or CSV"
    read_ones = {name: sheet for name, sheet in answer.items() if sheet} if isinstance(answer, dict) else {}
    room = _MAX_TEXT_MB * 2**20
    for name, line in ((name, line) for name, sheet in read_ones.items() for line in sheet.pop("lines")):
        if (room := room - _print([name, line])) < 0:
            answer = f"its cells hold more than {_MAX_TEXT_MB} MB. Split it"
            break
    _print(answer)


def _print(value: Any) -> int:
    return sys.stdout.buffer.write(json.dumps(value, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
