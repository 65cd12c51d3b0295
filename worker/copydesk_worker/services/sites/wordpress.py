"""WordPress's posts and its media library, through its REST API."""

import html
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import count
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import aiohttp

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.net.redaction import basic_auth
from copydesk_core.settings.sites import WordPressEntry
from copydesk_worker.outbound.faults import Fault
from copydesk_worker.services.sites.http import JsonClient, SiteRefusal
from copydesk_worker.services.sites.interface import MediaLibrary, PostChange, PostPicture, Site, SitePost, publisher

_AUTH_ADVICE = (
    "Check its user and application password. WordPress ignores them over plain HTTP, and some hosts drop the "
    "Authorization header."
)
_PAGE = 100
# Yoast's keys, and Rank Math's.
_SEO_KEYS = {
    "title": ("_yoast_wpseo_title", "rank_math_title"),
    "description": ("_yoast_wpseo_metadesc", "rank_math_description"),
    "keywords": ("_yoast_wpseo_focuskw", "rank_math_focus_keyword"),
}


class Rest(JsonClient):
    def __init__(self, site: str, settings: WordPressEntry, password: str) -> None:
        self._login = basic_auth(f"{settings.user}:{password}")
        super().__init__(site, settings.timeout, [password, self._login])
        # People paste the address of the dashboard or of the API.
        self._home = re.sub(r"/(wp-admin|wp-json|wp-login\.php)(/.*)?$", "", settings.url).rstrip("/") + "/"

    async def get(self, route: str, **params: Any) -> Any:
        return await self.call("GET", f"/wp/v2/{route}", params)

    async def post(self, route: str, body: dict[str, Any] | aiohttp.FormData) -> Any:
        return await self.call("POST", f"/wp/v2/{route}", {}, **{"json" if isinstance(body, dict) else "data": body})

    async def delete(self, route: str) -> None:
        # Many hosts block the method itself.
        await self.call("POST", f"/wp/v2/{route}", {"_method": "DELETE", "force": "true"})

    async def existing(self, kind: str, id: str) -> Any:
        try:
            # Any other id is from the time when the entry had another provider.
            return await self.get(f"{kind}/{id}", context="edit") if id.isdecimal() else None
        except SiteRefusal as refusal:
            if refusal.reply.get("code") == "rest_post_invalid_id":
                return None
            raise

    async def call(self, method: str, route: str, params: dict[str, Any], **body: Any) -> Any:
        # Unlike /wp-json, this works whatever the site's permalinks are.
        query, headers = {"rest_route": route, **params}, {"Authorization": f"Basic {self._login}"}
        return await self.request(method, self._home, params=query, headers=headers, **body)

    def _may_pass(self, fault: Fault, error: dict[str, Any]) -> bool:
        # A file that WordPress will not take is a 500 too.
        return super()._may_pass(fault, error) and not str(error.get("code")).startswith("rest_upload")

    def _refusal(self, status: int, said: str, error: dict[str, Any]) -> SiteRefusal:
        if "rest_forbidden_status" in str(error):
            # Whoever is not logged in gets a 400 for asking after drafts.
            status, said = 401, "that user is not logged in, or may not write posts."
        return super()._refusal(status, f"{said} {_AUTH_ADVICE}" if status == 401 else said, error)


