"""The embedded Redis. It keeps nothing on disk, since all that it holds can be rebuilt from Postgres."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from copydesk.embedded import programs
from copydesk.embedded.accounts import unprivileged
from copydesk.embedded.hub import Hub
from copydesk.embedded.shared_server import HOST, Launch, Server

CONFIG = """\
bind {host}
{ports}
requirepass {password}
save ""
appendonly no
maxmemory-policy noeviction
"""
# Its plain port would be open on every address too, so a hub's own commands use TLS like the nodes.
TLS = """\
port 0
tls-port {port}
tls-cert-file {certificate}
tls-key-file {key}
tls-auth-clients no"""


@contextmanager
def redis(home: Path, project: Path | None = None) -> Iterator[str]:
    """Run the Redis of a project's data folder during the block, and give its URL."""
    server = Redis(home, "redis", project)
    with server.shared() as port:
        yield server.url(port)


class Redis(Server):
    title = "Redis"
    way_out = "set `redis_url` to a server of your own"

    def install(self) -> None:
        self.bin = programs.databases(self.home)

    def prepare(self, port: int) -> Launch:
        account = unprivileged(self.folder, self.bin / "redis-server")
        if hub := Hub.of(self.project):
            certificate, key = (
                json.dumps(str(self.hand_over(account, file.name, file.read_text())), ensure_ascii=False)
                for file in (Hub.folder(self.project) / f"server.{each}" for each in ("pem", "key"))
            )
            ports = TLS.format(port=port, certificate=certificate, key=key)
            config = CONFIG.format(host=" ".join(hub.listens_on(HOST)), ports=ports, password=hub.redis_password)
        else:
            config = CONFIG.format(host=HOST, ports=f"port {port}", password=self.password)
        return Launch([self.bin / "redis-server", self.hand_over(account, "redis.conf", config)], account)

    def fixed_port(self) -> int | None:
        return hub.redis_port if (hub := Hub.of(self.project)) else None

    def url(self, port: int) -> str:
        if hub := Hub.of(self.project):
            authority = quote(str(Hub.folder(self.project) / "ca.pem"))
            return f"rediss://:{hub.redis_password}@{HOST}:{port}/0?ssl_ca_certs={authority}"
        return f"redis://:{self.password}@{HOST}:{port}/0"

    def answers(self, port: int) -> bool:
        import redis as client  # Slow to import, and only a command that starts the server needs it here.

        try:
            with client.Redis.from_url(self.url(port), socket_timeout=2, socket_connect_timeout=2) as connection:
                return bool(connection.ping())
        except client.RedisError:
            return False
