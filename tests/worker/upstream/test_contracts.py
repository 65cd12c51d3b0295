"""What copydesk takes for granted of the private parts of its libraries. Run these first after raising a cap.

Each test is named for the part that it holds, and the file of `upstream/` that must follow if it fails.
"""

import asyncio
import inspect
import operator
from contextlib import suppress
from typing import Annotated, TypedDict

import ormsgpack
import pytest
from celery.apps.worker import Worker
from celery.events.state import Task
from celery.worker import state
from celery.worker.consumer import Consumer
from celery.worker.control import Panel
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, wrap_model_call
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.serde import jsonplus
from langgraph.config import get_config
from langgraph.func import entrypoint, task
from langgraph.graph import START, StateGraph
from langgraph.types import Command, RetryPolicy, Send, interrupt
from pydantic import BaseModel, Field

from copydesk_core.ledger import Database
from copydesk_worker import Kit, workflow
from copydesk_worker.execution.serializer import Serializer
from copydesk_worker.runtime import checkpoints
from copydesk_worker.testing import run_workflow
from copydesk_worker.upstream import celery, channels, checkpoint_ids, loop, msgpack, server_runtime, tables, tasks
from copydesk_worker.upstream.chat_model import request_of
from copydesk_worker.upstream.middleware import with_async_wrappers


class Log(TypedDict):
    log: Annotated[list, operator.add]


class Aliased(BaseModel):
    tea_name: str = Field("none", alias="teaName")


class Listener:
    """A `Watcher` that notes what it is told, and lets the graph run as it would."""

    number = None

    def __init__(self):
        self.told, self.tasks, self.passes = [], [], True

    def below(self, input, nodes, *, saves, is_called):
        self.told.append(("below", saves, is_called))
        return self

    def resuming(self, values, nodes, channels, open_questions):
        self.told.append(("resuming", [each.value for each in open_questions]))

    def may_pass(self, checkpoint_id, older_id):
        return self.passes

    def steps_begin(self):
        self.told.append("steps_begin")

    def run(self, task, step):
        self.tasks.append(task)
        return step()

    async def arun(self, task, step):
        self.tasks.append(task)
        return await step()

    def ask(self, value, schema, stock):
        self.told.append(("ask", value))
        return stock()

    def left(self, error, breakpoint, *, is_nested):
        self.told.append(("left", bool(breakpoint), is_nested))


@pytest.fixture
def listener():
    loop.install()
    return Listener()


def config_for(listener=None):
    return {"configurable": {"thread_id": "t", loop.LEVEL: listener}}


def one_node(node, name="node", **options):
    return StateGraph(Log).add_node(name, node, **options).add_edge(START, name)


@pytest.mark.parametrize("way", ["invoke", "ainvoke"])
def test_loop_langgraph_runs_our_loop_and_our_step_runner(listener, way):
    inner = one_node(lambda _: None, "inner").compile()
    graph = one_node(lambda _: inner.invoke({}), "outer").compile(InMemorySaver())
    ran = getattr(graph, way)({"log": []}, config_for(listener))
    if inspect.iscoroutine(ran):
        asyncio.run(ran)
    assert [each.name for each in listener.tasks if each.name != START] == ["outer", "inner"]
    assert "steps_begin" in listener.told
    entered_and_left = [("below", True, False), ("below", True, True), ("left", False, True), ("left", False, False)]
    assert [each for each in listener.told if each != "steps_begin"] == entered_and_left


def test_loop_interrupt_reaches_us_and_a_resumption_shows_the_open_question(listener):
    graph = one_node(lambda _: interrupt("Tea?")).compile(InMemorySaver())
    graph.invoke({"log": []}, config_for(listener))
    graph.invoke(None, config_for(listener))
    assert ("ask", "Tea?") in listener.told
    assert ("resuming", ["Tea?"]) in listener.told


