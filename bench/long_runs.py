"""Gives long runs of one mark to each pass over a text, and names those whose time grows faster than the text."""

import argparse
import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from copydesk_core.base.errors import CopydeskError
from testbed.long_runs import PASSES, texts

# For four times the text. A quadratic pass takes sixteen times as long.
MOST_GROWTH = 9
NOTICEABLE_SECONDS = 0.2


def seconds(read: Callable[[str], object], text: str) -> float:
    gc.collect(0)
    began = time.process_time()
    with suppress(CopydeskError):
        read(text)
    return time.process_time() - began


def measure(size: int, only: str) -> bool:
    gc.disable()
    shorter, faults = dict(texts(size // 4)), 0
    for name in (name for name in PASSES if only in name):
        times = {run: seconds(PASSES[name], text) for run, text in texts(size)}
        print(f"{name:28}{max(times.values()):6.2f} s at most, for {max(times, key=times.__getitem__)!r}", flush=True)
        for run, taken in times.items():
            if taken > NOTICEABLE_SECONDS and (growth := taken / seconds(PASSES[name], shorter[run])) > MOST_GROWTH:
                print(f"  {run!r} takes {growth:.0f} times as long at four times the size")
                faults += 1
    print(f"{len(PASSES)} passes over {len(shorter)} texts of {size:,} characters: {faults} grow too fast.")
    return not faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--only", default="", help="The passes with these words in their names.")
    sys.exit(not measure(**vars(parser.parse_args())))
