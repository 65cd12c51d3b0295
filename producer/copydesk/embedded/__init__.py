"""The embedded servers, for a user who has configured none. Each runs for as long as some command uses it."""

from copydesk.embedded.model_server import LocalModel, model
from copydesk.embedded.postgres_server import postgres
from copydesk.embedded.redis_server import redis

__all__ = ["LocalModel", "model", "postgres", "redis"]
