"""Pictures from an image service."""

from copydesk_worker.services.images.resizing import NoPicture, Picture

__all__ = ["NoPicture", "Picture"]
