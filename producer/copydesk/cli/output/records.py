"""Records, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from copydesk import export
from copydesk.cli.output.evidence import show_evidence
from copydesk.terminal import local_time, one_line, show, show_json, show_table
from copydesk_core.base.errors import DiskFull
from copydesk_core.base.text import counted
from copydesk_core.content.article import DECIDED
from copydesk_core.content.results import article_of, duplicate_of, findings, posts, refresh_of
from copydesk_core.jobs.records import Batch, Event, Job, RoleUsage, State, Status, Worker

AFTER_AN_EDIT = (
    "If a key or an address is wrong, correct it in .env or copydesk.toml: `up` and `run` take that up by themselves.\n"
    "Start `copydesk worker` again, and likewise any command that has the key from its shell."
)


def tally(counts: Mapping[State, int]) -> str:
    return ", ".join(f"{count} {state}" for state, count in counts.items() if count) or "no jobs"


def standing(job: Job) -> str:
    """What the job is doing or waiting for, beyond its state."""
    error = f"{job.error.code}: {job.error.message}" if job.error else ""
    match job.state, job.reason:
        case State.RUNNING, _:
            return job.step or ""
        case State.FAILED, _:
            return error
        case State.HELD, _ if job.error:
            return f"held again. {job.error.message}"
        case State.HELD, "review" if refresh_of(job):
            return "its changes are waiting for approval"
        case State.HELD, "review":
            return "not approved by the reviewer" if findings(job) else "waiting for approval"
        case State.HELD, "outline":
            return "its outline is waiting for approval"
        case State.HELD, _ if duplicate := duplicate_of(job):
            refresh = " `refresh` updates that post instead," if duplicate.post else ""
            return f"it may repeat {duplicate.matches[0].name}. `approve` writes it anyway,{refresh} `reject` drops it"
        case _, "node":
            return f"waiting for another node, since {job.waits_for} handed it back ({error})"
        case _, "site":
            return f"waiting for the site. {job.error.message if job.error else ''}".rstrip()
        case State.HELD, reason:
            return f"waiting for `copydesk reply {job.id} VALUE` ({reason})"
        case State.CANCELLED, _ if job.taken_over_by:
            return f"{job.taken_over_by} went on with its thread"
        case _, "turn":
            return f"waiting for the jobs before it {f'on the thread {job.thread}' if job.thread else 'in its series'}"
        case _, "deferred":
            return f"deferred until {local_time(job.run_after)}"
        case _, "no_worker":
            return f"waiting for a worker that has {job.workflow} version {job.version}"
        case _, "backoff":
            return f"will try again after {error}"
        case _, "endpoint" if not job.waits_for:
            return f"waiting for the graph's own model to work again ({error})"
        case _, "endpoint":
            return f"waiting for model {job.waits_for!r} to work again ({error})"
        case _, "rate_limit":
            return f"waiting for the rate limit of {job.waits_for or 'the model'}"
        case _, "search":
            return f"waiting to search. {job.error.message if job.error else ''}".rstrip()
        case _, "reserved":
            return "waiting to see what the calls in flight come to, before it pays for another"
        case _, "paused":
            return f"paused. To go on: copydesk resume {job.batch_id or job.id}"
        case _, "budget" if job.budget and job.budget.out_of_calls:
            raised = f"copydesk resume {job.id} --budget calls=N"
            return (
                f"it has made {counted(job.budget.used_calls, 'billed call')}, its max_calls. To allow more: {raised}"
            )
        case _, "budget":
            return f"the budget has no room for the next call. To raise it: copydesk resume {job.waits_for} --budget"
        case _, "scheduled":
            return f"scheduled for {local_time(job.run_after)}"
        case _, "suspect":
            return "waiting to run apart from other jobs, because workers died under it"
        case _:
            return job.reason or ""


def paused_itself(batch: Batch) -> str:
    return (
        f"The batch paused itself, because job after job failed with {batch.pause_cause}\n"
        f"Correct that, then: copydesk retry {batch.id} --refresh-profile"
    )


def show_record(record: Job | Batch, as_json: bool) -> None:
    if as_json:
        show_json(record)
    elif isinstance(record, Job):
        show(f"{record.id}  {one_line(record.label)}")
        show(f"{record.state}: {standing(record)}".removesuffix(": "))
    else:
        show(f"{record.id}  {one_line(record.name or '')}".rstrip())
        show(tally(record.counts) + _waiting(record.waiting))
        for part in record.earlier:
            show(f"Known from {part.id or 'single jobs'}: {tally(part.counts)}{_waiting(part.waiting)}")
        if record.pause_cause:
            show(paused_itself(record))
    if record.budget and not as_json:
        budget = record.budget
        tokens = budget.tokens and f"{budget.used_tokens} of {budget.tokens} tokens"
        cost = budget.cost and f"{budget.used_cost:.6f} of {budget.cost:g} {budget.currency}"
        calls = budget.calls and f"{budget.used_calls} of {counted(budget.calls, 'call')}"
        show(f"Budget used or reserved: {', '.join(each for each in (tokens, cost, calls) if each)}")
        for name, needs in (("tokens", budget.needs_tokens), ("cost", budget.needs_cost)):
            if needs:
                show(f"The limit on {name} is reached: the next call needs a total of {needs}.")


def show_usage(usage: Sequence[RoleUsage]) -> None:
    calls = [
        [
            each.role,
            each.model,
            _with_failed(each.calls, each.failed_calls),
            *(f"{'about ' if each.estimated else ''}{tokens}" for tokens in (each.input_tokens, each.output_tokens)),
            _cost(each),
        ]
        for each in usage
        if each.calls
    ]
    searches = [
        [each.model, _with_failed(each.searches, each.failed_searches), _cost(each)] for each in usage if each.searches
    ]
    pictures = [
        [each.model, _with_failed(each.images, each.failed_images), _cost(each)] for each in usage if each.images
    ]
    for header, rows in (
        (["ROLE", "MODEL", "CALLS", "TOKENS IN", "TOKENS OUT", "COST"], calls),
        (["PROVIDER", "SEARCHES", "COST"], searches),
        (["PROVIDER", "PICTURES", "COST"], pictures),
    ):
        if rows:
            show()
            show_table(header, rows)


def show_jobs(jobs: Iterable[Job]) -> None:
    rows = ([job.id, job.state, job.workflow, one_line(job.label, 40), one_line(standing(job), 80)] for job in jobs)
    show_table(["JOB", "STATE", "WORKFLOW", "TOPIC", "NOTE"], rows)


def show_story(job: Job, usage: Sequence[RoleUsage], events: Sequence[Event], edit: str | None) -> None:
    show_record(job, as_json=False)
    show_usage(usage)
    show()
    show_table(["TIME", "EVENT", "DETAIL"], _timeline(events))
    if edit:
        check = "has not been checked. `retry` goes on with it" if job.settled else "is being checked"
        show(f"\nThis edit is saved, and {check}:\n\n{edit}")
        if job.result is not None:
            show("\nBefore the edit:")
    for finding in findings(job):
        show(f"\nFinding: {finding}")
    if job.result is not None:
        show(f"\n{export.body(job)}")
    if article := article_of(job):
        for name, value in (article.seo or {}).items():
            show(f"SEO {name}: {', '.join(value) if isinstance(value, list) else value}")
        for post in posts(job):
            show(" ".join([f"On {post['site']} ({post['status']}): {post['link']}", *post["notes"]]))
    if job.artifacts:
        show(f"Artifacts, which `export` writes out: {', '.join(job.artifacts)}")
    show_evidence(job)


def show_workers(workers: Sequence[Worker]) -> None:
    if not workers:
        show("No worker is running. Start one with `copydesk up` or `copydesk worker`.")
        return
    rows = (
        [
            worker.name,
            worker.state,
            worker.version,
            f"{worker.running}/{worker.concurrency}",
            f"{worker.memory_mb} MB",
            ", ".join(
                f"{name} v{each}" for name, top in worker.workflows.items() for each in worker.versions.get(name, [top])
            ),
            local_time(worker.heartbeat_at),
        ]
        for worker in workers
    )
    show_table(["WORKER", "STATE", "VERSION", "SLOTS", "MEMORY", "WORKFLOWS", "LAST HEARD"], rows)
    for worker in workers:
        for model, cause in worker.outages.items() if worker.state != "lost" else ():
            show(f"{worker.name} has paused model {model!r}: {cause}")
        if worker.differs and worker.state != "lost":
            show(f"{worker.name} differs from other workers in: {', '.join(worker.differs)}")
    if any(worker.outages and worker.state != "lost" for worker in workers):
        show(AFTER_AN_EDIT)


def show_status(status: Status) -> None:
    if status.disk_full:
        show(f"{DiskFull()}\n")
    show(f"Jobs: {tally(status.counts)}{_waiting(status.waiting)}\n")
    show_workers(status.workers)
    if status.batches:
        show()
        rows = (
            [each.id, local_time(each.created_at), one_line(each.name or "", 30), tally(each.counts)]
            for each in status.batches
        )
        show_table(["BATCH", "SUBMITTED", "NAME", "JOBS"], rows)


def _with_failed(count: int, failed: int) -> str:
    return f"{count} ({failed} failed)" if failed else str(count)


def _cost(usage: RoleUsage) -> str:
    if usage.cost is None:
        return "unknown"
    return f"{usage.cost:.6f} {usage.currency}" if usage.currency else "free"


def _waiting(reasons: Mapping[str, int]) -> str:
    return f" (waiting: {', '.join(f'{count} {reason}' for reason, count in reasons.items())})" if reasons else ""


def _timeline(events: Sequence[Event]) -> Iterator[list[str]]:
    """Steps are numbered, and each has its tool calls beneath it."""
    numbers = count(1)
    calls: dict[str, list[Event]] = {event.data["task"]: [] for event in events if event.kind == "step"}
    for event in events:
        if event.kind == "tool":
            calls.get(event.data["task"], []).append(event)
    for event in events:
        data = event.data
        if event.kind == "step":
            tokens = (
                f", {data['input_tokens']} tokens in, {data['output_tokens']} out" if "input_tokens" in data else ""
            )
            yield [local_time(event.at), f"  {next(numbers)}. {data['name']}", f"{data['seconds']:.1f} s{tokens}"]
            yield from map(_tool_call, calls[data["task"]])
        elif event.kind == "decision":
            said = f"by {data['by']}: {data['note']}".removesuffix(": ")
            yield [local_time(event.at), DECIDED[data["action"]], one_line(said, 200)]
        elif event.kind != "tool":
            details = [data.get("reason"), data.get("worker") and f"on {data['worker']}"]
            details += [data.get("by") and f"by {data['by']}", data.get("error", {}).get("message")]
            yield [local_time(event.at), event.kind, one_line(", ".join(filter(None, details)), 200)]
        elif data["task"] not in calls:
            yield _tool_call(event)


def _tool_call(event: Event) -> list[str]:
    data = event.data
    return ["", f"       {data['name']}", f"{data['seconds']:.1f} s, {data['status']}: {one_line(data['input'], 100)}"]
