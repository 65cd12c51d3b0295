"""Reads a refusal for the feature that the endpoint lacks."""

import re
from collections.abc import Container
from typing import Any

from copydesk_core.settings.models import Dialect
from copydesk_worker.services.chat.request import Request

_NO = r"(not (currently |yet )?(support|allow|permit|enabled|available)|n't support|unsupported|unrecogni[sz]ed"
_NO += r"|unknown (field|param|arg)|extra_forbidden|不支持)"
_TOOLS = r"(\btools?\b|tool[ _]?(use|call)|function[ _]?call|工具|函数调用)"

# The narrowest come first: a refusal of `tool_choice` also speaks of tools.
_LESSONS: list[tuple[str, str, Any]] = [
    (r"stream_options|include_usage", "stream_options", False),
    (r"max_completion_tokens", "max_tokens_field", "max_tokens"),
    (rf"max_completion_tokens.{{0,10}} instead|{_NO}.{{0,30}}max_tokens", "max_tokens_field", "max_completion_tokens"),
    (r"reasoning_content", "echo_reasoning", True),
    (r"reasoning_content", "echo_reasoning", False),
    (r"enable-auto-tool-choice|tool-call-parser|--jinja", "tools", "text"),
    (r"tool[ _]choice|parallel_tool_calls", "tool_choice", False),
    (r"response_format|json_schema|json_object|json mode|structured output|grammar", "constrained", False),
    (rf"(system|developer instruction).{{0,30}}{_NO}|{_NO}.{{0,30}}system", "system_messages", False),
    (r"alternat|successive|consecutive|system message must|first message", "alternate_roles", True),
    (r"\brole.{0,60}(tool|should be|must be)|tool.{0,20}(role|message)|only user.{0,30}roles", "tool_messages", False),
    # Templates that count turns leave no place for a tool's.
    (r"alternat", "tool_messages", False),
    (rf"{_NO}.{{0,60}}{_TOOLS}|{_TOOLS}.{{0,60}}{_NO}|support tool use", "tools", "text"),
    (r"content.{0,60}(nil|null|none|string|required)", "null_content", False),
    (r"(content|text).{0,60}(empty|nil|at least 1|too short)|empty.{0,30}(content|text)", "null_content", True),
    (rf"{_NO}.{{0,40}}\bstream|\bstream.{{0,40}}{_NO}|verified to stream", "stream", False),
]


def lesson_from(
    refusal: str, asked: Request, sent: dict[str, Any], dialect: Dialect, tried: Container[str]
) -> dict[str, Any]:
    """The setting to change, if the refusal names one that would make this request different."""
    for pattern, key, value in _LESSONS:
        if key in tried or getattr(dialect, key) == value or not re.search(pattern, refusal, re.I | re.S):
            continue
        if key == "max_tokens_field":
            # The cap may be one that a budget added on the way out.
            matters = dialect.max_tokens_field in sent
        elif key in ("stream", "stream_options"):
            matters = dialect.stream
        else:
            matters = asked.body(dialect.model_copy(update={key: value})) != asked.body(dialect)
        if matters:
            return {key: value}
    return {}
