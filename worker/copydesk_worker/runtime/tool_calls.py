"""Puts each call of a tool, in any workflow, on the job's timeline."""

import json
import time
from collections.abc import Callable
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langgraph.errors import GraphBubbleUp
from psycopg.types.json import Json

from copydesk_worker.execution.tracking import Suspended
from copydesk_worker.runtime.attempt import Attempt
from copydesk_worker.upstream.tasks import outermost_task

_LONGEST_INPUT = 300


class ToolCalls(BaseCallbackHandler):
    run_inline = True
    ignore_chain = ignore_llm = ignore_chat_model = ignore_retriever = True

    def __init__(self, attempt: Attempt, redact: Callable[[str], str]) -> None:
        self._attempt, self._redact = attempt, redact
        self._open: dict[UUID, tuple[float, dict[str, Any]]] = {}

    def on_tool_start(self, serialized: dict[str, Any], input_str: str, *, run_id: UUID, **given: Any) -> None:
        inputs = given.get("inputs")
        text = input_str if inputs is None else json.dumps(inputs, ensure_ascii=False, default=str)
        data = {"name": serialized["name"], "input": self._redact(text)[:_LONGEST_INPUT]}
        self._open[run_id] = time.monotonic(), data | {"task": outermost_task(given.get("metadata") or {})}

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        self._record(run_id, "error" if getattr(output, "status", None) == "error" else "success")

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        # A call that was interrupted has not ended: it is made again.
        if not isinstance(error, GraphBubbleUp | Suspended):
            self._record(run_id, "error")

    def _record(self, run_id: UUID, status: str) -> None:
        began, data = self._open.pop(run_id)
        data |= {"status": status, "seconds": round(time.monotonic() - began, 3)}
        self._attempt.save_later(self._attempt.statement("record_tool_call", call=str(run_id), data=Json(data)))
