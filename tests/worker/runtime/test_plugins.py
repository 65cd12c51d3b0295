import json
import subprocess
import sys
from collections import Counter

import pytest

from copydesk import BadInput
from testbed.fleet import NOWHERE
from testbed.model_server import calling, tool_call
from testbed.receiver import Receiver
from testbed.waiting import until

PLUGIN = "testbed.plugin"
AGENTS = ("finder", "counter", "writer")

PACKAGE = '''
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from pydantic import BaseModel

from copydesk_worker import skill, workflow


class Input(BaseModel):
    cups: int


@skill
@tool
def brew(cups: int) -> str:
    """Make tea."""
    return f"{cups} cups"


@workflow("kettle", input=Input)
def kettle(kit):
    return kit.skill("brew") | RunnableLambda(lambda text: Input(cups=len(text)))
'''
PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "kettle"
version = "1"
[project.entry-points."copydesk.plugins"]
kettle = "kettle"
"""


def test_a_stock_supervisor_team_survives_kill_9_and_repeats_no_finished_agent(fleet, model):
    def answer(call):
        if call.role != "supervisor":
            return f"{call.role} is done"
        left = [name for name in AGENTS if f"{name} is done" not in call.prompt]
        return calling(tool_call(f"transfer_to_{left[0]}", "{}")) if left else "All done."

    model.answer = answer
    first = fleet.worker(plugins=PLUGIN, lease_seconds=2)
    model.hold("You are the writer")
    job = fleet.submit(workflow="team", messages=[{"role": "user", "content": "Tea, please."}])
    until(lambda: model.having("You are the writer"))
    first.kill()
    model.release()
    fleet.worker(plugins=PLUGIN)
    job = fleet.wait(job)
    assert (job.state, job.result["messages"][-1]["content"]) == ("done", "All done.")
    assert Counter(call.role for call in model.calls) == {"supervisor": 4, "finder": 1, "counter": 1, "writer": 2}
    shown = fleet.run("show", job.id).out
    lines = [line.split("  ")[-1] for line in shown.splitlines() if "tokens in" in line or "s, success" in line]
    assert (len(lines), "4. counter" in shown, "transfer_to_counter" in shown) == (10, True, True)


def test_a_crash_keeps_the_writes_that_no_checkpoint_holds(fleet, model):
    model.answer = lambda call: call.prompt
    model.hold("right")
    first = fleet.worker(plugins=PLUGIN, lease_seconds=2)
    job = fleet.submit(workflow="forked", history=["given"])
    until(lambda: "left" in fleet.timeline(job) and model.having("right"))
    first.kill()
    first.wait()
    model.release()
    fleet.worker(plugins=PLUGIN, lease_seconds=2)
    assert fleet.wait(job).result == {"history": ["given", "begun"], "notes": ["left", "right"]}
    assert Counter(call.prompt for call in model.calls) == {"left": 1, "right": 2}

    # What a task returned is kept as it was, whatever its caller then does to it.
    held = fleet.wait(fleet.submit(workflow="shopping"))
    assert fleet.wait(fleet.desk.reply(held.id, "sugar")).result == ["tea", "milk", "sugar"]


def test_an_installed_package_adds_a_workflow_and_a_skill_that_a_producer_lacks(fleet, tmp_path):
    project = tmp_path / "project"
    (project / "kettle").mkdir(parents=True)
    (project / "kettle" / "__init__.py").write_text(PACKAGE)
    (project / "pyproject.toml").write_text(PROJECT)
    options = ["--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *options, project], check=True)
    fleet.env["PYTHONPATH"] += f":{tmp_path / 'site'}"
    fleet.worker()
    with pytest.raises(BadInput, match="cups: 'many' is not of type 'integer'"):
        fleet.submit(workflow="kettle", cups="many")
    assert fleet.wait(fleet.submit(workflow="kettle", cups=12)).result == {"cups": len("12 cups")}


def test_200_jobs_with_sleeping_synchronous_nodes_run_at_once(fleet):
    fleet.worker(plugins=PLUGIN, concurrency=200)
    assert fleet.wait(fleet.submit_batch(200, workflow="sleepers")).counts["done"] == 200


def test_middleware_changes_and_blocks_calls_and_a_broken_handler_fails_nothing(fleet, model):
    calls = [("calculator", {"expression": "1 + 1"}), ("calculator", {"expression": "666"})]
    calls += [("web_search", {"query": "乌龙茶"})]
    turn = calling(*(tool_call(name, json.dumps(given), f"call_{n}") for n, (name, given) in enumerate(calls)))
    model.answer = lambda call: "Done." if "Blocked" in call.prompt else turn
    worker = fleet.worker(plugins=PLUGIN, search__acme__provider="plugin")
    desk = fleet.client(search={"acme": {"provider": "plugin"}}, profiles={"default": {"search": ["acme"]}})
    job = fleet.wait(desk.submit(workflow="ask", question="Go."))
    seen = [step["observation"].splitlines()[-1] for step in job.result["steps"]]
    assert (seen, job.usage.searches, "the handler is broken" in worker.log) == (
        ["4", "Blocked.", "乌龙茶 in zh"],
        1,
        True,
    )

    model.answer = lambda call: calling(tool_call("web_search", '{"query": "down"}'))
    job = desk.submit(workflow="ask", question="Go.")
    assert "acme is away" in until(lambda: desk.job(job.id).error).message


def test_a_trace_reaches_langsmith_only_when_its_variables_say_so(fleet):
    with Receiver() as langsmith:
        fleet.env |= {"LANGSMITH_ENDPOINT": langsmith.url, "LANGSMITH_API_KEY": "lsv2-test"}
        fleet.env |= {"LANGSMITH_DISABLE_RUN_COMPRESSION": "true"}
        for tracing in ("", "true"):
            assert langsmith.requests == []
            (fleet.folder / ".env").write_text(f"LANGSMITH_TRACING={tracing}")
            worker = fleet.worker()
            job = fleet.wait(fleet.submit())
            worker.terminate()
            assert worker.wait(60) == 0
        sent = b"".join(request.body for request in langsmith.requests)
    assert f'"job_id":"{job.id}"'.encode() in sent
    assert (b'"name":"three_calls"' in sent, b'"run_type":"llm"' in sent, b"sk-test" in sent) == (True, True, False)


def test_a_plug_in_that_fails_to_import_is_named_with_its_error(fleet):
    (fleet.folder / "broken.py").write_text("import os\nimport no_such_module\n")
    worker = fleet.run("worker", plugins="broken")
    assert worker.returncode == 2
    assert (
        "'broken' cannot be loaded: ModuleNotFoundError: No module named 'no_such_module' (broken.py, line 2)"
        in worker.log
    )


def test_graph_prints_mermaid_and_draws_it_with_no_server(fleet):
    away = {"database_url": NOWHERE.replace("http", "postgresql"), "plugins": PLUGIN}
    assert "supervisor -.-> writer" in fleet.run("graph", "team", **away).out
    assert fleet.run("graph", "ask", "-o", "ask.png", **away).returncode == 0
    assert (fleet.folder / "ask.png").read_bytes().startswith(b"\x89PNG")
    assert "did you mean 'chart'" in fleet.run("graph", "chat", **away).log
