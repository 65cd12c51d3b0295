from httpx import Response

from testbed.relay import Relay


def test_what_is_tried_again_and_what_is_billed(fleet):
    fleet.env |= {"COPYDESK_PLUGINS": "testbed.picture_workflow"}
    soon, late = {"Retry-After": "0.01"}, {"Retry-After": "3000"}
    with Relay(None) as service:
        fleet.worker(images__paid__base_url=service.url, images__paid__price=1)
        for answer, cause, outcomes, cost in [
            # First, since the others show that it has put no hold on the entry.
            (Response(429, text="Tomorrow", headers=late), "it answered 429 Tomorrow", ["rate_limited"], 0),
            (Response(503, text="Busy", headers=soon), "it answered 503 Busy", ["down"] * 3, 0),
            (Response(401, json={"error": "Who?"}), "it answered 401 Who?", ["no_access"], 0),
            (Response(200, json={}), "its reply holds no picture", ["bad_reply"], 1),
            (None, "the connection failed (Server disconnected)", ["down"], 1),
        ]:
            service.answer = lambda request, answer=answer: answer
            job = fleet.wait(fleet.submit(workflow="draws"))
            booked = [row["outcome"] for row in fleet.sql("select outcome from calls where job_id = %s", job.id)]
            assert (job.result, booked, job.usage.cost) == ({"cause": cause}, outcomes, cost)
