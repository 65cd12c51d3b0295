import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from typer.testing import CliRunner

from copydesk import BadInput
from copydesk.cli import app


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def first_line_of_reply(api, head):
    """The body that `head` promises is never sent."""
    with socket.create_connection(("127.0.0.1", api.port), timeout=60) as link:
        link.sendall(f"{head}\r\nHost: test\r\n\r\n".encode())
        return link.makefile().readline()


def test_no_v1_route_answers_without_a_working_key(api):
    ids = {
        "jobs": api.post("/v1/jobs", json={"topic": "Tea"}),
        "batches": api.post("/v1/batches", json=[{"topic": "T"}]),
    }
    revoked = api.keys.create("gone")
    api.keys.revoke("gone")
    paths = api.get("/openapi.json").json()["paths"]
    assert {path for path in paths if not path.startswith("/v1/")} == {"/healthz", "/readyz", "/metrics"}
    with httpx.Client(base_url=api.url, trust_env=False) as stranger:
        for path in [path for path in paths if path.startswith("/v1/")]:
            url = re.sub("{.*}", ids.get(path.split("/")[2], ids["jobs"]).json()["id"], path)
            for method in paths[path]:
                for headers in ({}, bearer("cdk_0"), bearer(revoked), {"Authorization": f"Basic {api.key}"}):
                    reply = stranger.request(method, url, headers=headers)
                    assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer"), (method, path)
        assert all(stranger.get(path).is_success for path in ("/healthz", "/readyz", "/openapi.json"))
    assert api.get("/v1/status").json()["counts"]["queued"] == 2


def test_the_key_and_the_size_are_checked_before_the_body_is_read(api):
    head = "POST /v1/batches HTTP/1.1\r\nContent-Length: "
    assert " 401 " in first_line_of_reply(api, f"{head}1000")
    assert " 413 " in first_line_of_reply(api, f"{head}{101 * 2**20}\r\nAuthorization: Bearer {api.key}")


def test_a_body_of_no_stated_size_is_held_to_the_limit(api):
    assert api.post("/v1/jobs", content=iter([b" " * 2**20] * 3)).status_code == 413


def test_revoking_ends_an_open_stream_and_a_long_poll(api):
    path = api.post("/v1/jobs", json={"topic": "Tea"}).headers["location"]
    headers = bearer(api.keys.create("laptop"))
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(api.get, f"{path}?wait=100", headers=headers)
        with api.stream("GET", f"{path}/events", headers=headers) as stream:
            lines = stream.iter_lines()
            assert next(lines) == "event: submitted"
            with pytest.raises(TimeoutError):
                poll.result(0.5)
            api.keys.revoke("laptop")
            api.post(f"{path}/cancel")
            later = []
            with pytest.raises(httpx.RemoteProtocolError):
                later.extend(lines)
        assert "event: cancelled" not in later
        assert poll.result().status_code == 401


def test_the_commands_make_list_and_revoke_a_key_that_is_stored_only_as_a_hash(api):
    def keys(*arguments):
        env = {"COPYDESK_DATABASE_URL": api.fleet.env["COPYDESK_DATABASE_URL"]}
        return CliRunner().invoke(app, ["keys", *arguments], env=env, catch_exceptions=False)

    key = keys("create", "n8n").stdout.strip()
    assert api.get("/v1/status", headers=bearer(key)).status_code == 200
    assert "n8n" in [each["name"] for each in json.loads(keys("list", "--json").stdout)]
    assert key[4:] not in str(api.fleet.sql("select * from api_keys")) + api.process.log
    with pytest.raises(BadInput, match="already a key"):
        keys("create", "n8n")
    assert keys("revoke", "n8n").exit_code == 0
    assert api.get("/v1/status", headers=bearer(key)).status_code == 401
