"""Stores a ledger as this release leaves it, for later releases to open: `python -m tests.stored.record`."""

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from copydesk.embedded import programs
from testbed.model_server import refusal
from testbed.rig import rig
from testbed.servers import REPOSITORY
from testbed.team import revise, team
from testbed.waiting import until

NOTES = "# Matcha\n\nMatcha grows in the shade.\n\n## Grinding\n\nMatcha is ground between stones. 抹茶用石磨研磨。"


def fill(fleet, model):
    """A job in each state, whose `custom_id` is that state."""
    desk = fleet.client(profiles={"default": {"words": 120, "max_revisions": 0}})
    Path("matcha.md").write_text(NOTES)
    desk.library.add("matcha.md")
    worker = fleet.worker(plugins="")

    def article(name, **answers):
        model.answer, model.calls = team(**answers), []
        return desk.submit(topic=f"Matcha, {name}", custom_id=name, metadata={"row": "第一行"})

    fleet.wait(article("done"))
    fleet.wait(article("held", reviewer=[revise("It is too dry.")]))
    fleet.wait(article("failed", writer=[refusal(400, "Not today.")]))
    model.answer = lambda call: "Between stones."
    fleet.wait(desk.submit(workflow="ask", question="How is matcha ground?", conversation="tea", custom_id="asked"))
    model.hold("You are the reviewer")
    for name in ("cancelled", "running"):
        job = article(name)
        until(lambda: model.having("You are the reviewer"))
        if name == "cancelled":
            desk.cancel(job.id)
    worker.kill()
    worker.wait()
    desk.submit_batch([{"topic": "Matcha, queued", "custom_id": "queued"}], name="week 1", budget={"tokens": 900_000})
    # Long dead by any clock, and nothing of the machine that this ran on.
    fleet.sql("update workers set heartbeat_at = '2020-01-01', host = 'hub'")


if __name__ == "__main__":
    file = Path(__file__).resolve().with_name(f"{version('copydesk')}.sql")
    if file.exists():
        sys.exit(f"{file.name} is stored already. A released ledger is never recorded again.")
    with rig() as system:
        fill(system.fleet, system.model)
        program = programs.databases(system.fleet.desk.settings.home) / "pg_dump"
        dump = subprocess.check_output([program, "--inserts", "--no-owner", "--no-acl", system.postgres.url], text=True)
        dump = dump.replace(str(Path.cwd()), "/srv/copydesk").replace(str(REPOSITORY), "/opt/copydesk")
    # Without its headings, and the lines that only psql knows.
    file.write_text(re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^(?:--|-- .*Type: .*|\\(?:un)?restrict .*)\n", "", dump)))
