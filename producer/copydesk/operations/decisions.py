"""A person's decision on a job that its workflow has held."""

import re
from typing import Any

from psycopg.types.json import Json

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput, Conflict
from copydesk_core.base.markdown import escape
from copydesk_core.content import edits
from copydesk_core.content.article import DECIDED, Action, Decision
from copydesk_core.content.inputs import MAX_HEADINGS
from copydesk_core.content.results import article_of, outline_of
from copydesk_core.jobs.records import Job, State
from copydesk_core.jobs.spec import plain
from copydesk_core.ledger import SQL, Database, reads

MAX_NOTE = 2000
MAX_HEADING = 200


def decide(database: Database, id: str, action: Action, words: str | None, hold: int | None, by: str | None) -> None:
    """`words` are the note or, for `edit`, the text."""
    job, words = reads.job(database, id), words or ""
    if job.state != State.HELD or hold not in (None, job.hold):
        raise _too_late(database, job)
    words = _typed(database, job, words) if action == "edit" else words.replace("\r\n", "\n").strip()
    _check(job, action, words)
    decision = Decision(action=action, by=(by or "an editor")[:200], words=words)
    note = "" if action == "edit" else strip_credentials(words)
    event: dict[str, Any] = {"action": action, "by": decision["by"], "note": note, "hold": job.hold}
    params = {"decision": Json(plain(dict(decision))), "event": Json(event), "reject": action == "reject"}
    if not database.run(SQL["decide"], id=id, hold=job.hold, **params):
        raise _too_late(database, reads.job(database, id))


def _check(job: Job, action: Action, words: str) -> None:
    if job.reason == "interrupt" and action != "reject":
        raise BadInput(f"{job.id} has asked a question. Answer it with `copydesk reply`.")
    if action in ("revise", "edit"):
        if not (article_of(job) or outline_of(job)):
            raise BadInput(f"Only an article can be changed. Approve or reject {job.id}.")
        if not words:
            raise BadInput("The text is empty." if action == "edit" else "Say in a note what should change.")
    if action != "edit" and len(words) > MAX_NOTE:
        raise BadInput(f"A note may have {MAX_NOTE:,} characters.")
    if action == "edit" and (outline := outline_of(job)):
        headings = edits.headings(words, outline.title)
        if not 0 < len(headings) <= MAX_HEADINGS or max(map(len, headings)) > MAX_HEADING:
            limits = f"1 to {MAX_HEADINGS} of them, of at most {MAX_HEADING} characters each"
            raise BadInput(f"An outline has one heading a line: {limits}.")


def _typed(database: Database, job: Job, text: str) -> str:
    """An exported file has the title twice, and either may be the one that was changed."""
    front, text = edits.unwrapped(text)
    if (id := str(front.get("id"))).startswith("job_") and id != job.id:
        raise BadInput(f"This is the text of {id}. To use it for {job.id}, take out its front matter.")
    if not isinstance(title := front.get("title"), str) or not (article := article_of(job)):
        return text
    heading, _, body = text.partition("\n")
    if text and not re.search(r"(?m)^#(?!#)|^=+$", text):
        return f"# {escape(title)}\n\n{text}"
    # After an earlier edit of the same file, its front matter may only be out of date.
    stale = any(event.kind == "decision" and event.data["action"] == "edit" for event in reads.events(database, job.id))
    if title != article.title and heading == article.markdown.partition("\n")[0] and not stale:
        return f"# {escape(title)}\n{body}"
    return text


def _too_late(database: Database, job: Job) -> Conflict:
    for event in reversed(reads.events(database, job.id)):
        if event.kind == "decision":
            now = "held again: read it first" if job.state == State.HELD else job.state
            return Conflict(f"{job.id} was already {DECIDED[event.data['action']]} by {event.data['by']}. It is {now}.")
    return Conflict(f"{job.id} is {job.state}, and waits for no such decision.")
