"""The addresses that a job was given, kept aside while the job sees them without their credentials."""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import unquote

from yarl import URL

from copydesk_core.base.addresses import (
    addresses_in,
    addresses_without_scheme,
    has_credentials,
    map_text,
    replace_addresses,
    without_credentials,
)

T = TypeVar("T")

# Chinese follows an address without a space, and may be part of it too.
_POSSIBLE_END = re.compile(r"(?<=[!-~])(?=[^!-~])|(?=[,;|])")


class Given:
    def __init__(self, *data: Any) -> None:
        """Each of `data` is free text or nested data."""
        self._data = data

    def originals(self, url: str) -> list[str]:
        """As it was given with credentials, in each way that it was. A login also serves the rest of its site."""
        if has_credentials(url):
            return [url]
        if "://" not in url:
            return [each.removeprefix("https://") for each in self.originals(f"https://{url}")]
        page = page_of(url)
        if same := [each for each in self._secret if page_of(each) == page]:
            return same
        cuts = (cut for each in self._secret for cut in _readings(each) if has_credentials(cut))
        if shorter := [cut for cut in cuts if page_of(cut) == page]:
            return shorter
        if not self._secret or page in map(page_of, addresses_in(self._data)):
            return []
        return [lent for each in self._secret if (lent := with_login_of(each, url)) != url][:1]

    def has(self, url: str) -> bool:
        return page_of(url) in self._pages

    def hide(self, value: T) -> T:
        """Take the credentials off these addresses alone, however they are quoted. Others may be what a job made."""
        if not self._secret:
            return value
        places = {_place(each) for each in self._secret}
        value = map_text(value, self._hide_verbatim)
        return replace_addresses(value, lambda url: without_credentials(url) if _place(url) in places else url)

    def _hide_verbatim(self, text: str) -> str:
        """Within other text, nothing else tells where an address with a space in it ends."""
        for url in self._secret:
            text = text.replace(url, without_credentials(url)) if " " in url else text
        return text

    @cached_property
    def _secret(self) -> list[str]:
        urls = [*addresses_in(self._data), *addresses_without_scheme(self._data, "https")]
        return list(filter(has_credentials, dict.fromkeys(urls)))

    @cached_property
    def _pages(self) -> set[str]:
        urls = list(addresses_in(self._data))
        for scheme in ("http", "https"):
            urls += addresses_without_scheme(self._data, scheme)
        return {page_of(cut) for url in urls for cut in _readings(url)}


def page_of(url: str) -> str:
    """The one spelling of what a request for this address asks for, less credentials."""
    url = without_credentials(url.strip())
    with suppress(ValueError):
        parsed = URL(url)
        return str(parsed.with_path(parsed.raw_path, encoded=True, keep_query=True).with_fragment(None))
    return url


def with_login_of(lender: str, url: str) -> str:
    """`url` with the lender's user and password, if it is on the same server and no less secure."""
    with suppress(ValueError):
        old, new = URL(lender), URL(url)
        upgraded = new.scheme == "https" and old.is_default_port() and new.is_default_port()
        same = old.host == new.host and (upgraded or (old.scheme, old.port) == (new.scheme, new.port))
        if same and "@" in old.raw_authority and "@" not in new.raw_authority:
            return url.replace("://", f"://{old.raw_authority.rpartition('@')[0]}@", 1)
    return url


def _readings(url: str) -> list[str]:
    ends = [end.start() for end in _POSSIBLE_END.finditer(url)][:20]
    return [url[:end] for end in (*ends, len(url))]


def _place(url: str) -> str:
    return unquote(re.split("[?#]", without_credentials(url))[0].replace("\\", "")).lower()
