"""WordPress, through its REST API."""

from copydesk_worker.services.sites.wordpress.site import WordPress

__all__ = ["WordPress"]
