import json
import subprocess
import sys
from importlib.metadata import version

import psycopg
import pytest

from testbed.fleet import free_port


def test_a_batch_is_submitted_read_and_cancelled_with_no_worker_and_read_without_redis(fleet, redis, tmp_path):
    (tmp_path / "topics.csv").write_text("topic,priority\n[red]Tea\x1b[2J,high\n普洱茶,\n")
    submit = fleet.run("submit", "topics.csv", "--json")
    batch = submit.json()
    assert (batch["name"], batch["counts"]["queued"]) == ("topics.csv", 2)
    assert "no worker for article is running" in submit.log

    with redis.stopped():
        assert [job["priority"] for job in fleet.run("jobs", "--batch", batch["id"], "--json").json()] == [
            "high",
            "normal",
        ]
        fleet.env |= {"PYTHONIOENCODING": "ascii"}
        table = fleet.run("jobs", "--state", "queued").out
        assert ("[red]Tea\ufffd[2J" in table, "普洱茶" in table) == (True, True)
        assert "2 queued (waiting: 2 no_worker)" in fleet.run("status").out
        assert fleet.run("workers", "--json").json() == []
        assert "2 cancelled" in fleet.run("cancel", batch["id"]).out
        fleet.run("export", batch["id"], "-o", "all.jsonl")
    assert [json.loads(line)["state"] for line in (tmp_path / "all.jsonl").read_text().splitlines()] == [
        "cancelled"
    ] * 2


def test_run_and_submit_use_a_worker_that_is_up_which_is_listed_until_it_is_lost(fleet, command, tmp_path):
    worker = fleet.worker(concurrency=7)
    assert command("workers").out.splitlines()[1].split()[:4] == [worker.name, "up", version("copydesk"), "0/7"]
    (tmp_path / "jobs.jsonl").write_text('{"workflow": "three_calls"}\n{"workflow": "three_calls", "trouble": "bug"}')
    submit = fleet.run("submit", "jobs.jsonl", "--wait")
    assert (submit.returncode, "1 done, 1 failed" in submit.out, "KeyError: 'a bug'" in submit.log) == (1, True, True)
    run = fleet.run("run", "jobs.jsonl", "--again", "--limit=1")
    assert (run.returncode, "Starting a worker" in run.log, len(fleet.desk.workers())) == (0, False, 1)
    assert len(json.loads(command("jobs", "--limit=2", "--json").out)) == 2

    worker.kill()
    worker.wait()
    fleet.sql("update workers set heartbeat_at = heartbeat_at - interval '1 minute'")
    assert [each["state"] for each in json.loads(command("workers", "--json").out)] == ["lost"]


def test_help_imports_nothing_slow_and_cuts_no_summary_short():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "copydesk", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"typer", "celery", "psycopg", "pydantic", "rich", "copydesk_worker"} == {"typer"}
    listed = done.stdout.partition("Commands:")[2]
    assert ("submit" in listed, "..." in listed) == (True, False)


def test_the_version_is_printed(command):
    assert command("--version").out == f"copydesk {version('copydesk')}\n"


def test_a_reply_to_an_earlier_question_is_refused(command, desk):
    job = desk.submit(topic="Tea")
    with psycopg.connect(desk.settings.database_url) as connection:
        connection.execute("update jobs set state = 'running', token = gen_random_uuid(), worker_id = 'w'")
        connection.execute("update jobs set state = 'held', reason = 'interrupt'")
    reply = command("reply", job.id, "Green", "--hold", 7)
    assert (reply.returncode, "answered already" in reply.log) == (2, True)


NOBODY_THERE = f"user:secret@127.0.0.1:{free_port()}"


@pytest.mark.parametrize(
    ("arguments", "settings", "status", "words"),
    [
        ("run missing.txt", {}, 2, "Cannot read missing.txt: No such file"),
        ("run --topic=", {}, 2, "topic: is empty"),
        ("run", {}, 2, "either a file of topics or --topic"),
        ("run --topic=Tea --sources=missing", {}, 2, "missing is not a folder"),
        ("submit --topic=Tea --profile=blog", {}, 2, "unknown profile 'blog'"),
        ("status", {"concurency": 1}, 2, "did you mean 'COPYDESK_CONCURRENCY'"),
        ("show job_0", {}, 2, "no job 'job_0'"),
        ("approve batch_0", {}, 2, "copydesk jobs --batch batch_0"),
        ("run --batch=batch_0 --limit=1", {}, 2, "takes only -o"),
        ("jobs --state=faild", {}, 2, "did you mean 'failed'"),
        ("worker --concurrency=0", {}, 2, "concurrency"),
        ("worker", {"plugins": "no_such_module"}, 2, "Plug-in 'no_such_module' cannot be loaded"),
        ("status", {"database_url": "postgresql://user:secret%zz@host/db"}, 2, "database_url is malformed"),
        ("status", {"database_url": f"postgresql://{NOBODY_THERE}/db"}, 1, "Postgres is not available"),
        ("worker", {"redis_url": f"redis://{NOBODY_THERE}"}, 1, "Check redis_url"),
        ("flower", {"redis_url": f"redis://{NOBODY_THERE}"}, 1, "Check redis_url"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_clear_message_and_its_exit_status(request, arguments, settings, status, words):
    # These two end their process.
    apart = arguments.startswith(("worker", "flower"))
    run = request.getfixturevalue("fleet").run if apart else request.getfixturevalue("command")
    done = run(*arguments.split(), **settings)
    message, *more = done.log.splitlines()
    assert not more, done.log
    assert (done.returncode, done.out, words in message, "secret" in message) == (status, "", True, False)
