"""A sheet's life, through the commands."""

import csv

from testbed.waiting import until

HEADER = "Workflow,Word\n"


def test_a_dry_run_shows_the_jobs_and_counts_them_and_queues_nothing(command, desk, tmp_path):
    desk.submit(topic="乌龙茶", site="a")
    sheet = "主题,字数,站点,配置,备注\n乌龙茶,,a\n普洱茶的历史,1500字,a,blog\n白茶,,b,,新\n红茶,,b"
    (tmp_path / "plan.csv").write_bytes(sheet.encode("gbk"))
    run = command("submit", "plan.csv", "--dry-run", "--limit", 2, profiles__blog__language="zh")
    lines = [" ".join(line.split()) for line in run.out.splitlines()]
    assert lines[1:3] == ['row 2 known default 乌龙茶 site="a"', 'row 3 queue blog 普洱茶的历史 words=1500 site="a"']
    assert lines[-2:] == ["To queue, by profile: blog 1, default 1", "To queue, by site: a 1, b 1"]
    assert ("'备注'" in run.log, len(list(desk.jobs()))) == (True, 1)


def test_an_unknown_profile_is_reported_with_the_other_bad_rows(command, desk, tmp_path):
    (tmp_path / "plan.csv").write_text("topic,words,profile\nA,many\nB,,defualt\nC")
    run = command("submit", "plan.csv")
    assert (run.returncode, list(desk.jobs())) == (2, [])
    assert ("row 2: words" in run.log, "row 3: unknown profile 'defualt'" in run.log) == (True, True)


def test_a_sheet_that_grows_is_run_and_exported_whole_with_each_row_paid_for_once(fleet, model, tmp_path):
    fleet.worker()
    plan = tmp_path / "plan.csv"
    plan.write_text(f"{HEADER}chain,slow\nchain,two")
    model.hold("slow")
    assert "copydesk run --batch batch_" in fleet.run("submit", plan, "--limit", 1, "--collection", "teas").log
    plan.write_text(f"{HEADER}chain,three\nchain,slow\nchain,two")
    run = fleet.start("run", plan, "--json")
    # Its own rows are done, and it waits for the known one.
    until(lambda: "1 running, 2 done" in run.log)
    model.release()
    run.wait(60)
    assert (run.json()["known"], len(list((tmp_path / "articles").iterdir()))) == (1, 3)

    fleet.run("export", run.json()["id"], "-o", "back.csv")
    with (tmp_path / "back.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["Word"], row["job_state"]) for row in csv.DictReader(file)]
    assert rows == [("three", "done"), ("slow", "done"), ("two", "done")]
    collections = [row["options"].get("collection") for row in fleet.sql("select options from jobs order by seq")]
    assert collections == ["teas", None, None]


def test_run_with_nothing_new_exports_again_and_starts_no_worker(fleet, tmp_path):
    topics = [f"Tea {number}" for number in range(22)]
    fleet.desk.submit_batch({"topic": topic} for topic in topics)
    fleet.sql("update jobs set state = 'running', token = gen_random_uuid(), worker_id = 'w'")
    fleet.sql("""update jobs set state = 'done', result = '{"markdown": "Body."}'""")
    (tmp_path / "topics.txt").write_text("\n".join(topics))
    run = fleet.run("run", "topics.txt")
    assert (run.returncode, "0 new, 22 known" in run.log, "Starting a worker" in run.log) == (0, True, False)
    assert [path.read_text()[-5:] for path in (tmp_path / "articles").iterdir()] == ["Body."] * 22
    assert "and 2 more" in run.log


def test_an_output_name_that_no_format_can_honour_is_refused(command, desk, tmp_path):
    job = desk.submit(topic="Tea")
    for name, advice in (("tea.html", "--format html -o FOLDER"), ("tea.xlsx", "Use .csv")):
        run = command("export", job.id, "-o", name)
        assert (run.returncode, advice in run.log, (tmp_path / name).exists()) == (2, True, False)
