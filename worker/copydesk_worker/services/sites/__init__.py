"""Puts an article on a WordPress site, once, whatever dies on the way."""

from copydesk_worker.services.sites.service import Publishing
from copydesk_worker.services.sites.wordpress.content import Article

__all__ = ["Article", "Publishing"]
