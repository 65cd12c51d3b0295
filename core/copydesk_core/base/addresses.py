"""Credentials in an address serve the request alone. Everywhere else the address goes without them.

Addresses are cut as text and never parsed and rebuilt, so that what stays is the same byte for byte."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, cast
from urllib.parse import quote, unquote

T = TypeVar("T")

_PUNCTUATION = "，。；：！？、（）【】《》「」『』“”‘’"
_LOGIN = re.compile(
    r"\s*(?:(?P<web>https?)|[a-z][a-z0-9+.-]*)\\?://(?P<login>[^/?#\[:]*:[^/?#]*@|(?(web)(?a:[\w.%+~=@!$*-]*)@|(?!))"
    # A password that was typed with a bare "/", "?" or "#" makes no valid address, and is a password all the same.
    r"|[\w.%+-]+:(?!(?:\d*|port|\$?\{\w+\}|\$port)(?:[/?#]|$))[^\s@]{1,200}@)",
    re.IGNORECASE,
)
# An archive or a reader takes another address as its path.
_LOGIN_IN_PATH = re.compile(r"(/https?://)[^/?#]*@")
# As manuals show a database's address.
_SAMPLE_LOGIN = re.compile(r"\w*:(?:(?:my|your)?_?password|pass|\$?\{\w+\}|\$[A-Z_]+|\*+)@")
_PARAMETER = re.compile(r"(&amp;|[?&;#])([^?&;#=/]{1,200})=((?:[^&;#?]|\?(?![\w.-]{1,100}=))*)")

_SECRET_NAME = re.compile(
    r"(token|secret|pass(word|wd|code|phrase)|signature|credentials?|authorization|hmac|jwt|sess(ion)?_?id"
    r"|(api|app|access|auth|secret|private|subscription|license|session|account|client|consumer|user"
    r"|share|signing|encryption|security|master|admin|service|developer|webhook|feed|ws)_?key(_?id)?)$"
    r"|(^|_)(sig|auth|pwd|pw|otp|bearer)$"
    r"|^(pass|google_?access_?id|key_pair_id|q_ak|hdnts|hdnea|hdntl|rlkey|resourcekey|tempauth|sas)$"
    r"|^(access|auth)_?code$"
)
# The tokens say where in a list a page begins.
_INNOCENT_NAME = re.compile(
    r"(page|next|prev|previous|continuation|pagination|skip|sync|cursor)_?token$|^(time|key)_?signature$"
)
_PLACEHOLDER = re.compile(r"|true|false|YOUR_[A-Z_]+|\$?\{+\w*\}*|<\w+>")
# `key=oolong` and `sign=leo` name a page, so under these names the value decides.
_DOUBTFUL_NAME = re.compile(r"^(key|sign|session)$|_pass$")
_RARELY_SECRET_NAME = re.compile(
    r"^(code|ticket|sid|appid|ak|sk|verify|access|mac|pat|psk)$"
    r"|(^|_)(tokens?|secret|sig|signature|signed|o?auth|authz|authentication)\d*(_|$)"
)
_PLAIN_VALUE = re.compile(r".{0,5}|\d{1,10}|[A-Z]+-\d+|[A-Z]?[a-z]{1,15}([ +_.-][A-Za-z]{1,15})*|.*[^\x00-\x7f].*")
_RANDOM_VALUE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[!-~]{20,}")
_SECRET_VALUE = re.compile(r"eyJ[\w-]+\.[\w-]+\.[\w-]*|(gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza)[\w-]{20,}")
# What a signature comes with: given these names, the others belong to it. They change each time a file is signed.
_SIGNATURES = [
    ({"x_amz_signature"}, r"x_amz_(algorithm|date|expires|signed_?headers|content_sha256)"),
    ({"x_goog_signature"}, r"x_goog_(algorithm|date|expires|signed_?headers)"),
    ({"x_oss_signature"}, r"x_oss_(signature_version|date|expires|additional_headers)"),
    ({"q_signature"}, r"q_(sign_algorithm|sign_time|key_time|header_list|url_param_list)"),
    ({"sig", "sv"}, r"s(v|s|rt|r|p|e|t|pr|ip|i|dd|es|koid|ktid|kt|ke|ks|kv|aoid|uoid|cid)"),
    ({"signature", "key_pair_id"}, r"expires|policy"),
    ({"signature", "key_name"}, r"expires|key_name|urlprefix"),
    *(({"signature", name}, r"expires") for name in ("awsaccess_key_id", "ossaccess_key_id", "google_access_id")),
    ({"md5", "expires"}, r"md5|expires"),
]

_LONGEST_SCHEME = 31
_SCHEME = rf"(?:https?|(?<![a-z0-9+])[a-z][a-z0-9+]{{1,{_LONGEST_SCHEME - 1}}})\\?://"
# Chinese punctuation ends an address, unless its query is still to come.
_INNER_PUNCTUATION = rf"""[{_PUNCTUATION}](?=[^\s<>"`:]{{0,100}}[?&][a-z_][\w.-]{{0,40}}=)"""
_UP_TO_THE_NEXT = rf"""(?:(?![,;|]?{_SCHEME}|\]\(|\\[nrt"])(?:[^\s<>"`{_PUNCTUATION}]|{_INNER_PUNCTUATION}))+"""
_IN_TEXT = re.compile(
    # Alone in a field, an address may have spaces in its password, its path or its query.
    r"\Ahttps?://(?!.*://)(?:[\w.%+-]+:(?!\d*\s)[^/?#\n]{1,200}@\S+"
    r"|[^\s/]+/[^?\n]{0,2000}\?(?:.{0,500}&)?[\w.-]+=[!-~]*)\Z"
    rf"""|{_SCHEME}(?:[^\s/?#,;|"<>\]{_PUNCTUATION}]{{0,200}}?:[^\s/?#{_PUNCTUATION}]{{0,200}}@)?{_UP_TO_THE_NEXT}"""
    # It may carry others. With no bound on those, a hostile page could stall a worker.
    rf"(?:(?<=[=/])https?://{_UP_TO_THE_NEXT}){{0,3}}",
    re.IGNORECASE,
)
# As people type one: tea.example/oolong.
_WITHOUT_SCHEME = re.compile(
    rf"(?<![a-z0-9_@./-])(?:[a-z0-9-]{{1,63}}\.){{1,10}}[a-z]{{2,24}}(?::\d+)?(?:(?=/){_UP_TO_THE_NEXT})?",
    re.IGNORECASE,
)
# Accented, Greek and Cyrillic letters may be part of a password, and some tokens have a "|" in them.
_AFTER_A_SECRET = re.compile(r"(?<=[!-~À-ӿ])[^!-~À-ӿ]|\|(?!(?a:[\w-]{20,}(?![\w/-]|\.\w)))|;(?![\w.-]+=)")
_MAY_HAVE_A_QUERY = re.compile(r"\?[\w.-]+=")
_BRACKETS = {")": "(", "]": "[", "}": "{"}


def without_credentials(url: str) -> str:
    """The address less its user, its password, and its token-like and signature parameters."""
    if login := _login(url):
        url = url[: login.start("login")] + url[login.end("login") :]
    url = _LOGIN_IN_PATH.sub(r"\1", url)
    if "=" not in url:
        return url
    secret = {found.start() for found in _secret_parameters(url)}
    pieces, place = [], 0
    owed = ""  # The "?" or "#" of a dropped parameter, which the next one needs.
    for found in _PARAMETER.finditer(url):
        if between := url[place : found.start()]:
            pieces.append(_reopened(between, owed))
            owed = ""
        place = found.end()
        if found.start() not in secret:
            pieces.append(_reopened(f"{found[1]}{found[2]}={_inner_address_cleaned(found[3])}", owed))
            owed = ""
        elif found[1] in "?#":
            owed = found[1]
    return "".join(pieces) + _reopened(url[place:], owed)


def has_credentials(url: str) -> bool:
    return without_credentials(url) != url


def credentials_of(url: str) -> list[str]:
    """The password and the secret parameters' values, as typed. A user without a password is a token."""
    values = [found[3] for found in _PARAMETER.finditer(url) if _is_secret(_name(found), found[3])]
    if login := _login(url):
        user, _, password = login["login"].removesuffix("@").partition(":")
        values.append(password or user)
    return [value for value in values if value]


def strip_credentials(value: T) -> T:
    """Free text, or any nesting of dicts, lists and tuples, with each address in it `without_credentials`."""
    return map_text(value, _stripped)


def _stripped(text: str) -> str:
    # Credentials are a login or a parameter.
    if not (("@" in text or "=" in text) and ("://" in text or "?" in text)):
        return text

    def strip(found: re.Match[str]) -> str:
        return replace_addresses(f" https://{found[0]}", without_credentials).removeprefix(" https://")

    text = replace_addresses(text, without_credentials)
    return _WITHOUT_SCHEME.sub(strip, text) if _MAY_HAVE_A_QUERY.search(text) else text


def replace_addresses(value: T, change: Callable[[str], str]) -> T:
    def in_text(text: str) -> str:
        pieces, place = [], 0
        for start, end in _spans(text):
            pieces += [text[place:start], change(text[start:end])]
            place = end
        return "".join(pieces) + text[place:]

    return map_text(value, lambda text: in_text(text) if "://" in text else text)


def map_text(value: T, change: Callable[[str], str]) -> T:
    """Change each string in nested data, the keys too."""
    if isinstance(value, str):
        return cast(T, change(value))
    if isinstance(value, dict):
        return cast(T, {map_text(key, change): map_text(item, change) for key, item in value.items()})
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        return cast(T, type(value)(map_text(item, change) for item in value))
    return value


def addresses_in(value: Any) -> Iterator[str]:
    """The addresses in free text or nested data, as they are written."""
    if isinstance(value, str):
        yield from (value[start:end] for start, end in _spans(value))
    elif isinstance(value, Mapping):
        yield from addresses_in(list(value.items()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from addresses_in(item)


def addresses_without_scheme(value: Any, scheme: str) -> list[str]:
    """Those that were typed with none, each with this one."""
    urls: list[str] = []

    def collect(text: str) -> str:
        for found in _WITHOUT_SCHEME.findall(text) if "." in text else ():
            urls.extend(addresses_in(f" {scheme}://{found}"))
        return text

    map_text(replace_addresses(value, lambda url: " "), collect)
    return urls


def _login(url: str) -> re.Match[str] | None:
    login = _LOGIN.match(url)
    return login if login and (login["web"] or not _SAMPLE_LOGIN.fullmatch(login["login"])) else None


def _spans(text: str) -> Iterator[tuple[int, int]]:
    place = 0
    while (mark := text.find("://", place)) >= 0:
        # The pattern is slow to try at every character. A backslash may follow the scheme.
        if not (found := _IN_TEXT.search(text, max(place, mark - _LONGEST_SCHEME - 1))):
            return
        url = _less_what_follows_a_secret(found[0])
        if url != text:
            url = _less_punctuation(url)
        place = found.start() + len(url)
        yield found.start(), place


def _less_what_follows_a_secret(url: str) -> str:
    """Chinese runs on without a space, and a cell separates its sources with ";" or "|"."""
    signed = False
    for found in _PARAMETER.finditer(url):
        secret = _is_secret(name := _name(found), found[3])
        signed |= secret
        if secret or (signed and any(re.fullmatch(others, name) for _, others in _SIGNATURES)):
            after = _AFTER_A_SECRET.search(url, found.start(3) + 1, found.end() + 100)
            if after and after.start() <= found.end():
                return url[: after.start()]
    return url


def _less_punctuation(url: str) -> str:
    """What closes the sentence or the bracket around an address is no part of it."""
    unopened = {closing: url.count(closing) - url.count(opening) for closing, opening in _BRACKETS.items()}
    end = len(url)
    while (last := url[end - 1]) in ".,;:!?'*" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return url[:end]


def _secret_parameters(url: str) -> list[re.Match[str]]:
    named = [(_name(found), found) for found in _PARAMETER.finditer(url)]
    names = {name for name, _ in named}
    signed = "|".join(others for needed, others in _SIGNATURES if needed <= names)
    return [found for name, found in named if _is_secret(name, found[3]) or (signed and re.fullmatch(signed, name))]


def _name(parameter: re.Match[str]) -> str:
    """`accessToken`, `Access-Token` and `access[token]` are all access_token."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", unquote(parameter[2])).strip("_").lower()


def _is_secret(name: str, value: str) -> bool:
    value = unquote(value)
    if _INNOCENT_NAME.search(name) or _PLACEHOLDER.fullmatch(value):
        return False
    if _DOUBTFUL_NAME.search(name):
        return not _PLAIN_VALUE.fullmatch(value)
    if _RARELY_SECRET_NAME.search(name) and _RANDOM_VALUE.fullmatch(value):
        return True
    return bool(_SECRET_NAME.search(name) or _SECRET_VALUE.fullmatch(value))


def _inner_address_cleaned(value: str) -> str:
    """A viewer's or a login page's address carries another, as in `?url=https%3A%2F%2F…`."""
    if unquote(value).count("?") > 5 or value.count("=") > 20:
        return value
    if re.match(r"https?://", value, re.IGNORECASE):
        return without_credentials(value)
    if re.match(r"https?(%3A|:)%2F%2F|%2F", value, re.IGNORECASE) and has_credentials(inner := unquote(value)):
        return quote(without_credentials(inner), safe="")
    return value


def _reopened(rest: str, opener: str) -> str:
    return re.sub(r"^(&amp;|[&;])", opener, rest) if opener else rest
