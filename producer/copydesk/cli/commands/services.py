"""Commands that run the system itself."""

import os
import resource
import socket
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from copydesk.terminal import complain, say
from copydesk_core.base.errors import CopydeskError

if TYPE_CHECKING:
    from copydesk.embedded.servers import Servers

Concurrency = Annotated[int | None, typer.Option(help="Jobs to hold at once.")]
AsChild = Annotated[bool, typer.Option("--child", hidden=True)]

_PORTS_TO_TRY = 50


def up(concurrency: Concurrency = None) -> None:
    """Run the servers, a worker, the console, the API and Flower. A part that dies is started again."""
    from copydesk.hosting.default_model import with_a_model
    from copydesk.hosting.supervisor import supervise
    from copydesk_core.ledger.broker import check_redis

    with _servers(concurrency=concurrency) as servers:
        servers.database.run("select")
        check_redis(servers.redis_url)
        with_a_model(servers)
        slots = [f"--concurrency={concurrency}"] if concurrency else []
        with suppress(KeyboardInterrupt):
            # Under the same name, a worker takes the place of one that died in the list of workers.
            supervise(servers, [f"--name={socket.gethostname()}", *slots])


def worker(
    concurrency: Concurrency = None,
    name: Annotated[str | None, typer.Option(help="Its name in Flower and in `workers`.")] = None,
    workflows: Annotated[
        list[str] | None, typer.Option("--workflow", metavar="NAME", help="Run only this one; may be repeated.")
    ] = None,
    child: AsChild = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Log only warnings and errors.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Only build the workflows, and say what fails.")] = False,
) -> None:
    """Run jobs. On SIGTERM or Ctrl-C it finishes the steps in hand and gives the jobs back."""
    from copydesk.hosting.children import stop_with_parent
    from copydesk.hosting.default_model import with_a_model
    from copydesk_core.settings.loading import environment, load_settings

    # Keys are read from the environment, by copydesk and by plug-ins alike.
    os.environ.update(environment())
    if check:
        with _ending_the_process():
            if child:
                stop_with_parent()
            names = from_the_worker("workflows")(load_settings(**{"workflows": workflows} if workflows else {}))
            if not quiet:
                say(f"A worker can start, with {', '.join(names)}.")
    with _ending_the_process(), _servers(child, concurrency=concurrency, workflows=workflows or None) as servers:
        urls = servers.database_url, servers.redis_url
        settings = with_a_model(servers, announce=not child)
        from_the_worker("worker")(settings, *urls, name, quiet)


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on. Default: api_host, 127.0.0.1.")] = None,
    port: Annotated[int | None, typer.Option(help="Default: api_port, 8000.")] = None,
    child: AsChild = False,
) -> None:
    """Serve the console and the HTTP API."""
    from copydesk.hosting.settings_watch import SettingsFollower
    from copydesk.web.server import serve_api
    from copydesk_core.base.logs import configure_logging
    from copydesk_core.messages.outbox import Messenger
    from copydesk_core.settings.secrets import redactor_of

    with _ending_the_process(), _servers(child, api_host=host, api_port=port) as servers:
        configure_logging(servers.settings.log_format, quiet=True, redact=redactor_of(servers.settings))
        if child:
            from copydesk.hosting.flower.server import start_flower

            _find_a_port(servers, "api")
            _find_a_port(servers, "flower")
            start_flower(servers)
        SettingsFollower(servers).start()
        Messenger(servers.database, lambda: servers.settings).start()
        serve_api(servers)


def flower() -> None:
    """Watch workers and tasks in a browser."""
    from copydesk.hosting.flower.server import serve_flower
    from copydesk_core.base.logs import configure_logging

    with _ending_the_process(), _servers() as servers:
        configure_logging(servers.settings.log_format, quiet=True)
        serve_flower(servers)


def migrate() -> None:
    """Bring the database's tables up to date. Other commands do so too, when they find it needed."""
    from copydesk_core import ledger

    with _servers() as servers:
        database = servers.unmigrated()
        applied = ledger.migrate(database) + (["checkpoints"] if from_the_worker("migrate")(database) else [])
    say(f"Applied: {', '.join(applied)}." if applied else "The database is up to date.")


def _servers(child: bool = False, **overrides: Any) -> "Servers":
    from copydesk.embedded.hub import Hub
    from copydesk.embedded.projects import refuse_if_unclaimed
    from copydesk.embedded.servers import Servers
    from copydesk.hosting.children import stop_with_parent
    from copydesk_core.base.memory import Trimmer, share_one_heap
    from copydesk_core.settings.loading import load_settings

    share_one_heap()
    Trimmer().start()
    # Each call in flight and each waiting client is an open file, and the usual soft limit is 1,024.
    with suppress(ValueError, OSError):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    if child:
        stop_with_parent()
    settings = load_settings(**{name: value for name, value in overrides.items() if value is not None})
    # Nobody reads a service's warnings, and a hub's nodes would wait for ever.
    if not (child or settings.database_url or settings.url) and (_is_a_service() or Hub.of(settings.home)):
        refuse_if_unclaimed(settings.home)
    return Servers(settings, quiet=child)


def _is_a_service() -> bool:
    """systemd sets the variable for a desktop's terminal too."""
    return "INVOCATION_ID" in os.environ and not os.isatty(0)


def _find_a_port(servers: "Servers", part: str) -> None:
    """Another project's `up` may have the usual one. A port that was asked for stays, and so does a service's."""
    settings, name = servers.settings, f"{part}_port"
    if name in settings.model_fields_set or _is_a_service():
        return
    host, usual = getattr(settings, f"{part}_host"), getattr(settings, name)
    for port in range(usual, usual + _PORTS_TO_TRY):
        with (
            suppress(OSError),
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET),
        ):
            servers.settings = settings.model_copy(update={name: port})
            return


def from_the_worker(name: str) -> Any:
    from importlib.metadata import entry_points

    return entry_points(group="copydesk.commands")[name].load()


@contextmanager
def _ending_the_process() -> Iterator[None]:
    """A normal exit would wait for threads that may never end, such as a cancelled job's synchronous node."""

    status = 0
    try:
        yield
    except KeyboardInterrupt:
        pass
    except CopydeskError as error:
        complain(error)
        status = error.exit_status
    except Exception:
        traceback.print_exc()
        status = 1
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)


COMMANDS = (up, worker, serve, flower, migrate)
