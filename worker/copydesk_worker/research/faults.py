"""Why a search provider gave no answer."""

from enum import Enum

from copydesk_core.errors import Code

NOT_CONFIGURED = Code.SEARCH_NOT_CONFIGURED
REJECTED = Code.SEARCH_REJECTED
NOT_PRICED = Code.SEARCH_NOT_PRICED
UNAVAILABLE = Code.SEARCH_UNAVAILABLE


class Cause(Enum):
    """The name, in lower case, is the outcome in the books. The value is for messages."""

    NOT_CONFIGURED = "is not set up"
    DOWN = "is not working"
    TIMEOUT = "is too slow"
    BAD_REPLY = "sent no usable reply"
    RATE_LIMITED = "is limiting the rate"
    NO_CREDIT = "is out of credit"
    NO_ACCESS = "refuses access"
    REJECTED = "refuses this query"


class SearchFault(Exception):
    def __init__(self, cause: Cause, detail: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(f"{cause.value} ({detail})")
        self.cause = cause
        self.status = status
        self.retry_after = retry_after
