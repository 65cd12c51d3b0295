"""A job as people, receivers and later jobs see it. Only a worker that makes a request needs it as it was typed."""

from collections.abc import Mapping
from typing import Any

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.net.given_addresses import Given

_TYPED = ("custom_id", "input", "metadata", "options", "callback_url", "cells", "label", "error")


def shown_job(job: Mapping[str, Any]) -> dict[str, Any]:
    """Any of a job's fields by name, without the credentials of their addresses."""
    shown = dict(job)
    typed = {name: job[name] for name in _TYPED if job.get(name)}
    if "cells" in typed:
        typed["cells"] = Given(job.get("input")).hide(typed["cells"])
    if job.get("result"):
        # Version 0.1.0 wrote addresses into results whole. A signed link that a plug-in made for its user stays.
        shown["result"] = Given(typed).hide(job["result"])
    return shown | strip_credentials(typed)


def shown_changes(job: Mapping[str, Any]) -> dict[str, Any]:
    """For the column `shown`."""
    typed = {name: job[name] for name in ("custom_id", "input", "metadata")}
    return {name: shown for name, value in typed.items() if (shown := strip_credentials(value)) != value}


def shown_reply(reply: Any) -> Any:
    """An editor's text is published as it was saved."""
    return reply if isinstance(reply, dict) and reply.get("action") == "edit" else strip_credentials(reply)
