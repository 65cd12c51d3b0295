"""The files in saved/ are one sheet, as LibreOffice Calc 7.4 saved it in each form."""

import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from copydesk_core.content.inputs import parse_job

SAVED = sorted(Path(__file__).with_name("saved").iterdir())


def workbook(*rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_every_form_that_a_spreadsheet_saved_gives_the_same_jobs(read, path):
    file = read(path.name, path.read_bytes())
    specs = [parse_job(job) for job in file.jobs]
    assert [place.partition(", ")[2] for place in file.places] == ["row 4", "row 6"]
    assert [(spec.custom_id, spec.input, spec.metadata, spec.run_after) for spec in specs] == [
        (
            "007",
            {"topic": 'Oolong, "roasted"; a guide', "words": 1500, "language": "en"},
            {"备注": "two\nlines"},
            datetime.fromisoformat("2030-01-31T09:30+08:00"),
        ),
        (
            "12",
            {"topic": "普洱茶的历史", "words": 800, "language": "zh"},
            {"备注": "周五前交稿"},
            datetime.fromisoformat("2030-02-01T00:00+08:00"),
        ),
    ]


def test_a_table_away_from_the_corner_is_read_as_it_is_shown(read):
    def change(sheet):
        sheet["C4"].number_format = "000"
        sheet.merge_cells("E4:E5")

    rows = [[], [], [None, None, "custom_id", "topic", "language"], [None, None, 7, "Tea", "zh", True]]
    file = read("renamed.csv", workbook(*rows, [None, None, 8.0, 1984], change=change))
    assert file.places == ["renamed.csv, row 4", "renamed.csv, row 5"]
    assert file.jobs == [
        {"custom_id": "007", "topic": "Tea", "language": "zh", "metadata": {"column 6": "TRUE"}},
        {"custom_id": "8", "topic": "1984", "language": "zh"},
    ]


def test_a_cell_with_no_value_to_read_is_not_taken_for_an_empty_one(refusal):
    rows = [["topic", "words"], ["Tea", "#N/A"], ["Oolong", "=2*400"], [None, 500]]
    message = refusal("a.xlsx", workbook(*rows, change=lambda sheet: sheet.merge_cells("A3:A4")))
    for words in ("row 2: words: its formula has no", "row 3: words: its formula has no", "row 4: its topic is merged"):
        assert words in message


def test_the_first_visible_sheet_with_a_table_is_read_unless_one_is_named(read, refusal):
    def change(cover):
        for name in ("Old", "春", "Autumn"):
            sheet = cover.parent.create_sheet(name)
            sheet.append(["topic"])
            sheet.append([f"{name} tea"])
        cover.parent["Old"].sheet_state = "hidden"

    data = workbook(["Title", "Our plan"], ["Owner", "Editors"], change=change)
    file = read("a.xlsx", data)
    assert (file.jobs, "and not 'Sheet', 'Autumn'" in file.notes[0]) == ([{"topic": "春 tea"}], True)
    assert read("a.xlsx", data, sheet="Old").jobs == [{"topic": "Old tea"}]
    assert "did you mean 'Autumn'" in refusal("a.xlsx", data, sheet="Autum")


def test_a_workbook_that_unpacks_past_the_limit_is_refused(refusal):
    data = io.BytesIO(workbook(["topic"], ["Tea"]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("x", "w") as part:
        for _ in range(401):
            part.write(bytes(2**20))
    assert "unpacks to more than 400 MB" in refusal("a.xlsx", data.getvalue())


@pytest.mark.parametrize("corner", [(1_048_576, 16_384), (1_000_000, 90)])
def test_a_small_workbook_that_needs_gigabytes_is_refused(refusal, corner):
    data = workbook(["topic"], ["Tea"], change=lambda sheet: sheet.cell(*corner, "x"))
    assert "a cell far from the table" in refusal("a.xlsx", data)


@pytest.mark.parametrize("data", [b"", b"topic\nTea", workbook(["topic"], ["Tea"])[:-200]], ids=["empty", "csv", "cut"])
def test_what_is_no_workbook_is_refused(refusal, data):
    assert "not a workbook that can be read" in refusal("a.xlsx", data)
