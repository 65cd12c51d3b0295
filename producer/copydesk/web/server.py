"""Runs the API and the console until it is told to stop."""

import socket

import uvicorn

from copydesk.embedded.servers import Servers
from copydesk.terminal import say
from copydesk.web.api.dependencies import ServerDesk
from copydesk.web.app import create_app
from copydesk.web.auth.keys import Keys
from copydesk_core.base.errors import Unavailable


class _Server(uvicorn.Server):
    def __init__(self, desk: ServerDesk) -> None:
        # A proxy keeps idle connections for a minute or so, and fails a request if this end closes one first.
        config = uvicorn.Config(
            create_app(desk), log_config=None, lifespan="off", timeout_keep_alive=75, timeout_graceful_shutdown=15
        )
        super().__init__(config)
        self._desk = desk

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Waiting clients get their answer now, and ask again."""
        self._desk.watcher.close()
        await super().shutdown(sockets)


def serve_api(servers: Servers) -> None:
    settings = servers.settings
    # Embedded servers start now, not during the first request.
    urls = {"database_url": servers.database_url, "redis_url": settings.redis_url}
    if not settings.database_url:
        urls["redis_url"] = servers.redis_url
    host, port = settings.api_host, settings.api_port
    with ServerDesk(**urls) as desk, _listen(host, port) as listener:
        hint = "" if Keys(desk.database).all() else " There is no key yet: copydesk keys create NAME"
        say(f"The console and the API are at http://{f'[{host}]' if ':' in host else host}:{port}.{hint}")
        _Server(desk).run([listener])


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
