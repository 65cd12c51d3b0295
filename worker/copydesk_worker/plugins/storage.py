"""What a job keeps beside its state: its own files, and the store that all jobs share."""

from collections.abc import Iterable

from langgraph.store.base import BaseStore, Op, Result

from copydesk_core.base.errors import BadInput
from copydesk_core.jobs.artifacts import MAX_ARTIFACT_MB, checked_name
from copydesk_worker.context import from_thread, job_context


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

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return from_thread(self.abatch(ops))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await job_context().data.use_store(list(ops))
