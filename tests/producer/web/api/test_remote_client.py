"""A laptop that has only the server's URL and a key."""

import asyncio
import csv
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from copydesk import (
    AsyncClient,
    BadInput,
    Client,
    Conflict,
    NotFound,
    Unauthorized,
    Unavailable,
    WaitTimeout,
    read_batch_file,
)
from testbed.api import Api
from testbed.fleet import NOWHERE, Fleet
from testbed.team import padded, team


@pytest.fixture
def remote(api, tmp_path):
    with Client(url=api.url, api_key=api.key) as desk:
        yield desk
    assert not (tmp_path / "home").exists()


def test_a_remote_client_reads_what_a_local_one_reads(api, remote):
    local = api.fleet.desk
    job = remote.submit(topic="乌龙茶\u2028", profile="blog", metadata={"row": 1})
    batch = remote.submit_batch(({"topic": f"Tea {n}"} for n in range(230)), name="teas", budget="tokens=9000")
    assert (job, batch) == (local.get(job.id), local.get(batch.id))
    assert list(remote.jobs()) == list(local.jobs())
    assert list(remote.jobs(batch=batch.id, state="queued", limit=201)) == list(local.jobs(batch=batch.id, limit=201))
    assert list(remote.results(batch.id)) == list(local.results(batch.id))
    assert (remote.events(job.id), remote.status()) == (local.events(job.id), local.status())
    rows = [{"topic": "Tea 1"}, {"topic": "Coffee"}]
    assert [each.action for each in remote.dry_run(rows, again=False)] == ["known", "queue"]


def test_a_file_keeps_its_name_and_cells_and_its_known_rows_are_left_out_unless_asked_for(api, remote, tmp_path):
    (tmp_path / "plan.csv").write_text("主题,Owner\nOolong,李明\n")
    file = read_batch_file("plan.csv")
    first = remote.submit_batch(file)
    assert (first.name, first.columns) == ("plan.csv", ["主题", "Owner"])
    assert [row.cells for row in remote.results(first.id)] == [{"主题": "Oolong", "Owner": "李明"}]
    for desk in (remote, api.fleet.desk):
        assert [(job.place, job.action) for job in desk.dry_run(file)] == [("plan.csv, row 2", "known")]
        assert (desk.submit_batch(file).known, desk.submit_batch(file, again=True).known) == (1, 0)


def test_a_files_text_is_sent_once_and_its_cells_are_stored_as_typed(remote, tmp_path):
    brief = "焙火 " * 99 + "茶"
    rows = [
        {"主题": "Oolong", "Title": "Oolong", "Brief": brief, "words": "1,200", "profile": "blog"},
        {"主题": "Pu\xa0erh", "Title": "Dark tea", "words": "900"},
    ]
    with (tmp_path / "plan.csv").open("w", encoding="utf-8", newline="") as saved:
        sheet = csv.DictWriter(saved, rows[0])
        sheet.writeheader()
        sheet.writerows(rows)
    file, sent = read_batch_file("plan.csv", profile="blog"), []
    remote._backend._http.event_hooks["request"] = [lambda request: sent.append(request.content.decode())]
    assert [row.cells for row in remote.results(remote.submit_batch(file).id)] == file.cells == rows
    assert sent[0].count(brief) == 1


def test_a_remote_client_controls_jobs_and_their_callbacks(remote):
    id = remote.submit(topic="Tea", callback_url=f"{NOWHERE}/hook").id
    assert remote.pause(id).reason == "paused"
    assert remote.resume(id, budget={"tokens": 900}).budget.tokens == 900
    with pytest.raises(WaitTimeout):
        remote.wait(id, timeout=0.3)
    with ThreadPoolExecutor() as threads:
        waited = threads.submit(remote.wait, id)
        remote.cancel(id)
        assert waited.result().state == "cancelled"
    (callback,) = remote.callbacks.list(id, state="pending")
    assert (callback.type, [each.id for each in remote.callbacks.resend(id)]) == ("job.cancelled", [callback.id])
    assert remote.retry(id).state == "queued"
    remote.delete(id)
    assert list(remote.jobs()) == []


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda desk: desk.submit(topic="Tea", langauge="zh"), BadInput),
        (lambda desk: desk.submit_batch([{"topic": "Tea"}, {}]), BadInput),
        (lambda desk: desk.job("job_0"), NotFound),
        (lambda desk: desk.callbacks.resend("job_0"), NotFound),
        (lambda desk: desk.library.search("tea", collection="none"), NotFound),
    ],
)
def test_errors_are_the_same_as_a_local_clients(api, remote, call, kind):
    with pytest.raises(kind) as here:
        call(api.fleet.desk)
    with pytest.raises(kind) as there:
        call(remote)
    assert str(there.value) == str(here.value)


def test_a_wrong_key_or_address_is_named(api):
    for url, key, kind, words in [
        (api.url, "cdk_0", Unauthorized, "unknown or revoked"),
        (api.url, None, Unauthorized, "api_key must be"),
        (NOWHERE, api.key, Unavailable, "Check url"),
    ]:
        with pytest.raises(kind, match=words), Client(url=url, api_key=key) as desk:
            desk.status()


