"""Who gets in, and what a browser is allowed to do with the pages."""

import re
import secrets

import httpx
import pytest

from copydesk.operations.keys import digest
from copydesk.web.app import CONSOLE

PUBLIC = {"/", "/login", "/language/{code}", "/static/{name}"}
GUARDED = [
    (method, re.sub(r"{\w+}", "x", route.path))
    for router in CONSOLE
    for route in router.routes
    for method in route.methods
    if route.path not in PUBLIC
]


@pytest.fixture
def visitor(api):
    with httpx.Client(base_url=api.url, trust_env=False, timeout=120) as client:
        yield client


def test_without_a_session_there_is_only_the_sign_in_page(api, visitor):
    assert 'type="password"' in visitor.get("/").text
    for method, path in GUARDED:
        # An API key is no session.
        reply = api.request(method, path)
        assert reply.status_code == (303 if method == "GET" else 401), path
    refused = visitor.post("/login", data={"key": "cdk_wrong"})
    assert (refused.status_code, "unknown or revoked" in refused.text, list(visitor.cookies)) == (401, True, [])
    assert api.get("/openapi.json").json()["paths"].keys().isdisjoint(r.path for each in CONSOLE for r in each.routes)


def test_signing_in_leads_to_the_page_that_was_asked_for_and_never_to_another_site(api, visitor):
    form = visitor.get("/jobs?state=done", follow_redirects=True).text
    assert 'name="next" value="/jobs?state=done"' in form
    places = {"/jobs?state=done": "/jobs?state=done", "//a.example": "/", "/\\a.example": "/", "http://a.example": "/"}
    for asked, given in places.items():
        assert visitor.post("/login", data={"key": f" {api.key}\n", "next": asked}).headers["location"] == given
    behind_tls = {"Origin": "https://desk.example", "Sec-Fetch-Site": "same-origin"}
    assert "Secure" in visitor.post("/login", data={"key": api.key}, headers=behind_tls).headers["set-cookie"]


def test_the_cookie_is_neither_the_key_nor_stored_and_does_not_open_the_api(api, editor):
    cookie = editor.signed_in.headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, editor.key in cookie) == (True, True, False)
    assert editor.cookies["copydesk_session"] not in str(api.fleet.sql("select * from console_sessions"))
    assert editor.get("/v1/jobs").status_code == 401


def test_a_session_ends_with_its_key_or_its_time_or_by_signing_out(api, sign_in):
    revoked, left, old = map(sign_in, ["revoked", "left", "old"])
    api.keys.revoke("revoked")
    cookies = dict(left.cookies)
    left.send_form("/logout")
    left.cookies = cookies
    assert [each.get("/inbox").status_code for each in (revoked, left, old)] == [303, 303, 200]
    api.fleet.sql("update console_sessions set expires_at = clock()")
    assert old.get("/inbox").status_code == 303
    assert old.get("/", headers={"X-CSRF-Token": old.token}).status_code == 401


def test_signing_in_and_out_leaves_the_session_of_another_projects_console_on_the_same_host(api, visitor):
    def sign_in(cookie):
        reply = visitor.post("/login", data={"key": api.key}, headers={"Cookie": f"copydesk_session={cookie}"})
        return reply.cookies["copydesk_session"]

    def inbox(cookie):
        return visitor.get("/inbox", headers={"Cookie": f"copydesk_session={cookie}"})

    others = secrets.token_urlsafe(32)
    first = sign_in(others)
    second = sign_in(first)
    ours, kept = second.split(".")
    assert (kept, inbox(first).status_code, inbox(f"{others}.{ours}").status_code) == (others, 303, 200)
    left = visitor.post("/logout", headers={"X-CSRF-Token": digest(f"csrf {ours}")})
    assert (left.cookies["copydesk_session"], inbox(second).status_code) == (others, 303)


def test_a_form_needs_its_own_sessions_token_and_this_sites_origin(api, editor, sign_in, visitor):
    wrong = [{}, {"X-CSRF-Token": sign_in("night desk").token}]
    foreign = [{"Origin": "http://a.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
    for headers in wrong + [each | {"X-CSRF-Token": editor.token} for each in foreign]:
        assert {editor.post(path, headers=headers).status_code for method, path in GUARDED if method == "POST"} == {403}
    for headers in foreign:
        assert visitor.post("/login", data={"key": api.key}, headers=headers).status_code == 403


def test_pages_forbid_inline_code_and_an_artifact_is_never_a_page(api, editor, settled):
    (job,) = settled({"topic": "Matcha"})
    for path in ("/", "/inbox", f"/inbox/{job.id}", f"/jobs/{job.id}", f"/batches/{job.batch_id}", "/new", "/jobs/x"):
        reply = editor.get(path)
        policy = reply.headers["content-security-policy"]
        assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
        assert not re.search(r"<style|<script>| style=| on\w+=|(src|href)=\"(https?:)?//", reply.text)
    for name, kind in {"a.html": "application/octet-stream", "a.png": "image/png"}.items():
        api.fleet.sql("insert into artifacts values (%s, %s, '<script>1</script>')", job.id, name)
        headers = editor.get(f"/jobs/{job.id}/artifacts/{name}").headers
        assert (headers["content-type"], headers["x-content-type-options"]) == (kind, "nosniff")
        assert headers["content-security-policy"].startswith("sandbox")
