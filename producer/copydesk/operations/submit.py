"""Queues jobs, or says what queueing them would do."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from copydesk.operations import read
from copydesk.operations.access import admin, editor
from copydesk.operations.context import Context
from copydesk.schemas.bodies import NewBatch
from copydesk_core.base.text import clean
from copydesk_core.base.validation import validate
from copydesk_core.batch_files.rows import BatchFile
from copydesk_core.content.inputs import parse_job
from copydesk_core.jobs.batches import BatchOptions
from copydesk_core.jobs.records import Batch, Job, PlannedJob
from copydesk_core.jobs.spec import (
    MAX_ROWS,
    new_id,
)
from copydesk_core.submission import Submission

Jobs = Iterable[Mapping[str, Any]] | BatchFile


def new_batch(jobs: Jobs, **stated: Any) -> NewBatch:
    """An option that is None takes its default, which for a file is what `copydesk submit` does."""
    options = {name: value for name, value in stated.items() if value is not None}
    rows: dict[str, Any]
    if isinstance(jobs, BatchFile):
        options = {"name": jobs.name, "columns": jobs.columns, "again": jobs.again} | options
        rows = {"jobs": jobs.jobs, "places": jobs.places, "cells": jobs.cells}
    else:
        rows = {"jobs": list(islice(jobs, MAX_ROWS + 1))}
    # The rows are checked later, one by one.
    return NewBatch.model_construct(**dict(validate(BatchOptions, clean(options))), **rows)


@editor
def submit_job(context: Context, body: Mapping[str, Any]) -> Job:
    spec = parse_job(body)
    submission = Submission(context.database, context.settings)
    submission.add(spec)
    check_options(context, submission)
    (id,) = submission.commit(first=context.signature)
    context.dispatch()
    return read.job(context, id)


@editor
def submit_batch(context: Context, body: NewBatch) -> Batch:
    submission, id = Submission(context.database, context.settings, body), new_id("batch")
    submission.add_all(body.jobs, body.places, body.cells)
    check_options(context, submission)
    submission.commit(id, first=context.signature)
    context.dispatch()
    return read.batch(context, id)


def check_options(context: Context, submission: Submission) -> None:
    """A rollback deletes the jobs that it takes the place of."""
    if any(row["options"].get("multitask") == "rollback" for row in submission.rows):
        admin.check(context.caller)


def submit_alone(context: Context, fields: Mapping[str, Any], name: str) -> Job:
    """In a batch of its own, which a command can see through."""
    batch = submit_batch(context, new_batch([fields], name=name[:200]))
    return read.jobs(context, batch.id).items[0]


@editor
def planned(context: Context, body: NewBatch) -> list[PlannedJob]:
    submission = Submission(context.database, context.settings, body)
    return list(submission.plan(submission.add_all(body.jobs, body.places, body.cells), body.jobs))


@editor
def job_checker(context: Context) -> Callable[[Mapping[str, Any]], None]:
    """Raises what a submit would for each row of a file, given in their order. It queues nothing."""
    submission = Submission(context.database, context.settings, BatchOptions(again=False))
    return lambda fields: submission.add(parse_job(fields))
