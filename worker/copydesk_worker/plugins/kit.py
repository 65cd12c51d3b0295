"""Everything that a workflow gets from copydesk."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from langchain.agents.middleware import AgentMiddleware
from langchain_core.tools import BaseTool
from langchain_openai import ChatOpenAI
from langgraph.store.base import BaseStore, Op, Result
from langgraph.types import interrupt

from copydesk_core.base.errors import BadInput
from copydesk_core.base.process_pool import Runner
from copydesk_core.jobs.artifacts import MAX_ARTIFACT_MB, checked_name
from copydesk_core.library.document import Document
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.models import ModelSettings
from copydesk_core.store.records import Index
from copydesk_worker.context import HOLD_KEY, EarlierJob, RunningJob, from_thread, job_context
from copydesk_worker.execution import levels
from copydesk_worker.plugins import hooks
from copydesk_worker.services.chat.endpoints import Endpoints
from copydesk_worker.services.chat.role_model import Complete, role_model
from copydesk_worker.services.images.resizing import Picture
from copydesk_worker.services.search.types import WebResult
from copydesk_worker.services.sites import Inventory, Publishing
from copydesk_worker.skills import built_in
from copydesk_worker.skills.registry import Skills

if TYPE_CHECKING:
    from copydesk_worker.services.library.search import Library


class Research(Protocol):
    @property
    def pool(self) -> Runner: ...

    async def search(
        self, query: str, *, providers: Sequence[str], language: str, limit: int = 5
    ) -> list[WebResult]: ...

    async def read(self, url: str, language: str | None = None) -> Document: ...

    async def needs_credentials(self, url: str) -> bool: ...

    async def allow(self, urls: Iterable[str]) -> None: ...

    async def is_allowed(self, url: str) -> bool: ...


class Pictures(Protocol):
    async def make(self, entry: str, prompt: str) -> Picture: ...


class Allowance(NamedTuple):
    """Each is None where nothing limits it."""

    tpm: int | None
    """Of the role's entry, or the lowest of those that share its `limit`."""
    tokens: int | None = None
    """What is left of the job's budget or, if that is less, of its even share of its batch's."""
    cost: float | None = None


class Kit:
    """`model`, `skill`, `middleware`, `settings` and `store` serve while a graph is built; the rest, in its nodes."""

    def __init__(
        self,
        settings: Settings,
        endpoints: Endpoints,
        complete: Complete,
        research: Research,
        library: "Library",
        pictures: Pictures,
        publishing: Publishing,
        inventory: Inventory,
    ) -> None:
        self.research = research
        self.library = library
        self.pictures = pictures
        self.publishing = publishing
        self.inventory = inventory
        self.artifacts = Artifacts()
        self.store = Store()
        self._complete = complete
        self._max_state_mb = settings.max_state_mb
        self._plugin_tables = settings.plugin
        self._endpoints = endpoints
        self._models: dict[str, ChatOpenAI] = {}
        self._skills = Skills(built_in.skills(self, settings.python), settings.mcp, endpoints.redact, research.allow)

    def model(self, role: str = "default") -> ChatOpenAI:
        """A chat model. Each call goes to the entry that the running job's profile gives this role."""
        if role not in self._models:
            self._models[role] = role_model(role, self._complete)
        return self._models[role]

    def model_settings(self, role: str = "default") -> ModelSettings:
        """The entry behind a role in the running job, for a prompt that must fit its `context`."""
        return self._endpoints.resolve(role, self.job.profile).settings

    def has_own_model(self, role: str) -> bool:
        """Whether the job's profile names an entry for the role, or an entry is named like it."""
        return role in self.job.profile.models or role in self._endpoints.by_name

    async def allowance(self, role: str = "default") -> Allowance:
        """What a role's calls may come to, for a workflow that can make do with shorter prompts."""
        entry, run = self._endpoints.resolve(role, self.job.profile), job_context().run
        limit = entry.settings.limit or entry.name
        sharing = (
            each.settings for name, each in self._endpoints.by_name.items() if (each.settings.limit or name) == limit
        )
        (left,) = await run.query("budget_left") if run and run.budgeted else [{}]
        return Allowance(min((each.tpm for each in sharing if each.tpm), default=None), **left)

    def settings(self, name: str) -> dict[str, Any]:
        """This worker's table `[plugin.NAME]`, which is empty if there is none."""
        return deepcopy(self._plugin_tables.get(name, {}))

    def skill(self, name: str) -> BaseTool:
        """A tool with its time limit and its cap on output, which reports a failure in place of raising it."""
        return self._skills.named(name)

    @property
    def skills(self) -> list[BaseTool]:
        """Those that the job's input lists as `skills`, or else its profile."""
        picked = self.job.input.get("skills")
        names = picked if isinstance(picked, list) else self.job.profile.skills
        return [self.skill(name) for name in self._skills.expanded(map(str, names))]

    @property
    def middleware(self) -> list[AgentMiddleware[Any, Any]]:
        """What plug-ins have added, for `create_agent`."""
        return list(hooks.MIDDLEWARE)

    @property
    def job(self) -> RunningJob:
        return job_context().job

    def with_credentials(self, url: str) -> str:
        """An address of the job's as it was given, for a request of your own. Keep it out of the graph's state."""
        return next(iter(job_context().given.originals(url)), url)

    async def earlier_jobs(self, limit: int = 50) -> list[EarlierJob]:
        """The latest jobs that were done before this one in its series (see `serial_by`), the oldest first."""
        return await job_context().data.earlier_jobs(limit)

    def hold(self, reason: str, result: Any) -> Any:
        """Hold the job for a person, with its result so far. Give this a node of its own, like any interrupt."""
        if not isinstance(reason, str) or not reason.strip():
            raise BadInput(f'The reason for a hold is a word, as in kit.hold("legal", result), and not {reason!r}.')
        return interrupt({HOLD_KEY: reason, "result": result})

    def defer(self, until: datetime | timedelta) -> None:
        """Give up the slot until then, and run this node again from its start. A time that has come returns at once.

        A duration counts from when the step first came to this call.
        """
        levels.defer(until)


class Artifacts:
    """As in LangChain, the methods that start with `a` are for `async def` nodes."""

    async def aput(self, name: str, data: bytes | str) -> str:
        """Store a file with the job, in place of any of the same name. Returns the name."""
        content = data.encode() if isinstance(data, str) else bytes(data)
        if len(content) > MAX_ARTIFACT_MB * 2**20:
            raise BadInput(f"The artifact {name!r} is larger than {MAX_ARTIFACT_MB} MB.")
        await job_context().data.put_artifact(checked_name(name), content)
        return name

    async def aget(self, name: str) -> bytes | None:
        return await job_context().data.artifact(name)

    def put(self, name: str, data: bytes | str) -> str:
        return from_thread(self.aput(name, data))

    def get(self, name: str) -> bytes | None:
        return from_thread(self.aget(name))


class Store(BaseStore):
    """A graph holds this from the start, and each operation goes through the job that is running."""

    supports_ttl = True
    index: Index | None = None
    """Without one, it is searched by words."""

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return from_thread(self.abatch(ops))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await job_context().data.use_store(list(ops), self.index)
