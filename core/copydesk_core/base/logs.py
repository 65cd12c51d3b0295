"""A service's log, on stderr."""

import logging
import sys
from collections.abc import Callable
from typing import Any

import structlog

from copydesk_core.base.addresses import strip_credentials


def configure_logging(
    format: str | None,
    quiet: bool,
    *additions: structlog.typing.Processor,
    redact: Callable[[str], str] = strip_credentials,
) -> None:
    def without_secrets(_logger: object, _level: str, entry: structlog.typing.EventDict) -> structlog.typing.EventDict:
        return {name: _redacted(value, redact) for name, value in entry.items()}

    as_json = format == "json" if format else not sys.stderr.isatty()
    common: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso" if as_json else "%Y-%m-%d %H:%M:%S", utc=as_json),
        *additions,
    ]
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *common,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )
    # Plain tracebacks: the fancy ones print local variables, which may hold a key.
    renderer = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback, pad_event_to=0
    )
    last: list[structlog.typing.Processor] = [
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.format_exc_info,
        without_secrets,
        structlog.processors.JSONRenderer(ensure_ascii=False) if as_json else renderer,
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=last, foreign_pre_chain=common))
    logging.captureWarnings(True)
    handler.addFilter(_without_outage_tracebacks)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("copydesk_worker").setLevel(logging.WARNING if quiet else logging.INFO)
    # The heartbeat reports an outage once; the pool would repeat it for every connection.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


def _redacted(value: Any, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _redacted(item, redact) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_redacted(item, redact) for item in value]
    if value is None or isinstance(value, int | float):
        return value
    return redact(value if isinstance(value, str) else repr(value))


def _without_outage_tracebacks(record: logging.LogRecord) -> bool:
    """Celery attaches a traceback to a lost connection, which it mends by itself."""
    if record.name.startswith(("celery", "kombu")) and record.levelno < logging.CRITICAL:
        record.exc_info = None
    return True
