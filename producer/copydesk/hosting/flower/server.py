"""Flower, behind a password."""

import asyncio
import logging
import secrets
import threading
import time
from contextlib import suppress

from flower.app import Flower
from flower.options import options
from flower.urls import settings as page_settings

from copydesk.embedded.files import write_private
from copydesk.embedded.servers import Servers
from copydesk.hosting.flower.handlers import ROUTES
from copydesk.terminal import complain, say
from copydesk.web.api.metrics import Metrics
from copydesk_core.base.errors import Unavailable
from copydesk_core.ledger.broker import celery_app, check_redis
from copydesk_core.settings.loading import Settings

USER = "copydesk"
_PAUSE = 30


def start_flower(servers: Servers) -> None:
    """On a thread of the API's process, whose libraries it shares. It tries again until it can start."""

    def keep_trying() -> None:
        asyncio.set_event_loop(asyncio.new_event_loop())
        while True:
            try:
                return serve_flower(servers)
            except Unavailable as error:
                complain(error)
                time.sleep(_PAUSE)

    threading.Thread(target=keep_trying, name="Flower", daemon=True).start()


def serve_flower(servers: Servers) -> None:
    settings, redis_url = servers.settings, servers.redis_url
    check_redis(redis_url)
    database = servers.database
    password, kept = _password(settings)
    options.address = settings.flower_host
    options.port = settings.flower_port
    options.basic_auth = [f"{USER}:{password}"]
    options.tasks_columns = "name,uuid,state,result,received,runtime,worker"
    # No page reads the events of tasks.
    options.enable_events = False
    options.max_tasks = 1
    # It warns of every request without a password, and of every question that a worker does not answer.
    for name in ("flower", "tornado", "celery", "kombu"):
        logging.getLogger(name).setLevel(logging.ERROR)
    flower = Flower(capp=celery_app(redis_url), options=options, **page_settings)
    flower.settings.update(database=database, metrics=Metrics(database))
    flower.add_handlers(".*", ROUTES)
    try:
        flower.start_http_server()
    except OSError as error:
        raise Unavailable(f"Flower cannot use port {options.port}: {error.strerror}. Set flower_port.") from None
    say(f"Flower is at http://{options.address}:{options.port}. The user is {USER}, and the password is {kept}.")
    with suppress(KeyboardInterrupt):
        flower.start()


def _password(settings: Settings) -> tuple[str, str]:
    """The password, and where the user finds it. It is never printed: this output may be a log."""
    if settings.flower_password:
        return settings.flower_password, "your flower_password"
    file = settings.home / "flower-password"
    try:
        if not file.exists() or not file.read_text().strip():
            settings.home.mkdir(parents=True, exist_ok=True)
            write_private(file, secrets.token_urlsafe(18) + "\n")
        return file.read_text().strip(), f"in {file}"
    except OSError as error:
        raise Unavailable(f"Cannot keep Flower's password in {file}: {error.strerror}. Set flower_password.") from None
