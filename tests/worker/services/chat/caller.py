"""The wire below the limits, in the test's own process, against the loopback server."""

import asyncio
from functools import partial

import pytest

from copydesk_core.base.errors import JobFailure
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.secrets import redactor_of
from copydesk_worker.outbound.faults import Fault
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.retries import converse
from copydesk_worker.services.chat.role_model import role_model

HELLO = {"model": "m", "messages": [{"role": "user", "content": "hello"}]}


def read(path: str, lines: int = 10) -> str:
    """Read a file."""
    return f"{lines} lines of {path}"


def calls_of(message):
    return [(call["name"], call["args"]) for call in message.tool_calls]


def _endpoint(entry):
    return Endpoint("default", entry, redactor_of(Settings(models={"default": entry})))


class Caller:
    def __init__(self, server, **settings):
        self.server, self._settings = server, {"base_url": server.url, "name": "m", **settings}
        self._runner = asyncio.Runner()
        self.run = self._runner.run
        self.endpoint = _endpoint(ModelSettings(**self._settings))
        self.chat = role_model("writer", lambda _, request: converse(self.endpoint, request, self.send))

    @property
    def send(self):
        return partial(post, self.endpoint)

    @property
    def bodies(self):
        return [call.body for call in self.server.calls]

    def configure(self, **settings):
        self.run(self.endpoint.aclose())
        self.endpoint = _endpoint(ModelSettings(**self._settings | settings))

    def close(self):
        self.run(self.endpoint.aclose())
        self._runner.close()

    def script(self, *answers):
        """The last one is repeated."""
        left = list(answers)
        self.server.calls.clear()
        self.server.answer = lambda call: left.pop(0) if len(left) > 1 else left[0]

    def ask(self, *answers, prompt="hello", tools=None, **options):
        if answers:
            self.script(*answers)
        chat = self.chat.bind_tools(tools, **options) if tools else self.chat.bind(**options)
        return self.run(chat.ainvoke(prompt))

    def failure(self, *answers, **options):
        with pytest.raises(JobFailure) as caught:
            self.ask(*answers, **options)
        return caught.value

    def post(self, *answers):
        if answers:
            self.script(*answers)
        return self.run(self.send(HELLO))

    def fault(self, *answers):
        with pytest.raises(Fault) as caught:
            self.post(*answers)
        return caught.value
