"""The sign-in check. The API and the console both make it before they read a byte of a body."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import BackgroundTasks, Depends, Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from copydesk.operations import keys
from copydesk.operations.context import Caller, Context
from copydesk.web.auth.sessions import COOKIE, find_session
from copydesk.web.problems import explain
from copydesk_core.base.errors import CopydeskError, Unauthorized

NOBODY = Caller("nobody")


def sign_in(request: Request) -> Context:
    """/v1 takes only a key, so that no page can call it with a browser's cookie. The console takes only a session."""
    context: Context = request.app.state.context
    if request.scope["path"].startswith("/v1"):
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not key.strip():
            raise Unauthorized("This route needs an API key, sent as `Authorization: Bearer KEY`.")
        caller = keys.holder(context, key=key.strip())
    elif session := find_session(context, request.cookies.get(COOKIE)):
        request.state.session, caller = session, keys.holder(context, id=session.key_id)
    else:
        raise Unauthorized("The session has ended.")
    context = request.state.context = replace(context, caller=caller)
    return context


async def _context(request: Request, later: BackgroundTasks) -> Context:
    """Dispatch waits until after the reply: the jobs may be in a transaction that no worker can see into yet."""
    context: Context = request.state.context
    return replace(context, dispatch=partial(later.add_task, context.dispatch))


SignedIn = Annotated[Context, Depends(_context)]


class Gate:
    """Stands before all of /v1, and breaks a wait or a stream off when its key is revoked."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            context = await run_in_threadpool(sign_in, request)
            await self._until_revoked(context.caller, scope, receive, send)
        except CopydeskError as error:
            await (await explain(request, error))(scope, receive, send)
        return None

    async def _until_revoked(self, caller: Caller, scope: Scope, receive: Receive, send: Send) -> None:
        """A reply that has begun is broken off, not ended, so that no client takes it for a whole one."""
        begun = False

        async def noting(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        route = asyncio.ensure_future(self._app(scope, receive, noting))
        revoked = asyncio.ensure_future(scope["app"].state.watcher.until(caller.key_id, lambda _: False))
        try:
            await asyncio.wait([route, revoked], return_when=asyncio.FIRST_COMPLETED)
            if route.done() or not revoked.result():
                await route
            elif not begun:
                raise Unauthorized(keys.REFUSAL)
        except CopydeskError:
            if not begun:
                raise
        finally:
            route.cancel()
            revoked.cancel()
