"""A WordPress post's fields, to and from those that all sites have."""

import html
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from copydesk_worker.services.sites.interface import SitePost

# Yoast's keys, and Rank Math's.
_SEO_KEYS = {
    "title": ("_yoast_wpseo_title", "rank_math_title"),
    "description": ("_yoast_wpseo_metadesc", "rank_math_description"),
    "keywords": ("_yoast_wpseo_focuskw", "rank_math_focus_keyword"),
}


def as_post(reply: dict[str, Any]) -> SitePost:
    meta, date = reply.get("meta") or {}, None
    seo = {key: meta[key] for keys in _SEO_KEYS.values() for key in keys if meta.get(key)}
    words = {name: reply.get(name, {}) for name in ("title", "content", "excerpt")}
    with suppress(ValueError):
        date = datetime.fromisoformat(f"{reply['date_gmt']}Z")
    # Not validated, since WordPress's plug-ins add statuses of their own.
    return SitePost.model_construct(
        id=str(reply["id"]),
        **{name: each.get("raw", each.get("rendered", "")) for name, each in words.items()},
        slug=unquote(reply["slug"]),
        status=reply["status"],
        date=date,
        link=reply["link"],
        details=[reply.get("featured_media"), reply.get("categories"), reply.get("tags"), seo],
        raw=reply,
    )


def seo_fields(seo: dict[str, Any], offered: Any) -> dict[str, str]:
    """Those among the `meta` that the site has shown us. It would drop any other without a word."""
    seo = seo | {"keywords": next(iter(seo.get("keywords", [])), "")}
    wanted = {key: seo.get(name) for name, keys in _SEO_KEYS.items() for key in keys}
    return {key: value for key, value in wanted.items() if value and key in (offered or ())}


def dropped(fields: dict[str, Any], reply: dict[str, Any]) -> list[str]:
    """WordPress answers 200 whatever it has left out."""
    meta = reply.get("meta") or {}
    kept = {
        "category": set(fields.get("categories", ())) <= set(reply.get("categories", ())),
        "tags": set(fields.get("tags", ())) <= set(reply.get("tags", ())),
        "picture": fields.get("featured_media") in (None, reply.get("featured_media")),
        "SEO fields": all(meta.get(key) for key in fields.get("meta", ())),
    }
    return [f"The site did not keep the {name} as sent." for name, same in kept.items() if not same]


def as_text(text: str) -> str:
    return without_shortcodes(html.escape(text, quote=False))


def without_shortcodes(markup: str) -> str:
    """WordPress would run `[gallery]`."""
    return markup.replace("[", "&#91;")
