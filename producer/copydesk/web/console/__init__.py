"""The web console: pages for editors and operators, served beside the API."""

from pathlib import Path

from copydesk_core.base.statements import load

CONSOLE_SQL = load([Path(__file__).with_name("console.sql")])
