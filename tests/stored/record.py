"""Stores a ledger as this release leaves it, for later releases to open: `python -m tests.stored.record`."""

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from copydesk.embedded import programs
from copydesk.operations import keys
from copydesk.operations.context import Context
from testbed.fleet import NOWHERE
from testbed.model_server import refusal
from testbed.relay import Relay
from testbed.rig import rig
from testbed.servers import REPOSITORY
from testbed.team import revise, team
from testbed.tiny_cms import TOKEN, TinyCms
from testbed.waiting import until

NOTES = "# Matcha\n\nMatcha grows in the shade.\n\n## Grinding\n\nMatcha is ground between stones. 抹茶用石磨研磨。"


def fill(fleet, model):
    """An article in each state, whose `custom_id` is that state, and something of everything else that is kept."""
    cms = TinyCms()
    cms.add(
        headline="How to brew oolong 乌龙茶", html="<p>Use water at 90 °C.</p>", state="live", at="2020-01-01T09:00Z"
    )
    site = {"provider": "tiny", "url": fleet.enter_context(Relay(cms.answer)).url, "token_env": "NEWS"}
    settings = {f"sites__news__{key}": value for key, value in site.items()}
    # Its news is never due, and so stays unsent.
    settings |= {"messages__team__url_env": "TEAM_URL", "messages__team__digest_seconds": 3600}
    fleet.env |= {"NEWS": TOKEN, "TEAM_URL": NOWHERE.replace("http", "json")}
    desk = fleet.client(profiles={"default": {"words": 120, "max_revisions": 0}})
    Path("matcha.md").write_text(NOTES)
    desk.library.add("matcha.md")
    worker = fleet.worker(plugins="testbed.threaded,examples.tiny_cms", **settings)
    _fill_the_rest(fleet, desk)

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
    fleet.sql("update schedules set next_at = '2020-01-01 09:00Z', host = 'hub'")


def _fill_the_rest(fleet, desk):
    # One that is done, one that is held, and one that waits for its turn.
    turns = [desk.submit(workflow="log", say=say, options={"thread": "ada"}) for say in ("hello", "ask", "bye")]
    fleet.wait(turns[1])
    desk.schedules.add("0 9 1 1 *", {"workflow": "log", "say": "new year"}, name="yearly", timezone="Asia/Shanghai")
    desk.store.put(("memories", "ada"), "tea", {"likes": "抹茶 and sencha"})
    keys.create(Context.of(desk._servers), "client", "editor", ["default"])
    fleet.sql("update api_keys set digest = %s", keys.digest("the-stored-key"))
    fleet.wait(desk.sites.sync("news"))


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
