"""What a plug-in's author needs."""

from copydesk_core.base.errors import JobFailure
from copydesk_core.library.pages import Unreadable
from copydesk_worker.plugins.article_steps import article_step
from copydesk_worker.plugins.hooks import handler, middleware
from copydesk_worker.plugins.kit import Kit
from copydesk_worker.plugins.prompts import Prompts
from copydesk_worker.plugins.registry import workflow
from copydesk_worker.services.images.resizing import NoPicture
from copydesk_worker.services.search.entry import search_provider
from copydesk_worker.services.search.types import WebResult
from copydesk_worker.services.sites import (
    Article,
    MediaLibrary,
    PostChange,
    PostPicture,
    Site,
    SiteDown,
    SitePost,
    SiteRefusal,
    publisher,
)
from copydesk_worker.skills.registry import skill

__all__ = [
    "Article",
    "JobFailure",
    "Kit",
    "MediaLibrary",
    "NoPicture",
    "PostChange",
    "PostPicture",
    "Prompts",
    "Site",
    "SiteDown",
    "SitePost",
    "SiteRefusal",
    "Unreadable",
    "WebResult",
    "article_step",
    "handler",
    "middleware",
    "publisher",
    "search_provider",
    "skill",
    "workflow",
]