@pytest.mark.parametrize("where", [{"interrupt_before": ["second"]}, {"interrupt_after": ["node"]}])
def test_loop_a_breakpoint_holds_until_we_let_it_pass(listener, where):
    builder = one_node(lambda _: {"log": [1]}).add_node("second", lambda _: {"log": [2]}).add_edge("node", "second")
    graph, listener.passes = builder.compile(InMemorySaver(), **where), False
    graph.invoke({"log": []}, config_for(listener))
    assert graph.invoke(None, config_for(listener)) == {"log": [1]}
    assert listener.told[-1] == ("left", True, False)
    listener.passes = True
    assert graph.invoke(None, config_for(listener)) == {"log": [1, 2]}


def test_loop_the_scratchpads_counter_numbers_a_subgraphs_namespace(listener):
    inner = one_node(lambda _: {"log": [tasks.namespace(get_config())]}, "inner").compile()
    listener.number = 7
    (namespace,) = one_node(lambda _: inner.invoke({})).compile().invoke({"log": []}, config_for(listener))["log"]
    assert namespace.split("|")[1] == "7"


@workflow("aliased")
def aliased(kit):
    return (
        StateGraph(Aliased).add_node("read", lambda state: {"tea_name": f"{state.tea_name}!"}).add_edge(START, "read")
    )


def test_loop_coerce_state_makes_a_pydantic_state():
    assert run_workflow("aliased", {"tea_name": "oolong"}).result == {"tea_name": "oolong!"}


def test_channels_a_checkpoint_names_the_next_node_a_join_and_the_sends():
    builder = one_node(lambda _: Command(goto=[Send("sent", 1), "next"]), "first")
    for name in ("sent", "next", "last"):
        builder.add_node(name, lambda _: None)
    graph = builder.add_edge(["first", "next"], "last").compile(InMemorySaver(), interrupt_after=["first"])
    graph.invoke({"log": []}, config_for())
    values = graph.checkpointer.get(config_for())["channel_values"]
    assert list(filter(None, map(channels.node_started_by, values))) == ["next"]
    assert list(filter(None, map(channels.waiting_join, values, values.values()))) == [(["first", "next"], "last")]
    assert values[channels.SENDS] == [Send("sent", 1)]


def test_channels_a_task_writes_its_result_its_error_or_its_question():
    @entrypoint(InMemorySaver())
    def main(_):
        task(lambda: 1, name="returns")().result()
        with pytest.raises(ZeroDivisionError):
            task(lambda: 1 / 0, name="fails")().result()
        interrupt("Tea?")

    with suppress(ZeroDivisionError):
        main.invoke({}, config_for())
    written = {channel for _, channel, _ in main.checkpointer.get_tuple(config_for()).pending_writes}
    assert written >= {channels.RETURN, channels.ERROR, channels.INTERRUPT}
    assert {channels.ERROR, channels.INTERRUPT} <= set(channels.CONTROL_WRITES)
    assert channels.RETURN not in channels.CONTROL_WRITES


def test_tasks_a_call_is_told_from_a_node_and_a_node_has_its_function(listener):
    def node(_):
        task(lambda: 1, name="call")().result()

    one_node(node).compile().invoke({"log": []}, config_for(listener))
    *_, of_node, of_call = listener.tasks
    assert (tasks.is_a_call(of_node), tasks.is_a_call(of_call)) == (False, True)
    assert tasks.body(of_node).func is node


def test_tasks_the_namespace_names_the_outermost_task_and_the_graph_that_saves(listener):
    seen = []
    inner = one_node(lambda _: seen.append(tasks.current_metadata()), "inner").compile()
    graph = one_node(inner, "outer").compile(InMemorySaver())
    graph.invoke({"log": []}, config_for(listener))
    assert tasks.outermost_task(seen[0]) == next(each.id for each in listener.tasks if each.name == "outer")
    saved_under = {tasks.namespace(each.config) for each in graph.checkpointer.list(None)}
    assert saved_under == {"", tasks.graph_namespace(seen[0])}


def test_tasks_the_runtime_counts_a_nodes_tries():
    def node(_):
        if (number := tasks.try_number(get_config())) < 2:
            raise ConnectionError
        return {"log": [number]}

    policy = RetryPolicy(initial_interval=0, jitter=False)
    assert one_node(node, retry_policy=policy).compile().invoke({"log": []}) == {"log": [2]}


