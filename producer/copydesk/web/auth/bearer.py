"""Stands before every /v1 route: no key, no answer, and not a byte of the body is read."""

import asyncio

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from copydesk.web.api.dependencies import ServerDesk
from copydesk.web.api.errors import explain
from copydesk.web.auth.keys import REFUSAL, Keys
from copydesk_core.base.errors import CopydeskError, Unauthorized


class Gate:
    def __init__(self, app: ASGIApp, desk: ServerDesk) -> None:
        self._app = app
        self._desk = desk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            scheme, _, key = request.headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not key.strip():
                raise Unauthorized("This route needs an API key, sent as `Authorization: Bearer KEY`.")
            request.state.key_id = await run_in_threadpool(Keys(self._desk.database).identify, key.strip())
            await self._until_revoked(request.state.key_id, scope, receive, send)
        except CopydeskError as error:
            await (await explain(request, error))(scope, receive, send)
        return None

    async def _until_revoked(self, key_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        """A reply that has begun is broken off, not ended, so that no client takes it for a whole one."""
        begun = False

        async def noting(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        route = asyncio.ensure_future(self._app(scope, receive, noting))
        revoked = asyncio.ensure_future(self._desk.watcher.until(key_id, lambda _: False))
        try:
            await asyncio.wait([route, revoked], return_when=asyncio.FIRST_COMPLETED)
            if route.done() or not revoked.result():
                await route
            elif not begun:
                raise Unauthorized(REFUSAL)
        except CopydeskError:
            if not begun:
                raise
        finally:
            route.cancel()
            revoked.cancel()
