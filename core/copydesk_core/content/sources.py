"""What an article's reader may learn of its sources: the addresses that they can open, and declared titles."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from copydesk_core.base.addresses import without_credentials
from copydesk_core.base.markdown import is_web_address
from copydesk_core.content.article import Passage
from copydesk_core.net.hosts import host_of, is_internal, is_public_address

_SUFFIXES = r"md|markdown|txt|html?|pdf|do[ct][xm]?|rtf|od[tps]|pptx?|xls[xm]?|csv|wps|pages|tex|dvi|indd|qxd|cdr|tmp"
# What programs put in a document's properties when its author gave no title.
_NO_TITLE = re.compile(
    rf"\S\.(?:{_SUFFIXES})(?![a-z0-9])|://|\b[a-z]:[\\/]|\\\S|(?:^|[\s(（:：])[~.]*/[^\s/]+/|^\S+/\S+/[!-~]+$"
    r"|^Microsoft \w+ - |^\W*(?:untitled|无标题|未命名)",
    re.IGNORECASE,
)
_LIKE_A_FILE = re.compile(r"[^\s_]+(?:_[^\s_]+)+")
# Every project has these, so an article may name them though the library holds one.
_COMMON_FILE = re.compile(
    r"(?:readme|changelog|changes|contributing|code_of_conduct|security|licen[cs]e|install|agents|claude|skill"
    r"|requirements(?:[-_]dev)?|constraints|cmakelists|robots|llms|index|404)\.(?:md|txt|html?)",
    re.IGNORECASE,
)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\(([^)\n]{1,2000}+)\)|<(\w+:[^\s<>]+)>")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_REST_OF_AN_ADDRESS = r"(?:[/?#][!#-&*-;=?-Z\\_a-z~]*(?<![.,;:!?*]))?"


def is_public(passage: Passage) -> bool:
    """Whether any reader could open its source."""
    return passage.get("kind") != "tool" and not passage.get("private") and is_public_address(passage["source"])


def declared_title(passage: Passage) -> str:
    """Empty if the title only stands in for one, or gives away a file's name, a path or a private host."""
    return _harmless(passage["title"], passage, passage.get("headed", False))


def declared_publisher(passage: Passage) -> str:
    """Empty for the same reasons as a title."""
    return _harmless(passage.get("publisher", ""), passage)


def _harmless(words: str, passage: Passage, is_heading: bool = False) -> str:
    title, source = " ".join(words.split()), passage["source"]
    name = _file_name(source)
    stem = name.rpartition(".")[0] or name
    stems = [" ".join(each.split()) for each in (stem, stem.replace("_", " "))]
    like_a_file = title in stems or _LIKE_A_FILE.fullmatch(title) or ("_" in stem and stem in title)
    if _NO_TITLE.search(title) or title == name or (like_a_file and not is_heading):
        return ""
    copy_of = passage.get("address", "")
    host = "" if is_public(passage) else host_of(source) or host_of("" if is_public_address(copy_of) else copy_of)
    gives_away = title == host or ("." in host and host in title.lower())
    return "" if gives_away else title


def identity(passage: Passage) -> str:
    """The same for all passages of one page or document."""
    if not is_web_address(source := passage["source"]):
        return source
    # A fragment names a place in the page, unless the page's script routes by it.
    address = re.sub(r"(?i)^https?://(?:www\.)?|#(?![/!]).*", "", without_credentials(source))
    place, _, query = address.partition("?")
    host, _, path = place.partition("/")
    asked = "&".join(each for each in query.split("&") if not each.startswith("utm_"))
    return unquote(f"{host.lower()}/{path.rstrip('/')}?{asked}")


class PrivateNames:
    """The file names and addresses of the sources that a reader cannot open, wherever a text repeats them."""

    def __init__(self, passages: Sequence[Passage], subject: str = "") -> None:
        """A name is no secret if the article's `subject` or a public page has it."""
        private = dict.fromkeys(each["source"] for each in passages if not is_public(each))
        known = "\n".join([subject, *(each["text"] for each in passages if is_public(each))])
        texts = "\n".join(each["text"] for each in passages)
        files = {name for each in private if not is_web_address(each) for name in _spellings(each, texts)}
        # A tool's name that has no underscore is an ordinary word.
        tools = {each["source"].partition(" ")[0] for each in passages if each.get("kind") == "tool"}
        files |= {name for name in tools if "_" in name and not _says(texts, name)}
        patterns = [_address_pattern(each, subject, texts) for each in private if host_of(each)]
        patterns += _literals(name for name in files if not (_COMMON_FILE.fullmatch(name) or _says(known, name)))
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
        return self._name.sub(label, _LINK.sub(unlinked, text))


def _file_name(source: str) -> str:
    path = unquote(re.split("[?#]", source)[0]) if is_web_address(source) else source
    return path.rpartition("/")[2]


def _says(text: str, name: str) -> bool:
    """By itself, and not as a part of a longer name."""
    whole = rf"(?<![a-z0-9_-]){re.escape(name.lower())}(?!\.?[a-z0-9_-])"
    return name.lower() in (text := text.lower()) and bool(re.search(whole, text))


def _spellings(path: str, texts: str) -> Iterable[str]:
    name = _file_name(path)
    stem = name.rpartition(".")[0]
    # Without its suffix, a name such as "green tea" is ordinary words, and read_csv may be what the file is about.
    return [path, name, *[stem] * ("_" in stem and not _says(texts, stem))] if stem else []


def _address_pattern(address: str, subject: str, texts: str) -> str:
    """Any address on a private host. Of a host that others can reach, or that the article is about, only this page."""
    place = re.split("[?#]", without_credentials(address).partition("://")[2])[0].rstrip("/")
    host, server = host_of(address), place.partition("/")[0]
    about = _says(f"{subject}\n{texts}", server) if host in _THIS_MACHINE else "." in host and _says(subject, host)
    if about and place == server:
        return "(?!)"
    whole_host = is_internal(host) and not about
    # By itself a name such as "wiki" is a word, and this machine's own names give nothing away.
    names = [server if whole_host else place]
    names += [host] * (whole_host and "." in host and not host.startswith("127."))
    scheme = r"(?:https?\\?://(?:[^\s/@]+@)?)" + ("?" if re.search("[.:/]", names[0]) else "")
    return rf"{scheme}(?:{'|'.join(_literals(names))})(?::\d+)?(?!\.?[A-Za-z0-9-]){_REST_OF_AN_ADDRESS}"


def _literals(names: Iterable[str]) -> list[str]:
    """The longest first. In Markdown, any punctuation may have a backslash before it."""
    ordered = sorted(names, key=len, reverse=True)
    return ["".join(each if each.isalnum() else rf"\\?{re.escape(each)}" for each in name) for name in ordered]
