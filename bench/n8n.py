"""Installs a real n8n, imports the workflows of deploy/n8n, and runs both against `copydesk serve` and a worker."""

import argparse
import base64
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx
from psycopg.conninfo import conninfo_to_dict
from standardwebhooks import Webhook

from testbed.fleet import free_port
from testbed.receiver import SECRET, WORKER, Receiver
from testbed.rig import Rig, rig
from testbed.servers import REPOSITORY
from testbed.team import team
from testbed.waiting import until

VERSION = "2.41.1"
NODE = 24
PATIENCE = 600
# Whatever would have n8n call its makers.
OFF = ["DIAGNOSTICS", "VERSION_NOTIFICATIONS", "TEMPLATES", "DYNAMIC_BANNERS", "LICENSE_AUTO_RENEW"]


def install(folder: Path) -> Path:
    node = shutil.which("node")
    if not node or int(subprocess.check_output([node, "-p", "parseInt(process.versions.node)"])) < NODE:
        sys.exit(f"n8n needs Node {NODE} or later on the PATH.")
    done = folder / f"installed-{VERSION}"
    if not done.exists():
        print(f"Installing n8n {VERSION} in {folder}.", file=sys.stderr)
        # On Postgres it needs no install script: those would download or compile SQLite.
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
        subprocess.run(["npm", "install", "--prefix", str(folder), *options, f"n8n@{VERSION}"], check=True)
        done.touch()
    return folder / "node_modules/.bin/n8n"


class N8n(ExitStack):
    def __init__(self, program: Path, system: Rig) -> None:
        super().__init__()
        self._program = program
        self._folder = folder = system.fleet.folder
        system.fleet.sql("create database n8n")
        postgres = conninfo_to_dict(system.postgres.url)
        self.log = folder / "n8n.log"
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self._env = {f"N8N_{name}_ENABLED": "false" for name in OFF} | {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "N8N_LISTEN_ADDRESS": "127.0.0.1",
            "N8N_PORT": str(port),
            "N8N_WEBHOOK_URL": self.url,
            # These two would fetch their catalogues.
            "N8N_DISABLED_MODULES": "mcp-registry,community-packages",
            "DB_TYPE": "postgresdb",
            **{f"DB_POSTGRESDB_{name.upper()}": str(postgres[name]) for name in ("host", "port", "user", "password")},
        }

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        env = self._env | {"N8N_RUNNERS_BROKER_PORT": str(free_port())}
        with self.log.open("a") as log:
            process = subprocess.Popen([self._program, *arguments], env=env, stdout=log, stderr=log)
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def run(self, *arguments: str) -> None:
        if self.start(*arguments).wait(PATIENCE):
            raise RuntimeError(f"n8n {arguments[0]} failed")

    def load(self, kind: str, records: list[dict[str, Any]]) -> None:
        file = self._folder / f"{kind}.json"
        file.write_text(json.dumps(records))
        self.run(f"import:{kind}", f"--input={file}")


def fitted(name: str, api: str, last: str, report_to: str) -> dict[str, Any]:
    """The workflow with what a user adds: the server's address, and a next step, which here reports each item."""
    text = (REPOSITORY / "deploy/n8n" / f"{name}.json").read_text().replace("http://host.docker.internal:8000", api)
    workflow: dict[str, Any] = json.loads(text)
    post = {"method": "POST", "url": report_to, "sendBody": True, "specifyBody": "json", "jsonBody": "={{ $json }}"}
    kind = {"type": "n8n-nodes-base.httpRequest", "typeVersion": 4.2}
    workflow["nodes"].append({"id": "report", "name": "Report", **kind, "position": [0, 0], "parameters": post})
    workflow["connections"][last] = {"main": [[{"node": "Report", "type": "main", "index": 0}]]}
    return workflow


def status_of(url: str, body: bytes | None = None, headers: dict[str, str] | None = None) -> int | None:
    with suppress(httpx.TransportError):
        method = "GET" if body is None else "POST"
        return httpx.request(method, url, content=body, headers=headers, timeout=60, trust_env=False).status_code
    time.sleep(0.5)
    return None


