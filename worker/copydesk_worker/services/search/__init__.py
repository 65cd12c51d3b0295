"""Where evidence comes from: the library, web search and pages."""

from copydesk_worker.services.search.types import WebResult

__all__ = ["WebResult"]
