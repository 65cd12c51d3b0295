"""Hides secrets in text that is about to be stored, logged or sent to a model."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from urllib.parse import quote, quote_plus, unquote

from copydesk_core.base.addresses import credentials_of, strip_credentials

HIDDEN = "[key]"

# A shorter secret is hidden where it stands as a word, and not inside longer ones.
_SHORT = 8
# What people set for a server that wants no key, and what servers come with. Hiding these would only garble text.
NO_KEY = {"ollama", "lm-studio", "empty", "none", "dummy", "unused", "not-needed", "na", "n/a", "x", "0", "1", "-"}
_NO_PASSWORD = {"copydesk", "postgres", "redis", "password"}


class Redactor:
    """Called with a text, it hides the secrets, however they are quoted, and the credentials of any address."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        secrets = filter(None, map(str.strip, secrets))
        spellings = sorted({each for secret in secrets for each in _spellings(secret)}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern, spellings)) or "(?!)")

    def __call__(self, text: str) -> str:
        return strip_credentials(self.hide(text))

    def hide(self, text: str) -> str:
        """The secrets alone, where an address must still open."""
        return self._pattern.sub(HIDDEN, text)


def secrets_in(urls: Iterable[str]) -> Iterator[str]:
    for url in urls:
        yield from (each for typed in credentials_of(url) for each in {typed, unquote(typed)} - _NO_PASSWORD)
        if login := re.match(r"https?://([^/?#]+)@", url):
            yield basic_auth(unquote(login[1]))


def basic_auth(login: str) -> str:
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
