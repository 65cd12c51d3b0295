"""From a request to a good reply: shape it, send it, repair what comes back, and ask again where that can help."""

import re
from collections.abc import Container
from dataclasses import replace
from typing import Any

import structlog

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.settings.models import Dialect
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.tokens import Tokens
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.repair import repair
from copydesk_worker.services.chat.request import Request
from copydesk_worker.services.chat.stream import prompt_tokens
from copydesk_worker.services.chat.types import Completion, Send, Unusable, cap_of

log = structlog.get_logger()

_CUT_OFF = {"length", "max_tokens", "model_length", "model_context_window_exceeded"}
_FILTERED = {"content_filter", "sensitive", "safety", "refusal", "recitation", "prohibited_content"}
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


async def converse(endpoint: Endpoint, request: dict[str, Any], send: Send) -> Completion:
    """Ends in a good reply, whose tokens cover every try, or a `JobFailure`. What else `send` raises passes through."""
    asked = Request.of(request, endpoint.settings)
    spent = Tokens()
    reasks = 0
    cut_off: JobFailure | None = None
    shrunk = False
    while True:
        try:
            reply, body, as_text = await _send_learning(endpoint, asked, send)
        except Fault as fault:
            if fault.kind is not Kind.REJECTED:
                raise
            if cut_off or shrunk or fault.code != Code.CONTEXT_OVERFLOW or not asked.shrink():
                # After a cut-off it is the larger cap that was refused.
                raise cut_off or JobFailure(fault.code, str(fault)) from None
            log.warning("request shortened to fit the context", model=endpoint.name)
            shrunk = True
            continue

        spent += reply.tokens
        _warn_of_a_lost_prompt(endpoint, body, reply.tokens)
        if reply.finish_reason in _FILTERED:
            message = f"{endpoint} withheld its reply ({reply.finish_reason}). Reword the job, or use another model."
            raise JobFailure(Code.MODEL_FILTERED, message)
        cap = cap_of(body)
        # vLLM can report a turn that ran into the cap as finished.
        if reply.finish_reason in _CUT_OFF or (reply.tokens.output == cap and not reply.tokens.estimated):
            message = f"{endpoint} was cut off after {reply.tokens.output} tokens. Raise its max_tokens."
            if cut_off or not cap:
                raise JobFailure(Code.MODEL_CUT_OFF, message)
            cut_off, asked.cap = JobFailure(Code.MODEL_CUT_OFF, message), cap * 2
            continue

        try:
            return replace(repair(reply, asked, as_text=as_text), tokens=spent)
        except Unusable as problem:
            reasks += 1
            if reasks > problem.reasks:
                message = f"{endpoint} gave no usable reply in {reasks} tries. {problem}"
                raise JobFailure(Code.MODEL_BAD_REPLY, endpoint.redact(message), passing=True) from None
            asked.correct(reply, str(problem))


async def _send_learning(endpoint: Endpoint, asked: Request, send: Send) -> tuple[Completion, dict[str, Any], bool]:
    """The reply, the body that got it, and whether that offered the tools as text."""
    replaced: dict[str, Any] = {}
    while True:
        dialect = endpoint.dialect
        body = asked.body(dialect)
        try:
            return await send(body), body, dialect.tools == "text"
        except Fault as fault:
            if fault.kind is not Kind.REJECTED or fault.code != Code.MODEL_REJECTED:
                raise
            lesson = _lesson_from(fault.detail or str(fault), asked, body, dialect, tried=replaced)
            # Changes that did not help are undone, so that one bad request cannot degrade every later one.
            endpoint.dialect = endpoint.dialect.model_copy(update=lesson or replaced)
            if not lesson:
                raise
            replaced |= {key: getattr(dialect, key) for key in lesson}
            log.warning("dialect changed after a refusal", model=endpoint.name, refusal=fault.detail[:300], **lesson)


def _warn_of_a_lost_prompt(endpoint: Endpoint, body: dict[str, Any], tokens: Tokens) -> None:
    """Ollama drops what does not fit its context, and answers 200."""
    if not tokens.estimated and (expected := prompt_tokens(body)) > max(2048, 2.5 * tokens.input):
        log.warning("the server may have cut the prompt", model=endpoint.name, sent=expected, read=tokens.input)


def _lesson_from(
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