def test_tasks_the_scratchpad_has_the_answers_and_gives_the_next_questions_id():
    seen = []

    def node(_):
        interrupt("Tea?")
        answers, id = tasks.stored_answers(get_config())
        seen.append((list(answers), id))
        interrupt("Milk?")

    graph = one_node(node).compile(InMemorySaver())
    graph.invoke({"log": []}, config_for())
    (asked,) = graph.invoke(Command(resume="yes"), config_for())[channels.INTERRUPT]
    assert seen == [(["yes"], asked.id)]


def test_msgpack_an_object_is_its_module_name_and_data():
    packed = ormsgpack.packb(msgpack.stock_ext(Send("node", 1)))
    code, items = ormsgpack.unpackb(packed, ext_hook=lambda code, data: (code, ormsgpack.unpackb(data)))
    assert (code, items) == (jsonplus.EXT_CONSTRUCTOR_POS_ARGS, ["langgraph.types", "Send", ["node", 1]])
    assert msgpack.send_from(items[2]) == Send("node", 1)
    assert {("uuid", "UUID"), ("langchain_core.messages.ai", "AIMessage")} <= msgpack.SAFE_MSGPACK_TYPES


def test_msgpack_has_no_kind_of_extension_that_our_serializer_does_not_know():
    assert {name.removeprefix("EXT_") for name in vars(jsonplus) if name.startswith("EXT_")} == {
        *("CONSTRUCTOR_SINGLE_ARG", "CONSTRUCTOR_POS_ARGS", "CONSTRUCTOR_KW_ARGS", "METHOD_SINGLE_ARG"),
        *("PYDANTIC_V1", "PYDANTIC_V2", "NUMPY_ARRAY", "DELTA_SNAPSHOT", "TRANSCRIPT_REF"),
    }


@pytest.fixture
def connection(database_url):
    database = Database(database_url)
    checkpoints.set_up(database)
    with database.connection() as connection:
        yield connection


def test_checkpoint_ids_come_after_the_last_one_that_was_made(monkeypatch):
    monkeypatch.setattr(checkpoint_ids.ids, "_last_v6_timestamp", None)
    ahead = "2f000000-0000-6000-8000-000000000000"
    assert empty_checkpoint()["id"] < ahead
    checkpoint_ids.come_after(ahead)
    assert empty_checkpoint()["id"] > ahead


def test_tables_the_saver_writes_only_through_its_cursor(connection):
    saver = tables.SaverStatements(Serializer(None, max_mb=1))
    checkpoint = empty_checkpoint() | {"channel_values": {"log": [1]}, "channel_versions": {"log": "1"}}
    config = saver.put({"configurable": {"thread_id": "t", "checkpoint_ns": ""}}, checkpoint, {}, {"log": "1"})
    saver.put_writes(config, [("log", [2])], "task")
    for statement in saver.statements:
        connection.execute(*statement)
    saved = PostgresSaver(connection).get_tuple(config)
    assert (saved.checkpoint["channel_values"], saved.pending_writes) == ({"log": [1]}, [("task", "log", [2])])


def test_tables_a_shared_trip_does_what_the_savers_statements_do():
    """The function `share_trip` has these columns, and treats a conflict in these ways."""
    assert {name: " ".join(text.split()).partition("(")[2] for text, (name, _) in tables.SAVER_STATEMENTS.items()} == {
        "put_blob": "thread_id, checkpoint_ns, channel, version, type, blob) VALUES (%s, %s, %s, %s, %s, %s) "
        "ON CONFLICT (thread_id, checkpoint_ns, channel, version) DO NOTHING",
        "put_checkpoint": "thread_id, checkpoint_ns, checkpoint_id, parent_checkpoint_id, checkpoint, metadata) "
        "VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (thread_id, checkpoint_ns, checkpoint_id) "
        "DO UPDATE SET checkpoint = EXCLUDED.checkpoint, metadata = EXCLUDED.metadata;",
        "put_write": "thread_id, checkpoint_ns, checkpoint_id, task_id, task_path, idx, channel, type, blob) "
        "VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) "
        "ON CONFLICT (thread_id, checkpoint_ns, checkpoint_id, task_id, idx) DO NOTHING",
    }


