"""What `copydesk probe` runs: the chat client's questions, and then the reviewer's trial."""

import asyncio
from functools import partial
from typing import Any

from copydesk_core.net.given_addresses import Given
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.profiles import Profile
from copydesk_core.settings.prompts import read_templates
from copydesk_worker.context import CURRENT, JobContext, RunningJob, send_to_loop
from copydesk_worker.services.chat import probe as chat
from copydesk_worker.services.chat.role_model import Complete
from copydesk_worker.testing.offline import OfflineData, offline_kit
from copydesk_worker.workflows.article import trial


def probe(settings: Settings, names: list[str], everything: bool, profile: str | None = None) -> list[dict[str, Any]]:
    """The trial has the reviewer's prompt of `profile`."""
    prompts = {name: each for name, each in settings.profile(profile).prompts.items() if name == "reviewer"}
    return chat.probe(settings, names, everything, partial(_as_reviewer, Profile(prompts=read_templates(prompts))))


async def _as_reviewer(profile: Profile, entry: ModelSettings, complete: Complete) -> trial.Outcome:
    """In a job of its own that has no ledger, so that the request is the very one that a worker makes."""
    job, loop = RunningJob("probe", None, None, "article", 1, profile, {}, {}, {}), asyncio.get_running_loop()
    CURRENT.set(JobContext(job, Given(), OfflineData({}, []), lambda work: send_to_loop(work, loop).result()))
    return trial.outcome(await trial.ask(offline_kit(complete, model=entry), "reviewer"))
