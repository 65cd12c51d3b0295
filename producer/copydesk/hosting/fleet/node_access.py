"""Opens the embedded servers to nodes, and closes them again. No data moves."""

import secrets
import shutil
import socket
from contextlib import suppress
from dataclasses import replace

from copydesk.embedded import certificates
from copydesk.embedded.hub import NODE_ROLE, Hub
from copydesk.embedded.postgres_server import Postgres
from copydesk.embedded.projects import Project, refuse_if_unclaimed
from copydesk.embedded.redis_server import Redis
from copydesk.embedded.shared_server import HOST
from copydesk_core.base.errors import BadInput
from copydesk_core.ledger import Database, migrate

_ADMIT = f"""
    do $$ begin create role {NODE_ROLE}; exception when duplicate_object then end $$;
    alter role {NODE_ROLE} login password %(password)s;
    grant pg_read_all_data, pg_write_all_data to {NODE_ROLE}
"""


def open_hub(project: Project, address: str) -> Hub:
    """Servers that are running restart on the same ports. Asked for the same address again, it changes nothing."""
    certificates.general_name(address)
    refuse_if_unclaimed(project.home)
    data = project.data
    postgres, redis = Postgres(project.home, "postgres", data), Redis(project.home, "redis", data)

    def apply(hub: Hub) -> Hub:
        certificates.provide(Hub.folder(data), [address, HOST])
        hub.save(data)
        postgres.restart()
        redis.restart()
        return hub

    # First, because Redis cannot start on an address that the machine no longer has.
    if (hub := Hub.of(data)) and hub != (moved := replace(hub, address=address, bind=_own(address))):
        hub = apply(moved)
    with postgres.shared() as postgres_port, redis.shared() as redis_port:
        passwords = secrets.token_hex(24), secrets.token_hex(24)
        hub = hub or apply(Hub(address, _own(address), postgres_port, redis_port, *passwords))
        database = Database(postgres.url(hub.postgres_port))
        migrate(database)
        database.run(_ADMIT, password=hub.postgres_password)
        database.close()
    return hub


def close_hub(project: Project) -> None:
    """Every invitation so far stops working. It always restarts the servers: the last try may have been cut short."""
    refuse_if_unclaimed(project.home)
    # In the wrong folder, it would say that a hub is closed while that is still open.
    if not (data := project.find()):
        raise BadInput(f"There is no hub in {project.folder}. Run this in the folder that has its settings.")
    if Hub.folder(data).exists():
        shutil.rmtree(Hub.folder(data))
    Redis(project.home, "redis", data).restart()
    Postgres(project.home, "postgres", data).restart()


def _own(address: str) -> str:
    """The interface that has this address. Behind a cloud's NAT none has, and then it takes all."""
    with suppress(OSError):
        found = socket.getaddrinfo(address, 0, type=socket.SOCK_STREAM)
        family, _, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)
        # Debian gives a machine's own name a loopback address, which is not what other machines mean by it.
        if place[0] == address or not str(place[0]).startswith(("127.", "::1")):
            with socket.socket(family) as probe:
                probe.bind(place)
            return str(place[0])
    return "0.0.0.0"
