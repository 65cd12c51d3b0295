"""Where evidence comes from: the library, web search and pages."""

from copydesk_worker.services.search.entry import search_provider
from copydesk_worker.services.search.types import WebResult

__all__ = ["WebResult", "search_provider"]
