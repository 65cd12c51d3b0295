"""Writes results out. Every format takes the jobs one at a time, so a batch of any size fits in memory."""

from collections.abc import Iterable, Iterator

from copydesk.export.documents import body, with_artifacts, write_html, write_markdown
from copydesk.export.spreadsheet import csv_lines
from copydesk_core.content.results import findings
from copydesk_core.jobs.records import Job

__all__ = [
    "body",
    "csv_lines",
    "findings",
    "jsonl_lines",
    "with_artifacts",
    "write_html",
    "write_markdown",
]


def jsonl_lines(jobs: Iterable[Job]) -> Iterator[str]:
    """One job a line, whatever its state."""
    return (job.model_dump_json() + "\n" for job in jobs)
