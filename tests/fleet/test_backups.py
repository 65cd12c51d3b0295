import stat
from collections import Counter

from testbed.waiting import until


def test_a_backup_from_mid_batch_finishes_the_batch_in_an_empty_hub(machine, model, tmp_path):
    old, new = machine("old", model), machine("new", model)
    plugins = "testbed.workflows,testbed.plugin"
    (tmp_path / "tea.md").write_text("乌龙茶 is partly oxidised.")
    old.desk.library.add(tmp_path / "tea.md")
    worker = old.worker(concurrency=4, plugins=plugins)
    keeper, held = old.wait(old.submit(workflow="keeper")), old.wait(old.submit(workflow="asks"))
    model.hold(" two ")
    batch = old.submit_batch(10)
    until(lambda: len(model.having(" two ")) == 4)
    file = tmp_path / "hub.backup"
    assert (old.run("backup", file).returncode, stat.S_IMODE(file.stat().st_mode)) == (0, 0o600)
    assert "Workers are running" in old.run("restore", file).log
    worker.kill()
    model.release()

    (tmp_path / "half.backup").write_bytes(file.read_bytes()[:-2000])
    assert "There is no hub" in new.run("backup", file).log
    assert new.run("migrate").returncode == 0
    assert "This hub is empty" in new.run("backup", file).log
    assert "is not a backup" in new.run("restore", tmp_path / "tea.md").log
    assert new.run("restore", tmp_path / "half.backup").returncode == 1
    assert "Restored: 10 queued, 1 held, 1 done." in new.run("restore", file).log
    assert "is not empty" in new.run("restore", file).log
    assert new.desk.callbacks.secret() == old.desk.callbacks.secret()
    new.worker(plugins=plugins)
    assert new.wait(batch).counts["done"] == 10
    assert Counter(call.prompt.split()[1] for call in model.calls) == {"one": 10, "two": 14, "three": 10}
    assert new.wait(new.desk.reply(held.id, "Oolong")).result["text"] == "Oolong"
    assert new.desk.artifact(keeper.id, keeper.artifacts[0]) == b"<script>1</script>"
    assert new.wait(new.submit(workflow="keeper")).result["notes"][0] == 2
    assert new.desk.library.search("乌龙")[0].source == "tea.md"
