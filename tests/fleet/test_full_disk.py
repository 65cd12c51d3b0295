"""The embedded Postgres on a small file system of the test's own."""

import subprocess
from contextlib import suppress

import httpx
import psycopg
import pytest

from testbed.fleet import Fleet, free_port
from testbed.servers import make_home
from testbed.waiting import until

pytestmark = pytest.mark.system

FULL = "The disk is full"
# About 100 MB, which is more than the reserve.
BALLAST = """
    update jobs set state = 'cancelled', reason = null;
    insert into artifacts
    select id, 'picture', (select string_agg(sha256(int8send(seq * 9999 + n)), '') from generate_series(1, 5000) n)
    from jobs where seq between %s and %s
"""


@pytest.fixture
def small(tmp_path, model):
    disk = tmp_path / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", disk], check=True)
    try:
        with Fleet(tmp_path, make_home(disk / "home"), model=model) as fleet:
            yield fleet
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def fill(fleet):
    with suppress(OSError), (fleet.folder / "disk/filler").open("ab", buffering=0) as filler:
        for _ in range(400):
            filler.write(bytes(2**20))


def test_a_full_disk_is_named_and_leaves_a_way_to_delete(small):
    with small.client() as desk:
        batch, _ = (desk.submit_batch([{"topic": f"Tea {n}"} for n in range(300)]) for _ in range(2))
        with psycopg.connect(desk._servers.database_url, autocommit=True) as connection:
            for first in range(1, 600, 50):
                psycopg.ClientCursor(connection).execute(BALLAST, [first, first + 49])
                connection.execute("checkpoint")
    fill(small)
    for command in ("status", "up"):
        refused = small.run(command)
        assert (refused.returncode, FULL in refused.log, "Traceback" in refused.log) == (1, True, False), refused.log
    deleted = small.run("delete", batch.id)
    assert deleted.returncode == 0, deleted.log

    port = free_port()
    up = small.start("up", api_port=port, flower_port=free_port())
    until(lambda: "API are at" in up.log and "ready" in up.log)
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as api:
        assert api.get("/readyz").status_code == 200
        spare = small.folder / "disk/filler"
        spare.unlink()
        until(lambda: any(small.folder.glob("disk/home/projects/*/reserve")))
        # Postgres may still be giving back the room of the deleted batch.
        until(lambda: fill(small) or FULL in up.log)
        ready, status = api.get("/readyz"), small.run("status")
        assert (ready.status_code, FULL in ready.text, FULL in status.log + status.out) == (503, True, True)

        deleted = small.run("delete", "--older-than", "0d")
        assert "Deleted 300 jobs" in deleted.log, deleted.log
        until(lambda: api.get("/readyz").status_code == 200)
    assert small.wait(small.submit()).state == "done"
    up.terminate()
    up.wait(120)