def test_documents_are_read_here_and_stored_there(api, remote, tmp_path):
    notes = tmp_path / "notes"
    notes.mkdir()
    (notes / "matcha.md").write_text("# Matcha\n\nMatcha is ground from shade-grown leaves.")
    (notes / "long.txt").write_text("乌龙茶是半发酵茶。" * 30_000)
    (notes / "scan.pdf").write_text("not a PDF")
    loaded = remote.library.add(notes, collection="laptop")
    assert (loaded.documents, len(loaded.left_out)) == (2, 1)
    assert remote.library.list(collection="laptop") == api.fleet.desk.library.list(collection="laptop")
    assert remote.library.search("shade", collection="laptop")[0].source == "matcha.md"

    collection = remote.library.sync(notes).collection
    (notes / "long.txt").unlink()
    remote.library.sync(notes)
    (kept,) = remote.library.list(collection=collection)
    assert kept.origin == f"{socket.gethostname()}:{notes / 'matcha.md'}"

    assert len(remote.library.remove(collection="laptop", all=True)) == 2
    assert {each.collection for each in remote.library.list()} & {"laptop", collection} == {collection}


def test_the_server_is_never_pointed_at_its_own_files(api):
    document = {"origin": "/notes/tea.md", "source": "tea.md", "title": "Tea", "passages": [["", "Tea."]]}
    assert "a path on the server" in api.post("/v1/library/documents", json={"documents": [document]}).json()["detail"]


@pytest.mark.parametrize("over_http", [False, True])
def test_the_async_client_waits_on_many_jobs_at_once(api, over_http):
    database = {"database_url": api.fleet.env["COPYDESK_DATABASE_URL"]}

    async def main():
        async with AsyncClient(**({"url": api.url, "api_key": api.key} if over_http else database)) as desk:
            batch = await desk.submit_batch([{"topic": f"Tea {n}"} for n in range(60)])
            ids = [job.id async for job in desk.jobs(batch=batch.id)]
            with pytest.raises(WaitTimeout):
                await desk.wait(batch.id, timeout=0.1)
            waits = asyncio.gather(*(desk.wait(id, timeout=120) for id in ids))
            await asyncio.sleep(0.3)
            await desk.cancel(batch.id)
            assert [(job.id, job.state) for job in await waits] == [(id, "cancelled") for id in ids]
            assert await desk.library.search("zyzzyva") == []

    asyncio.run(main())


def test_the_async_client_has_every_method_of_the_blocking_one():
    def public(thing):
        return {name for name in dir(thing) if not name.startswith("_")}

    blocking, twin = Client(), AsyncClient()
    for part in (lambda desk: desk, lambda desk: desk.library, lambda desk: desk.callbacks):
        assert public(part(twin)) == public(part(blocking))


def test_the_commands_run_a_sheet_with_its_sources_from_a_laptop(fleet, model, tmp_path):
    model.answer = team(writer=[padded("# Matcha\n\nMatcha grows in the shade [1].")])
    api = Api(fleet)
    fleet.worker()
    folder = tmp_path / "laptop"
    (folder / "notes").mkdir(parents=True)
    (folder / "notes/matcha.md").write_text("# Matcha\n\nMatcha is ground from shade-grown tea leaves.")
    (folder / "plan.csv").write_text("Topic,Owner\nMatcha,李明\n")
    with Fleet(folder, folder / "home") as laptop:
        laptop.env |= {"COPYDESK_URL": api.url, "COPYDESK_API_KEY": api.key}
        batch = laptop.run("run", "plan.csv", "--sources", "notes", "--json").json()
        assert laptop.run("export", batch["id"], "-o", "out.csv").returncode == 0
        refused = laptop.run("worker")
    (row,) = csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert (row["Owner"], row["job_state"]) == ("李明", "done")
    assert "[1] Matcha" in next((folder / "articles").glob("*.md")).read_text()
    assert (refused.returncode, "Run it on the server" in refused.log) == (2, True)
    assert [each.name for each in (folder / "home").iterdir()] == ["exports.sqlite"], "no server was embedded"


def test_replies_replays_and_artifacts_over_http(fleet):
    fleet.worker(plugins="testbed.plugin")
    api = Api(fleet)
    with Client(url=api.url, api_key=api.key) as remote:
        job = remote.wait(remote.submit(workflow="interview").id)
        remote.wait(remote.reply(job.id, "hot", hold=job.hold).id)
        with pytest.raises(Conflict, match="answered already"):
            remote.reply(job.id, "hot", hold=job.hold)
        assert remote.wait(remote.reply(job.id, None).id).result["notes"] == ["fine", "hot", None]
        again = remote.wait(remote.replay(job.id, "question").id)
        assert again.result["interrupts"][0]["value"] == "Hot or cold?"

        job = remote.wait(remote.submit(workflow="keeper").id)
        assert [remote.artifact(job.id, name) for name in job.artifacts] == [b"<script>1</script>"]
    headers = api.get(f"/v1/jobs/{job.id}/artifacts/茶 notes.html").headers
    assert (headers["content-disposition"][:11], headers["content-security-policy"][:8]) == ("attachment;", "sandbox;")
