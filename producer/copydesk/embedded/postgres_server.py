"""The embedded Postgres, with pgvector. It is as durable as Postgres's defaults make it."""

import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from copydesk.embedded import disk, programs
from copydesk.embedded.accounts import Account, unprivileged
from copydesk.embedded.files import write_private
from copydesk.embedded.hub import NODE_ROLE, Hub
from copydesk.embedded.shared_server import HOST, Launch, Server
from copydesk_core.base.errors import Unavailable

# The role and the database.
NAME = "copydesk"
INITDB_OPTIONS = (
    f"--username={NAME}",
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    f"--locale={'en_US.UTF-8' if sys.platform == 'darwin' else 'C.UTF-8'}",
    # Postgres's own sort order, so that an upgrade of the system's C library cannot corrupt an index.
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
    "--no-instructions",
)
_CERTIFICATE = {"ssl_cert_file": "pem", "ssl_key_file": "key"}
_ADMITTED = f"host all {NAME} {HOST}/32 scram-sha-256\nhostssl {NAME} {NODE_ROLE} all scram-sha-256\n"
# Enough for a hundred workers.
_CONNECTIONS_OF_A_HUB = 600
# Postgres keeps all of its 128 MB once it has used them. The system's own cache gives way to other programs.
_SMALL_CACHE = "--shared_buffers=40MB"


@contextmanager
def postgres(home: Path, project: Path | None = None) -> Iterator[str]:
    """Run the Postgres of a project's data folder during the block, and give the URL of its database."""
    server = Postgres(home, "postgres", project)
    with server.shared() as port:
        yield server.url(port)


class Postgres(Server):
    title = "Postgres"
    way_out = "set `database_url` to a server of your own"
    # SIGTERM would wait for every client to disconnect.
    stop_signal = signal.SIGINT

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def url(self, port: int) -> str:
        return f"postgresql://{NAME}:{self.password}@{HOST}:{port}/{NAME}" + "?sslmode=disable" * bool(
            Hub.of(self.project)
        )

    def install(self) -> None:
        self.bin = programs.databases(self.home)

    def prepare(self, port: int) -> Launch:
        account = unprivileged(self.folder, self.bin / "postgres")
        if not self.data.exists():
            self._create_data(account)
        self._remove_stale_pid_file()
        disk.keep_reserve(self.project)
        hub = Hub.of(self.project)
        hosts = ",".join(hub.listens_on(HOST)) if hub else HOST
        data = account.path_to(self.folder) / self.data.name
        command: list[str | Path] = [self.bin / "postgres", "-D", data, "-h", hosts, "-p", str(port), "-k", ""]
        return Launch([*command, *(self._for_nodes(account) if hub else [_SMALL_CACHE])], account)

    def fixed_port(self) -> int | None:
        return hub.postgres_port if (hub := Hub.of(self.project)) else None

    def _for_nodes(self, account: Account) -> list[str]:
        """Postgres reads only a key that its own user owns, so it gets copies."""
        source = Hub.folder(self.project)
        files = {name: (source / f"server.{suffix}").read_text() for name, suffix in _CERTIFICATE.items()}
        options = ["--ssl=on", f"--max_connections={_CONNECTIONS_OF_A_HUB}"]
        for name, text in (files | {"hba_file": _ADMITTED}).items():
            options.append(f"--{name}={self.hand_over(account, name, text)}")
        return options

    def answers(self, port: int) -> bool:
        try:
            # The user's PGSSLMODE is meant for other servers.
            psycopg.connect(self.url(port), connect_timeout=5, sslmode="disable").close()
        except psycopg.OperationalError as error:
            if "password authentication failed" in str(error) and self._pid_file_names(port):
                raise Unavailable(
                    f"Postgres refuses the password in {self.password_file}. "
                    f"Restore that file, or delete {self.folder} to start again with no jobs."
                ) from None
            return False
        return True

    def _create_data(self, account: Account) -> None:
        """Build the data folder aside, so that an interrupted first run leaves no half of one."""
        for abandoned in self.folder.glob("draft-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with (
            tempfile.TemporaryDirectory(prefix="draft-", dir=self.folder, ignore_cleanup_errors=True) as name,
            self.open_log() as log,
        ):
            draft = Path(name)
            data, password = (account.path_to(draft) / each for each in ("data", "password"))
            write_private(draft / password.name, self.password)
            account.give(draft / password.name)
            account.give(draft)
            initdb: list[str | Path] = [self.bin / "initdb", data, f"--pwfile={password}", *INITDB_OPTIONS]
            single: list[str | Path] = [self.bin / "postgres", "--single", "-D", data, "--exit_on_error=on"]
            if not (
                account.run(initdb, draft, log)
                and account.run([*single, "postgres"], draft, log, stdin=f"CREATE DATABASE {NAME}\n")
            ):
                raise self.failure("could not create its database")
            (draft / data.name).rename(self.data)

    def _pid_file(self) -> list[str]:
        try:
            return (self.data / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []

    def _pid_file_names(self, port: int) -> bool:
        # The sixth line, the address, is filled in only once the port is bound.
        return self._pid_file()[3:6:2] == [str(port), HOST]

    def _works_in_data(self, pid: int) -> bool:
        """A sandboxed service may see another boot id than we do, and so take a live server for dead."""
        try:
            return Path(psutil.Process(pid).cwd()) == self.data.resolve()
        except psutil.Error:
            return False

    def _remove_stale_pid_file(self) -> None:
        # We know that the server we last started is dead. Postgres would take a zombie, or a new process
        # with the same pid, for that server, and refuse to start.
        last, named = self.record(), "".join(self._pid_file()[:1])
        if last and self._works_in_data(last.pid):
            return
        # A power cut or a full disk leaves one that names no process, which Postgres never gets over.
        if not named.lstrip("-").isdecimal() or (last and named == str(last.pid)):
            (self.data / "postmaster.pid").unlink(missing_ok=True)
