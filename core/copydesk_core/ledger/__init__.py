"""The ledger in Postgres: the only truth about jobs. Its rules are in the `.sql` files and `migrations/`."""

from pathlib import Path

from copydesk_core.base.postgres import Database
from copydesk_core.base.statements import load
from copydesk_core.ledger.schema import migrate

__all__ = ["SQL", "Database", "migrate"]

SQL = load(Path(__file__).parent.glob("*.sql"))
