"""Requests to one WordPress site's REST API."""

import base64
import re
from typing import Any

import aiohttp

from copydesk_core.settings.sites import WordPressEntry
from copydesk_worker.services.sites.http import JsonClient, SiteRefusal

_AUTH_ADVICE = (
    "Check its user and application password. WordPress ignores them over plain HTTP, and some hosts drop the "
    "Authorization header."
)


class Rest(JsonClient):
    def __init__(self, site: str, settings: WordPressEntry, password: str) -> None:
        self._login = base64.b64encode(f"{settings.user}:{password}".encode()).decode()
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

    def _may_pass(self, status: int, error: dict[str, Any]) -> bool:
        # A file that WordPress will not take is a 500 too.
        return super()._may_pass(status, error) and not str(error.get("code")).startswith("rest_upload")

    def _refusal(self, status: int, said: str, error: dict[str, Any]) -> SiteRefusal:
        if "rest_forbidden_status" in str(error):
            # Whoever is not logged in gets a 400 for asking after drafts.
            status, said = 401, "that user is not logged in, or may not write posts."
        return super()._refusal(status, f"{said} {_AUTH_ADVICE}" if status == 401 else said, error)
