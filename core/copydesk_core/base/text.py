"""Text on its way in: decoded, made storable, measured."""

import io
import math
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from copydesk_core.base.errors import BadInput

# Scripts written without spaces: Han and kana.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"

_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "gb18030",
    "cp950",
    "cp932",
    "cp949",
    "cp1250",
    "cp1251",
    "cp1252",
]


def clean(value: Any) -> Any:
    """Return plain data without what Postgres refuses: NUL, half an emoji, NaN and infinity."""
    if isinstance(value, str):
        if "\x00" not in value and (value.isascii() or not _SURROGATE.search(value)):
            return value
        # The round trip joins two halves that belong together, and marks a lone one with U+FFFD.
        return value.replace("\x00", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, dict):
        return {clean(key): clean(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [clean(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def read_bytes(path: Path, *, max_mb: int, name: str | None = None) -> bytes:
    """`name` is what the user calls the file, where that is not its path."""
    limit = max_mb * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {name or path}: {error.strerror}.") from None
    if len(data) > limit:
        raise BadInput(f"{name or path} is larger than {max_mb} MB. Split it.")
    return data


def encoding_of(data: bytes) -> str | None:
    import chardet  # Slow to load, and many commands read no file.

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"]


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """A user's text, whichever of the usual encodings and line endings it was saved with."""
    return as_utf8(data, name, encoding)[0].decode(errors="surrogatepass")


def as_utf8(data: bytes, name: str, encoding: str | None = None) -> tuple[bytes, str]:
    """The same in a form that takes a quarter of the memory, at best, and the encoding that it was read in."""
    chosen, written = encoding or encoding_of(data) or "unknown", io.BytesIO()
    try:
        with io.TextIOWrapper(io.BytesIO(data), chosen) as text:
            written.write(text.read(1).removeprefix("\ufeff").encode(errors="surrogatepass"))
            while piece := text.read(2**20):
                written.write(piece.encode(errors="surrogatepass"))
    except (LookupError, ValueError):
        problem = f"cannot be read as {encoding!r}" if encoding else "is not a text file that can be read"
        raise BadInput(f"{name} {problem}. Save it as UTF-8.") from None
    return written.getvalue(), chosen


def read_text(path: Path, *, max_mb: int, encoding: str | None = None) -> str:
    data = read_bytes(path, max_mb=max_mb)
    return (_decode_once if len(data) < 2**17 else decode)(data, str(path), encoding)


# A service reads its settings twice a second, and so would never be rid of chardet's tables.
_decode_once = lru_cache(64)(decode)


def counted(number: int, one: str, several: str | None = None) -> str:
    """As in "1 call" and "1,500 calls"."""
    return f"{number:,} {one if number == 1 else several or f'{one}s'}"


def estimate_tokens(text: str) -> int:
    """A cautious guess that needs no tokeniser: 3.5 ASCII characters to a token, one token for any other."""
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / 3.5) + len(text) - plain
