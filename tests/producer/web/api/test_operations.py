"""What holds for every operation, whichever way it is asked for."""

import json
import re
from dataclasses import replace
from inspect import signature

import pytest

from copydesk import BadInput, Client
from copydesk.client.routes import PLAIN
from copydesk.operations import callbacks, control, decide, keys, library, read, submit
from copydesk.operations.context import Caller, Context
from copydesk_core.library.document import Document
from copydesk_worker.runtime import outcomes
from testbed.ledger import Ledger


def test_a_routes_body_has_only_parameters_of_its_operation():
    for operation, route in PLAIN.items():
        assert set(route.fields) <= signature(operation).parameters.keys(), route.path


def test_every_reference_in_the_openapi_document_leads_to_a_schema(api):
    document = api.get("/openapi.json").json()
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert {"NewJob", "Problem", "Row", "Event"} <= named <= document["components"]["schemas"].keys()


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain"])
def test_a_body_is_json_whatever_it_is_called(api, content_type):
    headers = {"Content-Type": content_type}
    path = api.post("/v1/batches", content='[{"topic": "Tea"}]', headers=headers).headers["location"]
    assert api.post(f"{path}/resume", content='{"budget": "tokens=9"}', headers=headers).json()["budget"]["tokens"] == 9


def test_a_forms_blank_fields_are_left_out(api):
    reply = api.post("/v1/dry-run", files={"file": ("topics.txt", b"Tea")}, data={"limit": "", "other": ""})
    assert [job["action"] for job in reply.json()] == ["queue"]


@pytest.mark.parametrize(
    ("path", "body", "detail"),
    [
        ("/v1/jobs/job_0/revise", b"", "note: is missing"),
        ("/v1/jobs/job_0/approve", b'{"by": "the chief"}', "unknown key 'by' (known: hold)"),
        ("/v1/jobs/job_0/resume", b'{"budget": {"tokens": 0}}', "budget.tokens: Input should be greater than 0"),
        ("/v1/library/search", b'{"query": "tea", "limt": 1}', "unknown key 'limt' (did you mean 'limit'?)"),
        ("/v1/batches", b"3", 'A batch is a list of jobs, or an object such as {"jobs": [{"topic": "Oolong"}]}.'),
        ("/v1/jobs", b"null", 'a job is an object, such as {"topic": "Oolong"}'),
    ],
)
def test_a_wrong_body_is_told_its_field_and_its_fault(api, path, body, detail):
    reply = api.post(path, content=body)
    assert (reply.status_code, reply.json()["detail"]) == (422, detail)


def test_only_a_local_caller_gets_the_secret_manages_keys_or_names_a_path(api):
    remote = Context.of(api.fleet.desk._servers, Caller("n8n"))
    document = Document("tea.md", "Tea", [("", "Tea.")])
    for call in (
        lambda: callbacks.secret(remote),
        lambda: keys.create(remote, "mine"),
        lambda: keys.listed(remote),
        lambda: keys.revoke(remote, f"port {api.port}"),
        lambda: list(library.store(remote, "default", [("/notes/tea.md", document)], [])),
    ):
        with pytest.raises(BadInput, match="on the server"):
            call()
    with Client(url=api.url, api_key=api.key) as desk, pytest.raises(BadInput, match="on the server"):
        desk.callbacks.secret()


def test_a_remote_caller_cannot_sign_with_another_name(desk, database_url):
    job, ledger = desk.submit(topic="Tea"), Ledger(database_url)
    ledger.heartbeat("w")
    ledger.end(job.id, ledger.claim(job.id, "w"), outcomes.held("review", {}))
    ledger.database.close()
    remote = Context.of(desk._servers, Caller("n8n"))
    decide.reject(remote, job.id, by="the chief")
    assert [event.data["by"] for event in read.events(remote, job.id) if event.kind == "decision"] == ["n8n"]


def test_an_operation_that_makes_a_job_ready_dispatches_it(api):
    seen = []
    context = replace(Context.of(api.fleet.desk._servers), dispatch=lambda: seen.append(read.status(context).counts))
    id = submit.submit_job(context, {"topic": "Tea"}).id
    control.pause(context, id)
    control.resume(context, id)
    control.cancel(context, id)
    control.retry(context, id)
    submit.submit_batch(context, submit.new_batch([{"topic": "Oolong"}]))
    assert [counts["queued"] for counts in seen] == [1, 1, 1, 2]
