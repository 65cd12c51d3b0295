"""Where the HTTP API has each operation. The server makes its routes from this, and the HTTP backend its requests."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from copydesk.operations import (
    articles,
    audit,
    callbacks,
    control,
    decide,
    dry_run,
    library,
    outlook,
    publish,
    read,
    refresh,
    schedules,
    sites,
    store,
    stream,
    submit,
    threads,
)
from copydesk.schemas import bodies
from copydesk.schemas import threads as thread_bodies
from copydesk_core.store import records as store_bodies


@dataclass(frozen=True)
class Route:
    method: Literal["GET", "POST", "DELETE"]
    path: str
    """Under /v1. `{kind}` stands for both `jobs` and `batches`."""
    name: str = ""
    """In OpenAPI, with `job` or `batch` for the `{}`."""
    body: type[BaseModel] | None = None
    """Its fields are parameters of the operation. The others are in the path or, without a body, in the query."""
    queues: bool = False
    """It makes a job or a batch, and so takes an `Idempotency-Key`."""

    @property
    def fields(self) -> list[str]:
        return list(self.body.model_fields) if self.body else []


PLAIN: dict[Callable[..., Any], Route] = {
    read.jobs: Route("GET", "/jobs", "list_jobs"),
    read.batches: Route("GET", "/batches", "list_batches"),
    read.usage: Route("GET", "/{kind}/{id}/usage", "get_{}_usage"),
    read.unchecked_edit: Route("GET", "/jobs/{id}/unchecked-edit", "get_unchecked_edit"),
    outlook.outlook: Route("GET", "/batches/{id}/outlook", "get_outlook"),
    read.progress: Route("POST", "/progress", "get_progress", bodies.Ids),
    read.status: Route("GET", "/status", "get_status"),
    read.workers: Route("GET", "/workers", "list_workers"),
    control.cancel: Route("POST", "/{kind}/{id}/cancel", "cancel_{}"),
    control.pause: Route("POST", "/{kind}/{id}/pause", "pause_{}"),
    control.resume: Route("POST", "/{kind}/{id}/resume", "resume_{}", bodies.Resume),
    control.retry: Route("POST", "/{kind}/{id}/retry", "retry_{}", bodies.Retry),
    control.delete: Route("DELETE", "/{kind}/{id}", "delete_{}"),
    control.delete_old: Route("POST", "/delete-old-jobs", "delete_old_jobs", bodies.OldJobs),
    control.replay: Route("POST", "/jobs/{id}/replay", "replay_job", bodies.Replay, queues=True),
    decide.reply: Route("POST", "/jobs/{id}/reply", "reply_to_job", bodies.Answer),
    decide.approve: Route("POST", "/jobs/{id}/approve", "approve_job", bodies.Approval),
    decide.reject: Route("POST", "/jobs/{id}/reject", "reject_job", bodies.Rejection),
    decide.revise: Route("POST", "/jobs/{id}/revise", "revise_job", bodies.Revision),
    decide.edit: Route("POST", "/jobs/{id}/edit", "edit_job", bodies.Edit),
    publish.publish: Route("POST", "/{kind}/{id}/publish", "publish_{}", bodies.Publishing, queues=True),
    articles.translate: Route("POST", "/jobs/{id}/translate", "translate_job", bodies.Translation, queues=True),
    refresh.refresh: Route("POST", "/refresh", "refresh_post", bodies.Refreshing, queues=True),
    sites.listed: Route("GET", "/sites", "list_sites"),
    sites.posts: Route("GET", "/sites/posts", "list_site_posts"),
    sites.sync: Route("POST", "/sites/sync", "sync_site", bodies.Syncing, queues=True),
    audit.estimate: Route("GET", "/sites/audit/estimate", "estimate_audit"),
    audit.audit: Route("POST", "/sites/audit", "audit_site", bodies.Auditing, queues=True),
    audit.ranking: Route("GET", "/sites/audit", "get_audit_ranking"),
    sites.plan: Route("POST", "/sites/plan", "plan_site", bodies.Planning, queues=True),
    schedules.listed: Route("GET", "/schedules", "list_schedules"),
    schedules.get: Route("GET", "/schedules/{id}", "get_schedule"),
    schedules.pause: Route("POST", "/schedules/{id}/pause", "pause_schedule"),
    schedules.resume: Route("POST", "/schedules/{id}/resume", "resume_schedule"),
    schedules.remove: Route("DELETE", "/schedules/{id}", "remove_schedule"),
    callbacks.newest: Route("GET", "/callbacks", "list_callbacks"),
    callbacks.resend: Route("POST", "/callbacks/{id}/resend", "resend_callbacks"),
    threads.create: Route("POST", "/threads", "create_thread", thread_bodies.NewThread),
    threads.get: Route("GET", "/threads", "get_thread"),
    threads.delete: Route("DELETE", "/threads", "delete_thread"),
    threads.state: Route("GET", "/threads/state", "get_thread_state"),
    threads.update: Route("POST", "/threads/state", "update_thread_state", thread_bodies.StateUpdate),
    threads.history: Route("POST", "/threads/history", "get_thread_history", thread_bodies.ThreadHistory),
    threads.change: Route("POST", "/threads/change", "change_thread", thread_bodies.ThreadChange),
    threads.copy: Route("POST", "/threads/copy", "copy_thread", thread_bodies.ThreadCopy),
    threads.prune: Route("POST", "/threads/prune", "prune_thread", thread_bodies.OfThread),
    store.search: Route("POST", "/store/search", "search_store", store_bodies.ItemSearch),
    store.namespaces: Route("POST", "/store/namespaces", "list_namespaces", store_bodies.NamespaceSearch),
    store.get: Route("POST", "/store/get", "get_item", store_bodies.Lookup),
    store.put: Route("POST", "/store/put", "put_item", store_bodies.NewItem),
    store.delete: Route("POST", "/store/delete", "delete_item", store_bodies.Place),
    store.erase: Route("POST", "/store/erase", "erase_namespace", store_bodies.Erasure),
    library.listed: Route("GET", "/library/documents", "list_documents"),
    library.embed: Route("POST", "/library/embed", "embed_documents", bodies.Within),
    library.search: Route("POST", "/library/search", "search_library", bodies.Search),
    library.remove: Route("POST", "/library/remove", "remove_documents", bodies.Removal),
}
"""The server needs no code of its own for these."""

# The others wait, stream, or take a large body. Each has a function in `web/api/`.
ROUTES = PLAIN | {
    submit.submit_job: Route("POST", "/jobs", queues=True),
    submit.submit_batch: Route("POST", "/batches", queues=True),
    schedules.add: Route("POST", "/schedules"),
    dry_run.dry_run: Route("POST", "/dry-run"),
    read.job: Route("GET", "/jobs/{id}"),
    read.batch: Route("GET", "/batches/{id}"),
    read.get: Route("GET", "/{kind}/{id}"),
    read.results: Route("GET", "/batches/{id}/results"),
    read.events: Route("GET", "/jobs/{id}/events"),
    stream.follow: Route("GET", "/jobs/{id}/stream"),
    read.artifact: Route("GET", "/jobs/{id}/artifacts/{name}"),
    threads.search: Route("POST", "/threads/search", body=thread_bodies.ThreadSearch),
    library.store: Route("POST", "/library/documents", body=bodies.NewDocuments),
}
