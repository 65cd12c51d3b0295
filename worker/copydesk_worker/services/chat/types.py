"""What one HTTP request to a model comes to: a reply or a fault."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

# The estimate for a picture, whose tokens have little to do with the length of its encoding.
PICTURE_TOKENS = 1000


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    output: int = 0
    cached_input: int = 0
    """The part of `input` that the provider had cached."""
    estimated: bool = False
    """The server reported no usage, so these are our own count."""

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.input + other.input,
            self.output + other.output,
            self.cached_input + other.cached_input,
            self.estimated or other.estimated,
        )


@dataclass
class Reply:
    text: str = ""
    reasoning: str | None = None
    tool_calls: list[dict[str, Any]] = field(default_factory=list)
    """Each has `id`, `name` and `arguments`. The arguments are text as they arrive, and a dict once repaired."""
    finish_reason: str | None = None
    tokens: Tokens = Tokens()
    streamed: bool = False


class Kind(Enum):
    BUSY = auto()
    """A rate limit that will pass."""
    DOWN = auto()
    """No connection, a 5xx, or a stream that broke off."""
    TIMEOUT = auto()
    NO_CREDIT = auto()
    """No money, or a quota for the day or the month that is used up."""
    BAD_KEY = auto()
    REFUSED = auto()
    """The endpoint works, but will not take this request. Sending it again would change nothing."""


class Fault(Exception):
    """`message` is for the user: it names the model, the cause and the fix, and holds no key."""

    def __init__(
        self,
        kind: Kind,
        code: str,
        message: str,
        *,
        retry_after: float | None = None,
        tokens: Tokens | None = None,
        detail: str = "",
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.code = code
        """The `Code` that a job gets if this fault ends it."""
        self.retry_after = retry_after
        self.tokens = tokens
        """Set if the request was probably billed all the same, as when a stream breaks off."""
        self.detail = detail
        """The server's own words."""


class Unusable(Exception):
    """A reply that the model may get right when it is asked again. The message says what was wrong, to the model."""

    def __init__(self, message: str, *, reasks: int = 2) -> None:
        super().__init__(message)
        self.reasks = reasks


def cap_of(body: dict[str, Any]) -> int | None:
    """The most tokens that a request allows its reply."""
    return body.get("max_tokens") or body.get("max_completion_tokens")


Send = Callable[[dict[str, Any]], Awaitable[Reply]]
"""Makes one paid request with this body. It deals with every kind of fault but `REFUSED`, which it raises."""
