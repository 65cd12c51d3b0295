"""Flower's own queries."""

from pathlib import Path

from copydesk_core.ledger.statements import load

FLOWER_SQL = load([Path(__file__).with_name("flower.sql")])
