"""A large sheet, through the real commands: submit, submit again, status, a small batch behind it, and export."""

import argparse
import csv
import os
import time
from pathlib import Path

from testbed.fleet import Command, Fleet
from testbed.ledger import Ledger
from testbed.rig import rig
from testbed.waiting import until

SENTENCE = "Leaves are withered in the sun, bruised, left to oxidise and then roasted over charcoal. 茶叶经日光萎凋。"
RESULT = """
    update jobs set state = 'running', token = gen_random_uuid(), worker_id = 'bench'
    where batch_id = %(batch)s and state = 'queued';
    update jobs set state = 'done', result = json_build_object(
        'title', input ->> 'topic',
        'markdown', repeat(%(sentence)s || E' [1]\\n\\n', 70),
        'sources', (select json_agg(json_build_object(
            'number', n, 'id', n, 'kind', 'library', 'source', 'tea.md', 'title', 'Tea',
            'text', repeat(%(sentence)s, 8)
        )) from generate_series(1, 10) n),
        'review', json_build_object(
            'approved', true, 'findings', '[]'::json, 'notes', '[]'::json, 'revisions', 0, 'words', 1100,
            'claims', (select json_agg(json_build_object(
                'text', %(sentence)s, 'passages', array[1], 'verdict', 'supported', 'reason', '', 'checked_by', 'model'
            )) from generate_series(1, 40))
        )
    ) where batch_id = %(batch)s and state = 'running'
"""


def write_sheet(path: Path, rows: int) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Topic", "字数", "Language", "Keywords", "Site", "备注"])
        for n in range(rows):
            sheet.writerow([f"乌龙茶 {path.stem} {n}", "1,500", "中文", "乌龙，焙火", f"blog{n % 3}", f"Note {n}"])
    return path


def timed(fleet: Fleet, label: str, *arguments: object) -> tuple[Command, float]:
    """From the command's start to its exit. Memory is its peak, or this process's if that was higher."""
    began = time.monotonic()
    command = fleet.start(*arguments)
    _, status, used = os.wait4(command.pid, 0)
    seconds = time.monotonic() - began
    command.returncode = os.waitstatus_to_exitcode(status)
    assert command.returncode == 0, command.log
    print(f"{label}: {seconds:.2f} s, {used.ru_utime + used.ru_stime:.2f} s of CPU, {used.ru_maxrss / 1024:.0f} MB")
    return command, seconds


def take_slot(ledger: Ledger) -> str:
    """One slot frees up, and the product's own dispatch fills it. Returns the job, which is then out of the way."""
    ledger.heartbeat("bench", slots=1)
    (id,) = until(ledger.dispatch)
    assert ledger.claim(id, "bench")
    ledger.sql("update jobs set state = 'cancelled' where id = %(id)s", id=id)
    return str(id)


def slots_taken(ledger: Ledger, ids: set[str]) -> list[int]:
    """Which of the next free slots `ids` get."""
    places = []
    for place in range(1, 100):
        if take_slot(ledger) in ids:
            places.append(place)
        if len(places) == len(ids):
            break
    ledger.sql("update jobs set state = 'queued' where state = 'cancelled'")
    return places


def measure(rows: int, formats: list[str]) -> None:
    with rig() as system:
        fleet = system.fleet
        # An installed copy has its bytecode, and a checkout may have been told to write none.
        fleet.env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(fleet.folder / "bytecode")}
        fleet.desk.delete(fleet.run("submit", write_sheet(fleet.folder / "first.csv", 1), "--json").json()["id"])
        small, large = (write_sheet(fleet.folder / f"plan{size}.csv", size) for size in (rows // 10, rows))
        command, tenth = timed(fleet, f"submit {rows // 10} rows", "submit", small, "--json")
        fleet.desk.delete(command.json()["id"])
        command, whole = timed(fleet, f"submit {rows} rows", "submit", large, "--json")
        batch = command.json()
        assert batch["counts"]["queued"] == rows
        print(f"  {whole / tenth:.1f} times as long")
        timed(fleet, "status", "status", batch["id"])
        again = timed(fleet, "submit them again", "submit", large, "--json")[0].json()
        assert again["known"] == rows
        timed(fleet, "status of that batch", "status", again["id"])

        ledger = Ledger(system.postgres.url)
        # The large batch is under way when the small one comes.
        take_slot(ledger)
        # With a slot free, the submit itself would fill it.
        ledger.heartbeat("bench", draining=True)
        late = fleet.desk.submit_batch([{"topic": f"Late {n}"} for n in range(3)])
        ids = {job.id for job in fleet.desk.jobs(batch=late.id)}
        print(f"three jobs submitted after it got these of the next free slots: {slots_taken(ledger, ids)}")
        ledger.sql(RESULT, batch=batch["id"], sentence=SENTENCE)
        ledger.database.close()

        for format in formats:
            output = fleet.folder / f"export-{format}"
            timed(fleet, f"export as {format}", "export", batch["id"], "--format", format, "-o", output)
            files = list(output.iterdir()) if output.is_dir() else [output]
            print(f"  {sum(file.stat().st_size for file in files) / 2**20:.0f} MB in {len(files)} files")
            for file in files:
                file.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--formats", nargs="*", default=["csv", "jsonl", "md", "html"])
    measure(**vars(parser.parse_args()))
