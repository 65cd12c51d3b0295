"""Checks jobs against what the workers have published, and writes them to the ledger."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Annotated, Any

from psycopg.types.json import Json
from pydantic import BeforeValidator, ConfigDict, Field
from pydantic_core import to_json

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.validation import Closed, unknown
from copydesk_core.content.inputs import BUILT_IN, SERIAL_BY, takes_a_brief
from copydesk_core.jobs.budgets import Budget, from_text
from copydesk_core.jobs.records import PlannedJob
from copydesk_core.jobs.shown import shown_changes, shown_job
from copydesk_core.jobs.spec import MAX_COLUMNS, CallbackUrl, JobSpec, flat_fields, row_key
from copydesk_core.jobs.spec import new_id as new_id
from copydesk_core.ledger import SQL, Database
from copydesk_core.ledger.spending import BudgetRows
from copydesk_core.settings.loading import Settings


def resolve_profiles(settings: Settings, names: Iterable[str]) -> Json:
    """The profiles as jobs store them: whole, so that later edits and later defaults change no job."""
    return Json({name: settings.profile(name).as_stored() for name in names})


def _check_input(input: dict[str, Any], schema: dict[str, Any]) -> None:
    import jsonschema  # Slow to import, and only a plug-in's jobs need it.

    if fault := jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(input)):
        place = ".".join(map(str, fault.absolute_path)) or "input"
        raise BadInput(f"{place}: {strip_credentials(fault.message)[:300]}")


class BatchOptions(Closed):
    """What is said of a batch as a whole."""

    model_config = ConfigDict(str_strip_whitespace=False)

    name: str | None = Field(default=None, max_length=2000)
    budget: Annotated[Budget | None, BeforeValidator(from_text)] = None
    callback_url: CallbackUrl | None = None
    columns: list[Annotated[str, Field(max_length=2000)]] | None = Field(default=None, max_length=MAX_COLUMNS)
    again: bool = True
    limit: int | None = Field(default=None, ge=1, lt=2**63)


class Submission:
    """Jobs on their way in. `add` checks one; `commit` stores them all or none."""

    def __init__(self, database: Database, settings: Settings, options: BatchOptions | None = None) -> None:
        self._database = database
        self._settings = settings
        self._options = options or BatchOptions()
        self._rows: list[dict[str, Any]] = []
        self._profile = cache(settings.profile)
        self._seen: Counter[str] = Counter()
        self._budgets: list[dict[str, Any]] = []
        self._budget_rows = BudgetRows(database, settings)
        published = [row for row in database.run(SQL["workflows"]) if row["name"] not in BUILT_IN]
        self._versions = {name: version for name, (version, _) in BUILT_IN.items()}
        self._serial_by = SERIAL_BY | {row["name"]: row["serial_by"] for row in published}
        self._versions.update((row["name"], row["version"]) for row in published)
        self._schemas = {row["name"]: row["input_schema"] for row in published}

    def add(self, spec: JobSpec, cells: Mapping[str, Any] | None = None) -> None:
        if spec.workflow not in self._versions:
            problem = unknown("workflow", spec.workflow, self._versions)
            raise BadInput(f"{problem}; a plug-in's workflow is known once a worker has started with it")
        if schema := self._schemas.get(spec.workflow):
            _check_input(spec.input, schema)
        if spec.workflow in BUILT_IN and (fault := self._settings.site_problem(spec.input.get("site"))):
            raise BadInput(f"site: {fault}")
        profile = self._profile(spec.profile)
        id = new_id("job")
        if spec.budget:
            self._budgets.append(self._budget_rows.row(id, spec.budget, [profile.models]))
        # Walking a job takes far longer than writing it, and most jobs hold no address.
        has_address = b"://" in to_json([spec.custom_id, spec.input, spec.metadata, cells])
        shown = shown_changes(vars(spec)) if has_address else {}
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
        }
        self._rows.append(vars(spec) | resolved)

    def commit(self, batch_id: str | None = None) -> Sequence[str]:
        """Return the ids that the jobs were given, if they were new."""
        options = self._options
        profiles = {row["profile"] for row in self._rows}
        self._database.run(
            SQL["submit"],
            batch_id=batch_id,
            name=strip_credentials(options.name),
            callback_url=options.callback_url,
            columns=Json(self._own_columns() if options.columns is None else options.columns),
            again=options.again,
            limit=options.limit,
            # They are clean already, and the connection's own encoder would walk them again.
            jobs=Json(self._rows, dumps=to_json),
            profiles=resolve_profiles(self._settings, profiles),
            budgets=Json(self._budgets + self._batch_budget(batch_id or "")),
        )
        return [row["id"] for row in self._rows]

    def plan(self, places: Iterable[str]) -> Iterator[PlannedJob]:
        """What `commit` would do with each job."""
        self._batch_budget("")
        keys = [None if self._options.again else row["row_key"] for row in self._rows]
        known_jobs = self._database.run(SQL["known_jobs"], keys=Json(keys))
        room = self._options.limit or len(self._rows)
        for place, row, known in zip(places, self._rows, known_jobs, strict=True):
            if known["id"]:
                same = known["input"] == (row["shown"] or {}).get("input", row["input"])
                action = "known" if same else "changed"
            else:
                room -= 1
                action = "queue" if room >= 0 else "left_out"
            site = row["input"].get("site", self._profile(row["profile"]).site)
            site = site if takes_a_brief(row["workflow"]) else None
            yield PlannedJob.model_validate(
                shown_job(row) | {"place": place, "action": action, "known_as": known["id"], "site": site}
            )

    def _row_key(self, spec: JobSpec) -> str:
        """Of the job as it is shown: a row with a new token, or from an export, is the same row."""
        identity = spec.identity()
        self._seen[identity] += 1
        if spec.custom_id and self._seen[identity] > 1 and not self._options.again:
            raise BadInput(f"custom_id: {spec.custom_id!r} is an earlier job's too; give each job its own")
        return row_key(self._seen[identity], identity)

    def _series(self, spec: JobSpec) -> str | None:
        name = spec.input.get(self._serial_by.get(spec.workflow) or "")
        return None if name in (None, "") else hashlib.sha256(f"{spec.workflow} {name}".encode()).hexdigest()[:32]

    def _batch_budget(self, id: str) -> list[dict[str, Any]]:
        if not self._options.budget:
            return []
        roles = [self._settings.profile(name).models for name in {row["profile"] for row in self._rows}]
        return [self._budget_rows.row(id, self._options.budget, roles)]

    def _own_columns(self) -> list[str]:
        """For jobs that came from no file. An export must write its header before it has seen them."""
        named = (flat_fields(row["custom_id"], row["input"], row["metadata"]) for row in self._rows)
        return list(dict.fromkeys(chain.from_iterable(named)))[:MAX_COLUMNS]
