"""The addresses that a job has come by, beyond those that it was given.

They are in the ledger, so that they hold on another worker and in a conversation's later turns."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from psycopg.types.json import Json

from copydesk_core.base.addresses import has_credentials
from copydesk_core.net.given_addresses import Given, page_of
from copydesk_worker.context import Run


async def remember(run: Run, urls: Iterable[str]) -> None:
    if digests := {url: _digest(url) for url in urls}:
        signed = {digest: url for url, digest in digests.items() if has_credentials(url)}
        await run.query("found_addresses", digests=list(set(digests.values())), signed=Json(signed) if signed else None)


async def is_known(run: Run, url: str) -> bool:
    known = await _known(run, url)
    return bool(known["found"]) or Given(known["earlier_inputs"]).has(url)


async def originals(run: Run, url: str) -> list[str]:
    """With the credentials that it was found with, or else that the latest turn to have some gave."""
    known = await _known(run, url)
    if known["signed"]:
        return [known["signed"]]
    return next(filter(None, (Given(input).originals(url) for input in known["earlier_inputs"])), [])


async def _known(run: Run, url: str) -> dict[str, Any]:
    (row,) = await run.query("known_address", digest=_digest(url))
    return row


def _digest(url: str) -> str:
    return sha256(ascii(page_of(url)).encode()).hexdigest()[:32]
