"""Runs untrusted Python under bubblewrap."""

from copydesk_worker.skills.sandbox.runner import NoSandbox, Outcome, Sandbox

__all__ = ["NoSandbox", "Outcome", "Sandbox"]
