"""Replies that a browser saves as a file."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json


def artifact_reply(name: str, data: bytes, disposition: str, media_type: str | None) -> Response:
    """A model's code may have written it, so a browser must not run it."""
    headers = {
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name)}",
    }
    return Response(data, headers=headers, media_type=media_type or "application/octet-stream")


def list_reply(items: Iterable[object], headers: Mapping[str, str] | None = None) -> Response:
    """JSON that is written as it is sent, so that it is never in memory whole."""
    texts = ("," * bool(place) + to_json(item).decode() for place, item in enumerate(items))
    return StreamingResponse(in_pieces(chain("[", texts, "]")), headers=headers, media_type="application/json")


def in_pieces(lines: Iterator[str]) -> Iterator[bytes]:
    """Each piece costs a hop between threads."""
    piece = bytearray()
    for line in lines:
        piece += line.encode()
        if len(piece) > 2**18:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)
