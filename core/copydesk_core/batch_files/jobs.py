"""Makes jobs of a sheet's rows."""

from collections.abc import Callable, Iterator
from datetime import tzinfo
from typing import Any

from copydesk_core.base.errors import BadInput
from copydesk_core.batch_files import columns
from copydesk_core.batch_files.cells import value_of
from copydesk_core.batch_files.dates import Dates
from copydesk_core.batch_files.exported import FIRST_COLUMNS, RESULT_COLUMNS, unguarded
from copydesk_core.batch_files.rows import BadRows, BatchFile, Record, Sheet, check_rows, some
from copydesk_core.content.inputs import BUILT_IN, parse_job
from copydesk_core.jobs.spec import DEFAULT_WORKFLOW, row_key

_FIELDS_BY_WORKFLOW = {name: columns.ENVELOPE.union(model.model_fields) for name, (_, model) in BUILT_IN.items()}


def read_jobs(
    name: str,
    sheet: Sheet,
    zone: tzinfo | None,
    profile: str | None,
    check_job: Callable[[dict[str, Any]], object],
    may_be_empty: bool,
    left_out: list[str] | None,
) -> BatchFile:
    if sheet.all_text and set(FIRST_COLUMNS) <= set(sheet.columns):
        sheet = _before_export(sheet)
    reader = _Reader(sheet, zone, profile, check_job)
    records = [record for record in sheet.records if not reader.is_blank(record)]
    if not (records or may_be_empty):
        raise BadInput(f"{name} holds no jobs.")
    try:
        rows = check_rows(((f"{name}, {record[0]}", record) for record in records), reader.read, left_out)
    except BadInput as error:
        # A misspelt header is often the cause.
        raise BadRows("\n".join([str(error), *reader.notes()])) from None
    jobs, cells = [job for _, (job, _) in rows], [cells for _, (_, cells) in rows]
    return BatchFile(name, jobs, [place for place, _ in rows], sheet.columns, cells, sheet.notes + reader.notes())


def _before_export(sheet: Sheet) -> Sheet:
    """People add rows to the sheet that came back. It is read as the one that they first submitted."""
    own = {column: unguarded(column) for column in sheet.columns if column not in RESULT_COLUMNS}
    records: list[Record] = [
        (
            place,
            {own[name]: unguarded(cells[name]) for name in cells if name in own} if isinstance(cells, dict) else cells,
        )
        for place, cells in sheet.records
    ]
    return Sheet(list(own.values()), records, sheet.notes)


class _Reader:
    def __init__(
        self, sheet: Sheet, zone: tzinfo | None, profile: str | None, check_job: Callable[[dict[str, Any]], object]
    ) -> None:
        self._sheet, self._profile, self._check_job = sheet, profile, check_job
        self._fields = columns.fields_of(sheet.columns)
        self._workflow_columns = [column for column, field in self._fields.items() if field == "workflow"]
        timed = [column for column, field in self._fields.items() if field in ("run_after", "publish_at")]
        rows = (cells for _, cells in sheet.records if isinstance(cells, dict))
        self._dates = Dates((cells.get(column) for cells in rows for column in timed), zone)
        self._own_columns: set[str] = set()
        self._first_places: dict[str, str] = {}
        self._repeats: list[str] = []
        self._blanks: list[str] = []

    def is_blank(self, record: Record) -> bool:
        """A row that is numbered in advance, for one, has cells and no job."""
        place, cells = record
        blank = self._sheet.all_text and isinstance(cells, dict) and self._fields.keys().isdisjoint(cells)
        if blank:
            self._blanks.append(place)
        return blank

    def read(self, record: Record) -> tuple[dict[str, Any], dict[str, Any]]:
        """The row's job, and its cells."""
        place, cells = record
        if isinstance(cells, BadInput):
            raise cells
        faults: dict[str, str] = {}
        job = self._job(cells, faults)
        # The other cells are checked all the same, so that one round of corrections is enough.
        job = job | {"topic": "?"} if "topic" in faults else job
        try:
            spec = parse_job(job)
        except BadInput as error:
            faults[""] = str(error)
        if faults:
            raise BadInput("; ".join(dict.fromkeys([*faults.values(), *self._further_faults(job)])))
        first = self._first_places.setdefault(row_key(1, spec.identity()), place)
        if first != place and spec.custom_id:
            raise BadInput(f"custom_id: {spec.custom_id!r} is also that of {first}; give each row its own")
        if first != place:
            self._repeats.append(f"{place} (as {first})")
        self._check_job(job)
        return job, cells

    def _further_faults(self, job: dict[str, Any]) -> Iterator[str]:
        """Those of its input, which a fault in the envelope hides, and of the profile and the site that it names."""
        input = {name: job[name] for name in job if name in ("workflow", "input") or name not in columns.ENVELOPE}
        named = ("profile", "site") if job.get("workflow", DEFAULT_WORKFLOW) == DEFAULT_WORKFLOW else ("profile",)
        names = {"topic": "?"} | {name: job[name] for name in named if isinstance(job.get(name), str)}
        for check, fields in ((parse_job, input), (self._check_job, names)):
            try:
                check(fields)
            except BadInput as error:
                yield str(error)

    def _job(self, cells: dict[str, Any], faults: dict[str, str]) -> dict[str, Any]:
        workflow = next((cells[column] for column in self._workflow_columns if column in cells), None)
        built_in = _FIELDS_BY_WORKFLOW.get(str(value_of("", workflow, self._dates) or DEFAULT_WORKFLOW))
        job: dict[str, Any] = {}
        own = {}
        for column, cell in cells.items():
            field = self._fields.get(column) or (column.lower() if column.lower() in (built_in or ()) else "")
            if field in (built_in or columns.ENVELOPE):
                try:
                    value = value_of(field, cell, self._dates)
                    if field in ("metadata", "options", "input") and isinstance(value, str):
                        own[column] = cell
                    elif value is not None and job.setdefault(field, value) is not value:
                        raise BadInput("is given twice")
                except BadInput as error:
                    faults[field] = f"{column}: {error}"
            elif built_in:
                own[column] = cell
            else:
                # Only a plug-in knows its fields, so it gets every column.
                job[column.lower() if self._sheet.all_text else column] = cell
        if own and isinstance(job.setdefault("metadata", {}), dict):
            job["metadata"] = own | job["metadata"]
            self._own_columns.update(own)
        if self._profile:
            job.setdefault("profile", self._profile)
        return job

    def notes(self) -> list[str]:
        notes = [
            f"The topics are taken from column {column!r}."
            for column, field in self._fields.items()
            if columns.meaning(column) != field
        ]
        if own := [column for column in self._sheet.columns if column in self._own_columns]:
            notes.append(f"Not fields, so kept as metadata: {', '.join(map(repr, own))}.")
        for column in own:
            if (field := columns.hint(column)) and field not in self._fields.values():
                notes.append(f"Did you mean {field!r} by {column!r}? Then rename the column.")
        if self._blanks:
            notes.append(f"Left out, with no topic or other field: {some(self._blanks)}.")
        if self._repeats:
            notes.append(f"The same input twice, and a job for each: {some(self._repeats)}.")
        if zone := self._dates.assumed_zone:
            notes.append(f"Times with no zone are read as {zone}. --timezone NAME sets another.")
        return notes
