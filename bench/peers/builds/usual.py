"""The usual build: `create_supervisor` over three agents, with `PostgresSaver`, on Celery prefork."""

import gc
import os
from functools import cache
from pathlib import Path

from celery import Celery
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph_supervisor import create_supervisor
from psycopg import Connection

app = Celery(broker=os.environ["REDIS_URL"])
app.conf.update(task_acks_late=True, worker_prefetch_multiplier=1, task_ignore_result=True)


def search(query: str) -> str:
    """Find passages on a topic."""
    return Path("evidence.txt").read_text()


model = ChatOpenAI(model="test-model")
team = create_supervisor(
    [
        create_agent(model, [search], name="researcher", system_prompt="You are the researcher. Report the passages."),
        create_agent(model, name="writer", system_prompt="You are the writer. Cite the passages by number."),
        create_agent(model, name="reviewer", system_prompt="You are the reviewer. Check the draft by the passages."),
    ],
    model=model,
    prompt="You are the supervisor. Have the topic researched, written and reviewed.",
    # The shortest transcript that the library offers.
    output_mode="last_message",
    add_handoff_messages=False,
    add_handoff_back_messages=False,
)

with PostgresSaver.from_conn_string(os.environ["DATABASE_URL"]) as saver:
    saver.setup()
    saver.conn.execute("create table finished (id text)")
# So that the forked processes go on sharing what has been imported.
gc.freeze()


@cache
def graph():
    connection = Connection.connect(os.environ["DATABASE_URL"], autocommit=True, prepare_threshold=0)
    return team.compile(checkpointer=PostgresSaver(connection))


@app.task(name="article", bind=True)
def article(task, topic):
    graph().invoke({"messages": [("user", topic)]}, {"configurable": {"thread_id": task.request.id}})
    graph().checkpointer.conn.execute("insert into finished values (%s)", [task.request.id])