@publisher("wordpress", settings=WordPressEntry)
class WordPress(Site):
    id_type = int

    def __init__(self, name: str, settings: WordPressEntry, secrets: Mapping[str, str], timeout: float) -> None:
        super().__init__(name, settings, secrets, timeout)
        self._rest = Rest(name, settings, secrets["password_env"])
        self.media = _Media(self._rest)

    async def check(self) -> str:
        may = (await self._rest.get("users/me", context="edit"))["capabilities"]
        if not (may.get("publish_posts") and may.get("upload_files")):
            raise JobFailure(Code.SITE_AUTH, f"Make {self.settings.user} an Author, or above.")
        return f"{self.settings.user} may publish"

    async def list(self, *, title: str | None = None, since: datetime | None = None) -> AsyncIterator[SitePost]:
        # An author may edit only their own posts, so the published ones are read as a visitor sees them.
        wanted = {"search": title, "status": "draft", "context": "edit"} if title else {}
        wanted |= {"modified_after": since.isoformat()} if since else {}
        # A `page` beyond the last is an error, and an `offset` is not.
        for offset in count(0, _PAGE):
            page = await self._rest.get("posts", orderby="id", order="asc", per_page=_PAGE, offset=offset, **wanted)
            for each in page:
                yield as_post(each)
            if len(page) < _PAGE:
                return

    async def read(self, id: str) -> SitePost | None:
        return as_post(reply) if (reply := await self._rest.existing("posts", id)) else None

    async def create(self, title: str) -> SitePost:
        return as_post(await self._rest.post("posts", {"title": title, "status": "draft"}))

    async def prepare(self, post: SitePost, change: PostChange) -> PostChange:
        change.title, change.content = map(without_shortcodes, (change.title_html, change.content))
        change.excerpt = as_text(change.excerpt)
        change.raw = {
            "categories": change.category and await category_ids(self._rest, change.category, change.notes),
            "tags": await tag_ids(self._rest, change.tags, change.notes),
            "meta": seo_fields(change.seo, post.raw.get("meta")),
        }
        if change.seo and not change.raw["meta"]:
            change.notes.append("The site offers no SEO fields, so only the slug, the excerpt and the tags were set.")
        return change

    async def update(self, post: SitePost, change: PostChange) -> SitePost:
        optional = change.raw | {
            "slug": change.slug,
            "featured_media": change.picture_id and int(change.picture_id),
            "status": change.status,
            "date_gmt": change.date and f"{change.date.astimezone(UTC):%Y-%m-%dT%H:%M:%S}",
        }
        fields: dict[str, Any] = {"title": change.title, "content": change.content, "excerpt": change.excerpt}
        fields |= {name: value for name, value in optional.items() if value}
        reply = await self._rest.post(f"posts/{post.id}", fields)
        change.notes += dropped(fields, reply)
        return as_post(reply)

    async def delete(self, id: str) -> None:
        await self._rest.delete(f"posts/{id}")

    async def timezone(self) -> tzinfo:
        about = await self._rest.call("GET", "/", {"_fields": "timezone_string,gmt_offset"})
        if about.get("timezone_string"):
            return ZoneInfo(about["timezone_string"])
        return timezone(timedelta(hours=float(about.get("gmt_offset") or 0)))


class _Media(MediaLibrary):
    def __init__(self, rest: Rest) -> None:
        self._rest = rest

    async def list(self, *, title: str) -> AsyncIterator[SitePost]:
        for each in await self._rest.get("media", search=title, context="edit", orderby="id", order="asc"):
            yield as_post(each)

    async def read(self, id: str) -> SitePost | None:
        return as_post(reply) if (reply := await self._rest.existing("media", id)) else None

    async def create(self, title: str, picture: PostPicture) -> SitePost:
        form = aiohttp.FormData({"title": title})
        form.add_field("file", picture.data, filename=picture.filename, content_type=picture.content_type)
        return as_post(await self._rest.post("media", form))

    async def update(self, id: str, picture: PostPicture, post: SitePost) -> None:
        about = {"title": as_text(picture.title), "alt_text": picture.alt, "post": int(post.id)}
        await self._rest.post(f"media/{id}", about)

    async def delete(self, id: str) -> None:
        await self._rest.delete(f"media/{id}")


async def category_ids(site: Rest, name: str, notes: list[str]) -> list[int]:
    """Only one that exists: a typing mistake must not add to the site's menus."""
    found = await site.get("categories", search=html.escape(name, quote=False), per_page=100, _fields="id,name,slug")
    for each in found:
        if name.casefold() in (html.unescape(each["name"]).casefold(), unquote(each["slug"])):
            return [each["id"]]
    notes.append(f"The site has no category {name!r}.")
    return []


async def tag_ids(site: Rest, names: list[str], notes: list[str]) -> list[int]:
    ids = []
    for name in names:
        try:
            ids.append((await site.post("tags", {"name": name}))["id"])
        except SiteRefusal as refusal:
            if refusal.reply.get("code") == "term_exists":
                ids.append(refusal.reply["data"]["term_id"])
            else:
                notes.append(f"The site refused the tag {name!r}: {refusal.said}")
    return list(dict.fromkeys(map(int, ids)))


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
