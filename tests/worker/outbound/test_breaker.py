from types import SimpleNamespace

import pytest

from copydesk_worker.outbound import breaker
from copydesk_worker.outbound.breaker import Breaker, Paused


def test_a_pause_doubles_up_to_a_minute_or_is_as_asked_until_a_request_works(monkeypatch):
    clock = SimpleNamespace(now=1.0)
    monkeypatch.setattr(breaker, "time", SimpleNamespace(monotonic=lambda: clock.now))
    service = Breaker()

    def pause(asked=None):
        service.check()
        until = service.failed("It is down.", asked).until
        # Requests that were already on their way change nothing, however they end.
        service.worked()
        assert service.failed("Another cause.").until == until
        with pytest.raises(Paused, match="It is down"):
            service.check()
        seconds, clock.now = until - clock.now, until
        return seconds

    assert [pause() for _ in range(7)] == [2, 4, 8, 16, 32, 60, 60]
    assert [pause(600), pause(86_400), pause()] == [600, 3600, 60]
    service.worked()
    assert pause() == 2
