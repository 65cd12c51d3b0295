import gc

from copydesk_worker.runtime.collector import Collector


def collects(jobs):
    """At each tick of half a second."""
    collector = Collector(0.5)
    try:
        return [collector.note(count) or gc.isenabled() for count in jobs]
    finally:
        gc.enable()


def test_collection_waits_only_while_the_jobs_grow_quickly():
    assert collects([5, 10, 100, 200, 200, 200, 50]) == [True, True, False, False, True, True, True]


def test_it_does_not_wait_for_ever():
    assert collects(range(100, 2000, 100)) == [False] * 16 + [True, False, False]
