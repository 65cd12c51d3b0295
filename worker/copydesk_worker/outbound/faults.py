"""Why a call to an outside service failed, whichever service it was, and how to read that from its answer."""

import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from enum import Enum
from typing import Any

from copydesk_core.base.text import clean
from copydesk_worker.outbound.tokens import Tokens

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_LONGEST_WAIT = 86_400


class Kind(Enum):
    """The value is for messages."""

    NOT_CONFIGURED = "is not set up"
    DOWN = "is not working"
    """No connection, a 5xx, or a stream that broke off."""
    TIMEOUT = "is too slow"
    BAD_REPLY = "sent no usable reply"
    RATE_LIMITED = "is limiting the rate"
    NO_CREDIT = "is out of credit"
    """No money, or a quota for the day or the month that is used up."""
    NO_ACCESS = "refuses access"
    REJECTED = "refuses this query"
    """The service works, but will not take this request. Sending it again would change nothing."""


_KINDS = {401: Kind.NO_ACCESS, 402: Kind.NO_CREDIT, 403: Kind.NO_ACCESS, 408: Kind.DOWN, 429: Kind.RATE_LIMITED}


class Fault(Exception):
    """`message` is for the user, and holds no key."""

    def __init__(
        self,
        kind: Kind,
        message: str,
        code: str | None = None,
        *,
        status: int | None = None,
        retry_after: float | None = None,
        detail: str = "",
    ) -> None:
        super().__init__(message)
        self.kind, self.status, self.retry_after = kind, status, retry_after
        self.code = code or kind.name.lower()
        """The call's outcome in the ledger. A model's is the `Code` that a job gets if this fault ends it."""
        self.detail = detail
        """The server's own words."""
        self.billed = kind is Kind.TIMEOUT
        """The service may have done the work all the same."""
        self.stale = False
        """The request was lost on a kept connection, which says nothing of the service or of the request."""
        self.tokens: Tokens | None = None
        """What a model had used by then, as when a stream breaks off."""

    @property
    def explained(self) -> str:
        """To follow the service's name."""
        return f"{self.kind.value} ({self})"


def kind_of(status: int) -> Kind:
    """By the status alone, which misleads most often."""
    return _KINDS.get(status, Kind.DOWN if status >= 500 else Kind.REJECTED)


def error_words(error: Any, depth: int = 8) -> str:
    """What an error's JSON says, in any of the shapes that servers use."""
    if not depth or error is None:
        return ""
    if isinstance(error, list):
        return "; ".join(error_words(each, depth - 1) for each in error)
    if not isinstance(error, dict):
        return str(error)
    # A validator's `input` is left out: it quotes the prompt, whose words must not decide what the error means.
    keys = ("type", "loc", "msg") if "loc" in error else ("title", "message", "msg", "detail", "error", "info")
    said = {key: error_words(error[key], depth - 1) for key in keys if error.get(key)}
    words = ": ".join(text.replace("; ", ".") if key == "loc" else text for key, text in said.items())
    words = words or str(error.get("code") or "")
    return f"{words} ({error['param']})" if error.get("param") and str(error["param"]) not in words else words


def one_line(text: str, redact: Callable[[str], str]) -> str:
    """Fit for a message. It is redacted before it is shortened, which could leave half a key."""
    return str(clean(" ".join(re.sub("<[^<>]*>", " ", redact(text[: 2**16])[:2000]).split())[:200]))


def retry_after(headers: Mapping[str, str], detail: str) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("Retry-After", 1)):
        with suppress(ValueError):
            if math.isfinite(seconds := float(headers.get(name, "")) * unit):
                return min(max(seconds, 0), _LONGEST_WAIT)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(headers.get("Retry-After", "")):
            # Measured by the server's own clock, where it shows it.
            now = parsedate_tz(headers.get("Date", ""))
            return min(max(mktime_tz(date) - (mktime_tz(now) if now else time.time()), 0), _LONGEST_WAIT)
    amount = r"([0-9]{1,6}(?:\.[0-9]{1,12})?) ?(ms|s|m|h)"
    if said := re.search(rf"(?:try again|retry) (?:in|after) ((?:{amount}){{1,3}})", detail, re.I):
        seconds = sum(float(number) * _UNITS[unit] for number, unit in re.findall(amount, said[1].lower()))
        return min(seconds, _LONGEST_WAIT)
    return None
