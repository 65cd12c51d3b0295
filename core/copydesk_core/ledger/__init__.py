"""The ledger in Postgres: the only truth about jobs. Its rules are in the `.sql` files and `migrations/`."""

from copydesk_core.base.postgres import Database
from copydesk_core.ledger.schema import migrate
from copydesk_core.ledger.statements import SQL

__all__ = ["SQL", "Database", "migrate"]
