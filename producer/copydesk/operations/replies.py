"""Sends a job on from a point in its graph: after a reply, or again from an earlier step."""

from typing import Any

from psycopg.types.json import Json

from copydesk_core.base.errors import BadInput, Conflict
from copydesk_core.base.validation import unknown
from copydesk_core.content.results import needs_a_decision
from copydesk_core.jobs.records import Event, State
from copydesk_core.jobs.spec import plain
from copydesk_core.ledger import SQL, Database, reads
from copydesk_core.ledger.submit import new_id


def reply(database: Database, id: str, value: Any, interrupt: str | None, hold: int | None) -> None:
    job = reads.job(database, id)
    if job.state != State.HELD:
        raise Conflict(f"{id} is {job.state}, and waits for no reply.")
    if needs_a_decision(job):
        raise BadInput(f"{id} waits for a decision: approve, reject, revise or edit it.")
    answered = Conflict(f"That has been answered already. `copydesk show {id}` has what the job waits for now.")
    (now,) = database.run(SQL["held_for"], id=id)
    asked = now["interrupts"] or []
    if now["hold"] != job.hold or hold not in (None, job.hold) or interrupt not in (None, *asked):
        raise answered
    if interrupt is None and len(asked) > 1:
        raise BadInput(f"{id} has several questions. Name the interrupt to answer: {', '.join(asked)}.")
    replies = plain(dict.fromkeys([interrupt] if interrupt else asked, value))
    if not database.run(SQL["reply"], id=id, hold=job.hold, replies=Json(replies)):
        raise answered


def replay(database: Database, id: str, step: str, profiles: Json) -> str:
    """`step` is a name, or a number as `show` lists it. Returns the new job's id."""
    steps = [event for event in reads.events(database, id) if event.kind == "step"]
    new = new_id("job")
    checkpoint = _named(steps, step).data["checkpoint"]
    if not database.run(
        SQL["replay"], id=id, new=new, thread=Json({"thread_id": new}), checkpoint=checkpoint, profiles=profiles
    ):
        raise BadInput(f"The checkpoints of {id} are gone: see keep_checkpoints_days. Submit the job again.")
    return new


def _named(steps: list[Event], step: str) -> Event:
    numbered = {str(number): event for number, event in enumerate(steps, start=1)}
    places = [step] if step in numbered else [n for n, event in numbered.items() if event.data["name"] == step]
    if not places:
        raise BadInput(f"The job has finished no such step: {unknown('step', step, [e.data['name'] for e in steps])}.")
    if len(places) > 1:
        raise BadInput(f"{step!r} ran {len(places)} times. Give its number instead: {', '.join(places)}.")
    return numbered[places[0]]
