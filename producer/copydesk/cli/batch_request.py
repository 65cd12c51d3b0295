"""What `run` and `submit` were asked to queue, and what they say of it."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from copydesk.cli.options import BatchOptions
from copydesk.cli.own_worker import OwnWorker
from copydesk.client.sync_client import Client
from copydesk.terminal import one_line, say, show, show_json_list, show_table, stderr
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import counted
from copydesk_core.batch_files import BatchFile, read_batch_file
from copydesk_core.batch_files.rows import check_rows
from copydesk_core.content.inputs import BUILT_IN, SYNC, parse_job
from copydesk_core.jobs.budgets import parse_budget
from copydesk_core.jobs.records import Batch, PlannedJob
from copydesk_core.jobs.spec import DEFAULT_WORKFLOW

_MOST_LISTED = 10
_LATELY = timedelta(minutes=10)


class Order:
    """Making one checks the jobs, so a mistake starts no worker and downloads no model."""

    def __init__(self, desk: Client, asked: BatchOptions) -> None:
        if bool(asked.file) == bool(asked.topics):
            raise BadInput("Give either a file of topics or --topic TEXT.")
        if asked.sources and asked.collection:
            raise BadInput(
                "Give either --sources or --collection. `copydesk library add` puts a folder in a collection."
            )
        self._desk, self._asked = desk, asked
        self._faults: dict[tuple[str | None, str | None], str] = {(None, None): ""}
        self._options: dict[str, Any] = {
            "budget": None if asked.budget is None else parse_budget(asked.budget).model_dump(exclude_none=True),
            "again": asked.again or None,
            "limit": asked.limit,
        }
        self._check_names({"profile": asked.profile})
        self._read = self._from_file(asked.file) if asked.file else self._from_topics(asked.topics or [])
        for note in self._read.notes:
            say(note, "yellow")
        self.workflows = {str(job.get("workflow", DEFAULT_WORKFLOW)).strip() for job in self._read.jobs}
        self._keep_to(asked.collection)
        self._unloaded = asked.sources

    def load_sources(self, embed: bool = True) -> None:
        """Jobs keep to the folder that they were submitted with."""
        if folder := self._unloaded:
            self._keep_to(load_folder(self._desk, folder, embed, without=self._asked.file))
            self._unloaded = None

    def plan(self) -> list[PlannedJob]:
        # The documents that rows name must be there.
        if any(job.get("sources") or "input" in job for job in self._read.jobs):
            self.load_sources(embed=False)
        return self._desk.dry_run(self._read, **self._options)

    def preview(self) -> list[PlannedJob]:
        """As `plan`, with a worker of its own to read any site that nobody has read lately."""
        jobs = self.plan()
        checked = {job.site for job in jobs if job.site and job.action == "queue" and not job.options.get("again")}
        lately = datetime.now(UTC) - _LATELY
        sites = self._desk.sites.list() if checked and not self._desk.settings.url else []
        if all(each.synced_at and each.synced_at > lately for each in sites if each.name in checked):
            return jobs
        with OwnWorker(self._desk, {SYNC}) as worker:
            worker.start_if_needed()
            return self.plan()

    def needs_a_worker(self) -> bool:
        """A plug-in's input can be checked only once a worker has published it."""
        if self._asked.again or not self._asked.file or not self.workflows <= BUILT_IN.keys():
            return True
        # With a limit, only one row is compared with its site.
        options: dict[str, Any] = self._options | {"limit": 1}
        return any(job.action == "queue" for job in self._desk.dry_run(self._read, **options))

    def submit(self) -> Batch:
        batch = self._desk.submit_batch(self._read, callback_url=self._asked.callback_url, **self._options)
        _explain(sum(batch.counts.values()), batch.known + batch.aged_out, batch.changed, batch.left_out)
        if batch.aged_out:
            say(f"The results lack {counted(batch.aged_out, 'known row')}, whose jobs were deleted for their age.")
        return batch

    def _from_file(self, file: Path) -> BatchFile:
        asked = self._asked
        return read_batch_file(
            file,
            encoding=asked.encoding,
            timezone=asked.timezone,
            sheet=asked.sheet,
            profile=asked.profile,
            check_job=self._check_names,
        )

    def _from_topics(self, topics: list[str]) -> BatchFile:
        cells: list[dict[str, Any]] = [{"topic": topic} for topic in topics]
        jobs = [each | {"profile": self._asked.profile} for each in cells]
        specs = check_rows((("--topic", job) for job in jobs), parse_job)
        # A topic that is typed again gets a new job, which is held if its site has it.
        return BatchFile(specs[0][1].input["topic"], jobs, ["--topic"] * len(jobs), ["topic"], cells, [], again=None)

    def _check_names(self, job: dict[str, Any]) -> None:
        """Through the client, because the profiles and the sites may be a server's."""
        is_article = job.get("workflow", DEFAULT_WORKFLOW) == DEFAULT_WORKFLOW
        profile, site = names = job.get("profile"), job.get("site") if is_article else None
        if names not in self._faults:
            try:
                self._desk.dry_run([{"topic": "?", "profile": profile, "site": site}], again=True)
                self._faults[names] = ""
            except BadInput as error:
                self._faults[names] = str(error).removeprefix("Nothing was queued. job 1: ")
        if fault := self._faults[names]:
            raise BadInput(fault)

    def _keep_to(self, collection: str | None) -> None:
        """A row's own choice comes first."""
        for job in self._read.jobs if collection else ():
            job["options"] = {"collection": collection} | job.get("options", {})


