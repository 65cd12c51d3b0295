"""The named statements of the `.sql` files in this folder."""

from pathlib import Path

from copydesk_core.base.statements import load

SQL = load(Path(__file__).parent.glob("*.sql"))
