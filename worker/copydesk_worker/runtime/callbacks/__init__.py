"""Sends callbacks from the outbox."""
