"""`@search_provider`, and the providers that plug-ins have added."""

from collections.abc import Callable
from typing import Any, TypeVar

from copydesk_core.base.errors import BadInput

Provider = TypeVar("Provider", bound=Callable[..., Any])

SEARCH_PROVIDERS: dict[str, Callable[..., Any]] = {}


def search_provider(name: str) -> Callable[[Provider], Provider]:
    """Serve `[search.NAME]` with a function of `query`, `language` and `limit` that returns `WebResult`s."""
    if not isinstance(name, str):
        raise BadInput('a search provider needs a name, as in @search_provider("acme")')

    def register(function: Provider) -> Provider:
        if SEARCH_PROVIDERS.setdefault(name, function) is not function:
            raise BadInput(f"search provider {name!r} is already registered")
        return function

    return register
