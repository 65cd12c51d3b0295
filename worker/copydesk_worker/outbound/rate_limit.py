"""Rate limits, shared by the fleet through Redis. `rate_limit.lua` decides whose call goes next."""

import asyncio
import json
import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import Context
from pathlib import Path
from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from copydesk_core.settings.models import Limit, ModelSettings
from copydesk_worker.context import Place
from copydesk_worker.outbound.breaker import backoff
from copydesk_worker.outbound.tickets import WINDOW, Line, Recent, Ticket, Turn

__all__ = ["Limiter", "Limiters", "Ticket"]

# After a 429 the fleet goes at the rate that the endpoint has lately accepted, and then 2% faster each second.
_GROWTH = 1.02
_FORGOTTEN_AFTER = 300
_SLOWEST_INTERVAL = 10
_LONGEST_OWN_HOLD = 8
_LONGEST_HOLD = 3600
_SCRIPT = Path(__file__).with_suffix(".lua").read_text(encoding="utf-8")
# No more than `rpm` calls go in so many seconds. The extra is for one that is slower on its way than the next.
_RPM_WINDOW = 60.4
_MOST_TIMES = 100_000
_REPORT_EVERY = 0.5
_REDIS_AGAIN_AFTER = 3


class Pace:
    """What a worker has learned from 429s, its own and the fleet's."""

    def __init__(self) -> None:
        self.cut_at = float("-inf")
        self._learned = 0.0
        self._hold_until = 0.0
        self._own_hold = 0.0

    @property
    def interval(self) -> float:
        """Seconds between calls; zero if no 429 has been seen lately."""
        age = time.monotonic() - self.cut_at
        return self._learned / _GROWTH**age if age < _FORGOTTEN_AFTER else 0.0

    @property
    def hold(self) -> float:
        """Seconds for which nothing may be sent."""
        return max(self._hold_until - time.monotonic(), 0)

    def accepted(self, sent_at: float) -> None:
        if sent_at > self.cut_at:
            self._own_hold = 0.0

    def refused(self, sent_at: float, retry_after: float | None, accepted: int, span: float) -> None:
        """The endpoint has accepted so many calls in the last `span` seconds."""
        # Calls that were already on their way when the pace was cut tell nothing new.
        if sent_at > self.cut_at:
            self._own_hold = backoff(self._own_hold, _LONGEST_OWN_HOLD)
        hold = max(self._own_hold, 0.5)
        # A limit for the minute has room again once the first of those calls is a minute old, or soon after.
        if span < WINDOW - 2 and span + hold > WINDOW:
            hold, self._own_hold = WINDOW - span, 0.0
        hold = hold if retry_after is None else retry_after
        self.adopt(1 / max(accepted / span, 1 / _SLOWEST_INTERVAL), 0, min(hold, _LONGEST_HOLD))

    def adopt(self, interval: float, seconds_ago: float, hold: float) -> None:
        now = time.monotonic()
        self._hold_until = max(self._hold_until, now + hold)
        if now - seconds_ago >= self.cut_at:
            self._learned, self.cut_at = interval, now - seconds_ago