def load_folder(desk: Client, folder: Path, embed: bool = True, without: Path | None = None) -> str:
    """Return the name of its collection."""
    with stderr().status("Reading the sources"):
        loaded = desk.library.sync(folder, embed=embed, without=without)
    for reason in loaded.left_out[:_MOST_LISTED]:
        say(f"Left out: {reason}", "yellow")
    say(f"Sources in {folder}: {loaded.documents} loaded, {len(loaded.left_out)} left out.")
    return loaded.collection


def _explain(new: int, known: int, changed: int, left_out: int) -> None:
    """Say why not every row is queued."""
    if known:
        say(f"{new + left_out} new, {known} known from an earlier submit. --again queues the known rows too.")
    if changed:
        say(
            f"Warning: {counted(changed, 'of the known rows has', 'of the known rows have')} the custom_id of a job "
            "with another input. Such a row gets that job's result. --dry-run shows which. To have one written, give "
            "it an id of its own.",
            "yellow",
        )
    if left_out:
        say(f"--limit leaves out {left_out} of the new rows. Submit the file again to queue them.")


def show_plan(jobs: Sequence[PlannedJob], as_json: bool) -> None:
    if as_json:
        show_json_list(jobs)
    else:
        rows = (
            [job.place.rpartition(", ")[2], job.action, job.profile, one_line(job.input.get("topic", "")), _others(job)]
            for job in jobs
        )
        show_table(["PLACE", "ACTION", "PROFILE", "TOPIC", "OTHER FIELDS"], rows)
        show()
    queued = [job for job in jobs if job.action == "queue"]
    for kind, counts in (
        ("profile", Counter(job.profile for job in queued)),
        ("site", Counter(job.site or "" for job in queued)),
    ):
        if any(counts):
            tally = ", ".join(f"{one_line(name) or '(none)'} {count}" for name, count in counts.items())
            (say if as_json else show)(f"To queue, by {kind}: {tally}")
    for job in queued:
        if job.duplicate_of and not as_json:
            row = f"{job.place.rpartition(', ')[2]}, “{one_line(job.input['topic'])}”"
            show(f"Would be held: {row}, may repeat {one_line(job.duplicate_of.name, 500)}")
    for site in sorted({job.site or "" for job in queued if job.site_unread}):
        say(f"Site {site} could not be read yet, so more may be held. To read it: copydesk site sync {site}", "yellow")
    actions = Counter(job.action for job in jobs)
    _explain(len(queued), actions["known"] + actions["changed"], actions["changed"], actions["left_out"])
    say(f"A dry run: nothing was queued. Without --dry-run, {len(queued)} would be.")


def _others(job: PlannedJob) -> str:
    fields: dict[str, Any] = {
        "custom_id": job.custom_id,
        "workflow": None if job.workflow == DEFAULT_WORKFLOW else job.workflow,
        "priority": None if job.priority == "normal" else job.priority,
        "run_after": job.run_after and job.run_after.isoformat(" ", "minutes"),
        "budget": job.budget and {name: limit for name, limit in job.budget.items() if limit},
    } | job.input
    return " ".join(
        f"{name}={one_line(json.dumps(value, ensure_ascii=False))}"
        for name, value in fields.items()
        if name != "topic" and value is not None
    )
