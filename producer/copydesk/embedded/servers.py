"""The servers that a command uses: the configured ones, or else the embedded ones, started on first use."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property

from copydesk import embedded
from copydesk.embedded import disk
from copydesk.embedded.projects import Project, unclaimed_notice
from copydesk.terminal import say
from copydesk_core.base.errors import BadInput, DiskFull, Unavailable
from copydesk_core.ledger import Database, migrate
from copydesk_core.settings.loading import Settings

# For all the threads that share a client, and so for the whole HTTP API.
MOST_CONNECTIONS = 8
# Each holds 5 to 10 MB in Postgres.
_IDLE_SECONDS = 5


class Servers(ExitStack):
    """Leaving it lets go of the embedded servers, which stop if no other command uses them."""

    def __init__(self, settings: Settings, project: Project | None = None, *, quiet: bool = False) -> None:
        super().__init__()
        self.settings = settings
        self.project = project or Project(settings.home)
        self._quiet = quiet
        self._database: Database | None = None
        self._opening = threading.Lock()

    @cached_property
    def database_url(self) -> str:
        self._refuse_if_remote()
        if self.settings.database_url:
            return self.settings.database_url
        if not self._quiet and (notice := unclaimed_notice(self.settings.home)):
            say(notice)
        return self.enter_context(embedded.postgres(self.settings.home, self.project.data))

    @cached_property
    def redis_url(self) -> str:
        self._refuse_if_remote()
        return self.settings.redis_url or self.enter_context(embedded.redis(self.settings.home, self.project.data))

    @cached_property
    def local_model(self) -> embedded.LocalModel:
        return self.enter_context(embedded.model(self.settings.home, self.settings.local_model))

    @property
    def database(self) -> Database:
        """The ledger, with its schema up to date."""
        with self._opening:
            if not self._database:
                database = self.unmigrated()
                migrate(database)
                self._database = database
            return self._database

    def unmigrated(self) -> Database:
        """The ledger, with its schema as it is."""
        return self.enter_context(closing(Database(self.database_url, MOST_CONNECTIONS, _IDLE_SECONDS)))

    @property
    def disk_is_full(self) -> bool:
        """Only the embedded Postgres's can be seen from here."""
        return not self.settings.database_url and disk.is_full(self.settings.home)

    @contextmanager
    def blaming_a_full_disk(self) -> Iterator[None]:
        """A Postgres that has crashed for want of room only refuses connections."""
        try:
            yield
        except Unavailable:
            if self.disk_is_full:
                raise DiskFull from None
            raise

    def make_room_to_delete(self) -> bool:
        """Before Postgres is asked for, which may not start otherwise. True if room is short."""
        if self.settings.database_url or not disk.is_short(self.settings.home):
            return False
        if self.disk_is_full and (data := self.project.find()):
            disk.spend_reserve(data)
        disk.set_thrifty(self.database, True)
        return True

    def _refuse_if_remote(self) -> None:
        """Or else a laptop would start an empty system of its own, and seem to have lost every job."""
        if self.settings.url:
            raise BadInput(
                "This does not work through the HTTP API. Run it on the server, or unset url (COPYDESK_URL) "
                "to use this machine's own copydesk."
            )
