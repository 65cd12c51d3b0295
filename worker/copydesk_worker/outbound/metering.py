"""A paid call: its turn under the rate limit, its reservation in the budget, and its entry in the ledger."""

import asyncio
import random
import re
import time
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from decimal import Decimal
from typing import Any, TypeVar

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import estimate_tokens
from copydesk_core.settings.prices import Pricer
from copydesk_worker.context import Run, Wait
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.rate_limit import Limiter, Ticket
from copydesk_worker.outbound.tokens import PICTURE_TOKENS, Tokens

UNSENT = "unsent"
"""The outcome of a call that was booked and never made."""
# After this long in line, a job gives its slot to one that may not need this endpoint.
PATIENCE = 30
_LONGEST_AWAY = 15
# What a tpm limit allows for a reply with no cap, until its size is known.
_USUAL_REPLY = 1000
# For what a chat template puts around the messages.
_TEMPLATE_TOKENS = 100
_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+")
_MOST_PICTURE_TOKENS = 10_000


class Meter:
    """One request's entry in the ledger: first the most that it can come to, then what it did."""

    def __init__(self, role: str, model: str, pricer: Pricer, prompt: str, cap: int, kind: str = "chat") -> None:
        self._fixed = {"id": uuid.uuid4(), "kind": kind, "role": role, "model": model, "currency": pricer.currency}
        self._fixed["capped"] = bool(cap) or kind != "chat"
        self._pricer = pricer
        # Unless it is answered or fails, the job was cancelled or handed back in mid-call.
        self.outcome = "abandoned"
        prompt, pictures = _PICTURE.subn("", prompt)
        self._used = Tokens(input=estimate_tokens(prompt) + pictures * PICTURE_TOKENS, estimated=True)
        self.prompt_tokens = self._used.input
        """An estimate."""
        self.tokens = self._used.input + (cap or _USUAL_REPLY if kind == "chat" else 0)
        """What it counts as under a tpm limit."""
        # No tokeniser makes more tokens than there are bytes.
        most = len(prompt.encode(errors="replace")) + _TEMPLATE_TOKENS + pictures * _MOST_PICTURE_TOKENS
        self._charged = Tokens(input=most, output=cap)

    def answered(self, tokens: Tokens) -> None:
        self.outcome, self._used, self._charged = "ok", tokens, tokens
        self.tokens = tokens.input + tokens.output

    def failed(self, fault: Fault) -> None:
        """A call that timed out or broke off may have been billed in full, so its reservation stands."""
        self.outcome = fault.code
        if fault.tokens:
            self._used = fault.tokens
            if not fault.tokens.estimated:
                self._charged = fault.tokens
        elif not fault.billed:
            self._used = self._charged = Tokens()

    def record(self) -> dict[str, Any]:
        used, charged = self._used, self._charged
        return self._fixed | {
            "outcome": self.outcome,
            "input_tokens": used.input,
            "output_tokens": used.output,
            "estimated": used.estimated,
            "cost": self._pricer.cost(used.input, used.output, used.cached_input, used.cache_write),
            "charged_tokens": charged.input + charged.output,
            "charged_cost": self._pricer.cost(charged.input, charged.output, charged.cached_input, charged.cache_write),
        }


class FlatMeter:
    """For a search or a picture, which has one price whatever its size."""

    tokens = 0

    def __init__(self, kind: str, name: str, price: float | None, currency: str) -> None:
        # What is free is free in any currency, and must not clash with the models'.
        self._fixed: dict[str, Any] = {"id": uuid.uuid4(), "kind": kind, "role": kind, "model": name}
        self._fixed["currency"] = currency if price else None
        self._fixed |= {"capped": True, "estimated": False, "input_tokens": 0, "output_tokens": 0, "charged_tokens": 0}
        self.outcome = "abandoned"
        self._cost = None if price is None else Decimal(str(price))

    def answered(self) -> None:
        self.outcome = "ok"

    def failed(self, fault: Fault) -> None:
        self.outcome = fault.code
        if self._cost and not fault.billed:
            self._cost = Decimal()

    def record(self) -> dict[str, Any]:
        return self._fixed | {"outcome": self.outcome, "cost": self._cost, "charged_cost": self._cost}


M = TypeVar("M", bound=Meter | FlatMeter)


@asynccontextmanager
async def metered_call(
    run: Run,
    limiter: Limiter,
    new_meter: Callable[[], M],
    unpriced: JobFailure,
    check_pause: Callable[[], None] = lambda: None,
    *,
    waits_for: str | None = None,
    settle_answer: bool = True,
) -> AsyncIterator[tuple[M, Ticket]]:
    """Wait in line and reserve, unless `check_pause` raises. Make the request inside the block, and tell the meter of
    its answer or raise a `Fault`. Cache the answer there too: once the call is settled, the job feels free to leave."""
    began = time.monotonic()
    while True:
        check_pause()
        meter = new_meter()
        with limiter.ticket(run.place, meter.tokens) as ticket:
            await stand_in_line(run, limiter, ticket, waits_for, check_pause)
            if (answer := await run.reserve(meter.record())) == "ok":
                try:
                    yield meter, ticket
                    ticket.tokens = meter.tokens
                    limiter.pace.accepted(ticket.granted_at)
                    return
                except Fault as fault:
                    meter.failed(fault)
                    if fault.kind is Kind.RATE_LIMITED:
                        limiter.refused(ticket, fault.retry_after)
                    raise
                finally:
                    if settle_answer or meter.outcome != "ok":
                        run.settle(meter.record())
            ticket.tokens, ticket.refused = 0, True
        if answer == "unpriced":
            raise unpriced
        if answer == "spent":
            run.leave(Wait("budget"))
        if run.stopping or time.monotonic() - began > PATIENCE:
            run.leave_if_free(Wait("reserved", seconds=random.uniform(5, 15)))
        with run.waiting():
            await asyncio.sleep(random.uniform(0.2, 1))


async def stand_in_line(
    run: Run, limiter: Limiter, ticket: Ticket, name: str | None = None, check_pause: Callable[[], None] = lambda: None
) -> None:
    """In the job's slot at first, and then in the queue."""
    began = time.monotonic()
    with run.waiting():
        while not ticket.granted.done():
            # If all left a line that is about to clear, the end of a batch would leave turns unused.
            patience = PATIENCE * (2 if limiter.clears_within(_LONGEST_AWAY) else 1)
            if run.stopping or max(time.monotonic() - began, limiter.pace.hold) > patience:
                run.leave_if_free(Wait("rate_limit", max(limiter.pace.hold, random.uniform(5, _LONGEST_AWAY)), name))
            await asyncio.wait([ticket.granted], timeout=1)
            check_pause()


def unpriced_model(name: str) -> JobFailure:
    message = f"The budget is in money, but model {name!r} has no price in its currency. Set its `price`."
    return JobFailure(Code.MODEL_NOT_PRICED, message)
