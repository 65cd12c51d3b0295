"""What an article's reader may learn of its sources: the addresses that they can open, and declared titles."""

import ipaddress
import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote, urlsplit

from copydesk_core.addresses import has_credentials, without_credentials
from copydesk_core.markdown import is_web_address
from copydesk_core.review import Passage

_INTERNAL_NAME = re.compile(
    r"^[^.]*$|\.(?:localhost|local|localdomain|internal|intranet|intra|private|corp|home|lan|arpa|svc|consul|ts\.net)$"
    # A browser reads 127.1 and 0x7f.1 as addresses.
    r"|\.(?:\d+|0x[0-9a-f]*)$"
)
_SUFFIXES = r"md|markdown|txt|html?|pdf|do[ct][xm]?|rtf|od[tps]|pptx?|xls[xm]?|csv|wps|pages|tex|dvi|indd|qxd|cdr|tmp"
# What programs put in a document's properties when its author gave no title.
_NO_TITLE = re.compile(
    rf"\S\.(?:{_SUFFIXES})(?![a-z0-9])|://|\b[a-z]:[\\/]|\\\S|(?:^|[\s(（:：])[~.]*/[^\s/]+/|^\S+/\S+/[!-~]+$"
    r"|^Microsoft \w+ - |^\W*(?:untitled|无标题|未命名)|^[^\s_]+(?:_[^\s_]+)+$",
    re.IGNORECASE,
)
_REST_OF_AN_ADDRESS = r"(?:[/?#][!#-&*-;=?-Z\\_a-z~]*(?<![.,;:!?*]))?"


def host_of(address: str) -> str:
    try:
        return (urlsplit(address).hostname or "").rstrip(".") if is_web_address(address) else ""
    except ValueError:
        return ""


def is_public_address(address: str) -> bool:
    """As far as the address itself tells."""
    return not (_is_internal(host_of(address)) or has_credentials(address))


def is_public(passage: Passage) -> bool:
    """Whether any reader could open its source."""
    return not passage.get("private") and is_public_address(passage["source"])


def declared_title(passage: Passage) -> str:
    """Empty if the title only stands in for one, or gives away a file's name, a path or a private host."""
    title, source = " ".join(passage["title"].split()), passage["source"]
    name = _file_name(source)
    stem = name.rpartition(".")[0] or name
    if _NO_TITLE.search(title) or title in (name, *(" ".join(each.split()) for each in (stem, stem.replace("_", " ")))):
        return ""
    host = "" if is_public(passage) else host_of(source)
    gives_away = ("_" in stem and stem in title) or title == host or ("." in host and host in title.lower())
    return "" if gives_away else title


def identity(passage: Passage) -> str:
    """The same for all passages of one page or document."""
    if not is_web_address(source := passage["source"]):
        return source
    # A fragment names a place in the page, unless the page's script routes by it.
    return re.sub(r"(?i)^https?://|/?(?:#(?![/!]).*)?$", "", without_credentials(source))


class PrivateNames:
    """The file names and addresses of the sources that a reader cannot open, wherever a text repeats them."""

    def __init__(self, passages: Sequence[Passage], subject: str = "") -> None:
        """A file such as README.md is what the article is about if a passage or its `subject` speaks of it."""
        private = dict.fromkeys(each["source"] for each in passages if not is_public(each))
        spoken_of = "\n".join([subject, *(each["text"] for each in passages)]).lower()
        files = {name for each in private if not is_web_address(each) for name in _spellings(each)}
        patterns = [_address_pattern(each) for each in private if host_of(each)]
        patterns += _literals(name for name in files if name.lower() not in spoken_of)
        either = "|".join(patterns) or "(?!)"
        self._name = re.compile(rf"(?<![A-Za-z0-9])(?:{either})(?![A-Za-z0-9])", re.IGNORECASE)

    def found_in(self, text: str) -> bool:
        return bool(self._name.search(text))

    def hidden(self, text: str, label: str) -> str:
        """`text` may be Markdown. A link to one of them leaves its words."""

        def unlinked(link: re.Match[str]) -> str:
            return (link[1] or link[3] or "") if self.found_in(link[2] or link[3]) else link[0]

        if not self.found_in(text):
            return text
        return self._name.sub(label, re.sub(r"!?\[([^\[\]]*)\]\(([^)\n]+)\)|<(\w+:[^\s<>]+)>", unlinked, text))


def _is_internal(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return bool(_INTERNAL_NAME.search(host))
    return not (getattr(address, "ipv4_mapped", None) or address).is_global


def _file_name(source: str) -> str:
    path = unquote(re.split("[?#]", source)[0]) if is_web_address(source) else source
    return path.rpartition("/")[2]


def _spellings(path: str) -> Iterable[str]:
    name = _file_name(path)
    stem = name.rpartition(".")[0]
    # Without its suffix, a name such as "green tea" is ordinary words.
    return [path, name, *[stem] * ("_" in stem)] if stem else []


def _address_pattern(address: str) -> str:
    """Any address on a private host. Of a host that others can reach, only this page."""
    place = re.split("[?#]", without_credentials(address).partition("://")[2])[0].rstrip("/")
    host, server = host_of(address), place.partition("/")[0]
    # By itself a name such as "wiki" is a word, and this machine's own names give nothing away.
    names = [server if _is_internal(host) else place]
    names += [host] * (_is_internal(host) and "." in host and not host.startswith("127."))
    scheme = r"(?:https?\\?://(?:[^\s/@]+@)?)" + ("?" if re.search("[.:/]", names[0]) else "")
    return rf"{scheme}(?:{'|'.join(_literals(names))})(?::\d+)?(?!\.?[A-Za-z0-9-]){_REST_OF_AN_ADDRESS}"


def _literals(names: Iterable[str]) -> list[str]:
    """The longest first. In Markdown, any punctuation may have a backslash before it."""
    ordered = sorted(names, key=len, reverse=True)
    return ["".join(each if each.isalnum() else rf"\\?{re.escape(each)}" for each in name) for name in ordered]
