"""Reads the files, folders and URLs that `library add` or `--sources` names, on the machine that names them."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from copydesk.operations.library import finish
from copydesk_core.base.errors import BadInput
from copydesk_core.base.process_pool import InThread
from copydesk_core.base.text import clean
from copydesk_core.library import files
from copydesk_core.library.document import Document
from copydesk_core.library.pages import Pages


def read_path(path: Path, left_out: list[str]) -> Iterator[tuple[str, Document]]:
    """Each document after its origin. A file is named by its own name, and one in a folder by its path from there."""
    folder, found = (path, files.walk(path, left_out)) if path.is_dir() else (path.parent, [path])
    for file in found:
        name = file.relative_to(folder)
        try:
            yield clean(str(folder.resolve() / name)), files.read_file(file, name.as_posix())
        except BadInput as error:
            left_out.append(str(error))


def read_urls(urls: list[str], allow_hosts: list[str], left_out: list[str]) -> Iterator[tuple[str, Document]]:
    found: dict[str, Document] = {}

    async def read(pages: Pages, url: str) -> None:
        try:
            found[url] = await pages.read(url)
        except BadInput as error:
            left_out.append(str(error))

    async def read_all() -> None:
        pages = Pages(allow_hosts, InThread())
        try:
            await asyncio.gather(*(read(pages, url) for url in dict.fromkeys(clean(urls))))
        finally:
            await pages.close()

    if urls:
        finish(read_all())
    # Addresses that differ only in a token may lead to different documents.
    digests: dict[str, list[str]] = {}
    for page in filter(None, map(found.get, clean(urls))):
        if page.digest not in (same_name := digests.setdefault(page.source, [])):
            same_name.append(page.digest)
            name = f"{page.source}#{len(same_name)}" if len(same_name) > 1 else page.source
            yield name, replace(page, source=name)
