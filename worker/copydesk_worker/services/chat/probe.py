"""Finds out what a model can do, by making a few small calls through the same client as a job's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import structlog

from copydesk_core.base.errors import BadInput, JobFailure, Unavailable
from copydesk_core.base.validation import unknown
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.models import ModelSettings
from copydesk_worker.outbound.faults import Fault
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.http import model_names
from copydesk_worker.services.chat.probe_checks import Trial

_AT_ONCE = 4


def probe(settings: Settings, names: list[str], everything: bool) -> list[dict[str, Any]]:
    """One finding for each model. A name is an entry's, or else a model's at the default entry's endpoint."""
    if not settings.models:
        raise BadInput("No model is configured. Set OPENAI_BASE_URL, OPENAI_API_KEY and COPYDESK_MODEL.")
    # What the chat client would log is in the findings.
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    return asyncio.run(_probe_all([(name, _entry(settings, name)) for name in names or settings.models], everything))


def _entry(settings: Settings, name: str) -> ModelSettings:
    if name in settings.models:
        return settings.models[name]
    if "default" not in settings.models:
        raise BadInput(unknown("model", name, settings.models))
    return settings.models["default"].model_copy(update={"name": name})


@asynccontextmanager
async def _opened(name: str, entry: ModelSettings) -> AsyncIterator[Endpoint]:
    endpoint = Endpoint(name, entry)
    try:
        yield endpoint
    finally:
        await endpoint.close()


async def _probe_all(entries: list[tuple[str, ModelSettings]], everything: bool) -> list[dict[str, Any]]:
    if everything:
        gateways: dict[tuple[str, str | None], tuple[str, ModelSettings]] = {}
        for name, entry in entries:
            gateways.setdefault((entry.base_url, entry.api_key_env), (name, entry))
        entries = [(name, each) for name, entry in gateways.values() for each in await _listed(name, entry)]
    # An entry with a limit is probed alone, so that one pace covers every call.
    limited = any(entry.rpm or entry.max_concurrent or entry.limit for _, entry in entries)
    slots = asyncio.Semaphore(1 if limited else _AT_ONCE)

    async def one(name: str, entry: ModelSettings) -> dict[str, Any]:
        async with slots:
            return await _probe(name, entry)

    return await asyncio.gather(*(one(name, entry) for name, entry in entries))


async def _listed(name: str, entry: ModelSettings) -> list[ModelSettings]:
    try:
        async with _opened(name, entry) as endpoint:
            models = await model_names(endpoint)
    except Fault as fault:
        raise Unavailable(f"Cannot list the models. {fault}") from None
    if not models:
        raise Unavailable(f"The endpoint of models.{name} lists no models. Name one, as in: copydesk probe MODEL")
    return [entry.model_copy(update={"name": model}) for model in models]


async def _probe(name: str, entry: ModelSettings) -> dict[str, Any]:
    finding: dict[str, Any] = {"entry": name, "model": entry.name, "reachable": False}
    finding |= dict.fromkeys(["tools", "json", "streaming", "usage", "seconds", "problem"]) | {"settings": {}}
    try:
        async with _opened(name, entry) as endpoint:
            trial = Trial(endpoint)
            try:
                finding |= await trial.greeting()
                finding["tools"] = await trial.tools()
                finding["json"] = await trial.json()
            except (Fault, JobFailure) as error:
                finding["problem"] = f"{error}{await _name_hint(endpoint, error)}"
            finding["settings"] = {key: value for key, value in endpoint.dialect if value != getattr(entry, key)}
    except BadInput as error:
        finding["problem"] = str(error)
    return finding


async def _name_hint(endpoint: Endpoint, error: Exception) -> str:
    if str(error).startswith("Check the model's name"):
        with suppress(Fault):
            if (names := await model_names(endpoint)) and endpoint.settings.name not in names:
                hint = endpoint.redact(unknown("model", endpoint.settings.name, names))
                return f" By the endpoint's list: {hint[:300]}."
    return ""
