"""Turns text into vectors, through an OpenAI-compatible `/v1/embeddings`."""

import math
import os
from bisect import bisect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from yarl import URL

from copydesk_core.base.errors import BadInput, Code, JobFailure, Unavailable
from copydesk_core.base.text import estimate_tokens
from copydesk_core.net.http import USER_AGENT, proxy_for
from copydesk_core.net.redaction import Redactor, secrets_in
from copydesk_core.settings.models import ModelSettings

if TYPE_CHECKING:
    from aiohttp import ClientSession

ENTRY = "embedding"
# The most that Alibaba's endpoint takes in one request. The others take more.
BATCH = 10

# Some models put any two texts close together. This one shows how close.
UNRELATED = "The night train left the station at ten past nine."

# Many models refuse a text of more than 512 tokens, and code takes more of them than is estimated.
_MOST_TOKENS = 350
_WHO = f"The embedding model (models.{ENTRY})"


class Refused(BadInput):
    """The endpoint has the model, but will not take the request. The text may be why, or the account."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Embedded:
    vectors: list[list[float]]
    """In the order of the texts."""
    tokens: int
    """Estimated where the endpoint does not say."""


class _Item(BaseModel):
    index: int = 0
    embedding: list[Annotated[float, Field(allow_inf_nan=False)]] = Field(min_length=1, max_length=16_000)


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    total_tokens: int | None = None


class _Reply(BaseModel):
    data: list[_Item]
    usage: _Usage | None = None


def chat_models(models: Mapping[str, ModelSettings]) -> dict[str, ModelSettings]:
    return {name: entry for name, entry in models.items() if name != ENTRY}


def opening(text: str) -> str:
    """As much of it as any model takes."""
    return text[: bisect(range(len(text)), _MOST_TOKENS, key=lambda last: estimate_tokens(text[: last + 1]))]


def as_stored(vector: Sequence[float]) -> dict[str, Any]:
    """For a table without pgvector: at a length of one, and with a bit for each dimension."""
    length = math.hypot(*vector) or 1
    signs = "".join("01"[bool(each > 0)] for each in vector)
    return {"vector": [round(float(each) / length, 6) for each in vector], "signs": signs}


async def despite_refusals(
    of_each: Callable[[Sequence[str]], Awaitable[list[list[float]]]], texts: Sequence[str]
) -> list[list[float]]:
    """A text that a provider's filter refuses is near to nothing, and must not fail each search that meets it."""
    try:
        return await of_each(texts)
    except (Refused, JobFailure) as failure:
        if isinstance(failure, JobFailure) and failure.code != Code.MODEL_REJECTED:
            raise
    if not (half := len(texts) // 2):
        # Two are never from the cache, so this fails if it is the endpoint that is at fault.
        return (await of_each([UNRELATED] * 2))[:1]
    return await despite_refusals(of_each, texts[:half]) + await despite_refusals(of_each, texts[half:])


async def embed(entry: ModelSettings, texts: Sequence[str], env: Mapping[str, str] = os.environ) -> Embedded:
    """Raises `Unavailable` for a fault that may pass, and `BadInput` for one that needs other settings."""
    import aiohttp  # Large, and most commands need only this module's names.

    key = env.get(entry.api_key_env, "").strip() if entry.api_key_env else ""
    if entry.api_key_env and not (key and key.isascii() and key.isprintable()):
        raise BadInput(f"The variable that models.{ENTRY}.api_key_env names is not set, or does not hold a key.")
    headers = {"User-Agent": USER_AGENT} | ({"Authorization": f"Bearer {key}"} if key else {})
    vectors, tokens = [], 0
    async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(entry.timeout)) as session:
        for start in range(0, len(texts), BATCH):
            batch = list(texts[start : start + BATCH])
            reply = await _request(session, entry, key, batch)
            vectors += [item.embedding for item in sorted(reply.data, key=lambda item: item.index)]
            usage = reply.usage or _Usage()
            tokens += usage.prompt_tokens or usage.total_tokens or sum(map(estimate_tokens, batch))
    if len(vectors) != len(texts) or len({len(vector) for vector in vectors}) > 1 or not all(map(any, vectors)):
        raise BadInput(f"{_WHO} did not give one usable vector for each text.")
    return Embedded(vectors, tokens)


async def _request(session: "ClientSession", entry: ModelSettings, key: str, texts: list[str]) -> _Reply:
    import aiohttp

    base = URL(entry.base_url)
    # A request has one Authorization header, so a key displaces a password in the address.
    url = (base.with_user(None) if key else base).with_path(f"{base.path.rstrip('/')}/embeddings", keep_query=True)
    body = {"model": entry.name, "input": texts, "encoding_format": "float", **entry.extra_body}
    try:
        async with session.post(url, json=body, proxy=proxy_for(str(url)), allow_redirects=False) as response:
            text = await response.text(errors="replace")
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unavailable(f"{_WHO} at {url.host} does not answer ({type(error).__name__}).") from None
    if response.status == 200:
        try:
            return _Reply.model_validate_json(text)
        except ValidationError:
            pass
    # Gateways quote a refused key in their errors.
    text = Redactor([key, *secrets_in([entry.base_url])])(text)
    problem = f"{_WHO} answered HTTP {response.status} with no vectors: {' '.join(text.split())[:300]}"
    if response.status in (402, 408, 429) or response.status >= 500:
        raise Unavailable(problem)
    # Some gateways send their refusals as JSON with a 200.
    if (response.status < 400 and not text.lstrip().startswith("{")) or response.status == 404:
        raise BadInput(f"{problem} Check its base_url and name.")
    raise Refused(f"{problem} Check its name, key and credit.", response.status)
