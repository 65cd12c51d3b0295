"""Replies that a browser saves as a file."""

from collections.abc import Iterator
from urllib.parse import quote

from fastapi import Response


def artifact_reply(name: str, data: bytes, disposition: str, media_type: str | None) -> Response:
    """A model's code may have written it, so a browser must not run it."""
    headers = {
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name)}",
    }
    return Response(data, headers=headers, media_type=media_type or "application/octet-stream")


def in_pieces(lines: Iterator[str]) -> Iterator[bytes]:
    """Each piece costs a hop between threads."""
    piece = bytearray()
    for line in lines:
        piece += line.encode()
        if len(piece) > 2**18:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)
