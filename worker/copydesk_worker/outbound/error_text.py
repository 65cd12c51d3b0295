"""A service's own words about an error, made fit for a message."""

from typing import Any

from copydesk_core.base.text import clean


def error_text(reply: Any) -> str:
    """Each service keeps its message under one or two of these names."""
    for _ in range(3):
        if isinstance(reply, dict):
            reply = next((reply[name] for name in ("error", "detail", "message", "info") if reply.get(name)), None)
    return short(reply) if isinstance(reply, str) else ""


def short(text: str) -> str:
    return str(clean(" ".join(text[:1000].split())[:160]))
