"""Every example in the manual is found here, and run or read by the real thing. docs/contributing.md has the rules."""

import ast
import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote, urlsplit

import mermaidx
import openpyxl
import psycopg
import pytest
import typer
import yaml

from copydesk import embedded
from copydesk.cli import app
from copydesk_core.batch_files import read_batch_file
from copydesk_core.settings.loading import load_settings
from tests.support import documents, manual
from tests.support.api import Api
from tests.support.fleet import FOREIGN_VARIABLES, NOWHERE, Fleet
from tests.support.manual import PAGES, examples, name_of
from tests.support.model_server import ModelServer, calling, tool_call
from tests.support.receiver import SECRET, Receiver
from tests.support.search_server import SearchServer
from tests.support.servers import REPOSITORY, make_home
from tests.support.team import team
from tests.support.waiting import until

CLI = typer.main.get_command(app)
# An example that sets a machine up is only parsed. It has one of these programs, or a path outside its folder.
SETS_UP_A_MACHINE = re.compile(r"\b(sudo|ssh|docker|systemctl|ansible-playbook|make|git) |(^|[\s=>])[~/]", re.MULTILINE)
# Any other is run, and finds no programs but these and the stand-ins.
PROGRAMS = ("base64", "cat", "cp", "head", "mkdir", "openssl")
STAND_INS = {
    "copydesk": f"""case $1 in
        up | worker | serve | flower | init | doctor | service | node | publish) exit ;;
        restore) export COPYDESK_DATABASE_URL=$EMPTY_DATABASE_URL ;;
    esac
    exec {sys.executable} -P -m copydesk "$@" """,
    "curl": f'exec {shutil.which("curl")} --silent --show-error --fail-with-body "$@"',
    "date": "echo 2030-01-31",
    "pip": "",
    "python": f'exec {sys.executable} "$@"',
}
PLUGINS = [each for each in examples("python") if "from copydesk_worker import" in each.text]
GDP = "The UK GDP was 3.1 trillion dollars in 2022. The UK GDP was 3.4 trillion dollars in 2023."


def for_each(found):
    return pytest.mark.parametrize("example", found, ids=str)


for_each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def answer(call):
    """The article's team, the chart's two agents, and an `ask` that calls a tool when told "Call NAME {…}"."""
    last = call.body["messages"][-1]
    if last["role"] == "user" and (asked := re.fullmatch(r"Call (\w+) (.*)", last["content"])):
        return calling(tool_call(*asked.groups()))
    role = re.match(r"You are the (\w+)", call.prompt.strip())
    if not role or role[1] == "assistant":
        return "Fine."
    if role[1].startswith("chart"):
        points = [{"x": "2022", "y": 3.1, "passage": 1}, {"x": "2023", "y": 3.4, "passage": 1}]
        return json.dumps({"title": "UK GDP", "y_title": "Trillion dollars", "points": points})
    return '{"queries": ["UK GDP"]}' if "GDP" in call.prompt else team()(call)


