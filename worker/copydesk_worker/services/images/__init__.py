"""Pictures from an image service."""
