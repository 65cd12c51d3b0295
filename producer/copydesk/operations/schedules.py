"""Schedules: jobs that recur, sheets and feeds that are watched, and standing audits. The workers make their runs."""

import os.path
import socket
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from psycopg.types.json import Json, Jsonb
from pydantic_core import to_json

from copydesk.operations.access import admin, editor, owner, viewer
from copydesk.operations.context import Context
from copydesk.operations.sites import check_name, profile_for
from copydesk.operations.submit import check_options
from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput, Forbidden, NotFound
from copydesk_core.base.markdown import is_web_address
from copydesk_core.base.text import clean
from copydesk_core.base.validation import validate
from copydesk_core.batch_files import BatchFile
from copydesk_core.jobs.spec import DEFAULT_WORKFLOW, new_id, plain
from copydesk_core.ledger import SQL
from copydesk_core.net.hosts import host_of
from copydesk_core.schedules import audits
from copydesk_core.schedules.new_rows import new_rows
from copydesk_core.schedules.profiles import carried
from copydesk_core.schedules.records import NewSchedule, Rows, Schedule
from copydesk_core.schedules.runs import checked
from copydesk_core.settings.scope import default_profile
from copydesk_core.submission.budget_rows import BudgetRows

_MAX_JOBS_MB = 10
_CHANGEABLE = {"cron", "timezone", "name", "ends_at", "paused", "metadata", "jobs", "new_thread"}


def new_schedule(cron: str, jobs: Any = None, **stated: Any) -> NewSchedule:
    """`jobs` are mappings, or what `read_batch_file` returns. An option that is None takes its default."""
    fields = {name: value for name, value in stated.items() if value is not None} | {"cron": cron}
    if isinstance(jobs, BatchFile):
        fields = {"name": jobs.name[:200]} | {name: getattr(jobs, name) for name in Rows._fields} | fields
    elif jobs is not None:
        fields["jobs"] = [jobs] if isinstance(jobs, Mapping) else list(jobs)
    if isinstance(fields.get("watch"), Path):
        fields["watch"] = str(fields["watch"])
    return validate(NewSchedule, fields)


@editor
def add(context: Context, body: NewSchedule) -> Schedule:
    """Add a schedule. Its jobs are checked now, and what it watches is read once, so that a mistake shows at once."""
    host = None
    if body.watch and not is_web_address(body.watch):
        if not owner.allows(context.caller):
            raise Forbidden("Only an admin of every profile may name a path on the server. Give the sheet's address.")
        path = os.path.expanduser(clean(body.watch))  # noqa: PTH111 - Path's raises on a user that it does not know.
        host, body = socket.gethostname(), body.model_copy(update={"watch": str(Path(path).absolute())})
    if body.audit:
        check_name(context, body.audit)
        body = body.model_copy(update={"profile": body.profile or profile_for(context, body.audit)})
    body = _in_scope(context, body)
    (clock,) = context.database.run(SQL["now"])
    if not (first := body.times.after(clock["now"])):
        raise BadInput(f"{body.cron!r} has no time{' before the schedule ends' if body.ends_at else ''}.")
    rows = _checked_rows(context, body)
    backlog = [job["custom_id"] for job in rows.jobs] if body.feed and not body.backlog else []
    columns = _columns(body) | carried(context.settings) | {"scope": context.scope}
    id, next_at = new_id("schedule"), None if body.paused else first
    context.database.run(SQL["add_schedule"], **columns, id=id, host=host, backlog=backlog, next_at=next_at)
    return get(context, id)


@viewer
def listed(context: Context) -> list[Schedule]:
    """Every schedule, the oldest first."""
    return [_shown(row) for row in context.database.run(SQL["schedules"], id=None, scope=context.scope)]


@viewer
def get(context: Context, id: str) -> Schedule:
    """One schedule, with its next time and its last run."""
    return _shown(_found(context, "schedules", id))


@editor
def as_given(context: Context, id: str) -> NewSchedule:
    """With the credentials of its addresses, for working out an `update`. It is not for showing."""
    row = _found(context, "whole_schedule", id)
    return NewSchedule(**row["stated"], **row["rows"])


