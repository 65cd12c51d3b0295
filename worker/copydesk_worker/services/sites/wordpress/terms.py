"""Categories and tags, from their names to the site's ids."""

import html
from urllib.parse import unquote

from copydesk_worker.services.sites.http import SiteRefusal
from copydesk_worker.services.sites.wordpress.rest import Rest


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
