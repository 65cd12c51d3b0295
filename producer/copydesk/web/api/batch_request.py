"""Reads a batch from a request: a JSON body, or an uploaded file."""

import hashlib
import shutil
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from copydesk.operations.submit import new_batch
from copydesk.schemas.bodies import NewBatch, Upload
from copydesk.web.api.bodies import limited, parse_json, spooled
from copydesk.web.api.dependencies import Desk
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import clean
from copydesk_core.base.validation import validate
from copydesk_core.batch_files import MAX_FILE_MB, read_batch_file

_FORM_OVERHEAD = 2**16
_HOW_TO_READ = {"profile", "sheet", "encoding", "timezone"}


@dataclass(frozen=True)
class Order:
    batch: NewBatch
    as_sent: Any
    """What tells this request from another."""
    notes: list[str]


async def _order(request: Request, desk: Desk) -> AsyncIterator[Order]:
    request = limited(request, MAX_FILE_MB, spare=_FORM_OVERHEAD)
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        async with request.form(max_files=1, max_fields=20) as form, desk.batch_turns:
            yield await run_in_threadpool(_from_form, dict(form))
    else:
        async with spooled(request, desk) as file:
            yield await run_in_threadpool(lambda: _from_json(file.read()))


def _from_json(data: bytes) -> Order:
    given = parse_json(data)
    if not isinstance(given, dict | list):
        raise BadInput('A batch is a list of jobs, or an object such as {"jobs": [{"topic": "Oolong"}]}.')
    return Order(validate(NewBatch, {"jobs": given} if isinstance(given, list) else given), given, [])


def _from_form(form: dict[str, Any]) -> Order:
    # A browser also sends the fields that were left blank.
    upload = validate(Upload, {name: value for name, value in form.items() if value != ""})
    if not isinstance(upload.file, UploadFile):
        raise BadInput("file: must be a file, as in `curl -F file=@topics.csv`")
    # The client's name for the file gives its format, and is never used as a path.
    name = clean(PureWindowsPath(upload.file.filename or "upload").name[-200:])
    with tempfile.NamedTemporaryFile() as copy:
        shutil.copyfileobj(upload.file.file, copy)
        copy.seek(0)
        digest = hashlib.file_digest(copy, "sha256").hexdigest()
        read = read_batch_file(Path(copy.name), name=name, **upload.model_dump(include=_HOW_TO_READ))
    batch = new_batch(read, **upload.model_dump(exclude={"file", *_HOW_TO_READ}))
    return Order(batch, [name, digest, upload.model_dump(exclude={"file"})], read.notes)


Ordered = Annotated[Order, Depends(_order, scope="function")]
