"""The memory that asyncio gives each TLS connection."""

from asyncio.sslproto import SSLProtocol


def shrink_read_buffers() -> None:
    """Each is filled with zeros when it is made. At the stock 256 kB, 5,000 calls in flight would take 1.3 GB."""
    SSLProtocol.max_size = 2**14