class Hub(ExitStack):
    """One worker and one API for all examples, and a loopback server in place of each host that they name."""

    def start(self, folder, postgres_url):
        self._postgres = postgres_url.rpartition("/")[0]
        home = make_home(folder / "home")
        self.model, self.web, self.receiver = map(self.enter_context, (ModelServer(), SearchServer(), Receiver()))
        self.model.answer = answer
        page = documents.html("Matcha", "<p>Matcha is a shade-grown tea, which is ground between stones.</p>" * 5)
        self.web.add_page("/matcha", page, title="Matcha", snippet="A powder")
        database, redis = self._database("manual", "copydesk"), self.enter_context(embedded.redis(home))
        self.fleet = self.enter_context(Fleet(folder, home, database, redis, self.model))
        self.desk, self.env = self.fleet.desk, self.fleet.env
        self.env |= self.web.env | dict.fromkeys(["http_proxy", "https_proxy"], NOWHERE)
        self.env |= {
            "COPYDESK_PLUGINS": "",
            "COPYDESK_WEBHOOK_SECRET": SECRET,
            "COPYDESK_MODELS__CAREFUL__BASE_URL": self.model.url,
            "COPYDESK_MODELS__CAREFUL__NAME": "careful-model",
            "COPYDESK_SEARCH__ACME__PROVIDER": "plugin",
            "EMPTY_DATABASE_URL": self._database("manual_empty", "template0"),
        }
        for number, example in enumerate(PLUGINS):
            (folder / f"plugin{number}.py").write_text(example.text)
        plugins = ["examples.slogan", *(f"plugin{number}" for number in range(len(PLUGINS)))]
        self.worker = self.fleet.start_worker(plugins=",".join(plugins))
        self.api = Api(self.fleet)
        self.desk.library.add(REPOSITORY / "examples/demo/sources", documents.folder(folder / "facts", gdp_md=GDP))
        until(lambda: "ready" in self.worker.log or self.worker.poll() is not None)
        assert self.worker.poll() is None, self.worker.log
        self.article = self.finish(topic="Matcha", callback_url=self.receiver.url)
        self.batch = self.fleet.wait(self.desk.submit_batch([{"topic": "Matcha"}]))
        self.programs = _programs(folder / "bin")

    def finish(self, **fields):
        return self.fleet.wait(self.desk.submit(**fields))

    def on_loopback(self, text):
        def nearby(url):
            if url["host"] == "desk.example" or url["host"].endswith(":8000"):
                return self.api.url
            return self.model.url.removesuffix("/v1") if url["host"].startswith("gateway.") else self.web.url

        return re.sub(r"https?://(?P<host>[\w.:-]+)", nearby, text)

    def filled_in(self, line):
        """With real ids and keys for the placeholders. Each decision gets a held job of its own."""
        job = id = self.article.id
        if re.search(r"copydesk reply JOB", line):
            held = self.finish(workflow="slogan", product="tea")
            job, id = held.id, held.result["interrupts"][0]["id"]
        elif re.search(r"copydesk (approve|reject|revise|edit) ", line):
            careful = self.fleet.client(profiles={"default": {"hold": "all"}})
            job = self.fleet.wait(careful.submit(topic="Matcha")).id
        real = {r"\bJOB\b|job_…": job, r"\bID\b": id, r"\bBATCH\b|batch_…": self.batch.id, "(?<=KEY=)…": self.api.key}
        for placeholder, value in real.items():
            line = re.sub(placeholder, value, line)
        return self.on_loopback(line)

    def _database(self, name, template):
        admin = self.enter_context(psycopg.connect(f"{self._postgres}/postgres", autocommit=True))
        admin.execute(f"create database {name} template {template}")
        self.callback(admin.execute, f"drop database {name} with (force)")
        return f"{self._postgres}/{name}"


def _programs(folder):
    folder.mkdir()
    for name in PROGRAMS:
        (folder / name).symlink_to(shutil.which(name))
    for name, script in STAND_INS.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def shared_hub(tmp_path_factory, postgres_url):
    folder = tmp_path_factory.mktemp("manual")
    # This is set up before the fixture that hides the developer's own settings.
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in [name for name in os.environ if name.startswith(FOREIGN_VARIABLES)]:
            patch.delenv(name)
        with Hub() as hub:
            hub.start(folder, postgres_url)
            yield hub


@pytest.fixture
def hub(shared_hub):
    """In a folder with the files that examples name. No job that an example leaves behind may fail."""
    for name in ("notes", "资料"):
        shutil.copytree(REPOSITORY / "examples/demo/sources", name)
    Path("examples").symlink_to(REPOSITORY / "examples")
    documents.folder(".venv/bin", activate="")
    Path("report.pdf").write_bytes(documents.pdf(["Matcha is a shade-grown tea, which is ground between stones."]))
    for name in ("plan.csv", "topics.csv"):
        Path(name).write_text(examples("csv")[0].text)
    Path("briefs.jsonl").write_text('{"topic": "How matcha is made"}\n')
    for name, rows in {"plan.xlsx": ["topic", "Matcha in the shade"], "选题.xlsx": ["主题", "抹茶的历史"]}.items():
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([row])
        book.save(name)
    known, keys = {job.id for job in shared_hub.desk.jobs()}, shared_hub.api.keys
    own_keys = {key.name for key in keys.all()}
    yield shared_hub
    for name in {key.name for key in keys.all()} - own_keys:
        keys.revoke(name)
    ended = [shared_hub.fleet.wait(job) for job in list(shared_hub.desk.jobs()) if job.id not in known]
    assert [job.error for job in ended if job.state == "failed"] == []


def test_no_example_is_in_a_language_that_nothing_here_reads():
    """`text` is for what a program prints, and for other programs' settings."""
    read = {"sh", "python", "toml", "csv", "jsonl", "json", "yaml", "mermaid", "text"}
    assert [str(each) for each in examples() if each.language not in read] == []
    assert [str(each) for each in examples("text") if re.search(r"(?m)^(\$|copydesk|curl|import) ", each.text)] == []


