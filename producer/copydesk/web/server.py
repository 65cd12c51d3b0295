"""Runs the API and the console until it is told to stop."""

import gc
import socket
from dataclasses import replace

import uvicorn

from copydesk.embedded.servers import Servers
from copydesk.operations import keys
from copydesk.operations.context import Context
from copydesk.terminal import say
from copydesk.web.app import create_app
from copydesk.web.auth.gate import SERVER
from copydesk_core.base.errors import Unavailable


class _Server(uvicorn.Server):
    def __init__(self, context: Context) -> None:
        self._app = create_app(context)
        # A proxy keeps idle connections for a minute or so, and fails a request if this end closes one first.
        config = uvicorn.Config(
            self._app, log_config=None, lifespan="off", ws="none", timeout_keep_alive=75, timeout_graceful_shutdown=15
        )
        super().__init__(config)
        # What has been loaded stays for good, so the collector need not walk it again and again.
        gc.collect()
        gc.freeze()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Waiting clients get their answer now, and ask again."""
        self._app.state.watcher.close()
        await super().shutdown(sockets)


def serve_api(servers: Servers) -> None:
    host, port = servers.settings.api_host, servers.settings.api_port
    # Embedded servers start now, not during the first request.
    hint = "" if keys.listed(Context.of(servers)) else " There is no key yet: copydesk keys create NAME"
    if not servers.settings.database_url:
        _ = servers.redis_url
    with _listen(host, port) as listener:
        say(f"The console and the API are at http://{f'[{host}]' if ':' in host else host}:{port}.{hint}")
        _Server(replace(Context.of(servers, SERVER), permitted=True)).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Unavailable(
            f"The API cannot listen on {host}, port {port}: {error.strerror}. Set api_host or api_port."
        ) from None
    # Otherwise each reply's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
