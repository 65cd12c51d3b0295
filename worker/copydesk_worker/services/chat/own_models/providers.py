"""Where a graph's own model sends its calls, and which entry of the settings speaks for that place."""

import time
from collections.abc import Sized
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel, SecretStr
from pydantic_core import to_json

from copydesk_core.base.text import clean
from copydesk_core.net.redaction import NO_KEY, Redactor
from copydesk_core.settings.models import Limit, ModelSettings, preset_at
from copydesk_core.settings.prices import Pricer
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.metering import Meter
from copydesk_worker.outbound.rate_limit import Limiter, Limiters
from copydesk_worker.services.chat.endpoints import Endpoint, Endpoints
from copydesk_worker.services.chat.outages import TRIAL_CAP, Outages
from copydesk_worker.services.chat.own_models.reading import fault_of
from copydesk_worker.upstream.embedding_calls import EmbeddingCall
from copydesk_worker.upstream.model_calls import ModelCall

ROLE = "own"
# A key or an address may come with one job, and must not be tried for ever after.
_UNWANTED_AFTER = 300


class Provider:
    """One model at one address, with one key. An outage is its own, since the entry's key may be another."""

    def __init__(self, endpoints: Endpoints, limiter: Limiter, call: ModelCall | EmbeddingCall) -> None:
        (self.endpoint,) = endpoints.by_name.values()
        self.limiter = limiter
        self.outages = Outages(endpoints, self._trial_call)
        self.wanted_at = time.monotonic()
        self.streams_again_at = 0.0
        """A stream for watchers that fails is paid for twice, so none is tried for a while after one."""
        self._pricer = Pricer(self.endpoint.settings)
        if isinstance(call, ModelCall):
            self._greeter: BaseChatModel = call.adjusted(TRIAL_CAP, callbacks=None, cache=False, rate_limiter=None)
            self._greeting = {name: value for name, value in call.options.items() if name == "model"}

    def meter(self, call: ModelCall, cap: int | None) -> Meter:
        said = [(each.type, each.content, getattr(each, "tool_calls", None) or "") for each in call.messages]
        # What is only for tracing repeats a schema.
        options = {name: value for name, value in call.options.items() if not name.startswith("ls_")}
        prompt = to_json(clean([said, options]), fallback=_as_sent, bytes_mode="base64").decode()
        return Meter(ROLE, self.endpoint.settings.name, self._pricer, prompt, cap or 0)

    def embedding_meter(self, call: EmbeddingCall) -> Meter:
        # A word stands for each token that is sent as its number.
        texts = (
            each if isinstance(each, str) else "word" * (len(each) if isinstance(each, Sized) else 1)
            for each in call.input
        )
        return Meter(ROLE, self.endpoint.settings.name, self._pricer, "\n".join(texts), 0, "embedding")

    async def _trial_call(self, endpoint: Endpoint) -> Fault | None:
        if time.monotonic() - self.wanted_at > _UNWANTED_AFTER:
            return None
        try:
            await self._greeter.ainvoke("Hi", **self._greeting)
        except Exception as error:
            # Whatever it refuses, it is up.
            return None if (fault := fault_of(error, endpoint)).kind is Kind.REJECTED else fault
        return None


class Providers:
    def __init__(self, endpoints: Endpoints, limiters: Limiters) -> None:
        self._entries, self._limiters = endpoints.by_name, limiters
        self._known: dict[tuple[Any, ...], Provider] = {}
        self._unlisted = cache(lambda name: limiters.add(name, Limit()))
        """Without a stated limit, the fleet still shares what it learns from 429s."""

    def of(self, call: ModelCall | EmbeddingCall) -> Provider:
        address, name = call.address, call.name
        held = vars(call.model).values() if isinstance(call, ModelCall) else [SecretStr(call.key)]
        secrets = tuple(each for each in held if isinstance(each, SecretStr))
        if not (provider := self._known.get(key := (type(call), address, name, secrets))):
            now = time.monotonic()
            self._known = {key: each for key, each in self._known.items() if now - each.wanted_at < 2 * _UNWANTED_AFTER}
            provider = self._known[key] = self._new(call, address, name, [each.get_secret_value() for each in secrets])
        provider.wanted_at = time.monotonic()
        return provider

    def _new(self, call: ModelCall | EmbeddingCall, address: str, name: str, secrets: list[str]) -> Provider:
        """The entry for the same model gives its limit and its price. Any other at that address gives its limit."""
        there = [each for each in self._entries.values() if _place(each.settings.base_url) == _place(address)]
        same = next((each for each in there if each.settings.name == name), None)
        if same:
            settings = same.settings.model_copy(update={"api_key_env": None, "fallback": None})
        else:
            preset = there[0].settings.preset if there else preset_at(address)
            settings = ModelSettings.model_construct(base_url=address, name=name, preset=preset)
        shared_as = f"{name} at {_place(address)}"
        limiter = self._limiters.of_model[(same or there[0]).name] if there else self._unlisted(shared_as)
        redact = Redactor(set(secrets) - NO_KEY)
        return Provider(Endpoints({same.name if same else name: settings}, redact), limiter, call)


def _place(address: str) -> str:
    """The same for two ways to write one address."""
    parts = urlsplit(address)
    host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    return f"{host}{port}{parts.path.rstrip('/').removesuffix('/chat/completions').removesuffix('/v1')}"


def _as_sent(value: Any) -> Any:
    return value.model_json_schema() if isinstance(value, type) and issubclass(value, BaseModel) else str(value)
