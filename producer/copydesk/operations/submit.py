"""Checks a batch, and then queues it or says what queueing it would do."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from copydesk.schemas.bodies import NewBatch
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import clean
from copydesk_core.base.validation import validate
from copydesk_core.batch_files.rows import BatchFile, check_rows
from copydesk_core.content.inputs import parse_job
from copydesk_core.jobs.records import PlannedJob
from copydesk_core.jobs.spec import MAX_ROWS, plain
from copydesk_core.ledger import Database
from copydesk_core.ledger.submit import BatchOptions, Submission, new_id
from copydesk_core.settings.loading import Settings

Jobs = Iterable[Mapping[str, Any]] | BatchFile


def new_batch(jobs: Jobs, **stated: Any) -> NewBatch:
    """An option that is None takes its default, which for a file is what `copydesk submit` does."""
    options = {name: value for name, value in stated.items() if value is not None}
    rows: dict[str, Any]
    if isinstance(jobs, BatchFile):
        options = {"name": jobs.name, "columns": jobs.columns, "again": False} | options
        rows = {"jobs": jobs.jobs, "places": jobs.places, "cells": jobs.cells}
    else:
        rows = {"jobs": list(islice(jobs, MAX_ROWS + 1))}
    # The rows are checked later, one by one.
    return NewBatch.model_construct(**dict(validate(BatchOptions, clean(options))), **rows)


def submit(database: Database, settings: Settings, batch: NewBatch) -> str:
    """Return the batch's id."""
    submission = Submission(database, settings, batch)
    _add_all(submission, batch)
    id = new_id("batch")
    submission.commit(id)
    return id


def dry_run(database: Database, settings: Settings, batch: NewBatch) -> list[PlannedJob]:
    submission = Submission(database, settings, batch)
    return list(submission.plan(_add_all(submission, batch)))


def _add_all(submission: Submission, batch: NewBatch) -> list[str]:
    """Return each job's place."""
    jobs = batch.jobs
    if not jobs:
        raise BadInput("A batch needs at least one job.")
    if len(jobs) > MAX_ROWS:
        raise BadInput(f"A batch holds at most {MAX_ROWS:,} jobs. Split it.")
    places = [f"job {n}" for n in range(1, len(jobs) + 1)] if batch.places is None else batch.places
    typed = [None] * len(jobs) if batch.cells is None else batch.cells
    if not len(jobs) == len(places) == len(typed):
        raise BadInput("`places` and `cells` need one entry for each job.")

    def add(row: tuple[Mapping[str, Any], dict[str, Any] | None]) -> None:
        fields, cells = row
        submission.add(parse_job(fields), None if cells is None else plain(cells))

    check_rows(zip(places, zip(jobs, typed, strict=True), strict=True), add)
    return places
