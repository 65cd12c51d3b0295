"""A kit and a job's data that live in memory, and reach no server."""

import sys
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from langgraph.store.base import Op, Result, SearchItem, SearchOp
from langgraph.store.memory import InMemoryStore

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.content.article import Post
from copydesk_core.content.declared import checked
from copydesk_core.content.inputs import AcceptedArticle
from copydesk_core.inventory.records import SiteSync
from copydesk_core.jobs.records import Hit, Match
from copydesk_core.library.formats import of_text
from copydesk_core.library.ranking import rank
from copydesk_core.library.search import Query
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.mcp import McpSettings
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.python import PythonSettings
from copydesk_core.settings.secrets import redactor_of
from copydesk_core.store.fields import words
from copydesk_core.store.records import WHOLE, Index
from copydesk_worker.context import EarlierJob
from copydesk_worker.plugins.kit import Kit
from copydesk_worker.services.chat.endpoints import Endpoints
from copydesk_worker.services.chat.role_model import Complete
from copydesk_worker.services.chat.types import Completion
from copydesk_worker.services.images.resizing import NoPicture, Picture
from copydesk_worker.services.library.search import Library
from copydesk_worker.services.sites import Article, Inventory, Publishing
from copydesk_worker.testing.research import OfflineResearch


class OfflineData:
    def __init__(self, documents: Mapping[str, str], earlier: Sequence[EarlierJob]) -> None:
        self.artifacts: dict[str, bytes] = {}
        self.store = InMemoryStore()
        self._earlier = list(earlier)
        self._documents = {name: _hits(name, text) for name, text in documents.items()}

    async def put_artifact(self, name: str, data: bytes) -> None:
        self.artifacts[name] = data

    async def artifact(self, name: str) -> bytes | None:
        return self.artifacts.get(name)

    async def use_store(self, ops: Sequence[Op], index: Index | None) -> list[Result]:
        results = await self.store.abatch(ops)
        return [
            self._by_words(op) if isinstance(op, SearchOp) and op.query else each
            for op, each in zip(ops, results, strict=True)
        ]

    def _by_words(self, op: SearchOp) -> list[SearchItem]:
        items = self.store.search(op.namespace_prefix, filter=op.filter, limit=sys.maxsize)
        (best,) = rank([words(each.value, WHOLE) for each in items], [op.query or ""], len(items))
        scores = dict(best)
        for place, item in enumerate(items):
            item.score = min(scores.get(place, 0), 1)
        return [items[n] for n in sorted(range(len(items)), key=lambda n: -scores.get(n, 0))][op.offset :][: op.limit]

    async def earlier_jobs(self, limit: int) -> list[EarlierJob]:
        return self._earlier[-limit:]

    async def has_document(self, source: str | None) -> bool:
        return source in self._documents if source else bool(self._documents)

    async def leading_passages(self, sources: Sequence[str], limit: int | None) -> list[Hit]:
        chosen = (hits for name, hits in self._documents.items() if not sources or name in sources)
        return [hit for turn in zip_longest(*chosen) for hit in turn if hit][:limit]

    async def passages(self, sources: Sequence[str], limit: int, start: int) -> list[Hit]:
        return [
            hit.model_copy(update={"passages": len(self._documents[name])})
            for name in sources
            for hit in self._documents.get(name, [])[max(start - 1, 0) :][: max(limit, 0)]
        ]

    async def search(self, queries: Sequence[Query], sources: Sequence[str], model: str | None) -> list[list[Hit]]:
        hits = await self.leading_passages(sources, None)
        texts = [f"{hit.title} {hit.heading} {hit.text}" for hit in hits]
        ranked = (best for each in queries for best in rank(texts, [each.text], each.limit))
        return [[hits[place].model_copy(update={"score": score}) for place, score in best] for best in ranked]


def _hits(name: str, text: str) -> list[Hit]:
    read = of_text(text, name)
    about: dict[str, Any] = {
        "title": read.title,
        "date": read.date,
        "publisher": read.publisher,
        "address": read.address,
    }
    return [
        Hit(id=0, text=passage, source=name, score=0, heading=heading, position=position, **about)
        for position, (heading, passage) in enumerate(read.passages, start=1)
    ]


class _OfflinePictures:
    async def make(self, entry: str, prompt: str) -> Picture:
        raise NoPicture("there is no image service here")


class OfflinePublishing(Publishing):
    """Takes any site's name, and notes what it was sent."""

    def __init__(self, articles: Mapping[str, Mapping[str, Any]]) -> None:
        super().__init__({}, Redactor())
        self._articles = articles
        self.sent: list[dict[str, Any]] = []

    def check(self, site: str) -> None:
        pass

    async def finished(self, job_id: str) -> Article:
        if job_id not in self._articles:
            raise JobFailure(Code.INVALID_INPUT, f"{job_id} is not a finished article. Give it in `articles`.")
        result, _ = checked(job_id, dict(self._articles[job_id]), None)
        return Article(job_id, AcceptedArticle(topic=result["title"]), result)

    async def send(self, article: Article, site: str, *, live: bool, force: bool = False) -> Post:
        self.sent.append({"site": site, "live": live, "article": article.result})
        link, status = f"https://offline.invalid/{article.slug}", "publish" if live else "draft"
        return Post(site=site, id=str(len(self.sent)), link=link, status=status, date=None, notes=[])


class _EmptySites(Inventory):
    async def repeated(self, site: str, topics: Sequence[str], **_: Any) -> list[list[Match]]:
        return [[] for _ in topics]

    async def reread(self, site: str, id: str) -> None:
        pass

    async def _sync(self, site: str, whole: bool, full: bool) -> SiteSync:
        return SiteSync(site=site)

    async def _ask(self, statement: str, **params: Any) -> list[dict[str, Any]]:
        return []


async def _no_model(role: str, request: dict[str, Any]) -> Completion:
    raise JobFailure(Code.MODEL_NOT_CONFIGURED, "There is no model here.")


def offline_kit(
    complete: Complete = _no_model,
    pages: Mapping[str, str] | None = None,
    python: PythonSettings | None = None,
    plugin: Mapping[str, Any] | None = None,
    publishing: Publishing | None = None,
    model: ModelSettings | None = None,
    mcp: Mapping[str, McpSettings] | None = None,
) -> Kit:
    settings = Settings(python=python or PythonSettings(), plugin=dict(plugin or {}), mcp=dict(mcp or {}))
    model = model or ModelSettings(base_url="http://offline.invalid", name="offline")
    endpoints, research = Endpoints({"default": model}, redactor_of(settings)), OfflineResearch(pages or {})
    sites = publishing or OfflinePublishing({})
    inventory = _EmptySites(settings, sites, research.pool, None)
    return Kit(settings, endpoints, complete, research, Library(), _OfflinePictures(), sites, inventory)