@editor
def update(context: Context, /, id: str, **changes: Any) -> Schedule:
    """Each change takes the place of the old value, whole."""
    if fixed := changes.keys() - _CHANGEABLE:
        raise BadInput(f"{', '.join(sorted(fixed))}: cannot be changed. Remove the schedule, and add another.")
    while True:
        row = _found(context, "whole_schedule", id)
        old = NewSchedule(**row["stated"], **row["rows"])
        new = validate(NewSchedule, row["stated"] | ({} if "jobs" in changes else row["rows"]) | changes)
        if "jobs" in changes:
            _checked_rows(context, new := _in_scope(context, new))
        columns = _columns(new) | {
            "profiles": carried(context.settings)["profiles"] if "jobs" in changes else Jsonb({}),
            "scope": context.scope if "jobs" in changes else None,
        }
        next_at = None if new.paused else new.times.after(_since(row, old, new))
        if context.database.run(SQL["change_schedule"], **columns, id=id, version=row["version"], next_at=next_at):
            return get(context, id)


@editor
def pause(context: Context, id: str) -> Schedule:
    """Make no more runs. The jobs that it has queued go on."""
    return update(context, id, paused=True)


@editor
def resume(context: Context, id: str) -> Schedule:
    """Go on from its next time. Those that passed while it was paused are not made up."""
    return update(context, id, paused=False)


@admin
def remove(context: Context, id: str) -> None:
    """Remove it for good. Its jobs stay, and the rows that it has queued stay known."""
    _found(context, "remove_schedule", id)


def _found(context: Context, statement: str, id: str) -> dict[str, Any]:
    for row in context.database.run(SQL[statement], id=str(id), scope=context.scope):
        return row
    raise NotFound(f"There is no schedule {id!r}.")


def _in_scope(context: Context, stated: NewSchedule) -> NewSchedule:
    if stated.profile or not context.scope:
        return stated
    return stated.model_copy(update={"profile": default_profile(context.scope)})


def _since(row: dict[str, Any], old: NewSchedule, new: NewSchedule) -> datetime:
    """A time that is due stays due, unless the times themselves are changed."""
    now: datetime = row["now"]
    same_times = (old.cron, old.timezone) == (new.cron, new.timezone)
    return min(now, row["next_at"] - timedelta(seconds=1)) if same_times and row["next_at"] else now


def _checked_rows(context: Context, stated: NewSchedule) -> Rows:
    """Those that a run would start from now."""
    database, settings = context.database, context.settings
    profile = settings.profile(stated.profile)
    _check_size(stated.jobs or [])
    if stated.watch or stated.feed:
        from copydesk_core.schedules import watching  # Slow to import.

        rows = watching.read(stated, settings.allow_hosts)
    else:
        rows = audits.sync_jobs(stated) if stated.audit else stated.rows
    # A feed's faults are not the user's to mend.
    submission = checked(database, settings, stated, rows, [] if stated.feed else None)
    check_options(context, submission)
    if stated.jobs and stated.limit and not new_rows(database, submission.rows, 1)[0]:
        raise BadInput("Every row has been submitted before, so no run would queue anything.")
    if stated.budget:
        roles = [settings.profile(row["profile"]).models for row in submission.rows] or [profile.models]
        BudgetRows(database, settings).row("", stated.budget, roles)
    return rows


def _check_size(jobs: list[dict[str, Any]]) -> None:
    """They are stored as one value, which a worker reads whole at each run."""
    size = 0
    for job in jobs:
        # A bad job is reported later, with its place.
        with suppress(BadInput):
            size += len(to_json(plain(job)))
        if size > _MAX_JOBS_MB * 2**20:
            raise BadInput(f"A schedule holds at most {_MAX_JOBS_MB} MB of jobs. Split it.")


def _columns(stated: NewSchedule) -> dict[str, Any]:
    rows = stated.rows._replace(
        jobs=[plain(job) for job in stated.jobs or ()], cells=stated.cells and [plain(each) for each in stated.cells]
    )
    first = rows.jobs[0] if rows.jobs else {}
    about = stated.audit or first.get("topic") or first.get("workflow") or DEFAULT_WORKFLOW
    name = stated.name or _short(stated.watch or stated.feed) or str(about)
    named = stated.model_copy(
        update={"name": strip_credentials(name).strip()[:200], "metadata": plain(stated.metadata)}
    )
    return {
        "profile": stated.profile or first.get("profile") or "default",
        "paused": stated.paused,
        "stated": Json(named.model_dump(mode="json", exclude=set(Rows._fields), exclude_defaults=True)),
        "rows": Json(rows._asdict() if rows.jobs else {}),
        "size": len(rows.jobs),
    }


def _short(place: str | None) -> str | None:
    return place and (host_of(place) if is_web_address(place) else Path(place).name)


def _shown(row: dict[str, Any]) -> Schedule:
    stated = NewSchedule.model_construct(**row["stated"])
    source = stated.watch or stated.feed or stated.audit
    kind = stated.kind if source else "jobs"
    return Schedule(**strip_credentials(dict(stated) | row | {"kind": kind, "source": source}))
