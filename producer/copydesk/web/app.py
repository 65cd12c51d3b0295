"""The application: routes, the gate before them, and the console and the health checks beside them."""

from functools import cache, partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse

from copydesk.web.api import callbacks, controls, decisions, errors, library, reads, replies, streams, submit
from copydesk.web.api.dependencies import ServerDesk
from copydesk.web.api.metrics import Metrics
from copydesk.web.api.openapi import describe
from copydesk.web.auth.bearer import Gate
from copydesk.web.console.routes import ROUTERS


def create_app(desk: ServerDesk) -> FastAPI:
    # FastAPI's documentation pages load their scripts from somebody else's server.
    app = FastAPI(
        title="copydesk",
        version=version("copydesk"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.explain),
    )
    app.state.desk = desk
    app.add_middleware(Gate, desk=desk)
    for module in (submit, reads, streams, controls, replies, decisions, callbacks, library):
        app.include_router(module.router)
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        """The process answers."""
        return {"status": "ok"}

    @app.get("/readyz")
    def ready() -> dict[str, str]:
        """Postgres answers too. That is all that the API needs: jobs wait for Redis and for workers."""
        desk.database.run("select")
        return {"status": "ok"}

    metrics = Metrics(desk.database)

    @app.get("/metrics", response_class=PlainTextResponse)
    def get_metrics() -> bytes:
        """For Prometheus."""
        return metrics.text()

    app.openapi = cache(partial(describe, app))  # type: ignore[method-assign]
    return app
