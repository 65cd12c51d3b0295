"""Checks jobs and stores them, for a producer and for a schedule alike."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

from psycopg.errors import ExclusionViolation
from psycopg.types.json import Json
from pydantic_core import to_json

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput, Conflict
from copydesk_core.base.postgres import first_line
from copydesk_core.base.statements import Statement
from copydesk_core.base.validation import unknown
from copydesk_core.batch_files.rows import check_rows
from copydesk_core.content.inputs import BUILT_IN, SERIAL_BY, parse_job, takes_a_brief
from copydesk_core.inventory.likeness import Subject
from copydesk_core.inventory.posts import topic_row
from copydesk_core.jobs import threads
from copydesk_core.jobs.batches import BatchOptions
from copydesk_core.jobs.records import PlannedJob
from copydesk_core.jobs.shown import shown_changes, shown_job
from copydesk_core.jobs.spec import (
    DEFAULT_WORKFLOW,
    MAX_COLUMNS,
    MAX_ROWS,
    JobSpec,
    flat_fields,
    new_id,
    plain,
    row_key,
)
from copydesk_core.ledger import SQL, Database
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.profiles import Profile
from copydesk_core.settings.scope import ScopedSettings
from copydesk_core.submission.budget_rows import BudgetRows
from copydesk_core.submission.confinement import Confinement
from copydesk_core.submission.named_sources import NamedSources
from copydesk_core.submission.pieces import PackedRow, RowFile, run_with_jobs

_LOOKED_UP_AT_ONCE = 200


def topic_of(input: Mapping[str, Any], profile: Profile) -> Subject:
    return Subject.of_topic(strip_credentials(input["topic"]), input.get("language", profile.language))


def series_of(workflow: str, name: object) -> str:
    return hashlib.sha256(f"{workflow} {name}".encode()).hexdigest()[:32]


def resolve_profiles(settings: Settings, names: Iterable[str]) -> Json:
    """The profiles as jobs store them: whole, so that later edits and later defaults change no job."""
    return Json({name: settings.profile(name).as_stored() for name in names})


class Submission:
    """Jobs on their way in. `add` checks one; `commit` stores them all or none."""

    def __init__(self, database: Database, settings: Settings, options: BatchOptions | None = None) -> None:
        self._database, self._settings = database, settings
        self._options = options or BatchOptions()
        self._queues_known_rows = self._options.again is not False
        self._rows: list[PackedRow] = []
        self._file = RowFile()
        self._names: dict[tuple[str, ...], tuple[str, ...]] = {}
        """Those of a row's fields, once for all the rows that have the same."""
        self._profile = cache(self._settings.profile)
        self._seen: Counter[str] = Counter()
        self._budgets: list[dict[str, Any]] = []
        self._budget_rows = BudgetRows(database, settings)
        self._sources = NamedSources(database)
        self._confinement = Confinement(database, settings) if isinstance(settings, ScopedSettings) else None
        published = [row for row in self._database.run(SQL["workflows"]) if row["name"] not in BUILT_IN]
        self._versions = {name: version for name, (version, _) in BUILT_IN.items()}
        self._serial_by = SERIAL_BY | {row["name"]: row["serial_by"] for row in published}
        self._versions.update((row["name"], row["version"]) for row in published)
        self._schemas = {row["name"]: row["input_schema"] for row in published}

    def add(self, spec: JobSpec, cells: Mapping[str, Any] | None = None) -> None:
        if spec.workflow not in self._versions:
            problem = unknown("workflow", spec.workflow, self._versions)
            raise BadInput(f"{problem}; a plug-in's workflow is known once a worker has started with it")
        if spec.options:
            spec.options = threads.checked_options(spec.options, spec.input, built_in=spec.workflow in BUILT_IN)
        if (schema := self._schemas.get(spec.workflow)) and not threads.has_a_command(spec.options):
            _check_input(spec.input, schema)
        fault = self._settings.site_problem(spec.input.get("site")) if spec.workflow in BUILT_IN else None
        try:
            profile = self._profile(spec.profile)
        except BadInput as error:
            raise BadInput(f"{error}; site: {fault}") if fault else error from None
        if fault:
            raise BadInput(f"site: {fault}")
        if self._confinement:
            spec = self._confinement.confined(spec, self._series(spec))
        id = new_id("job")
        if spec.budget:
            self._budgets.append(self._budget_rows.row(id, spec.budget, [profile.models]))
        # Walking a job takes far longer than writing it, and most jobs hold no address.
        has_address = b"://" in to_json([spec.custom_id, spec.input, spec.metadata, cells])
        shown = shown_changes(vars(spec)) if has_address else {}
        site = spec.input.get("site", profile.site) if takes_a_brief(spec.workflow) else None
        resolved = {
            "position": len(self._rows),
            "id": id,
            "row_key": self._row_key(spec.model_copy(update=shown) if shown else spec),
            "shown": shown or None,
            "version": self._versions[spec.workflow],
            "profile": spec.profile or "default",
            "priority": spec.priority or profile.priority,
            "budget": spec.budget and dict(spec.budget),
            "cells": shown_job({"input": spec.input, "cells": cells})["cells"] if has_address else cells,
            "series": self._series(spec),
            "site": site,
            "options": spec.options | {"again": True} if site and self._options.again else spec.options,
        }
        collection = str(spec.options.get("collection") or profile.collection)
        fault = self._sources.problem(spec.input, collection) if spec.workflow == DEFAULT_WORKFLOW else None
        # A sheet that has grown may still name a document that only its finished rows needed.
        if fault and not self._is_known(resolved["row_key"]):
            raise BadInput(f"sources: {fault}")
        names = tuple(flat_fields(spec.custom_id, spec.input, spec.metadata))
        self._rows.append(PackedRow(self._file, vars(spec) | resolved, names=self._names.setdefault(names, names)))

    def add_all(
        self,
        jobs: Sequence[Mapping[str, Any]],
        places: list[str] | None = None,
        cells: Sequence[dict[str, Any]] | None = None,
        left_out: list[str] | None = None,
    ) -> list[str]:
        """Return each job's place. With `left_out`, the faults go there and the other jobs are added."""
        if not jobs:
            raise BadInput("A batch needs at least one job.")
        if len(jobs) > MAX_ROWS:
            raise BadInput(f"A batch holds at most {MAX_ROWS:,} jobs. Split it.")
        places = [f"job {n}" for n in range(1, len(jobs) + 1)] if places is None else places
        typed = [None] * len(jobs) if cells is None else cells
        if not len(jobs) == len(places) == len(typed):
            raise BadInput("`places` and `cells` need one entry for each job.")

        def add(row: tuple[Mapping[str, Any], dict[str, Any] | None]) -> None:
            fields, cells = row
            self.add(parse_job(fields), None if cells is None else plain(cells))

        check_rows(zip(places, zip(jobs, typed, strict=True), strict=True), add, left_out)
        return places

    @property
    def rows(self) -> Sequence[Mapping[str, Any]]:
        """The jobs that were added, each with its `row_key`."""
        return self._rows

    def keep_only(self, row_keys: Container[str]) -> None:
        self._rows = [row for row in self._rows if row["row_key"] in row_keys]

    def commit(self, batch_id: str | None = None, *, first: Statement | None = None) -> Sequence[str]:
        """Return the ids that the jobs were given, if they were new. A batch that exists gets them as further rows.

        `first` runs in the same transaction."""
        options = self._options
        before, its_params = first or ("", {})
        profiles = {row["profile"] for row in self._rows}
        joined = {row["options"].get("thread") for row in self._rows} - {None}
        params = {
            **its_params,
            "thread": min(joined) if len(joined) == 1 else None,
            "batch_id": batch_id,
            "name": strip_credentials(options.name),
            "callback_url": options.callback_url,
            "columns": Json(self._own_columns() if options.columns is None else options.columns),
            "again": self._queues_known_rows,
            "limit": options.limit,
            "profiles": resolve_profiles(self._settings, profiles),
            "budgets": Json(self._budgets + self._batch_budget(batch_id or "")),
        }
        statement = before + SQL["submit"] + (SQL["give_turn"] if joined else "")
        try:
            run_with_jobs(self._database, statement, map(self._as_stored, self._rows), params)
        except ExclusionViolation as error:
            raise Conflict(f"{first_line(error)} Wait for its jobs, or leave out options.multitask.") from None
        return [row["id"] for row in self._rows]

    def plan(self, places: Iterable[str], jobs: Iterable[Mapping[str, Any]]) -> Iterator[PlannedJob]:
        """What `commit` would do with each of the `jobs` that were added."""
        self._batch_budget("")
        room = self._options.limit or len(self._rows)
        for place, job, packed, known in zip(places, jobs, self._rows, self._known_jobs(), strict=True):
            row = packed.sharing(job)
            if known["id"]:
                same = known["input"] == (row["shown"] or {}).get("input", row["input"])
                action = "known" if same else "changed"
            elif known["aged_out"]:
                action = "known"
            else:
                room -= 1
                action = "queue" if room >= 0 else "left_out"
            yield PlannedJob.model_validate(
                shown_job(row) | {"place": place, "action": action, "known_as": known["id"]}
            )

    def _as_stored(self, packed: PackedRow) -> bytes:
        if (row := packed.whole())["site"]:
            row["topic"] = topic_row(topic_of(row["input"], self._profile(row["profile"]))) | {"site": row["site"]}
        return to_json(row)

    def _known_jobs(self) -> Iterator[dict[str, Any]]:
        keys = (None if self._queues_known_rows else row["row_key"] for row in self._rows)
        while some := list(islice(keys, _LOOKED_UP_AT_ONCE)):
            yield from self._database.run(SQL["known_jobs"], keys=Json(some))

    def _is_known(self, key: object) -> bool:
        if self._queues_known_rows:
            return False
        (known,) = self._database.run(SQL["known_jobs"], keys=Json([key]))
        return bool(known["id"] or known["aged_out"])

    def _row_key(self, spec: JobSpec) -> str:
        """Of the job as it is shown: a row with a new token, or from an export, is the same row."""
        identity = spec.identity()
        first = row_key(1, identity)
        self._seen[first] += 1
        if spec.custom_id and self._seen[first] > 1 and not self._queues_known_rows:
            raise BadInput(f"custom_id: {spec.custom_id!r} is an earlier job's too; give each job its own")
        return first if self._seen[first] == 1 else row_key(self._seen[first], identity)

    def _series(self, spec: JobSpec) -> str | None:
        name = spec.input.get(self._serial_by.get(spec.workflow) or "")
        return None if name in (None, "") else series_of(spec.workflow, name)

    def _batch_budget(self, id: str) -> list[dict[str, Any]]:
        if not self._options.budget:
            return []
        roles = [self._settings.profile(name).models for name in {row["profile"] for row in self._rows}]
        return [self._budget_rows.row(id, self._options.budget, roles)]

    def _own_columns(self) -> list[str]:
        """For jobs that came from no file. An export must write its header before it has seen them."""
        return list(dict.fromkeys(chain.from_iterable(row["names"] for row in self._rows)))[:MAX_COLUMNS]


def _check_input(input: dict[str, Any], schema: dict[str, Any]) -> None:
    import jsonschema  # Slow to import, and only a plug-in's jobs need it.

    if fault := jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(input)):
        place = ".".join(map(str, fault.absolute_path)) or "input"
        raise BadInput(f"{place}: {strip_credentials(fault.message)[:300]}")
