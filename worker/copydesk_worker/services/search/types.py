"""What a web search finds, whichever provider made it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from copydesk_core.base.addresses import strip_credentials, without_credentials
from copydesk_core.base.text import clean
from copydesk_core.library.dates import read_result_date

# Opens the web cache's keys. A worker of an earlier release would fail on an entry that has a date.
DATED = "dated:"

_LONGEST_URL = 2000
_LONGEST_TITLE = 300
_LONGEST_SNIPPET = 3000
_LONGEST_TEXT = 300_000


@dataclass(frozen=True)
class WebResult:
    url: str
    title: str
    snippet: str
    text: str | None = None
    """The page's whole text where the provider gives it, so that it need not be fetched."""
    date: str | None = None
    """When the page was published or last changed: 2024-03-05, 2024-03 or 2024."""
    publisher: str | None = None

    def shown(self) -> "WebResult":
        return WebResult(**strip_credentials(vars(self)) | {"url": without_credentials(self.url)})


def tidied(results: Iterable[WebResult]) -> list[WebResult]:
    """Each web address once, with text that can be stored and is of a bounded size."""
    kept: dict[str, WebResult] = {}
    for each in results:
        url = each.url.strip().replace(" ", "%20")
        if _is_web_address(url) and url not in kept:
            title, snippet = _line(each.title, _LONGEST_TITLE), _line(each.snippet, _LONGEST_SNIPPET)
            text = clean((each.text or "").strip()[:_LONGEST_TEXT]) or None
            publisher = _line(each.publisher or "", _LONGEST_TITLE) or None
            kept[url] = WebResult(url, title or url, snippet, text, read_result_date(each.date), publisher)
    return list(kept.values())


def _is_web_address(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https")
            and bool(parts.hostname)
            and url.isprintable()
            and len(url) <= _LONGEST_URL
        )
    return False


def _line(text: str, longest: int) -> str:
    return " ".join(clean(text[:longest]).split())
