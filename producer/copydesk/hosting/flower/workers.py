"""The ledger's workers and queues, in the shapes that Flower's pages and API have."""

from collections import Counter
from typing import Any

from celery.utils.nodenames import default_nodename

from copydesk.hosting.flower import FLOWER_SQL
from copydesk.operations.read import workers_in
from copydesk_core.jobs.records import Worker
from copydesk_core.ledger import Database

# The row for what was done by workers that have left, so that the totals are the ledger's.
FORMER_WORKERS = "former-workers"

_QUEUE = {"exclusive": False, "durable": True, "no_ack": False, "auto_delete": False} | dict.fromkeys(
    ("exchange", "alias", "queue_arguments", "binding_arguments")
)


def table(database: Database) -> list[dict[str, Any]]:
    """The rows of the Workers page."""
    done, failed = Counter[str](), Counter[str]()
    for row in database.run(FLOWER_SQL["outcomes"]):
        done[row["name"]], failed[row["name"]] = row["done"], row["failed"]
    # Of two workers with one name, the first takes the counts.
    rows = [
        _row(
            default_nodename(each.name),
            each.state != "lost",
            each.running,
            done.pop(each.name, 0),
            failed.pop(each.name, 0),
        )
        for each in _live_first(database)
    ]
    if done:
        rows.append(_row(FORMER_WORKERS, False, 0, done.total(), failed.total()))
    return rows


def details(database: Database) -> dict[str, dict[str, Any]]:
    """What Celery would learn by asking each worker, though a lost one could not answer."""
    queues = {row["name"]: row["queues"] for row in database.run(FLOWER_SQL["offers"])}
    outcomes = {row.pop("name"): row for row in database.run(FLOWER_SQL["outcomes"])}
    return {
        default_nodename(worker.name): {
            "stats": {
                "pid": worker.pid,
                "pool": {"state": worker.state, "max-concurrency": worker.concurrency, "running": worker.running},
                "broker": {"transport": "redis"},
                "total": outcomes.get(worker.name, {}),
                "host": worker.host,
                "version": worker.version,
                "memory_mb": worker.memory_mb,
                "last_heard": worker.heartbeat_at.isoformat(" ", "seconds"),
            },
            "active_queues": [_QUEUE | {"name": name, "routing_key": name} for name in queues.get(worker.name, [])],
            "registered": sorted(worker.workflows),
        }
        for worker in reversed(_live_first(database))
    }


def is_online(worker: dict[str, Any]) -> bool:
    return bool(worker["stats"]["pool"]["state"] != "lost")


def queues(database: Database) -> list[dict[str, Any]]:
    """Redis holds only as many messages as there are free slots, so its own lengths say nothing."""
    return database.run(FLOWER_SQL["queues"])


def _live_first(database: Database) -> list[Worker]:
    return sorted(workers_in(database), key=lambda worker: worker.state == "lost")


def _row(name: str, online: bool, running: int, done: int, failed: int) -> dict[str, Any]:
    counts = {"active": running, "task-received": done + failed, "task-succeeded": done, "task-failed": failed}
    return {"hostname": name, "status": online, **counts}
