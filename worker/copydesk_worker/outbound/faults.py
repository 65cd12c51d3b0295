"""Why a request to a model failed."""

from enum import Enum, auto

from copydesk_worker.outbound.tokens import Tokens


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
