import pytest

from testbed.fleet import KEY
from tests.worker.services.chat.caller import Caller


@pytest.fixture(params=[True, False], ids=["streamed", "whole"])
def caller(request, model, monkeypatch):
    monkeypatch.setenv("TEST_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    caller = Caller(model, stream=request.param, api_key_env="TEST_KEY")
    yield caller
    caller.close()
