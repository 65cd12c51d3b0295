"""`@skill`, and a worker's skills by name."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from langchain_core.tools import BaseTool

from copydesk_core.base.errors import BadInput, Code, JobFailure
from copydesk_core.base.validation import instance_of, unknown
from copydesk_worker.skills.limits import Allow, Skill, within_limits

_registered: dict[str, Skill] = {}


def skill(
    tool: Any = None, /, *, timeout: float = Skill.timeout, max_chars: int = Skill.max_chars, finds_pages: bool = False
) -> Any:
    """Register a LangChain tool, or its class, under its own name. It may take the place of a built-in skill.

    With `finds_pages`, or under the name web_search, `read_page` may open the addresses in its output."""
    if tool is None:
        return partial(skill, timeout=timeout, max_chars=max_chars, finds_pages=finds_pages)
    made = instance_of(BaseTool, tool)  # type: ignore[type-abstract]
    if not re.fullmatch(r"[\w-]{1,64}", made.name, re.ASCII):
        raise BadInput(f'models take only letters, digits, "_" and "-" in the name of a tool, and not {made.name!r}')
    if made.name in _registered:
        raise BadInput(f"skill {made.name!r} is already registered")
    _registered[made.name] = Skill(made, timeout, max_chars, finds_pages or made.name == "web_search")
    return tool


class Skills:
    def __init__(self, built_in: Iterable[Skill], redact: Callable[[str], str], allow: Allow) -> None:
        self._built_in = {each.tool.name: each for each in built_in}
        self._redact, self._allow = redact, allow
        self._tools: dict[str, BaseTool] = {}

    def named(self, name: str) -> BaseTool:
        if name not in self._tools:
            known = self._built_in | _registered
            if name not in known:
                off = "The python skill is off on this worker. Its operator can set [python] enabled = true."
                message = off if name == "python" else f"This worker has an {unknown('skill', name, known)}."
                raise JobFailure(Code.SKILL_NOT_CONFIGURED, message)
            self._tools[name] = within_limits(known[name], self._redact, self._allow)
        return self._tools[name]
