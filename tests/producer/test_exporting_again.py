import json

import pytest

from copydesk import BadInput
from tests.producer.test_export import finished


@pytest.fixture
def settle(fleet):
    """Gives a job its result, as a worker would."""

    def settle(job, markdown, state="done", reason=None):
        result = finished(markdown)["result"] | {"sources": []}
        changes = "finished_at = case when %s then now() end, state = %s, reason = %s, result = %s"
        fleet.sql("alter table jobs disable trigger user")
        fleet.sql(
            f"update jobs set {changes} where id = %s", state == "done", state, reason, json.dumps(result), job.id
        )
        fleet.sql("alter table jobs enable trigger user")

    return settle


def test_edited_files_are_kept_and_named_and_the_others_are_brought_up_to_date(fleet, settle, tmp_path):
    batch = fleet.desk.submit_batch([{"topic": "Mine"}, {"topic": "Theirs"}])
    jobs = list(fleet.desk.results(batch.id))
    for job in jobs:
        settle(job, "Old.\n")
    fleet.sql("insert into artifacts (job_id, name, data) values (%s, 'a.txt', 'Old.')", jobs[0].id)
    exports = [("export", batch.id, "-o", "out", "--format", "html"), ("run", "--batch", batch.id, "-o", "out")]
    for command in exports:
        assert fleet.run(*command).returncode == 0
    mine = [path for path in (tmp_path / "out").glob("mine-*") if path.is_file()] + [*tmp_path.glob("out/*/a.txt")]
    for path in mine:
        path.write_text(path.read_text().replace("Old.", "我的。"))
    for job in jobs:
        settle(job, "New.\n")

    said = "".join(fleet.run(*command).log.partition("Kept 2 files")[2] for command in exports)
    assert [("我的。" in path.read_text(), path.name in said) for path in mine] == [(True, True)] * 3
    assert ["New." in path.read_text() for path in tmp_path.glob("out/theirs-*")] == [True, True]
    assert "Kept" not in fleet.run(*exports[0], "--force").log
    assert sorted(path.suffix for path in mine if "我的。" in path.read_text()) == [".md"]


def test_an_edited_sheet_is_not_overwritten(fleet, settle, tmp_path):
    job, sheet = fleet.desk.submit(topic="Tea"), tmp_path / "back.csv"
    for text in ("Old.", "New."):
        settle(job, text)
        assert (fleet.run("export", job.id, "-o", sheet).returncode, text in sheet.read_text()) == (0, True)
    sheet.write_text(mine := sheet.read_text() + "Coffee\n")
    refused = fleet.run("export", job.id, "-o", sheet)
    assert (refused.returncode, "--force" in refused.log, sheet.read_text()) == (2, True, mine)


def test_a_file_whose_edits_were_saved_is_replaced_unless_its_front_matter_has_more(fleet, settle, tmp_path):
    for topic, more in (("Plain", ""), ("More", "author: Ann\n")):
        job = fleet.desk.submit(topic=topic)
        settle(job, "# Tea\n\nOld.\n", "held", "review")
        fleet.run("export", job.id, "-o", topic)
        (file,) = (tmp_path / topic).iterdir()
        file.write_text(file.read_text().replace("Old.", "Mine.").replace("title: Tea\n", f"title: 茶\n{more}"))
        settle(other := fleet.desk.submit(topic="Other"), "# Other\n", "held", "review")
        with pytest.raises(BadInput, match=f"the text of {job.id}"):
            fleet.desk.edit(other.id, file.read_text())
        fleet.sql("update jobs set attempts = 1, interrupts = '{a}' where id = %s", job.id)
        assert ("author" in fleet.run("edit", job.id, file).log) == bool(more)
        (row,) = fleet.sql("select replies from jobs where id = %s", job.id)
        assert row["replies"]["a"]["words"] == "# 茶\n\nMine."
        settle(job, "# 茶\n\nMine.\n")
        fleet.run("export", job.id, "-o", topic)
        assert ("draft: true" in file.read_text()) == bool(more)
