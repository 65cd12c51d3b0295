"""A publisher for a small made-up CMS. copydesk adds create-once, the pace, and waiting while the CMS is down.

plugins = ["examples.tiny_cms"]

[sites.news]
provider = "tiny"
url = "https://news.example"
token_env = "NEWS_TOKEN"
pace = { per_day = 2 }
"""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from copydesk_worker import PostChange, Site, SitePost, SiteRefusal, publisher

STATES = {"draft": "draft", "future": "scheduled", "publish": "live"}


class TinySettings(BaseModel):
    url: str
    token_env: str
    section: str = "blog"


@publisher("tiny", settings=TinySettings)
class TinyCms(Site):
    async def check(self) -> str:
        return f"{(await self._call('GET', 'me'))['name']} may publish"

    async def list(self, *, title: str | None = None, since: datetime | None = None) -> AsyncIterator[SitePost]:
        for entry in await self._call("GET", "entries", params={"headline": title} if title else {"state": "live"}):
            yield as_post(entry)

    async def read(self, id: str) -> SitePost | None:
        try:
            return as_post(await self._call("GET", f"entries/{id}"))
        except SiteRefusal as refusal:
            if refusal.status == 404:
                return None
            raise

    async def create(self, title: str) -> SitePost:
        entry = {"headline": title, "section": self.settings.section}
        return as_post(await self._call("POST", "entries", json=entry))

    async def update(self, post: SitePost, change: PostChange) -> SitePost:
        entry = {"headline": change.title, "html": change.content}
        if change.status:
            entry["state"] = STATES[change.status]
        if change.date:
            entry["at"] = change.date.isoformat()
        if change.picture:
            change.notes.append("This CMS takes no pictures.")
        return as_post(await self._call("PATCH", f"entries/{post.id}", json=entry))

    async def delete(self, id: str) -> None:
        await self._call("DELETE", f"entries/{id}")

    async def _call(self, method: str, path: str, **options: Any) -> Any:
        login = {"Authorization": f"Bearer {self.secrets['token_env']}"}
        return await self.http.request(method, f"{self.settings.url}/api/{path}", headers=login, **options)


def as_post(entry: dict[str, Any]) -> SitePost:
    return SitePost(
        id=entry["key"],
        title=entry["headline"],
        content=entry["html"],
        status={theirs: ours for ours, theirs in STATES.items()}[entry["state"]],
        date=entry["at"],
        link=entry["url"],
    )
