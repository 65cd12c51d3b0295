import base64
import json
from io import BytesIO
from urllib.parse import unquote

import pytest
from httpx import Response
from PIL import Image

from copydesk_worker.services.images.resizing import NoPicture, resized
from testbed.model_server import Reply
from testbed.relay import Relay, picture
from testbed.team import team

KEY = "sk_pictures_0123456789"


def test_each_service_and_each_way_in_which_it_fails(fleet, model, tmp_path):
    (tmp_path / "matcha.md").write_text(
        "# Matcha\n\nMatcha grows in shade.\n\n## Grinding\n\nMatcha is ground between stones."
    )
    fleet.desk.library.add(tmp_path / "matcha.md")
    model.answer = team()
    with Relay(None) as service:
        images = {"pollinations": {"base_url": service.url}, "paid": {"base_url": service.url, "price": 0.04}}
        fleet.env |= {"POLLINATIONS_API_KEY": KEY}
        worker = fleet.worker(
            images__pollinations__base_url=service.url, images__paid__base_url=service.url, images__paid__price=0.04
        )

        def illustrated(entry, *answers):
            left, service.requests = list(answers), []
            service.answer = lambda request: left.pop(0)
            desk = fleet.client(images=images, profiles={"default": {"words": 120, "image": entry}})
            job = fleet.wait(desk.submit(topic="Matcha"))
            assert (job.state, left) == ("done", [])
            return job

        job = illustrated("paid", Response(200, json={"data": [{"b64_json": base64.b64encode(picture()).decode()}]}))
        assert (service.requests[0].path, json.loads(service.requests[0].body)["n"]) == ("/images/generations", 1)
        assert [(each.model, each.cost) for each in fleet.desk.usage(job.id) if each.images] == [("paid", 0.04)]

        for entry, answer, cause in [
            (
                "pollinations",
                Response(402, json={"error": {"message": f"No balance on {KEY}"}}),
                "402 No balance on [key]",
            ),
            ("pollinations", Response(200, content=b"<svg></svg>"), "not a whole JPEG"),
            ("pollinations", None, "connection failed"),
            ("paid", Response(400, json={"error": {"code": "moderation_blocked", "message": "Blocked"}}), "Blocked"),
            ("paid", Response(200, json={"data": [{"url": f"{service.url}/a.png"}]}), "private address"),
            ("paid", Response(200, json={"created": 1}), "holds no picture"),
        ]:
            job = illustrated(entry, answer)
            assert (job.result["images"], job.artifacts, cause in job.result["review"]["notes"][0]) == ([], [], True)

        for spoilt in (Reply("{", "length"), Reply("", "content_filter"), "<think>and on"):
            model.answer = team(illustrator=[spoilt])
            job = illustrated("pollinations", Response(200, content=picture()))
            assert job.result["images"][0]["alt"] == "Matcha"
        model.answer = team()

        # Last, because each later request would wait for the pace that a 429 sets.
        busy = Response(429, json={"error": {"message": "Slow down"}}, headers={"Retry-After": "1"})
        job = illustrated("pollinations", busy, Response(200, content=picture(format="WEBP")))
        first, second = service.requests
        assert (first.path, first.headers["authorization"]) == (second.path, f"Bearer {KEY}")
        assert (first.path.count("/"), unquote(first.path.split("?")[0])) == (2, "/image/Green powder / stone mill?")
        assert job.result["images"] == [{"name": "featured.jpg", "alt": "A stone mill", "width": 1200, "height": 675}]
        assert Image.open(BytesIO(fleet.desk.artifact(job.id, "featured.jpg"))).format == "JPEG"
        assert (job.usage.calls, job.usage.images, job.usage.failed_images) == (6, 2, 1)
        assert KEY not in worker.log


@pytest.mark.parametrize("data", [b"", picture()[:3000], picture(10, 10), picture(format="BMP")], ids=range(4))
def test_what_is_no_usable_picture(data):
    with pytest.raises(NoPicture):
        resized(data)


def test_a_small_picture_is_not_enlarged():
    assert resized(picture(300, 200))[1:] == (300, 200)
