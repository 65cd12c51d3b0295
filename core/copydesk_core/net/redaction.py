"""Hides the secrets that the settings hold or name, in text that is about to be stored, logged or sent to a model."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from urllib.parse import quote, quote_plus, unquote
from urllib.request import getproxies

from copydesk_core.base.addresses import credentials_of, strip_credentials
from copydesk_core.settings.loading import Settings

HIDDEN = "[key]"

# A plug-in's own variables are known only by the look of them.
_SECRET_NAMES = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")
_SHORTEST_GUESS = 12
# A shorter secret is hidden where it stands as a word, and not inside longer ones.
_SHORT = 8
# What people set for a server that wants no key, and what servers come with. Hiding these would only garble text.
_NO_KEY = {"ollama", "lm-studio", "empty", "none", "dummy", "unused", "not-needed", "na", "n/a", "x", "0", "1", "-"}
_NO_PASSWORD = {"copydesk", "postgres", "redis", "password"}


class Redactor:
    """Called with a text, it hides the secrets, however they are quoted, and the credentials of any address."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._secrets = frozenset(filter(None, map(str.strip, secrets)))
        spellings = sorted({each for secret in self._secrets for each in _spellings(secret)}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern, spellings)) or "(?!)")

    @classmethod
    def of(cls, settings: Settings, *urls: str) -> "Redactor":
        """`urls` are those of servers that the settings do not name, such as the embedded ones."""
        return cls([*_variables(settings), *_own_secrets(settings), *_in_addresses([*_addresses(settings), *urls])])

    def with_service(self, key: str, url: str) -> "Redactor":
        return Redactor([*self._secrets, *([] if key.lower() in _NO_KEY else [key]), *_in_addresses([url])])

    def __call__(self, text: str) -> str:
        return strip_credentials(self._pattern.sub(HIDDEN, text))


def _variables(settings: Settings) -> Iterator[str]:
    of_models = {each.api_key_env for each in settings.models.values()}
    for name in settings.key_variables():
        value = os.environ.get(name, "").strip()
        if not (name in of_models and value.lower() in _NO_KEY):
            yield value
    yield from (
        value
        for name, value in os.environ.items()
        if name.endswith(_SECRET_NAMES) and len(value.strip()) >= _SHORTEST_GUESS
    )


def _own_secrets(settings: Settings) -> Iterator[str]:
    # A chat service's webhook has its secret in the path.
    yield from filter(None, (settings.api_key, settings.flower_password, settings.webhook_secret, settings.notify_url))
    yield from (_basic(login) for site in settings.sites.values() for login in site.logins())


def _addresses(settings: Settings) -> Iterator[str]:
    yield from filter(None, (settings.database_url, settings.redis_url, settings.url, settings.notify_url))
    yield from (
        each.base_url or "" for kind in (settings.models, settings.search, settings.images) for each in kind.values()
    )
    yield from (url for site in settings.sites.values() for url in site.addresses())
    yield settings.conda_channel
    yield from (proxy if "://" in proxy else f"http://{proxy}" for proxy in getproxies().values())


def _in_addresses(urls: Iterable[str]) -> Iterator[str]:
    for url in urls:
        yield from (each for typed in credentials_of(url) for each in {typed, unquote(typed)} - _NO_PASSWORD)
        if login := re.match(r"https?://([^/?#]+)@", url):
            yield _basic(unquote(login[1]))


def _basic(login: str) -> str:
    return b64encode(login.encode(errors="replace")).decode()


def _spellings(secret: str) -> set[str]:
    """As it is in JSON, a `repr` and an address. WordPress takes a password without its spaces."""
    escaped = {json.dumps(secret)[1:-1], json.dumps(secret, ensure_ascii=False)[1:-1], repr(secret)[1:-1]}
    data = secret.encode(errors="replace")
    spellings = {secret, *escaped, repr(data)[2:-1], quote(data), quote(data, safe=""), quote_plus(data)}
    # Some services name a key without its prefix.
    bare = re.sub(r"^(sk-|whsec_)| ", "", secret)
    return spellings | {secret.replace("'", r"\'"), secret.replace("/", r"\/")} | ({bare} if len(bare) >= 16 else set())


def _pattern(spelling: str) -> str:
    if len(spelling) >= _SHORT:
        return re.escape(spelling)
    # In JSON or an address, an escape such as \n or %20 may come just before it.
    return rf"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{{2}})){re.escape(spelling)}(?![A-Za-z0-9])"