class Limiter:
    def __init__(self, name: str, limit: Limit, redis: Redis, worker_id: str, fleet_size: Callable[[], int]) -> None:
        self.pace = Pace()
        self._limit = limit
        self._keys = [f"copydesk:{kind}:{name}" for kind in ("limit", "limit-turns", "limit-times")]
        self._script = redis.register_script(_SCRIPT)
        self._worker_id = worker_id
        self._fleet_size = fleet_size
        self._waiting = Line()
        self._open: dict[Ticket, Turn] = {}
        self._recent = Recent()
        self._others = (0, 0.0)
        """How many calls of other workers the endpoint has accepted lately, and over how many seconds."""
        self._cut_to_tell = False
        self._late: dict[int, float] = {}
        self._redis_again_at = 0.0
        self._next_alone = 0.0
        self._turns_alone: dict[str, float] = {}
        self._changed = asyncio.Event()
        self._pump: asyncio.Task[None] | None = None

    @contextmanager
    def ticket(self, place: Place, tokens: int) -> Iterator[Ticket]:
        """Stand in line. Wait for `granted`, and make the call inside the block."""
        ticket = Ticket(place, tokens)
        if self._pump and not self._pump.done() and not self.is_paced():
            self._grant(ticket)
        else:
            self._waiting.add(ticket)
            self._wake()
        try:
            yield ticket
        finally:
            self._waiting.discard(ticket)
            if turn := self._open.pop(ticket, None):
                self._recent.count(turn, ticket.tokens, not ticket.refused)
            if self._limit.max_concurrent:
                self._wake()

    def refused(self, ticket: Ticket, retry_after: float | None) -> None:
        """A 429. It slows every worker."""
        ticket.refused, ticket.tokens = True, 0
        if turn := self._open.get(ticket):
            self._recent.count(turn, 0, False)
        report = self._report()
        accepted, span = report["accepted"] + self._others[0], max(report["span"], self._others[1], 1)
        self.pace.refused(ticket.granted_at, retry_after, accepted, span)
        self._cut_to_tell = True
        self._wake()

    def sending(self, ticket: Ticket) -> None:
        """The endpoint counts a call from now. Its booking may have taken a while."""
        if ticket.turn:
            self._late[ticket.turn] = time.monotonic() - ticket.granted_at

    def to_the_back(self, ticket: Ticket) -> None:
        """Stand in line again with a turn that went unused."""
        self._recent.count(self._open.pop(ticket), 0, False)
        ticket.granted = asyncio.Future()
        self._waiting.add(ticket)
        self._wake()

    @property
    def in_line(self) -> int:
        return len(self._waiting.all) if self.is_paced() else 0

    def clears_within(self, seconds: float) -> bool:
        """Whether the line will, if the other workers' are as long. That cannot be told of tokens or of open calls."""
        return bool(self._interval()) and self.pace.hold + self.in_line * self._interval_alone() < seconds

    def is_paced(self) -> bool:
        return bool(self._interval() or self.pace.hold or self._limit.tpm or self._limit.max_concurrent)

    def _interval(self) -> float:
        return max(60 / self._limit.rpm if self._limit.rpm else 0, self.pace.interval)

    def _interval_alone(self) -> float:
        return self._interval() * self._fleet_size() * _RPM_WINDOW / 60

    def _grant(self, ticket: Ticket) -> None:
        self._waiting.discard(ticket)
        self._open[ticket] = self._recent.add(ticket.tokens)
        ticket.granted_at = time.monotonic()
        ticket.granted.set_result(None)

    def _wake(self) -> None:
        self._changed.set()
        if not self._pump or self._pump.done():
            self._pump = asyncio.create_task(self._serve(), context=Context())

    async def _serve(self) -> None:
        """Runs for as long as this worker's calls count toward the limit."""
        while self._waiting.all or self._open or self._recent.turns:
            self._changed.clear()
            wait = await self._ask_the_fleet()
            wait = self._decide_alone() if wait is None else wait
            if not self.is_paced():
                for ticket in list(self._waiting.all):
                    self._grant(ticket)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(wait, _REPORT_EVERY)):
                    await self._changed.wait()

    def _report(self) -> dict[str, Any]:
        return self._recent.totals() | {"open": len(self._open)}

    async def _ask_the_fleet(self) -> float | None:
        """Return how long to wait before asking again, or None if Redis cannot say."""
        if time.monotonic() < self._redis_again_at:
            return None
        heads, report = self._waiting.heads(), self._report()
        report["offers"] = [each.place._asdict() | {"tokens": each.tokens} for each in heads.values()]
        ask = {"worker": self._worker_id, "report": report, "interval": self._interval(), "late": self._late}
        self._late = {}
        ask |= self._limit.model_dump(include={"tpm", "max_concurrent"}, exclude_none=True)
        if (rpm := self._limit.rpm) and rpm <= _MOST_TIMES:
            ask["window"] = {"calls": math.ceil(rpm), "seconds": math.ceil(rpm) / rpm * _RPM_WINDOW}
        if self._cut_to_tell:
            ask["cut"], self._cut_to_tell = {"interval": self.pace.interval, "hold": self.pace.hold}, False
        try:
            answer = json.loads(await self._script(self._keys, [json.dumps(ask)]))
        except (RedisError, OSError):
            self._redis_again_at = time.monotonic() + _REDIS_AGAIN_AFTER
            return None
        self._others = (max(answer["accepted"] - report["accepted"], 0), answer["span"])
        self.pace.adopt(answer["learned"], answer["learned_ago"], answer["hold"])
        if (ticket := heads.get(answer.get("lane"))) in self._waiting.all:
            self._grant(ticket)
            ticket.turn = answer.get("turn")
            self._next_alone = time.monotonic() + self._interval_alone()
        return float(answer["wait"])

    def _decide_alone(self) -> float:
        """Without Redis, each worker takes an equal share."""
        now, report, workers, limit = time.monotonic(), self._report(), self._fleet_size(), self._limit
        heads = self._waiting.heads()
        self._turns_alone = {lane: self._turns_alone.get(lane, 0) for lane in heads}
        if not heads:
            return _REPORT_EVERY
        ticket = min(
            heads.values(),
            key=lambda each: (each.place.rank, self._turns_alone[each.place.lane], each.place.age),
        )
        if (wait := max(self._next_alone - now, self.pace.hold)) > 0:
            return wait
        if limit.max_concurrent and report["open"] >= max(limit.max_concurrent // workers, 1):
            return _REPORT_EVERY
        if report["tokens"] and report["tokens"] + ticket.tokens > (limit.tpm or math.inf) / workers:
            return _REPORT_EVERY
        self._grant(ticket)
        self._next_alone, self._turns_alone[ticket.place.lane] = now + self._interval_alone(), now
        return 0


class Limiters:
    """All of a worker's. The fleet shares each under its name."""

    def __init__(self, redis_url: str, worker_id: str, models: Mapping[str, ModelSettings]) -> None:
        self.fleet_size = 1
        """The heartbeat keeps it up to date."""
        self._worker_id = worker_id
        self._redis = Redis.from_url(redis_url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0))
        self._all: dict[str, Limiter] = {}
        # Entries that name one `limit` share it, at the lowest numbers that any of them states.
        limits: dict[str, dict[str, Any]] = {}
        for name, model in models.items():
            limit = limits.setdefault(model.limit or name, {})
            for key, value in model.model_dump(include=set(Limit.model_fields), exclude_none=True).items():
                limit[key] = min(value, limit.get(key, value))
        shared = {name: self.add(name, Limit(**limit)) for name, limit in limits.items()}
        self.of_model = {name: shared[model.limit or name] for name, model in models.items()}

    def add(self, name: str, limit: Limit) -> Limiter:
        self._all[name] = Limiter(name, limit, self._redis, self._worker_id, lambda: self.fleet_size)
        return self._all[name]

    def in_line(self) -> dict[str, int]:
        return {name: size for name, limiter in self._all.copy().items() if (size := limiter.in_line)}
