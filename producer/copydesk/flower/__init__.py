"""Flower's pages and API, answered from the ledger. Celery's events know only messages, and are lost with a worker."""
