"""A kit and a run that live in memory, and reach no server."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, TypeVar, cast

from langgraph.store.base import Op, Result
from langgraph.store.memory import InMemoryStore

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.jobs.records import Hit
from copydesk_core.library.passages import split
from copydesk_core.library.ranking import rank
from copydesk_core.net.given_addresses import Given
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.python import PythonSettings
from copydesk_worker.context import EarlierJob, RunningJob, send_to_loop
from copydesk_worker.plugins.kit import Kit
from copydesk_worker.services.chat.endpoints import Endpoints
from copydesk_worker.services.chat.role_model import Complete
from copydesk_worker.services.chat.types import Reply
from copydesk_worker.services.images import NoPicture, Picture
from copydesk_worker.testing.research import OfflineResearch

T = TypeVar("T")


class OfflineRun:
    """The part of a `Run` that a kit uses. The rest is the chat client's."""

    def __init__(self, job: RunningJob, documents: Mapping[str, str], earlier: Sequence[EarlierJob]) -> None:
        self.given = Given(job.input, job.profile.model_dump())
        self.job = replace(job, input=strip_credentials(job.input))
        self.artifacts: dict[str, bytes] = {}
        self.store = InMemoryStore()
        self._earlier = list(earlier)
        self._loop = asyncio.get_running_loop()
        self._documents = {
            name: [Hit(id=0, text=passage, source=name, title=name, score=0) for _, passage in split(text)]
            for name, text in documents.items()
        }

    def from_thread(self, coroutine: Coroutine[Any, Any, T]) -> T:
        return send_to_loop(coroutine, self._loop).result()

    async def put_artifact(self, name: str, data: bytes) -> None:
        self.artifacts[name] = data

    async def artifact(self, name: str) -> bytes | None:
        return self.artifacts.get(name)

    async def use_store(self, ops: Sequence[Op]) -> list[Result]:
        return await self.store.abatch(ops)

    async def earlier_jobs(self, limit: int) -> list[EarlierJob]:
        return self._earlier[-limit:]

    async def has_document(self, source: str | None) -> bool:
        return source in self._documents if source else bool(self._documents)

    async def leading_passages(self, sources: Sequence[str], limit: int | None) -> list[Hit]:
        chosen = (hits for name, hits in self._documents.items() if not sources or name in sources)
        return [hit for turn in zip_longest(*chosen) for hit in turn if hit][:limit]

    async def search(self, query: str, limit: int, sources: Sequence[str]) -> list[Hit]:
        hits = await self.leading_passages(sources, None)
        (best,) = rank([hit.text for hit in hits], [query], limit)
        return [hits[place].model_copy(update={"score": score}) for place, score in best]


class _OfflinePictures:
    async def make(self, entry: str, prompt: str) -> Picture:
        raise NoPicture("there is no image service here")


async def _no_model(role: str, request: dict[str, Any]) -> Reply:
    raise JobFailure(Code.MODEL_NOT_CONFIGURED, "There is no model here.")


def offline_kit(
    complete: Complete = _no_model, pages: Mapping[str, str] | None = None, python: PythonSettings | None = None
) -> Kit:
    endpoints = Endpoints({"default": ModelSettings(base_url="http://offline.invalid", name="offline")})
    settings = Settings(python=python or PythonSettings())
    return Kit(settings, endpoints, complete, cast(Any, OfflineResearch(pages or {})), cast(Any, _OfflinePictures()))
