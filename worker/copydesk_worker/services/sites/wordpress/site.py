"""WordPress's posts and its media library."""

from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

import aiohttp

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.settings.sites import WordPressEntry
from copydesk_worker.services.sites.interface import MediaLibrary, PostChange, PostPicture, Site, SitePost
from copydesk_worker.services.sites.providers import publisher
from copydesk_worker.services.sites.wordpress import content, terms
from copydesk_worker.services.sites.wordpress.rest import Rest

_PAGE = 100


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
                yield content.as_post(each)
            if len(page) < _PAGE:
                return

    async def read(self, id: str) -> SitePost | None:
        return content.as_post(reply) if (reply := await self._rest.existing("posts", id)) else None

    async def create(self, title: str) -> SitePost:
        return content.as_post(await self._rest.post("posts", {"title": title, "status": "draft"}))

    async def prepare(self, post: SitePost, change: PostChange) -> PostChange:
        change.title, change.content = map(content.without_shortcodes, (change.title_html, change.content))
        change.excerpt = content.as_text(change.excerpt)
        change.raw = {
            "categories": change.category and await terms.category_ids(self._rest, change.category, change.notes),
            "tags": await terms.tag_ids(self._rest, change.tags, change.notes),
            "meta": content.seo_fields(change.seo, post.raw.get("meta")),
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
        change.notes += content.dropped(fields, reply)
        return content.as_post(reply)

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
            yield content.as_post(each)

    async def read(self, id: str) -> SitePost | None:
        return content.as_post(reply) if (reply := await self._rest.existing("media", id)) else None

    async def create(self, title: str, picture: PostPicture) -> SitePost:
        form = aiohttp.FormData({"title": title})
        form.add_field("file", picture.data, filename=picture.filename, content_type=picture.content_type)
        return content.as_post(await self._rest.post("media", form))

    async def update(self, id: str, picture: PostPicture, post: SitePost) -> None:
        about = {"title": content.as_text(picture.title), "alt_text": picture.alt, "post": int(post.id)}
        await self._rest.post(f"media/{id}", about)

    async def delete(self, id: str) -> None:
        await self._rest.delete(f"media/{id}")
