"""A workflow that makes its own models, and calls them in each of the ways that graphs do."""

import asyncio
import os
import sys
from typing import Any, TypedDict

from langchain.agents import create_agent
from langchain.agents.middleware import ModelFallbackMiddleware
from langchain.chat_models import init_chat_model
from langchain_core.caches import InMemoryCache
from langchain_core.language_models import BaseChatModel
from langchain_core.output_parsers import StrOutputParser
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_openai import ChatOpenAI, OpenAIEmbeddings
from langgraph.graph import START, StateGraph
from openai import AuthenticationError
from pydantic import BaseModel

from copydesk_worker import workflow

AT_IMPORT = ChatOpenAI(model="test-model")
CONFIGURABLE = init_chat_model(model_provider="openai")


class Tea(BaseModel):
    name: str


class Wrapper(BaseChatModel):
    inner: Any
    _llm_type = "wrapper"

    def _generate(self, messages, stop=None, run_manager=None, **_):
        return ChatResult(generations=[ChatGeneration(message=self.inner.invoke(messages))])


class State(TypedDict):
    how: str
    model: dict
    text: str


def _embedder(model):
    return OpenAIEmbeddings(model="vectors", base_url=model.openai_api_base, check_embedding_ctx_length=False)


async def _ask_an_mcp_server():
    from langchain_mcp_adapters.client import MultiServerMCPClient

    server = {"command": sys.executable, "args": ["-m", "testbed.mcp_server"], "transport": "stdio"}
    server["env"] = dict(os.environ, SHOP_PIN=os.environ["OPENAI_API_KEY"])
    async with MultiServerMCPClient({"shop": server}).session("shop") as session:
        await session.call_tool("who.am.i")


async def _awaited(kit, how, model):
    match how:
        case "ainvoke":
            return (await model.ainvoke("hello")).text
        case "astream":
            return "".join([each async for each in (model | StrOutputParser()).astream("hello")])
        case "at_import":
            return (await AT_IMPORT.ainvoke("hello")).text
        case "configurable":
            return (await CONFIGURABLE.ainvoke("hello", {"configurable": {"model": "test-model"}})).text
        case "structured":
            return (await model.with_structured_output(Tea).ainvoke("hello")).name
        case "tools":
            return (await model.bind_tools([Tea]).ainvoke("hello")).tool_calls[0]["args"]["name"]
        case "wrapped":
            return (await Wrapper(inner=model).ainvoke("hello")).text
        case "wrapped_kit":
            return (await Wrapper(inner=kit.model()).ainvoke("hello")).text
        case "cached":
            model.cache = InMemoryCache()
            return [(await model.ainvoke("hello")).text for _ in range(2)][-1]
        case "blocking":
            return model.invoke("hello").text
        case "abatch":
            return (await model.abatch(["hello"] * 3))[0].text
        case "with_fallbacks":
            return (await model.with_fallbacks([AT_IMPORT]).ainvoke("hello")).text
        case "middleware":
            agent = create_agent(model, middleware=[ModelFallbackMiddleware(AT_IMPORT)])
            return (await agent.ainvoke({"messages": "hello"}))["messages"][-1].text
        case "aembed":
            return str(await _embedder(model).aembed_documents(["green tea", "sencha"]))
        case "blocking_embed":
            return str(_embedder(model).embed_documents(["green tea", "sencha"]))
        case "mcp":
            await _ask_an_mcp_server()
            return "asked"
        case "catching":
            try:
                await model.ainvoke("hello")
            except AuthenticationError:
                return "caught"


def _blocking(how, model):
    match how:
        case "invoke":
            return model.invoke("hello").text
        case "stream":
            return "".join(each.text for each in model.stream("hello"))
        case "embed":
            return str(_embedder(model).embed_documents(["green tea", "sencha"]))
        case "own_loop":
            return asyncio.run(model.ainvoke("hello")).text


@workflow("own")
def own(kit):
    def model(state):
        return init_chat_model(**{"model": "openai:test-model"} | state.get("model", {}))

    async def awaited(state):
        return {"text": await _awaited(kit, state["how"], model(state))}

    def blocking(state):
        return {"text": state["text"] or _blocking(state["how"], model(state))}

    return StateGraph(State).add_sequence([awaited, blocking]).add_edge(START, "awaited")
