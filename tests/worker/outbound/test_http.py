"""The request that searches, pictures and sites share, and how its faults are read."""

import asyncio
import json

import pytest
from httpx import Response

from copydesk_core.net.redaction import Redactor
from copydesk_worker.outbound import http
from copydesk_worker.outbound.faults import Fault, Kind
from testbed.relay import Relay

KEY = "sk-0123456789/abcdef"
REDACT = Redactor([KEY])


def fault(status, body, **headers):
    text = body if isinstance(body, str) else json.dumps(body)
    return http.Response(status, headers, text.encode()).fault(REDACT)


@pytest.mark.parametrize(
    ("status", "kind"),
    [
        (400, Kind.REJECTED),
        (401, Kind.NO_ACCESS),
        (402, Kind.NO_CREDIT),
        (403, Kind.NO_ACCESS),
        (408, Kind.DOWN),
        (429, Kind.RATE_LIMITED),
        (503, Kind.DOWN),
    ],
)
def test_a_status_has_one_meaning(status, kind):
    found = fault(status, "No.", **{"Retry-After": "7"})
    assert (found.kind, found.code, str(found), found.retry_after) == (kind, kind.name.lower(), f"{status}: No.", 7)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"error": {"message": "Too\nmany"}}, "Too many"),
        ({"detail": {"error": "Too many"}}, "Too many"),
        ({"error": {"code": "ratelimited", "info": "Too many"}}, "Too many"),
        ({"code": "rest_no", "message": "<b>Too</b> many", "data": {"status": 400}}, "Too many"),
        ({"detail": [{"loc": ["body", 0], "msg": "Bad", "input": "the prompt"}]}, "body.0: Bad"),
        ({"loc": 3, "msg": "Bad"}, "3: Bad"),
        ({"why": "Odd"}, '{"why": "Odd"}'),
        ('Warning: deprecated\n{"message": "Too many"}', "Too many"),
        ("<h1>Back\x00 soon</h1>", "Back soon"),
        ("[" * 900 + "]" * 900, "[" * 200),
        ("", "no details"),
    ],
    ids=range(11),
)
def test_the_servers_words_are_found_in_any_shape(body, said):
    assert fault(400, body).detail == said


@pytest.mark.parametrize("lead", ["x" * 190, " " * 1990], ids=["at the message's end", "at the end of what is read"])
def test_no_part_of_a_key_survives_the_shortening(lead):
    for body in (lead + KEY, {"message": lead + KEY}, lead + KEY.replace("/", "%2F")):
        assert fault(401, body).detail.endswith("[key]")


def test_a_request_follows_no_redirect_and_takes_no_more_than_its_cap(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Relay(lambda request: Response(307, headers={"Location": "/elsewhere"})) as server:

        def get():
            return asyncio.run(http.request("GET", server.url, REDACT, most_mb=1))

        assert (get().status, len(server.requests)) == (307, 1)
        for answer, kind in [(Response(200, content=bytes(2**20 + 1)), Kind.BAD_REPLY), (None, Kind.DOWN)]:
            server.answer = lambda request, answer=answer: answer
            with pytest.raises(Fault) as caught:
                get()
            assert caught.value.kind is kind
