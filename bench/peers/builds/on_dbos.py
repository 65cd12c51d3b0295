"""The same three calls as DBOS steps, with no LangGraph. Run with `work`, or with `submit` to read orders."""

import asyncio
import os
import sys

import sqlalchemy
import uvloop
from dbos import DBOS, DBOSClient
from openai import AsyncOpenAI, DefaultAioHttpClient

URL = os.environ["DATABASE_URL"]
completions = AsyncOpenAI(http_client=DefaultAioHttpClient()).chat.completions


@DBOS.step()
async def call(prompt, streamed):
    reply = await completions.create(
        model="test-model", messages=[{"role": "user", "content": prompt}], stream=streamed
    )
    if not streamed:
        return reply.choices[0].message.content
    return "".join([choice.delta.content or "" async for chunk in reply for choice in chunk.choices])


@DBOS.workflow(name="three_calls")
async def three_calls(topic, streamed):
    replies = []
    for name in ("research", "write", "review"):
        replies.append(await call("\n".join([f"{name}: {topic}", *replies[-1:]]), streamed))
    return {"topic": topic, "replies": replies}


async def work():
    DBOS(config={"name": "bench", "system_database_url": URL, "log_level": "WARNING"})
    DBOS.launch()
    # Polling less often than this saves it no CPU that can be measured, and costs it jobs a second.
    await DBOS.register_queue_async("jobs", worker_concurrency=int(os.environ["SLOTS"]), polling_interval_sec=0.05)
    print("ready", flush=True)
    await asyncio.Future()


def submit():
    client = DBOSClient(system_database_url=URL)
    engine = sqlalchemy.create_engine(sqlalchemy.make_url(URL).set(drivername="postgresql+psycopg"))
    for order in sys.stdin:
        count, kind, topic = order.strip().split(maxsplit=2)
        # One transaction for them all, as a batch of copydesk's has.
        with engine.begin() as connection:
            for _ in range(int(count)):
                options = {"workflow_name": "three_calls", "queue_name": "jobs"}
                client.enqueue_in_transaction(connection, options, topic, kind == "streamed")
        print("submitted", flush=True)


if sys.argv[1] == "work":
    uvloop.run(work())
else:
    submit()
