"""Flower's pages and API, answered from the ledger. Celery's events know only messages, and are lost with a worker."""

from pathlib import Path

from copydesk_core.base.statements import load

FLOWER_SQL = load([Path(__file__).with_name("flower.sql")])
