import io
import json

import openpyxl
import pytest


def problem(reply, status):
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json"), reply.text
    assert reply.json()["status"] == status
    return reply.json()["detail"]


def test_a_flat_job_is_queued_read_controlled_and_deleted(api):
    reply = api.post("/v1/jobs", json={"topic": "乌龙茶", "words": "300", "callback_url": f"{api.url}/hook"})
    path = reply.headers["location"]
    assert (reply.status_code, reply.json()["input"]) == (201, {"topic": "乌龙茶", "words": 300})
    assert api.fleet.sql("select callback_url from jobs") == [{"callback_url": f"{api.url}/hook"}]
    assert api.get(path).json() == reply.json()
    assert api.post(f"{path}/pause").json()["reason"] == "paused"
    assert api.post(f"{path}/resume", json={"budget": "tokens=900"}).json()["budget"]["tokens"] == 900
    assert api.post(f"{path}/cancel").json()["state"] == "cancelled"
    assert api.post(f"{path}/retry").json()["state"] == "queued"
    events = api.get(f"{path}/events", headers={"Accept": "application/json"}).json()
    assert [event["kind"] for event in events] == ["submitted", "paused", "resumed", "cancelled", "queued"]
    assert api.delete(path).status_code == 204
    assert "There is no job" in problem(api.get(path), 404)


def test_a_batch_streams_its_results_in_order(api):
    order = {"jobs": [{"topic": f"Tea {n}"} for n in range(230)], "name": "teas", "callback_url": f"{api.url}/hook"}
    path = api.post("/v1/batches", json=order).headers["location"]
    assert api.fleet.sql("select name, callback_url from batches") == [
        {"name": "teas", "callback_url": f"{api.url}/hook"}
    ]
    assert api.post(f"{path}/cancel").json()["counts"]["cancelled"] == 230
    lines = api.get(f"{path}/results").text.splitlines()
    assert [json.loads(line)["input"] for line in lines] == order["jobs"]


def test_a_job_route_does_not_touch_a_batch(api):
    id = api.post("/v1/batches", json=[{"topic": "Tea"}]).json()["id"]
    problem(api.delete(f"/v1/jobs/{id}"), 404)
    problem(api.post(f"/v1/jobs/{id}/cancel"), 404)
    assert api.get(f"/v1/batches/{id}").json()["counts"]["queued"] == 1


@pytest.mark.parametrize(("kind", "step"), [("jobs", 1), ("batches", -1)])
def test_pages_skip_and_repeat_nothing_when_their_last_record_is_deleted(api, kind, step):
    bodies = [{"topic": f"Tea {n}"} for n in range(6)]
    ids = [api.post(f"/v1/{kind}", json=each if kind == "jobs" else [each]).json()["id"] for each in bodies]
    pages, cursor = [], "0"
    while cursor:
        page = api.get(f"/v1/{kind}", params={"limit": 2, "cursor": cursor}).json()
        pages.append([each["id"] for each in page["items"]])
        cursor = page["next_cursor"]
        api.delete(f"/v1/{kind}/{pages[-1][-1]}")
    assert pages == [ids[::step][n : n + 2] for n in (0, 2, 4)]


def test_an_upload_is_read_as_the_cli_reads_a_file(api):
    sheet = "topic,profile\r\n乌龙茶的制作工艺和冲泡方法,\r\n普洱茶的历史,default\r\n".encode("gbk")
    batch = api.post("/v1/batches", files={"file": ("选题.csv", sheet)}, data={"profile": "blog", "name": ""}).json()
    jobs = api.get("/v1/jobs", params={"batch": batch["id"]}).json()["items"]
    assert batch["name"] == "选题.csv"
    assert [(job["input"]["topic"], job["profile"]) for job in jobs] == [
        ("乌龙茶的制作工艺和冲泡方法", "blog"),
        ("普洱茶的历史", "default"),
    ]


def test_an_upload_can_name_the_sheet_of_its_workbook(api):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, topic in ((book.active, "Spring"), (book.create_sheet("秋"), "Autumn")):
        sheet.append(["topic"])
        sheet.append([topic])
    book.save(file)
    jobs = api.post("/v1/dry-run", files={"file": ("plan.xlsx", file.getvalue())}, data={"sheet": "秋"}).json()
    assert [job["input"] for job in jobs] == [{"topic": "Autumn"}]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("GET", "/v1/nothing", None, 404, "no such route"),
        ("GET", "/nothing", None, 404, "no such route"),
        ("PUT", "/v1/jobs", None, 405, "does not take PUT"),
        ("GET", "/v1/jobs?state=late", None, 422, "state: "),
        ("GET", "/v1/jobs?cursor=x", None, 422, "cursor: "),
        ("GET", "/v1/jobs?batch=batch_0", None, 404, "no batch"),
        ("GET", "/v1/jobs/job_0?wait=301", None, 422, "wait: "),
        ("GET", "/v1/jobs/job_0?wait=300", None, 404, "no job"),
        ("GET", "/v1/jobs/job_0/events", None, 404, "no job"),
        ("GET", "/v1/batches/batch_0/results", None, 404, "no batch"),
        ("POST", "/v1/jobs", b'{"topic": ', 422, "not valid JSON"),
        ("POST", "/v1/jobs", '{"topic": "乌龙茶"}'.encode("gbk"), 422, "not UTF-8"),
        ("POST", "/v1/jobs", b'{"topic": "Tea", "langauge": "zh"}', 422, "did you mean 'language'"),
        ("POST", "/v1/jobs", b"[" * 1_000_000, 422, "nested more than 32"),
        ("POST", "/v1/jobs", b" " * (2 * 2**20 + 1), 413, "larger than 2 MB"),
        ("POST", "/v1/jobs", b"[" + b"1," * 200_001, 413, "more than 200,000 values"),
        ("POST", "/v1/batches", b"[" + b"{}," * 1_000_001, 413, "more than 1,000,000 lists and objects"),
        ("POST", "/v1/batches", b'{"jobs": [{"topic": "Tea"}, {}, 3]}', 422, "job 2: topic: is missing"),
        ("POST", "/v1/batches", b'{"jobs": [{"topic": "Tea"}], "callback_url": "x"}', 422, "callback_url: must"),
        ("POST", "/v1/batches", b'{"jobs": [{"topic": "Tea"}], "places": []}', 422, "one entry for each job"),
        ("POST", "/v1/batches", b"[" * 1_000_000, 422, "nested more than 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_is_a_problem_document_and_queues_nothing(api, method, path, body, status, words):
    assert words in problem(api.request(method, path, content=body), status)
    assert api.get("/v1/jobs").json()["items"] == []


def test_a_wrong_method_is_told_the_right_ones(api):
    assert api.put("/v1/jobs/job_0").headers["allow"] == "DELETE, GET"
