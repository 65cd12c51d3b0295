"""What a plug-in's author needs."""

from copydesk_core.errors import JobFailure
from copydesk_core.pages import Unreadable
from copydesk_worker.hooks import handler, middleware, search_provider
from copydesk_worker.kit import Kit
from copydesk_worker.pictures import NoPicture
from copydesk_worker.prompts import Prompts
from copydesk_worker.registry import workflow
from copydesk_worker.research import WebResult
from copydesk_worker.skills import skill

__all__ = [
    "JobFailure",
    "Kit",
    "NoPicture",
    "Prompts",
    "Unreadable",
    "WebResult",
    "handler",
    "middleware",
    "search_provider",
    "skill",
    "workflow",
]