def test_tables_are_those_that_a_replay_copies_and_a_deletion_empties(connection):
    """The ledger's own SQL names them, since the producer has no LangGraph."""
    columns = "select table_name, column_name from information_schema.columns where table_name like 'checkpoint%'"
    found = {(row["table_name"], row["column_name"]) for row in connection.execute(columns)}
    assert tables.are_up_to_date(connection)
    connection.execute("delete from checkpoint_migrations where v = 1")
    assert not tables.are_up_to_date(connection)
    used = {
        "checkpoints": ["thread_id", "checkpoint_ns", "checkpoint_id", "checkpoint"],
        "checkpoint_blobs": ["thread_id", "checkpoint_ns", "channel", "version"],
        "checkpoint_writes": ["thread_id", "checkpoint_ns", "checkpoint_id"],
    }
    assert {table for table, _ in found} == {*used, "checkpoint_migrations"}
    assert found >= {(table, column) for table, names in used.items() for column in names}


def test_chat_model_the_request_has_one_message_for_each_of_langchains():
    model = ChatOpenAI(model="m", base_url="http://127.0.0.1:9", api_key="unused", use_responses_api=False)
    request = request_of(model, [HumanMessage("Tea?"), ToolMessage("3", tool_call_id="1")], stop=["."])
    assert [(each["role"], each["content"]) for each in request["messages"]] == [("user", "Tea?"), ("tool", "3")]
    assert request["stop"] == ["."]


def shouting():
    @wrap_model_call
    def shout(request, go_on):
        return go_on(request).result[0].model_copy(update={"content": "TEA"})

    return shout


def agent_with(middleware):
    return create_agent(GenericFakeChatModel(messages=iter(["tea"])), middleware=[middleware])


@workflow("agent_made_by_the_factory")
def agent_made_by_the_factory(kit: Kit):
    return agent_with(shouting())


@workflow("agent_made_by_a_node")
def agent_made_by_a_node(kit: Kit):
    async def node(input):
        return await agent_with(with_async_wrappers(shouting())).ainvoke(input)

    return RunnableLambda(node)


@pytest.mark.parametrize("name", ["agent_made_by_the_factory", "agent_made_by_a_node"])
def test_middleware_create_agent_keeps_the_wrappers_that_it_finds_and_the_class_stays_langchains(name):
    assert run_workflow(name, {"messages": "Drink?"}).result["messages"][-1]["content"] == "TEA"
    for wrapper in (AgentMiddleware.awrap_model_call, AgentMiddleware.awrap_tool_call):
        assert wrapper.__module__ == AgentMiddleware.__module__


def test_celery_the_worker_installs_its_signal_handlers_in_one_method():
    assert "install_worker_term_handler" in inspect.getsource(Worker.install_platform_tweaks)


def test_celery_the_consumer_changes_its_queues_on_its_own_thread():
    assert all(callable(getattr(Consumer, name)) for name in ("call_soon", "add_task_queue", "cancel_task_queue"))


def test_celery_the_state_module_stops_the_worker_and_lists_its_tasks(monkeypatch):
    monkeypatch.setattr(state, "should_stop", None)
    celery.ThreadWorker.stop_soon(None)
    with pytest.raises(SystemExit):
        state.maybe_shutdown()
    monkeypatch.setattr(state, "active_requests", {Task(uuid="job")})
    assert celery.active_task_ids() == {"job"}


@pytest.mark.parametrize("name", ["enable_events", "revoke", "shutdown"])
def test_celery_a_remote_command_can_be_replaced(monkeypatch, name):
    for table in (Panel.data, Panel.meta):
        monkeypatch.setitem(table, name, table[name])
    celery.replace_command(name, print)
    assert Panel.data[name] is print


def test_celery_a_tasks_fields_are_what_flower_is_given():
    """`hosting/flower/` uses them, and cannot import the worker."""
    assert {"uuid", "name", "state", "worker", "received", "started", "runtime"} <= set(Task._fields)


def test_a_factory_can_tell_a_run_from_a_look_in_server_runtime_py():
    store = object()
    run, look = server_runtime.for_a_run(store, "context"), server_runtime.for_a_look(store)
    assert (run.execution_runtime.context, run.store, run.user) == ("context", store, None)
    assert (look.execution_runtime, look.store, look.access_context) == (None, store, "assistants.read")
