"""The parts of LangGraph's msgpack format that it does not export."""

from langgraph.checkpoint.serde._msgpack import SAFE_MSGPACK_TYPES
from langgraph.checkpoint.serde.jsonplus import _msgpack_default as stock_ext
from langgraph.checkpoint.serde.jsonplus import _send_from_args as send_from
from langgraph.checkpoint.serde.types import _DeltaSnapshot as DeltaSnapshot
from langgraph.checkpoint.serde.types import _TranscriptRef as TranscriptRef

__all__ = ["SAFE_MSGPACK_TYPES", "DeltaSnapshot", "TranscriptRef", "send_from", "stock_ext"]
