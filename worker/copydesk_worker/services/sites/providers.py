"""The kinds of site that this worker knows, by the name that `provider` gives them."""

import inspect
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel

from copydesk_core.base.errors import BadInput, Code, JobFailure
from copydesk_core.base.validation import Closed, unknown, validate
from copydesk_core.net.hosts import is_public_address
from copydesk_core.settings.sites import SiteEntry
from copydesk_worker.services.sites.interface import Site

S = TypeVar("S", bound=type[Site])

_PROVIDERS: dict[str, tuple[type[Site], type[BaseModel]]] = {}


def publisher(provider: str, *, settings: type[BaseModel] = Closed) -> Callable[[S], S]:
    """Serve each `[sites.NAME]` that has this `provider` with a `Site`. `settings` is the model of its own keys."""
    if not isinstance(provider, str):
        raise BadInput('a publisher needs a name, as in @publisher("acme")')
    if not (isinstance(settings, type) and issubclass(settings, BaseModel)):
        raise BadInput(f"the settings of publisher {provider!r} must be a pydantic model")

    def register(kind: S) -> S:
        if not (isinstance(kind, type) and issubclass(kind, Site)):
            raise BadInput(f"publisher {provider!r} must be a subclass of Site")
        for name in (*sorted(Site.__abstractmethods__), "prepare", "timezone"):
            method, yields = inspect.unwrap(getattr(kind, name)), name == "list"
            is_async = inspect.isasyncgenfunction if yields else inspect.iscoroutinefunction
            if name in kind.__abstractmethods__ or not is_async(method):
                raise BadInput(f"publisher {provider!r} needs `async def {name}`{', which yields posts' * yields}")
        if _PROVIDERS.setdefault(provider, (kind, settings))[0] is not kind:
            raise BadInput(f"publisher {provider!r} is already registered")
        return kind

    return register


def open_site(name: str, entry: SiteEntry) -> Site:
    """Sends no request. Raises if this worker lacks the provider or a secret, or if the provider's keys are wrong."""
    try:
        if entry.provider not in _PROVIDERS:
            raise BadInput(f"{unknown('provider', entry.provider, _PROVIDERS)}. Is its module in `plugins`?")
        kind, model = _PROVIDERS[entry.provider]
        known = [field.alias or key for key, field in model.model_fields.items()]
        own = {key: value for key, value in entry if key in known or key not in SiteEntry.model_fields}
        if stray := next((key for key in own if key not in known), None):
            raise BadInput(unknown("key", stray, [*known, *SiteEntry.model_fields]))
        settings = validate(model, own)
        if unstated := [key for key, value in settings if key.endswith("_env") and value and key not in own]:
            # Only a variable that the settings name is hidden in logs, and handed to nodes.
            raise BadInput(f"{unstated[0]}: is missing")
    except BadInput as error:
        raise JobFailure(Code.SITE_NOT_CONFIGURED, f"sites.{name}: {error}") from None
    secrets, url = entry.secrets(), str(own.get("url"))
    if unset := [key for key, secret in secrets.items() if not secret]:
        message = f"The variable that sites.{name}.{unset[0]} names is not set on this worker."
        raise JobFailure(Code.SITE_NOT_CONFIGURED, message)
    if secrets and url.strip().lower().startswith("http://") and is_public_address(_origin(url)):
        message = f"sites.{name}.url must start with https://, or its password would cross the internet as text."
        raise JobFailure(Code.SITE_NOT_CONFIGURED, message)
    return kind(name, settings, secrets, entry.timeout)


def _origin(url: str) -> str:
    """An address with a login or a token in it does not count as public, though its host is."""
    return f"http://{urlsplit(url.strip()).netloc.rpartition('@')[2]}/"
