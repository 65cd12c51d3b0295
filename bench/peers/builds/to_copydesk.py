"""Submits the jobs that each line of its input orders."""

import sys

from copydesk import Client

with Client() as desk:
    for order in sys.stdin:
        count, kind, topic = order.strip().split(maxsplit=2)
        job = {"topic": topic} | ({"words": 1000} if kind == "article" else {"workflow": "three_calls"})
        if count == "1":
            desk.submit(job)
        else:
            desk.submit_batch([job] * int(count))
        print("submitted", flush=True)
