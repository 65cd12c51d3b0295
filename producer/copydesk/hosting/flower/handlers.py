"""The routes that take the place of Flower's own. They fill its templates, and answer in the shapes of its API."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from types import SimpleNamespace
from typing import Any, TypeVar

from celery.events.state import Task
from flower.api import BaseApiHandler
from flower.utils.search import QuerySyntaxError
from flower.views import BaseHandler
from tornado.web import HTTPError

from copydesk.hosting.flower import FLOWER_SQL, tasks, workers
from copydesk_core.base.errors import BadInput, Conflict, CopydeskError, NotFound

T = TypeVar("T")

_STATUSES = ((NotFound, 404), (Conflict, 409), (BadInput, 400), (CopydeskError, 503))


class _Page(BaseHandler):  # type: ignore[misc]
    def prepare(self) -> None:
        # Raises unless the password is right.
        self.current_user = self.get_current_user()

    async def ledger(self, use: Callable[..., T], *arguments: Any) -> T:
        try:
            return await asyncio.to_thread(use, self.settings["database"], *arguments)
        except CopydeskError as error:
            status = next(status for kind, status in _STATUSES if isinstance(error, kind))
            raise HTTPError(status, "%s", error) from None

    async def workers(self, name: str | None) -> dict[str, dict[str, Any]]:
        """The one of this name, or all."""
        found = await self.ledger(workers.details)
        if name and name not in found:
            raise HTTPError(404, "%s", f"Unknown worker {name!r}. One that has stopped is no longer listed.")
        return {name: found[name]} if name else found


class _Api(_Page, BaseApiHandler):  # type: ignore[misc]
    """Its errors are plain text."""


class WorkersPage(_Page):
    async def get(self) -> None:
        rows = await self.ledger(workers.table)
        # The one figure that only Celery's heartbeats have.
        heard = self.application.events.state.workers
        rows = [row | {"loadavg": getattr(heard.get(row["hostname"]), "loadavg", None)} for row in rows]
        if self.get_argument("json", False, type=bool):
            self.write({"data": rows})
        else:
            self.render("workers.html", workers={row["hostname"]: row for row in rows}, autorefresh=1)


class WorkerPage(_Page):
    async def get(self, name: str) -> None:
        if name == workers.FORMER_WORKERS:
            self.redirect(f"/tasks?worker={name}")
            return
        worker = (await self.workers(name))[name]
        search = tasks.Search(filters={"workername": name, "state": "STARTED"})
        running = await self.ledger(tasks.page, search, "received", 0, tasks.MOST)
        active = [
            task | {"id": task["uuid"], "acknowledged": True, "worker_pid": worker["stats"]["pid"]} for task in running
        ]
        self.render("worker.html", worker=worker | {"name": name, "active": active}, read_only=False)


class WorkerList(_Api):
    async def get(self) -> None:
        found = await self.workers(self.get_argument("workername", escape=False))
        if self.get_argument("status", False, type=bool):
            self.write({name: workers.is_online(worker) for name, worker in found.items()})
        else:
            self.write({name: worker for name, worker in found.items() if workers.is_online(worker)})


class ShutDown(_Api):
    async def post(self, name: str) -> None:
        if not workers.is_online((await self.workers(name))[name]):
            raise HTTPError(409, "%s", f"{name} is lost, so it cannot be told to shut down.")
        await self.run_blocking("worker.shutdown", name, self.capp.control.broadcast, "shutdown", destination=[name])
        self.write({"message": "Shutting down!"})


class TaskTable(_Page):
    async def get(self) -> None:
        start, length, column = (
            self.get_argument(name, type=int, required=True) for name in ("start", "length", "order[0][column]")
        )
        way = "-" if self.get_argument("order[0][dir]") == "desc" else ""
        sort_by = way + self.get_argument(f"columns[{column}][data]", "received")
        query = self.get_argument("search[value]", "", escape=False)
        total = await self.ledger(tasks.count, tasks.Search())
        reply = {"draw": self.get_argument("draw", type=int, required=True), "recordsTotal": total}
        try:
            search = tasks.Search(query)
        except QuerySyntaxError as error:
            self.write(reply | {"data": [], "recordsFiltered": 0, "searchError": str(error)})
            return
        matching = await self.ledger(tasks.count, search) if query else total
        found = await self.ledger(tasks.page, search, sort_by, start, length) if matching else []
        self.write(reply | {"data": found, "recordsFiltered": matching})

    post = get


class TaskPage(_Page):
    async def get(self, task_id: str) -> None:
        task = await self.ledger(tasks.find, task_id)
        worker = task["worker"] and SimpleNamespace(hostname=task["worker"])
        shown = SimpleNamespace(**task | {"worker": worker}, _fields=Task._fields)
        self.render("task.html", task=shown, read_only=False)


class TaskList(_Api):
    async def get(self) -> None:
        filters = {name: self.get_argument(name, escape=False) for name in tasks.FILTERS}
        filters = {name: value for name, value in filters.items() if value and value != "All"}
        for name in filters.keys() & {"received_start", "received_end"}:
            try:
                filters[name] = datetime.fromisoformat(filters[name]).astimezone()
            except ValueError:
                raise HTTPError(400, f"Invalid {name}. Write it as YYYY-MM-DD HH:MM.") from None
        try:
            search = tasks.Search(self.get_argument("search", "", escape=False), filters)
        except QuerySyntaxError as error:
            self.set_status(400)
            self.write({"error": str(error)})
            return
        offset, limit = self.get_argument("offset", 0, type=int), self.get_argument("limit", tasks.MOST, type=int)
        found = await self.ledger(tasks.page, search, self.get_argument("sort_by") or "-received", offset, limit)
        self.write({task["uuid"]: task for task in found})


class TaskInfo(_Api):
    async def get(self, task_id: str) -> None:
        self.write(await self.ledger(tasks.find, task_id))


class TaskTypes(_Api):
    async def get(self) -> None:
        rows = await self.ledger(lambda database: database.run(FLOWER_SQL["workflows"]))
        self.write({"task-types": [row["name"] for row in rows]})


class Revoke(_Api):
    """Terminate too."""

    async def post(self, task_id: str) -> None:
        self.write({"message": await self.ledger(tasks.revoke, task_id)})


class BrokerPage(_Page):
    async def get(self) -> None:
        self.render("broker.html", broker_url=self.application.broker_uri, queues=await self.ledger(workers.queues))


class QueueLengths(_Api):
    async def get(self) -> None:
        self.write({"active_queues": await self.ledger(workers.queues)})


class MetricsPage(_Api):
    async def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.write(await self.ledger(lambda _: self.settings["metrics"].text()))


class Unsupported(_Api):
    """The rest would change a worker or send a message behind the ledger's back."""

    def get(self) -> None:
        raise HTTPError(
            501,
            "copydesk does not do this through Flower. Submit jobs with `copydesk submit`, "
            "and set slots, workflows and rate limits in copydesk.toml.",
        )

    post = get


ROUTES = [
    (r"/(?:workers)?", WorkersPage),
    (r"/worker/(.+)", WorkerPage),
    (r"/tasks/datatable", TaskTable),
    (r"/task/(.+)", TaskPage),
    (r"/broker", BrokerPage),
    (r"/metrics", MetricsPage),
    (r"/api/workers", WorkerList),
    (r"/api/worker/shutdown/(.+)", ShutDown),
    (r"/api/tasks", TaskList),
    (r"/api/task/types", TaskTypes),
    (r"/api/task/info/(.+)", TaskInfo),
    (r"/api/task/revoke/(.+)", Revoke),
    (r"/api/queues/length", QueueLengths),
    (r"/api/.*", Unsupported),
]
