"""The calls of `three_calls`, in each kind of nested graph, under a node that answers any error with a fallback."""

import asyncio
import json
import time

from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from langgraph.func import entrypoint, task
from langgraph.graph import START, StateGraph
from langgraph.prebuilt import ToolNode

from copydesk_worker import workflow
from testbed.workflows import STEPS, State

FALLBACK = "fallback"
FAILED = {"replies": [FALLBACK] * 3}
SHAPES = []


def shape(factory):
    SHAPES.append(factory.__name__)
    return workflow(factory.__name__)(factory)


def call(kit, name):
    return kit.model().invoke(f"{kit.job.id} {name} {time.time()}").text


def calls(kit, names=STEPS):
    nodes = [(name, lambda state, name=name: {"replies": [call(kit, name)]}) for name in names]
    return StateGraph(State).add_sequence(nodes).add_edge(START, names[0]).compile()


def only(node, **options):
    return StateGraph(State).add_node("outer", node, **options).add_edge(START, "outer").compile()


def forgiving(work):
    async def node(state):
        try:
            return {"replies": (await work({"text": ""}))["replies"]}
        except Exception:
            return FAILED

    return only(node)


def asks_for(*tool_calls):
    wanted = [{"name": name, "args": args, "id": f"call_{n}"} for n, (name, args) in enumerate(tool_calls)]
    return AIMessage("", tool_calls=wanted)


@shape
def in_an_async_node(kit):
    return forgiving(calls(kit).ainvoke)


@shape
def in_a_def_node(kit):
    inner = calls(kit)

    def node(state):
        try:
            return inner.invoke({"text": ""})
        except BaseException:
            return FAILED

    return only(node)


@shape
def three_deep(kit):
    return forgiving(forgiving(in_a_def_node(kit).ainvoke).ainvoke)


@shape
def gathered(kit):
    parts = calls(kit, STEPS[:2]), calls(kit, STEPS[2:])

    async def node(state):
        found = await asyncio.gather(*(part.ainvoke({"text": ""}) for part in parts), return_exceptions=True)
        return {"replies": [text for each in found for text in (each["replies"] if type(each) is dict else [FALLBACK])]}

    return only(node)


@shape
def in_a_tool(kit):
    @tool
    async def research() -> str:
        """Builds its graph when it is called."""
        try:
            return json.dumps(await calls(kit).ainvoke({"text": ""}))
        except Exception:
            return json.dumps(FAILED)

    async def work(input):
        (answer,) = await ToolNode([research]).ainvoke([asks_for(("research", {}))])
        return json.loads(answer.content)

    return forgiving(work)


class _Planner(FakeMessagesListChatModel):
    """Calls the tool once for each step."""

    def bind_tools(self, tools, **_):
        return self

    def _generate(self, messages, *_, **__):
        done = sum(isinstance(each, ToolMessage) for each in messages)
        answer = AIMessage("Done.")
        if done < len(STEPS):
            answer = AIMessage("", tool_calls=[{"name": "step", "args": {"name": STEPS[done]}, "id": f"call_{done}"}])
        return ChatResult(generations=[ChatGeneration(message=answer)])


@shape
def an_agent_in_a_node(kit):
    @tool
    def step(name: str) -> str:
        """Makes one call."""
        return call(kit, name)

    async def work(input):
        state = await create_agent(_Planner(responses=[]), [step]).ainvoke({"messages": [("user", "Go.")]})
        return {"replies": [each.content for each in state["messages"] if isinstance(each, ToolMessage)]}

    return forgiving(work)


@shape
def in_tasks(kit):
    step = task(name="step")(lambda name: call(kit, name))

    @entrypoint()
    def steps(input):
        try:
            return {"replies": [step(name).result() for name in STEPS]}
        except Exception:
            return FAILED

    return steps


@shape
def with_an_error_handler(kit):
    graph = StateGraph(State).add_node("outer", calls(kit), error_handler=lambda state: FAILED)
    return graph.add_node("beside", lambda state: {}).add_edge(START, "outer").add_edge(START, "beside")


@workflow("after_a_call")
def after_a_call(kit):
    """Stopped inside its subgraph, the node would pay for its own call again."""
    inner = calls(kit, STEPS[1:])

    def node(state):
        return inner.invoke({"replies": [call(kit, "one")]})

    return only(node)


@workflow("overtaking")
def overtaking(kit):
    """Two calls of one subgraph, which begin in the other order when the node runs again."""

    def step(name):
        return name, lambda state: {"replies": [f"{state['text']} {call(kit, name)}"]}

    inner = StateGraph(State).add_sequence([step("one"), step("two")]).add_edge(START, "one").compile()
    runs = {}

    async def node(state):
        runs[kit.job.id] = runs.get(kit.job.id, 0) + 1
        topics = ["green", "black"][:: 1 if runs[kit.job.id] == 1 else -1]
        # Now and then, the time has few decimals.
        now = {"green": str(time.time()), "black": f"{time.time():.2f}"}
        found = await asyncio.gather(*(inner.ainvoke({"text": each, "trouble": now[each]}) for each in topics))
        return {"replies": sorted([topic, *each["replies"]] for topic, each in zip(topics, found, strict=True))}

    return only(node)


@workflow("routed")
def routed(kit):
    """Its conditional edge fails once, after the node has returned."""

    def route(state):
        if kit.job.attempts == 1:
            raise ConnectionResetError
        return "rest"

    graph = StateGraph(State).add_node("first", lambda state: {"text": "oolong"}).add_node("rest", calls(kit))
    return graph.add_edge(START, "first").add_conditional_edges("first", route)


@workflow("impatient")
def impatient(kit):
    """One node gives up on a subgraph that a stop is holding back, while the node beside it is still in its step."""
    given_up = asyncio.Event()

    async def outer(state):
        async def first(state):
            await kit.model().ainvoke(f"{kit.job.id} one impatient")
            limit.reschedule(asyncio.get_running_loop().time() + 1)

        inner = StateGraph(State).add_sequence([first, ("second", lambda state: {"replies": ["whole"]})])
        try:
            async with asyncio.timeout(None) as limit:
                return await inner.add_edge(START, "first").compile().ainvoke({"text": ""})
        except TimeoutError:
            return FAILED
        finally:
            given_up.set()

    async def beside(state):
        await given_up.wait()

    return StateGraph(State).add_node(outer).add_node(beside).add_edge(START, "outer").add_edge(START, "beside")
