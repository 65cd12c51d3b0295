import asyncio
import os
import subprocess
import sys
import time
from concurrent.futures import Future
from pathlib import Path

import pebble
import psutil
import pytest

from copydesk_core.base.process_pool import Died, ProcessPool
from testbed.waiting import until

# A match that backtracks holds the GIL, so no thread of the subprocess can end it.
PARENT = """
import asyncio
from copydesk_core.base.process_pool import ProcessPool
stuck = "import os, re; print(os.getpid(), flush=True); re.match('(a+)+$', 'a' * 80 + 'b')"
asyncio.run(ProcessPool().run(exec, stuck, timeout=600))
"""


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_task_that_fails_hangs_or_dies_harms_no_other():
    async def go():
        waits = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.02)"
        bystander = asyncio.create_task(pool.run(exec, waits, timeout=300))
        await asyncio.sleep(0)
        with pytest.raises(ValueError, match="tea"):
            await pool.run(int, "tea")
        with pytest.raises(TimeoutError):
            await pool.run(time.sleep, 600, timeout=0.1)
        with pytest.raises(Died):
            await pool.run(os._exit, 9)
        Path("go").touch()
        await bystander
        return set(await asyncio.gather(*(pool.run(os.getpid) for _ in range(10))))

    pool = ProcessPool(2)
    try:
        pids = asyncio.run(go())
    finally:
        pool.close()
    assert len(pids - {os.getpid()}) == 2
    assert all(map(gone, pids))


def test_a_process_killed_while_idle_is_replaced():
    async def go():
        first = await pool.run(os.getpid)
        psutil.Process(first).kill()
        until(lambda: gone(first))
        return first, await pool.run(os.getpid)

    pool = ProcessPool(1)
    try:
        first, second = asyncio.run(go())
    finally:
        pool.close()
    assert first != second


def test_a_task_that_a_stopped_pool_never_answers_goes_to_a_new_one(monkeypatch):
    def lose_it(stopping, *args, **options):
        monkeypatch.undo()
        stopping.stop()
        return Future()

    monkeypatch.setattr(pebble.ProcessPool, "schedule", lose_it)
    pool = ProcessPool(1)
    try:
        assert asyncio.run(asyncio.wait_for(pool.run(abs, -2), 60)) == 2
    finally:
        pool.close()


def test_a_busy_process_does_not_outlive_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        child = int(parent.stdout.readline())
        family = psutil.Process(parent.pid).children()
        parent.kill()
    try:
        assert child in [each.pid for each in family]
        until(lambda: all(gone(each.pid) for each in family), timeout=30)
    finally:
        for each in family:
            if not gone(each.pid):
                each.kill()


def test_an_idle_process_ends_and_the_next_task_gets_a_new_one(monkeypatch):
    async def go():
        first = await pool.run(os.getpid)
        await asyncio.to_thread(until, lambda: gone(first))
        return await pool.run(os.getpid) != first

    monkeypatch.setattr("copydesk_core.base.process_pool._FIRST_IDLE_SECONDS", 0)
    pool = ProcessPool(1)
    try:
        assert asyncio.run(go())
    finally:
        pool.close()
