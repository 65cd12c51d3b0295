"""The HTTP API: the operations, as routes under /v1."""