def set_up(system: Rig, n8n: N8n, reports: Receiver) -> None:
    fleet, port = system.fleet, free_port()
    api = f"http://127.0.0.1:{port}"
    fleet.start("serve", "--port", port)
    fleet.worker(**WORKER)
    fleet.desk.library.add(REPOSITORY / "examples/demo/sources")
    system.model.answer = team()
    token = {"token": fleet.run("keys", "create", "n8n", "--json").json()["key"]}
    key = {"hmacSecret": base64.b64decode(SECRET.removeprefix("whsec_")).decode()}
    credentials = [
        {"id": "copydeskApiKey", "name": "copydesk API key", "type": "httpBearerAuth", "data": token},
        {"id": "copydeskSigningKey", "name": "copydesk signing key", "type": "crypto", "data": key},
    ]
    n8n.load("credentials", credentials)
    submit = fitted("submit-and-wait", api, "Article", f"{reports.url}/article")
    n8n.load("workflow", [submit, fitted("receive-batch", api, "One item a job", f"{reports.url}/row")])
    n8n.run("publish:workflow", "--id=copydeskReceive")
    n8n.start("start")
    until(lambda: status_of(f"{api}/readyz") == status_of(f"{n8n.url}/healthz/readiness") == 200, PATIENCE)


def checks(system: Rig, n8n: N8n, reports: Receiver) -> Iterator[tuple[str, object, object]]:
    """Each is a name, what was found, and what should have been."""
    desk, hook = system.fleet.desk, f"{n8n.url}/webhook/copydesk"

    def reported(path: str) -> list[dict[str, Any]]:
        return [request.event for request in reports.requests if request.path == path]

    def outcome(id: str, type: str) -> str:
        ended = until(
            lambda: [each for each in desk.callbacks.list(id) if each.type == type and not each.next_attempt_at]
        )
        return ended[0].state.value

    n8n.run("execute", "--id=copydeskSubmit")
    (job,) = desk.jobs()
    job = system.fleet.wait(job)
    yield "n8n submits a job, which is done", job.state.value, "done"
    yield "its callback resumes the run", outcome(job.id, "job.done"), "delivered"
    (article,) = until(lambda: reported("/article"))
    yield "the run goes on with the article", article["result"]["markdown"] == job.result["markdown"], True
    desk.callbacks.resend(job.id)
    yield "a callback to the finished run is given up", outcome(job.id, "job.done"), "failed"

    rows = [{"topic": "How matcha is made", "custom_id": name} for name in ("抹茶", 'a "b"\n{{ 1 + 1 }}', "c")]
    batch = desk.submit_batch(rows, name="茶 $& {{ 1 }}.csv", callback_url=hook)
    yield "a finished batch passes the signature check", outcome(batch.id, "batch.done"), "delivered"
    until(lambda: len(reported("/row")) >= len(rows))
    yield "each row arrives", {row["custom_id"] for row in reported("/row")}, {row["custom_id"] for row in rows}

    def signed(body: bytes, secret: str | bytes = SECRET, age: int = 0) -> dict[str, str]:
        at = datetime.now(UTC) - timedelta(seconds=age)
        signature = Webhook(secret).sign("msg_1", at, body.decode())
        stamp = {"webhook-id": "msg_1", "webhook-timestamp": str(int(at.timestamp()))}
        return {"Content-Type": "application/json", "webhook-signature": signature} | stamp

    event = json.dumps({"type": "batch.done", "data": {"id": batch.id}}).encode()
    other = json.dumps({"type": "job.done", "data": {"id": batch.id}}).encode()
    yield "another key's signature is refused", status_of(hook, event, signed(event, b"another key")), 401
    yield "a changed body is refused", status_of(hook, event, signed(other)), 401
    yield "an old signature is refused", status_of(hook, event, signed(event, age=600)), 401
    yield "no signature is refused", status_of(hook, event, {"Content-Type": "application/json"}), 401
    yield "another signed event is accepted", status_of(hook, other, signed(other)), 204
    # A genuine one last, so that the others have had their time to do harm.
    status_of(hook, event, signed(event))
    until(lambda: len(reported("/row")) >= 2 * len(rows))
    yield "only genuine batches were fetched", len(reported("/row")), 2 * len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=REPOSITORY / ".cache/n8n", help="where n8n is installed")
    program = install(parser.parse_args().folder.absolute())
    passed = True
    with rig() as system, Receiver() as reports, N8n(program, system) as n8n:
        try:
            set_up(system, n8n, reports)
            for name, found, expected in checks(system, n8n, reports):
                print(f"ok      {name}" if found == expected else f"FAILED  {name}: {found!r}", flush=True)
                passed &= found == expected
        except (AssertionError, RuntimeError):
            print(n8n.log.read_text()[-5000:], system.fleet.desk.callbacks.list(), file=sys.stderr)
            raise
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
