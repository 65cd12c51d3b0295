"""A script: reads a workbook from stdin, and prints its sheets as JSON, or else a string that says why not.

It imports nothing of copydesk, so that it starts quickly.
"""

import io
import json
import re
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

_MAX_TEXT_MB = 100
_CELL = re.compile(rb"<(?:\w+:)?c ([^>]*)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)


def read(data: bytes, wanted: str | None, most_rows: int) -> dict[str, Any]:
    """Each sheet by name. One that is not read has null."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: dict[str, Any] = dict.fromkeys(workbook.sheet_names)
    for each in workbook.sheets_metadata:
        if each.name == wanted or (not wanted and each.visible == SheetVisibleEnum.Visible):
            sheet = workbook.get_sheet_by_name(each.name)
            shown = dict(_shown_otherwise(data, each.name))
            merged = [(start[0] + 1, end[0] + 1, start[1]) for start, end in sheet.merged_cell_ranges or ()]
            sheets[each.name] = {"lines": _lines(sheet, shown, most_rows), "merged": merged}
    return sheets


def _lines(sheet: CalamineSheet, shown: dict[tuple[int, int], str], most: int) -> list[tuple[int, list[str]]]:
    lines: dict[int, list[str]] = {}
    # calamine gives the rows from the sheet's first, but the columns from the first that is used.
    for number, row in enumerate(sheet.iter_rows(), start=1) if sheet.start else ():
        if row.count("") < len(row) and any(cells := [_text(value) for value in row]):
            while not cells[-1]:
                cells.pop()
            lines[number] = [""] * (sheet.start or (0, 0))[1] + cells
            if len(lines) == most:
                break
    for (number, column), text in shown.items():
        cells = lines.setdefault(number, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
    return sorted(lines.items())


def _text(value: object) -> str:
    """As the spreadsheet would write it in a CSV file."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15G}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds" if value.second else "minutes")
    return re.sub("\r\n?", "\n", str(value)).strip()


def _shown_otherwise(data: bytes, name: str) -> Iterator[tuple[tuple[int, int], str]]:
    """What calamine does not tell of an .xlsx: errors, formulas with no saved value, and 7 formatted as 007."""
    with suppress(zipfile.BadZipFile, KeyError, StopIteration), zipfile.ZipFile(io.BytesIO(data)) as archive:

        def elements(part: str, path: str) -> list[ElementTree.Element]:
            return ElementTree.fromstring(archive.read(part)).findall(path) if part in archive.namelist() else []

        sheet = next(each for each in elements("xl/workbook.xml", ".//{*}sheet") if each.get("name") == name)
        link = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
        target = next(each for each in elements("xl/_rels/workbook.xml.rels", "*") if each.get("Id") == link)
        xml = archive.read("xl/" + target.attrib["Target"].removeprefix("/xl/"))
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in elements("xl/styles.xml", "*/{*}numFmt")}
        styles = (codes.get(each.get("numFmtId"), "") for each in elements("xl/styles.xml", "{*}cellXfs/*"))
        digits = {str(style): len(code) for style, code in enumerate(styles) if re.fullmatch("00+", code)}
        if not (digits or re.search(rb't="e"|<(?:\w+:)?f[ >]', xml)):
            return
        for cell in _CELL.finditer(xml):
            attributes = dict(re.findall(r'(\w+)="([^"]*)"', cell[1].decode()))
            value = "".join(re.findall(r"<(?:\w+:)?v>([^<]*)", cell[2].decode()))
            kind = attributes.get("t", "n")
            if kind == "e":
                yield _position(attributes["r"]), value
            elif kind == "n" and not value and re.search(rb"<(?:\w+:)?f[ >]", cell[2]):
                yield _position(attributes["r"]), "#UNCALCULATED!"
            elif kind == "n" and value.isdecimal() and attributes.get("s") in digits:
                yield _position(attributes["r"]), value.zfill(digits[attributes["s"]])


def _position(reference: str) -> tuple[int, int]:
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
    printed = json.dumps(answer, ensure_ascii=False).encode()
    if len(printed) > _MAX_TEXT_MB * 2**20:
        printed = json.dumps(f"its cells hold more than {_MAX_TEXT_MB} MB. Split it").encode()
    sys.stdout.buffer.write(printed)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
