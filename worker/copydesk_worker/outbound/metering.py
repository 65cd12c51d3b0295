"""One request's entry in the ledger: first the most that it can come to, then what it did."""

import re
import uuid
from decimal import Decimal
from typing import Any

from copydesk_core.base.text import estimate_tokens
from copydesk_core.settings.prices import Pricer
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.tokens import PICTURE_TOKENS, Tokens

# For what a chat template puts around the messages.
_TEMPLATE_TOKENS = 100
_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+")
_MOST_PICTURE_TOKENS = 10_000


class Meter:
    def __init__(self, role: str, model: str, pricer: Pricer, prompt: str, cap: int, kind: str = "chat") -> None:
        self._fixed = {"id": uuid.uuid4(), "kind": kind, "role": role, "model": model, "currency": pricer.currency}
        self._fixed["capped"] = bool(cap) or kind != "chat"
        self._pricer = pricer
        # Unless it is answered or fails, the job was cancelled or handed back in mid-call.
        self._outcome = "abandoned"
        prompt, pictures = _PICTURE.subn("", prompt)
        self.prompt_tokens = estimate_tokens(prompt) + pictures * PICTURE_TOKENS
        self._used = Tokens(input=self.prompt_tokens, estimated=True)
        # No tokeniser makes more tokens than there are bytes.
        most = len(prompt.encode(errors="replace")) + _TEMPLATE_TOKENS + pictures * _MOST_PICTURE_TOKENS
        self._charged = Tokens(input=most, output=cap)

    def answered(self, tokens: Tokens) -> None:
        self._outcome, self._used, self._charged = "ok", tokens, tokens

    def unusable(self, code: str) -> None:
        self._outcome = code

    def failed(self, fault: Fault) -> None:
        """A call that timed out or broke off may have been billed in full, so its reservation stands."""
        self._outcome = fault.code
        if fault.tokens:
            self._used = fault.tokens
            if not fault.tokens.estimated:
                self._charged = fault.tokens
        elif fault.kind is not Kind.TIMEOUT:
            self._used = self._charged = Tokens()

    def record(self) -> dict[str, Any]:
        used, charged = self._used, self._charged
        return self._fixed | {
            "outcome": self._outcome,
            "input_tokens": used.input,
            "output_tokens": used.output,
            "estimated": used.estimated,
            "cost": self._pricer.cost(used.input, used.output, used.cached_input),
            "charged_tokens": charged.input + charged.output,
            "charged_cost": self._pricer.cost(charged.input, charged.output, charged.cached_input),
        }


class FlatMeter:
    """For a search or a picture, which has one price whatever its size."""

    def __init__(self, kind: str, name: str, price: float | None, currency: str) -> None:
        # What is free is free in any currency, and must not clash with the models'.
        self._fixed: dict[str, Any] = {"id": uuid.uuid4(), "kind": kind, "role": kind, "model": name}
        self._fixed["currency"] = currency if price else None
        self._fixed |= {"capped": True, "estimated": False, "input_tokens": 0, "output_tokens": 0, "charged_tokens": 0}
        self._outcome = "abandoned"
        self._cost = None if price is None else Decimal(str(price))

    def answered(self) -> None:
        self._outcome = "ok"

    def failed(self, outcome: str, *, billed: bool) -> None:
        self._outcome = outcome
        if self._cost and not billed:
            self._cost = Decimal()

    def record(self) -> dict[str, Any]:
        return self._fixed | {"outcome": self._outcome, "cost": self._cost, "charged_cost": self._cost}
