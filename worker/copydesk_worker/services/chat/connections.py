"""Opening connections, keeping them for the next call, and what it means when a request is lost on one."""

import asyncio
import errno
import socket
import sys
from contextlib import suppress
from contextvars import Context, ContextVar
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
from aiohttp.connector import Connection

from copydesk_worker.upstream.tls import shrink_read_buffers

CAN_BE_KEPT = sys.platform == "linux"
"""No other system tells what became of a request."""
# Less than any NAT allows a quiet connection.
_LONGEST_IDLE = 30
# If a NAT has forgotten one all the same, nothing that is sent on it is acknowledged.
ACKNOWLEDGED_WITHIN = 10
_BYTES_ACKED = slice(120, 128)  # In Linux's `struct tcp_info`.
_OPENED_AT_ONCE = 100


class _Socket(socket.socket):
    """Knows, even once it is closed, how many bytes reached the other end."""

    is_used = False
    _acknowledged = 0

    def acknowledged(self) -> int:
        with suppress(OSError):
            info = self.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _BYTES_ACKED.stop)
            self._acknowledged = int.from_bytes(info[_BYTES_ACKED], sys.byteorder)
        return self._acknowledged

    def close(self) -> None:
        self.acknowledged()
        super().close()


@dataclass
class Reuse:
    """One request's use of a connection that an earlier one opened."""

    socket: _Socket
    acknowledged_before: int

    def never_arrived(self, error: Exception, size: int) -> bool:
        """Whether the server had closed the connection before a body of this size was there, and so cannot bill it.

        An orderly close says how much has arrived. A reset does not, and nor does silence."""
        # An error with no number is aiohttp's own, for a write to a connection that is closing.
        orderly = isinstance(error, aiohttp.ServerDisconnectedError) or (
            isinstance(error, OSError) and isinstance(error, aiohttp.ClientError) and error.errno in (errno.EPIPE, None)
        )
        # A sandbox's kernel may count nothing.
        return orderly and 0 < self.socket.acknowledged() < self.acknowledged_before + size


REUSE: ContextVar[Reuse | None] = ContextVar("copydesk_reuse", default=None)
"""Of the running task's last request."""


class Connections(aiohttp.TCPConnector):
    """Any number may be open, but they take turns to open.

    A TLS handshake takes several milliseconds of CPU. Thousands at once would all advance together and time out
    together, as if the gateway were down."""

    def __init__(self, **options: Any) -> None:
        super().__init__(limit=0, **options)
        self._turns = asyncio.Semaphore(_OPENED_AT_ONCE)
        self._timeouts = 0
        shrink_read_buffers()

    async def connect(self, *arguments: Any, **options: Any) -> Connection:
        before = self._timeouts
        async with self._turns:
            if self._timeouts == before:
                try:
                    return await super().connect(*arguments, **options)
                except TimeoutError:
                    self._timeouts += 1
                    raise
        # The gateway is silent, and each turn would take a whole timeout to find that out.
        return await super().connect(*arguments, **options)


class KeptConnections(Connections):
    def __init__(self) -> None:
        super().__init__(keepalive_timeout=_LONGEST_IDLE, socket_factory=self._new_socket)
        self._sockets: WeakValueDictionary[int, _Socket] = WeakValueDictionary()

    async def connect(self, *arguments: Any, **options: Any) -> Connection:
        # A socket keeps the context that it was opened in, and with it all of that job's state.
        connection, reuse = await asyncio.create_task(self._usable(*arguments, **options), context=Context())
        REUSE.set(reuse)
        return connection

    async def _usable(self, *arguments: Any, **options: Any) -> tuple[Connection, Reuse | None]:
        while True:
            connection = await super().connect(*arguments, **options)
            held = connection.transport and connection.transport.get_extra_info("socket")
            if connection.protocol is None or not (ours := held and self._sockets.get(held.fileno())):
                return connection, None  # It was closed as soon as it was made.
            if not ours.is_used:
                ours.is_used = True
                return connection, None
            # What a server wrote while it was idle, such as a 408, is no answer to this request.
            if not connection.protocol.should_close:
                ours.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(ACKNOWLEDGED_WITHIN * 1000))
                return connection, Reuse(ours, ours.acknowledged())
            connection.close()

    def _new_socket(self, address: aiohttp.AddrInfoType) -> socket.socket:
        new = _Socket(*address[:3])
        self._sockets[new.fileno()] = new
        return new
