"""What a web search finds, whichever provider made it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from copydesk_core.base.addresses import strip_credentials, without_credentials
from copydesk_core.base.text import clean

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

    def shown(self) -> "WebResult":
        title, snippet, text = strip_credentials((self.title, self.snippet, self.text))
        return WebResult(without_credentials(self.url), title, snippet, text)


def tidied(results: Iterable[WebResult]) -> list[WebResult]:
    """Each web address once, with text that can be stored and is of a bounded size."""
    kept: dict[str, WebResult] = {}
    for each in results:
        url = each.url.strip().replace(" ", "%20")
        if _is_web_address(url) and url not in kept:
            title, snippet = _line(each.title, _LONGEST_TITLE), _line(each.snippet, _LONGEST_SNIPPET)
            kept[url] = WebResult(url, title or url, snippet, clean((each.text or "").strip()[:_LONGEST_TEXT]) or None)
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
