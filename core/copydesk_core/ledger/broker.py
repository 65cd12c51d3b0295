"""The Celery app that producers, workers and Flower share."""

from typing import TYPE_CHECKING

from redis import Redis, RedisError
from yarl import URL

from copydesk_core.base.errors import BadInput, Unavailable

if TYPE_CHECKING:
    from celery import Celery


def celery_app(redis_url: str) -> "Celery":
    from celery import Celery  # Large, and `up` only checks Redis.

    app = Celery("copydesk", set_as_current=False, fixups=[])
    if redis_url.startswith("rediss:"):
        # Unless it is told to, Celery takes any certificate.
        url = URL(redis_url)
        redis_url = str(url.update_query({"ssl_cert_reqs": "required", "ssl_check_hostname": "true"} | dict(url.query)))
    app.conf.update(
        # Celery lets CELERY_BROKER_URL override `broker_url`, but these two come first.
        broker_url=redis_url,
        broker_read_url=redis_url,
        broker_write_url=redis_url,
        broker_transport_options={
            "socket_timeout": 5,
            "socket_connect_timeout": 2,
            "socket_keepalive": True,
            # Dispatch sends a lost message again, so a send need not wait for Redis to return,
            # and Redis need not remember what was delivered.
            "max_retries": 0,
            "ack_emulation": False,
            # Postgres decides the order. Each further step is one more list to watch for every queue.
            "priority_steps": [0],
        },
        task_publish_retry=False,
        task_ignore_result=True,
        # A late ack crashes a partly busy worker when Redis stops.
        task_acks_late=False,
        worker_disable_prefetch=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        # A full Redis answers with an error, which Celery would otherwise die of.
        broker_channel_error_retry=True,
        worker_disable_rate_limits=True,
    )
    return app


def check_redis(redis_url: str) -> None:
    try:
        with Redis.from_url(redis_url, socket_timeout=3, socket_connect_timeout=3) as redis:
            redis.ping()
    except (ValueError, TypeError):
        raise BadInput("redis_url is malformed. Check its options, and percent-encode any special character.") from None
    except RedisError as error:
        from kombu.utils.url import maybe_sanitize_url

        where = maybe_sanitize_url(redis_url)
        raise Unavailable(f"Redis at {where} is not available ({error}). Check redis_url.") from None
