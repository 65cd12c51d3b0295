"""What `submit --dry-run` prints."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from copydesk.cli.batch_request import explain
from copydesk.terminal import one_line, say, show, show_json, show_table
from copydesk_core.jobs.records import PlannedJob
from copydesk_core.jobs.spec import DEFAULT_WORKFLOW


def show_plan(jobs: Sequence[PlannedJob], as_json: bool) -> None:
    if as_json:
        show_json(jobs)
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
    actions = Counter(job.action for job in jobs)
    explain(len(queued), actions["known"] + actions["changed"], actions["changed"], actions["left_out"])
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
