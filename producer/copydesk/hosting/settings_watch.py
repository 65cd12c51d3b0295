"""A worker reads its settings and keys once. So `up` and `run` watch them, and replace theirs after an edit."""

from typing import Any

from copydesk.terminal import say
from copydesk_core.base.errors import BadInput
from copydesk_core.library.embeddings import chat_models
from copydesk_core.settings.loading import SHARED_BY_WORKERS, Settings, environment, load_settings


class SettingsWatch:
    def __init__(self, settings: Settings) -> None:
        self._has_a_model = bool(chat_models(settings.models))
        self._in_use = _used_by_workers(settings)
        self._last_seen: dict[str, Any] | str = self._in_use
        self._complaint = ""

    def changed(self) -> bool:
        """True once for each edit that a worker can start with."""
        before, self._last_seen = self._last_seen, self._read()
        now = self._last_seen
        # It takes two looks that agree, since a file may be read while it is being saved.
        if now != before:
            return False
        if isinstance(now, str):
            if now != self._complaint:
                say(f"Warning: the worker keeps its old settings. {now}", "yellow")
            self._complaint = now
            return False
        self._complaint = ""
        if now == self._in_use:
            return False
        names = ", ".join(sorted(name for name in now | self._in_use if now.get(name) != self._in_use.get(name)))
        say(f"Settings have changed ({names}). The worker finishes the steps in hand, and starts again.")
        self._in_use = now
        self._has_a_model = self._has_a_model or bool(chat_models(now["models"]))
        return True

    def _read(self) -> dict[str, Any] | str:
        """What a new worker would use, or why there should be none."""
        try:
            settings = load_settings()
            used = _used_by_workers(settings)
        except BadInput as error:
            return str(error)
        models = chat_models(settings.models)
        # The small local model would take over the batch.
        if self._has_a_model and not models:
            return "The new ones name no model."
        for name, entry in models.items():
            if entry.api_key_env and entry.api_key_env not in used:
                return f"Model {name!r} needs {entry.api_key_env}, which is not set."
        return used


def _used_by_workers(settings: Settings) -> dict[str, Any]:
    env = environment()
    keys = {name: env[name] for name in settings.key_variables() if name in env}
    return keys | {name: getattr(settings, name) for name in SHARED_BY_WORKERS}
