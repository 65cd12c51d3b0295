"""The address behind a link's label."""

import html
import re

from copydesk_core.batch_files.columns import hint, meaning

_ADDRESS = r"https?://"
_WRITTEN = re.compile(
    rf"""=\s*HYPERLINK\(\s*"(?P<formula>{_ADDRESS}[^"]+)"\s*(?:[,;]\s*"(?:[^"]|"")*+"\s*)?\)"""
    rf"|\[[^\[\]]*+\]\((?P<markdown>{_ADDRESS}(?>(?:[^\s()]++|\([^\s()]*+\))+))\)"
    rf"""|<a\s[^<>]*?href=["'](?P<html>{_ADDRESS}[^"']+)["'][^<>]*+>[^<>]*+</a>""",
    re.IGNORECASE,
)
_HEADER = re.compile(r"(?<![a-z])(?:url|link)s?(?![a-z])|链接|連結|网址|網址", re.IGNORECASE)


def holds_addresses(header: str) -> bool:
    """In another column, such as the topic's, the label is what was meant."""
    if field := meaning(header):
        return field in ("sources", "callback_url")
    return bool(_HEADER.search(header)) or hint(header) == "sources"


def behind(label: str, address: str) -> str:
    """A label that spells addresses out stays, since a cell links only to one, and keeps it when it is retyped."""
    spelled = re.search(_ADDRESS, label, re.IGNORECASE) and not label.endswith(("…", "..."))
    return address if re.match(_ADDRESS, address, re.IGNORECASE) and not spelled else label


def unlabelled(text: str) -> str:
    """With an address for each link that is written as a formula, in Markdown or in HTML."""
    return _WRITTEN.sub(lambda link: link["formula"] or link["markdown"] or html.unescape(link["html"]), text)
