"""Comparing two systems on a machine whose speed varies: by the ratios of rounds that ran one after the other."""

import math
import statistics
from typing import NamedTuple

CONFIDENCE = 0.9


class Ratio(NamedTuple):
    """The median of the paired ratios, and its interval."""

    median: float
    low: float
    high: float

    def is_within(self, share: float) -> bool:
        return self.median * (1 - share) <= self.low and self.high <= self.median * (1 + share)


def ratio(ours: list[float], theirs: list[float]) -> Ratio:
    """The interval is the sign test's, which assumes no distribution. Fewer than five pairs give it no bounds."""
    ratios = sorted(one / other for one, other in zip(ours, theirs, strict=False))
    count = len(ratios)
    # Each ratio falls below the true median as often as above it, so how many do is binomial.
    rank = 0
    while sum(math.comb(count, below) for below in range(rank + 1)) / 2**count <= (1 - CONFIDENCE) / 2:
        rank += 1
    low, high = (ratios[rank - 1], ratios[-rank]) if rank else (0, math.inf)
    return Ratio(statistics.median(ratios), low, high)
