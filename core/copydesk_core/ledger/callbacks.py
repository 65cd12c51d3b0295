"""The secret that signs callbacks."""

from copydesk_core.ledger import SQL, Database
from copydesk_core.settings.loading import Settings


def webhook_secret(database: Database, settings: Settings) -> str:
    """The one in the settings, or else the hub's own. That is in Postgres, so that all workers agree on it."""
    return settings.webhook_secret or str(database.run(SQL["generated_webhook_secret"])[0]["secret"])
