"""One article's way onto one site. Any part of it may be cut short and run again.

WordPress makes a new post or picture for each request, so these are created with nothing but a marker for a title.
One id is recorded under the attempt's token, only that one is filled in, and whatever else has the marker is removed.
"""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import aiohttp

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.content.article import Post
from copydesk_worker.context import Run
from copydesk_worker.services.sites.pace import timing
from copydesk_worker.services.sites.wordpress import content, terms
from copydesk_worker.services.sites.wordpress.content import Article
from copydesk_worker.services.sites.wordpress.rest import Refusal, WordPress


class Posting:
    def __init__(self, run: Run, site: WordPress, article: Article) -> None:
        self._run, self._site, self._article = run, site, article
        self._record: dict[str, Any] = {}
        self._notes: list[str] = []

    async def send(self, *, live: bool, force: bool) -> Post:
        site, article, notes = self._site, self._article, self._notes
        (self._record,) = await self._ask("post")
        post = await self._own_post(force)
        words = article.words()
        fields: dict[str, Any] = dict(words)
        if article.slug and (force or post["title"]["raw"] == article.marker):
            fields["slug"] = article.slug
        if article.brief.category and (ids := await terms.category_ids(site, article.brief.category, notes)):
            fields["categories"] = ids
        if ids := await terms.tag_ids(site, article.tags, notes):
            fields["tags"] = ids
        if picture := await self._own_picture(post["id"], force):
            fields["featured_media"] = picture
        if meta := article.seo_fields(post.get("meta")):
            fields["meta"] = meta
        elif article.seo:
            notes.append("The site offers no SEO fields, so only the slug, the excerpt and the tags were set.")
        at = article.brief.publish_at
        fields |= await timing(site, self._ask, post, live=live, at=at, place=self._record["place"])

        await self._keep(sending=content.words_fingerprint(**words))
        post = await site.post(f"posts/{post['id']}", fields)
        released = post["status"] in ("publish", "future")
        await self._keep(fingerprint=content.fingerprint(post), sending=None, released=released)
        await self._sweep("posts", post["id"])
        notes += _dropped(fields, post)
        if at and post["status"] == "draft":
            notes.append("It has its date but is a draft, because the profile does not say `live = true`.")
        date = post["date_gmt"] and f"{post['date_gmt']}Z"
        return Post(site=site.name, id=post["id"], link=post["link"], status=post["status"], date=date, notes=notes)

    async def _own_post(self, force: bool) -> dict[str, Any]:
        record, site = self._record, self._site
        if record["post_id"]:
            post = await self._existing("posts", record["post_id"])
            if not force:
                self._refuse_if_edited(post)
            if post:
                return post
        found = await self._marked("posts")
        post = found[0] if found else await site.post("posts", {"title": self._article.marker, "status": "draft"})
        await self._keep(post_id=post["id"], fingerprint=content.fingerprint(post), sending=None, released=False)
        return dict(post)

    def _refuse_if_edited(self, post: dict[str, Any] | None) -> None:
        what = "deleted"
        if post and self._record["released"] and post["status"] in ("draft", "pending"):
            what = "taken down"
        elif post and post["status"] != "trash":
            words = {name: post[name]["raw"] for name in ("title", "content", "excerpt")}
            ours = self._record["fingerprint"], self._record["sending"]
            if content.fingerprint(post) in ours or content.words_fingerprint(**words) in ours:
                return
            what = "edited"
        command = f"copydesk publish {self._article.job_id} --site {self._site.name} --force"
        message = f"Post {self._record['post_id']} was {what} in WordPress, and is left so. To overwrite it: {command}"
        raise JobFailure(Code.POST_EDITED, message)

    async def _own_picture(self, post_id: int, force: bool) -> int | None:
        """A picture that the site will not take keeps no article from it."""
        article, id = self._article, self._record["media_id"]
        if not (images := article.result.get("images")):
            return None
        try:
            if not (media := id and await self._existing("media", id)):
                found = await self._marked("media")
                media = found[0] if found else await self._upload(images[0]["name"])
                await self._keep(media_id=(id := media["id"]))
            # Once it has been filled in, its words may be an editor's.
            if force or media["title"]["raw"] == article.marker:
                about = {"title": content.as_text(article.title), "alt_text": article.alt}
                await self._site.post(f"media/{id}", about | {"post": post_id})
        except Refusal as refusal:
            self._notes.append(f"The site refused the picture ({refusal.status}): {refusal.said}")
            return None
        await self._sweep("media", id)
        return int(id)

    async def _upload(self, artifact: str) -> Any:
        article = self._article
        (row,) = await self._run.query("artifact", job=article.job_id, name=artifact)
        # WordPress does not decode a file's name.
        name = "-".join([*re.findall("[a-z0-9]+", article.slug.lower())[:8], article.job_id[-6:]])
        form = aiohttp.FormData({"title": article.marker})
        form.add_field("file", bytes(row["data"]), filename=f"{name}.jpg", content_type="image/jpeg")
        return await self._site.post("media", form)

    async def _existing(self, kind: str, id: int) -> dict[str, Any] | None:
        try:
            return dict(await self._site.get(f"{kind}/{id}", context="edit"))
        except Refusal as refusal:
            if refusal.reply.get("code") == "rest_post_invalid_id":
                return None
            raise

    async def _marked(self, kind: str) -> list[dict[str, Any]]:
        marker, status = self._article.marker, "draft" if kind == "posts" else "inherit"
        found = await self._site.get(kind, search=marker, status=status, context="edit", orderby="id", order="asc")
        return [each for each in found if each["title"]["raw"] == marker]

    async def _sweep(self, kind: str, own: int) -> None:
        for each in await self._marked(kind):
            if each["id"] != own:
                # An attempt that has lost the job must not remove what its successor has recorded.
                await self._keep()
                with suppress(Refusal):
                    await self._site.delete(f"{kind}/{each['id']}")

    async def _keep(self, **changes: Any) -> None:
        self._record |= changes
        await self._ask("update_post", **self._record)

    async def _ask(self, statement: str, **params: Any) -> list[dict[str, Any]]:
        return await self._run.query(statement, of=self._article.job_id, site=self._site.name, **params)


def _dropped(fields: dict[str, Any], post: dict[str, Any]) -> list[str]:
    """WordPress answers 200 whatever it has left out."""
    meta = post.get("meta") or {}
    kept = {
        "category": set(fields.get("categories", ())) <= set(post.get("categories", ())),
        "tags": set(fields.get("tags", ())) <= set(post.get("tags", ())),
        "picture": fields.get("featured_media") in (None, post.get("featured_media")),
        "SEO fields": all(meta.get(key) for key in fields.get("meta", ())),
        **{
            name: content.text_of(fields[name]) == content.text_of(post[name]["raw"])
            for name in ("title", "content", "excerpt")
        },
    }
    notes = [f"WordPress did not keep the {name} as sent." for name, same in kept.items() if not same]
    if "slug" in fields and (slug := unquote(post["slug"])) != fields["slug"]:
        notes.append(f"WordPress changed the slug to {slug!r}.")
    if fields.get("status", post["status"]) != post["status"]:
        why = "its time had come" if post["status"] == "publish" else "WordPress made it so"
        notes.append(f"Its status is {post['status']!r}, because {why}.")
    return notes
