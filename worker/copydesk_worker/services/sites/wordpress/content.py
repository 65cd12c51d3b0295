"""An article as the fields of a WordPress post."""

import asyncio
import html
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cached_property
from hashlib import sha256
from ipaddress import ip_address, ip_network
from typing import Any

from copydesk_core.content.inputs import ArticleInput
from copydesk_core.content.rendering.posts import PostText
from copydesk_core.content.sources import host_of, is_public

# Some proxies give every name an address from here.
_STAND_INS = ip_network("198.18.0.0/15")
# Yoast's keys, and Rank Math's.
_SEO_KEYS = {
    "title": ("_yoast_wpseo_title", "rank_math_title"),
    "description": ("_yoast_wpseo_metadesc", "rank_math_description"),
    "keywords": ("_yoast_wpseo_focuskw", "rank_math_focus_keyword"),
}


@dataclass(frozen=True)
class Article:
    job_id: str
    brief: ArticleInput
    result: dict[str, Any]

    @property
    def marker(self) -> str:
        """The title of what has been created and not yet recorded, by which it can be found again."""
        return f"copydesk-{self.job_id.removeprefix('job_')}"

    @property
    def title(self) -> str:
        return self._text.line(self.result["title"])

    @property
    def alt(self) -> str:
        return self._text.line(self.result["images"][0]["alt"])

    @property
    def seo(self) -> dict[str, Any]:
        line, seo = self._text.line, self.result.get("seo") or {}
        terms = {name: [each for each in seo[name] if line(each) == each] for name in seo.keys() & {"keywords", "tags"}}
        return {**seo, **terms, **{name: line(seo[name]) for name in seo.keys() & {"title", "description"}}}

    @property
    def slug(self) -> str:
        return self.brief.slug or self.seo.get("slug") or ""

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys(self.brief.tags or self.seo.get("tags", [])))

    async def with_private_hosts(self, allow_hosts: Sequence[str]) -> "Article":
        """A public-looking name may be one that only `allow_hosts` opens. Not every passage says so itself."""
        sources = self.result["sources"]
        unknown = {host_of(each["source"]) for each in sources if "private" not in each and is_public(each)}
        private = {host for host in unknown if await _is_allowed(host, allow_hosts)}
        marked = [each | {"private": True} if host_of(each["source"]) in private else each for each in sources]
        return replace(self, result=self.result | {"sources": marked})

    def words(self) -> dict[str, str]:
        claims, text = self.result["review"]["claims"], self._text
        opening = next((claim["text"] for claim in claims if claim["verdict"] in ("supported", "no_claim")), "")
        excerpt = self.seo.get("description") or text_of(text.excerpt(opening))
        markup = {"title": text.title(), "content": text.content()}
        return {name: _without_shortcodes(each) for name, each in markup.items()} | {"excerpt": as_text(excerpt)}

    def seo_fields(self, offered: Any) -> dict[str, str]:
        """Those among the `meta` that the site has shown us. It would drop any other without a word."""
        seo = self.seo | {"keywords": next(iter(self.seo.get("keywords", [])), "")}
        wanted = {key: seo.get(name) for name, keys in _SEO_KEYS.items() for key in keys}
        return {key: value for key, value in wanted.items() if value and key in (offered or ())}

    @cached_property
    def _text(self) -> PostText:
        # Several posts may be shown on one page.
        return PostText(self.result, f"ref-{self.job_id[-6:]}-", self.brief.subject)


def as_text(text: str) -> str:
    return _without_shortcodes(html.escape(text, quote=False))


def text_of(markup: str) -> str:
    return " ".join(html.unescape(re.sub("<[^<>]*>", "", markup)).split())


def fingerprint(post: dict[str, Any]) -> str:
    """Of all that an update would overwrite."""
    words = [post[name]["raw"] for name in ("title", "content", "excerpt")]
    return _digest([*words, post.get("featured_media"), post.get("categories"), post.get("tags"), _seo_of(post)])


def words_fingerprint(title: str, content: str, excerpt: str) -> str:
    """Of the text alone, which stays the same when WordPress tidies the markup."""
    return _digest([text_of(each) for each in (title, content, excerpt)])


async def _is_allowed(host: str, allow_hosts: Sequence[str]) -> bool:
    # "*" lets a proxy resolve any name, and says nothing of which are private.
    if any(fnmatch(host, entry.lower().rstrip(".")) for entry in allow_hosts if entry != "*"):
        return True
    networks = []
    for entry in allow_hosts:
        with suppress(ValueError):
            networks.append(ip_network(entry.strip("[]"), strict=False))
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None) if networks else []
    except (OSError, UnicodeError):
        return False
    addresses = [ip_address(each[4][0]) for each in found if ip_address(each[4][0]) not in _STAND_INS]
    return any(address in network and not address.is_global for address in addresses for network in networks)


def _seo_of(post: dict[str, Any]) -> dict[str, Any]:
    meta = post.get("meta") or {}
    return {key: meta[key] for keys in _SEO_KEYS.values() for key in keys if meta.get(key)}


def _without_shortcodes(markup: str) -> str:
    """WordPress would run `[gallery]`."""
    return markup.replace("[", "&#91;")


def _digest(value: Any) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:32]
