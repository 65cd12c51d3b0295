"""Exports, sent as they are made, so that a batch of any size fits in memory."""

import io
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from fastapi import Response
from fastapi.responses import StreamingResponse

from copydesk import export
from copydesk.export.documents import index_entry, index_page
from copydesk.operations import read
from copydesk.web.auth.gate import sign_in
from copydesk.web.console.guard import Signed, new_router
from copydesk.web.console.page_context import SignedVisit
from copydesk.web.downloads import in_pieces
from copydesk_core.base.errors import BadInput
from copydesk_core.jobs.records import Batch, Job

router = new_router()

_ZIPPED_AT_ONCE = 50


@router.get("/jobs/{id}/export")
@router.get("/batches/{id}/export")
def download(visit: Signed, id: str, format: Literal["csv", "jsonl", "md", "html"]) -> Response:
    record = read.get(visit.context, id)
    jobs = _while_signed_in(visit, read.results(visit.context, id)) if isinstance(record, Batch) else iter([record])
    if format in ("csv", "jsonl"):
        media_type = "text/csv" if format == "csv" else "application/jsonl"
        body, suffix = in_pieces(export.lines(record, jobs, format)), str(format)
    elif not visit.rows("controls", id=id)[0]["files"]:
        raise BadInput(visit.say("Nothing has been written yet, so there are no files."))
    else:
        body, suffix, media_type = _zipped(visit, record, jobs, format), f"{format}.zip", "application/zip"
    return StreamingResponse(
        body, 200, {"Content-Disposition": f"attachment; filename={record.id}.{suffix}"}, media_type
    )


def _while_signed_in(visit: SignedVisit, jobs: Iterator[Job]) -> Iterator[Job]:
    """Raising breaks the download off, so that no browser takes it for a whole one."""
    for number, job in enumerate(jobs):
        if number % 200 == 0:
            sign_in(visit.request)
        yield job


class _Pipe(io.BytesIO):
    """A zip file that cannot seek never goes back to what it has written, so that can be sent."""

    def seek(self, *_: object) -> int:
        raise OSError

    def drain(self) -> bytes:
        data = self.getvalue()
        super().seek(0)
        self.truncate()
        return data

    def tell(self) -> int:
        raise OSError


def _zipped(visit: SignedVisit, record: Job | Batch, jobs: Iterator[Job], format: str) -> Iterator[bytes]:
    write, pipe = export.write_markdown if format == "md" else export.write_html, _Pipe()
    entries: list[str] = []

    def listed(jobs: Iterator[Job]) -> Iterator[Job]:
        for job in jobs:
            entries.extend([index_entry(job)] if format == "html" else [])
            yield job

    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for first in jobs:
            some = listed(chain([first], islice(jobs, _ZIPPED_AT_ONCE - 1)))
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                write(export.with_artifacts(some, folder, partial(read.artifact, visit.context)), folder)
                for file in sorted(path for path in folder.rglob("*") if path.is_file()):
                    archive.write(file, file.relative_to(folder))
            yield pipe.drain()
        if entries:
            archive.writestr("index.html", index_page(visit.names.of(record.id), "".join(entries)))
    yield pipe.drain()