@for_each([each for each in examples("sh") if not SETS_UP_A_MACHINE.search(re.sub(r"\s#.*", "", each.text))])
def test_a_shell_example_runs(hub, example):
    script = "".join(map(hub.filled_in, example.text.splitlines(keepends=True)))
    env = hub.env | {"PATH": str(hub.programs), "HOME": str(Path.cwd()), "KEY": hub.api.key}
    shell = [shutil.which("bash"), "-euxo", "pipefail", "-c", script]
    done = subprocess.run(shell, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


@for_each(examples("sh"))
def test_a_shell_example_parses(example):
    assert subprocess.run(["bash", "-n"], input=example.text, text=True).returncode == 0
    for arguments in manual.copydesk_arguments(example.text):
        command, rest = _command(arguments)
        command.make_context("copydesk", rest)


def _command(words):
    command = CLI
    while words and hasattr(command, "commands") and words[0].isalpha():
        assert words[0] in command.commands, f"There is no command {words[0]!r}."
        command, words = command.commands[words[0]], words[1:]
    return command, words


@for_each([each for each in examples("python") if each not in PLUGINS])
def test_a_python_example_runs(hub, example, monkeypatch):
    for name, value in hub.env.items():
        monkeypatch.setenv(name, value)
    callback = until(lambda: hub.receiver.requests)[0]
    names = {"desk": hub.desk, "jobs": [{"topic": "Matcha"}], "key": hub.api.key}
    names |= {"secret": SECRET, "body": callback.body, "headers": callback.headers}
    code = compile(hub.on_loopback(example.text), str(example), "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if awaitable := eval(code, names):
        asyncio.run(awaitable)
    for name in [name for name in names if name.startswith("test_")]:
        names[name]()
    assert "job" not in names or hub.fleet.wait(names["job"]).result


def test_the_plug_ins_do_what_their_pages_say(hub):
    def observed(skill, **arguments):
        job = searcher.submit(workflow="ask", question=f"Call {skill} {json.dumps(arguments)}", skills=[skill])
        return hub.fleet.wait(job).result["steps"][0]["observation"]

    searcher = hub.fleet.client(search={"acme": {"provider": "plugin"}}, profiles={"default": {"search": ["acme"]}})
    assert observed("stock", product="oolong") == "12"
    assert observed("stock", product="rival.example") == "Not that site."
    assert "Brewing oolong (https://acme.example/oolong)" in observed("web_search", query="oolong")
    assert hub.finish(workflow="links", queries=["matcha"]).result == [f"{hub.web.url}/matcha"]


@for_each(examples("toml"))
def test_settings_load(example):
    tables = tomllib.loads(example.text)
    if "project" in tables:
        assert set(tables["project"]["entry-points"]) <= distribution("copydesk").entry_points.groups
    else:
        Path("copydesk.toml").write_text(example.text)
        assert set(tables) <= load_settings().model_fields_set


@for_each(examples("csv", "jsonl"))
def test_a_batch_file_is_read(example):
    file = Path(f"plan.{example.language}")
    file.write_text(example.text)
    assert len(read_batch_file(file).jobs) == len(example.text.splitlines()) - (example.language == "csv")


@for_each(examples("json", "yaml", "mermaid"))
def test_data_and_diagrams_are_well_formed(example):
    read = {"json": json.loads, "yaml": yaml.safe_load, "mermaid": lambda text: mermaidx.render(text).svg()}
    assert read[example.language](example.text)


@for_each_page
def test_links_lead_somewhere(page):
    for link in (each for each in map(urlsplit, manual.links(page)) if not each.scheme):
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        assert target.exists(), link.geturl()
        assert not link.fragment or unquote(link.fragment) in manual.anchors(target), link.geturl()


def test_the_index_has_every_page():
    index = REPOSITORY / "docs/README.md"
    listed = {(index.parent / urlsplit(link).path).resolve() for link in manual.links(index)}
    assert set(PAGES) - listed <= {index}


@for_each_page
def test_the_commands_and_make_targets_in_the_text_exist(page):
    makefile = (REPOSITORY / "Makefile").read_text()
    targets = " ".join(re.findall(r"^(?:\.PHONY:|BENCHMARKS :=) (.*)", makefile, re.MULTILINE)).split()
    scripts = [each.text for each in examples("sh") if each.page == page]
    scripts += [each for each in manual.inline_code(page) if each.startswith(("make ", "copydesk "))]
    for program, *words in (words for script in scripts for words in manual.commands(script)):
        if program == "make":
            assert {word for word in words if re.fullmatch(r"[a-z][\w-]*", word)} <= set(targets)
        elif program == "copydesk":
            command, rest = _command(words)
            options = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
            assert set(re.findall(r"(?<![\w-])--[a-z-]+", " ".join(rest))) <= {*options, "--help"}
