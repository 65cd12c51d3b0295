"""`@article_step`: a plug-in's step in the article team."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from copydesk_core.base.errors import BadInput

Function = TypeVar("Function", bound=Callable[..., Any])


class AddedStep(NamedTuple):
    after: str
    function: Callable[..., Any]


ARTICLE_STEPS: dict[str, AddedStep] = {}


def article_step(name: str, *, after: str = "editor") -> Callable[[Function], Function]:
    """Run a function of a `Kit` and the article so far on every article, after a built-in step or a plug-in's.

    It returns a dict or None. `markdown` replaces the text, which is then reviewed again. `findings` hold the article
    for a person. Any other key goes into the result, under `extras[name]`.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w-]{0,62}", name):
        raise BadInput('an article step needs a name of letters, digits, "_" and "-", as in @article_step("social")')
    if not isinstance(after, str):
        raise BadInput(f'article step {name!r} must name the one step that it follows, as in after="seo"')

    def register(function: Function) -> Function:
        if (known := ARTICLE_STEPS.setdefault(name, AddedStep(after, function)).function) is not function:
            raise BadInput(f"article step {name!r} is already registered by {known.__module__}")
        return function

    return register
