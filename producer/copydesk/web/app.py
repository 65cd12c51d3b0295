"""The application: the two APIs behind their gate, the console, and the health checks beside them."""

import asyncio
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse

from copydesk.client.watcher import Watcher
from copydesk.operations import read
from copydesk.operations.context import Context
from copydesk.schemas.problems import Problem
from copydesk.web import problems
from copydesk.web.api import add_schedule, reads, routing, submit
from copydesk.web.api.metrics import Metrics, metrics_for
from copydesk.web.auth.gate import Gate, SignedIn
from copydesk.web.console import (
    controls,
    downloads,
    inbox,
    jobs,
    keys,
    library,
    login,
    new_batch,
    schedules,
    sites,
    upkeep,
)
from copydesk.web.langgraph.app import create_protocol
from copydesk_core.base.errors import DiskFull
from copydesk_core.jobs.records import Row

CONSOLE = [
    module.router
    for module in (login, inbox, jobs, controls, new_batch, sites, upkeep, schedules, library, keys, downloads)
]


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """FastAPI lists only the models that are sent as `application/json`."""
        document = super().openapi()
        for model in (Problem, Row):
            schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
            document["components"]["schemas"] |= {model.__name__: schema}
            schema.pop("$defs", None)
        return document


def create_app(context: Context) -> FastAPI:
    """Each request gets a copy of `context` with its own caller."""
    # FastAPI's documentation pages load their scripts from somebody else's server.
    app = _App(
        title="copydesk",
        version=version("copydesk"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(problems.HANDLED, problems.explain),
    )
    app.state.context = context
    app.state.watcher = Watcher(partial(read.progress, context), interval=0.2)
    app.state.large_turns = asyncio.Semaphore(2)
    app.state.largest_turn = asyncio.Lock()
    app.add_middleware(Gate)
    for router in (submit.uploads, submit.router, add_schedule.router, reads.router, routing.plain_routes(), *CONSOLE):
        app.include_router(router)
    app.mount("/langgraph", create_protocol(app))

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        """The process answers."""
        return {"status": "ok"}

    @app.get("/readyz", responses=problems.described(503))
    def ready() -> dict[str, str]:
        """Postgres answers too, and has room. That is all that the API needs: jobs wait for Redis and for workers."""
        if context.servers.disk_is_full:
            raise DiskFull
        context.database.run("select")
        return {"status": "ok"}

    metrics = Metrics(context.database)

    @app.get(
        "/metrics",
        response_class=PlainTextResponse,
        responses=problems.described(401, 503),
        dependencies=[routing.BEARER],
    )
    def get_metrics(asking: SignedIn) -> bytes:
        """For Prometheus. A viewer's key will do."""
        return metrics_for(asking, metrics)

    return app
