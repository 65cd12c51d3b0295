"""JSON on its way to the parser, whose result can take fifty times its size."""

import codecs
import json
import re

from copydesk_core.base.errors import BadInput

MAX_VALUES = 3_000_000
MAX_CONTAINERS = 1_000_000

_STRING = re.compile(rb'"[^"]*"?')
_EMOJI = re.compile(rb"[\xf0-\xf4](?<!\\.)[\x80-\xbf]{3}")
# What Python's own escapes would not turn into JSON's.
_INESCAPABLE = re.compile(rb"\\[\x80-\xff]|[\xf0-\xf4]")
_ASCII = bytes(range(128))
_AT_ONCE = 2**20


def json_text(data: bytes, max_values: int = MAX_VALUES) -> str:
    """`data` is UTF-8."""
    check_size(data, max_values)
    if len(data) > _AT_ONCE:
        # One such character makes Python keep all of a text in four bytes each.
        data = _EMOJI.sub(lambda found: json.dumps(found[0].decode()).encode()[1:-1], data, count=200_000)
        # One Chinese character or curly quote makes it two bytes each. Up to this share, their escapes take less.
        if len(data.translate(None, _ASCII)) < len(data) / 3 and not _INESCAPABLE.search(data):
            parts = (data[at : at + _AT_ONCE] for at in range(0, len(data), _AT_ONCE))
            texts = codecs.iterdecode(parts, "utf-8-sig", "surrogatepass")
            pieces = [text.encode("latin-1", "backslashreplace").decode("latin-1") for text in texts]
            data = b""  # Freed before the pieces are copied.
            return "".join(pieces)
    return data.decode("utf-8-sig", "surrogatepass")


def check_size(data: bytes, max_values: int = MAX_VALUES) -> None:
    """The first count is quick, and too high by the commas and brackets inside strings."""
    if not _excess(*_tally(data), max_values):
        return
    data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    values = containers = reached = 0
    for strings, found in enumerate(_STRING.finditer(data)):
        more = _tally(data[reached : found.start()])
        values, containers, reached = values + more[0], containers + more[1], found.end()
        if excess := _excess(max(values, strings // 2), containers, max_values):
            raise BadInput(excess)
    more = _tally(data[reached:])
    if excess := _excess(values + more[0], containers + more[1], max_values):
        raise BadInput(excess)


def _tally(data: bytes) -> tuple[int, int]:
    """By their ends: the parser stops at a thousand that are left open."""
    containers = data.count(b"]") + data.count(b"}")
    return containers + data.count(b","), containers


def _excess(values: int, containers: int, max_values: int) -> str | None:
    if containers > MAX_CONTAINERS:
        return f"it has more than {MAX_CONTAINERS:,} lists and objects. Split it"
    return f"it has more than {max_values:,} values. Split it" if values > max_values else None
