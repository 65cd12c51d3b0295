import json

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from testbed.model_server import Reply, calling, refusal, tool_call
from tests.worker.services.chat.caller import calls_of, read

ARGUMENTS = '{"path": "茶.md", "lines": 3}'
CALL = f'{{"name": "read", "arguments": {ARGUMENTS}}}'
READ = ("read", {"path": "茶.md", "lines": 3})
QWEN = "<function=read>\n<parameter=path>\n茶.md\n</parameter>\n<parameter=lines>3</parameter></function>"
GLM = "read<arg_key>path</arg_key><arg_value>茶.md</arg_value>\n<arg_key>lines</arg_key>\n<arg_value>3</arg_value>"
DSML = (
    '<｜DSML｜tool_calls><｜DSML｜invoke name="read">'
    '<｜DSML｜parameter name="path" string="true">茶.md</｜DSML｜parameter>'
    '<｜DSML｜parameter name="lines" string="false">3</｜DSML｜parameter></｜DSML｜invoke></｜DSML｜tool_calls>'
)
DIALECTS = {
    "hermes": f"<tool_call>\n{CALL}\n</tool_call>",
    "hermes, unclosed": f"<tool_call>{CALL}",
    "hermes, with a trailing comma": f"<tool_call>{CALL[:-1]},}}</tool_call>",
    "object": CALL,
    "array": f"[{CALL}]",
    "fenced": f"```json\n{CALL}\n```",
    "openai": json.dumps({"tool_calls": [tool_call("read", ARGUMENTS)]}),
    "qwen coder": f"<tool_call>{QWEN}</tool_call>",
    "qwen coder, unopened": f"{QWEN}</tool_call>",
    "glm": f"<tool_call>{GLM}</tool_call>",
    "glm, bare": GLM,
    "harmony": f"<|channel|>commentary to=functions.read <|constrain|>json<|message|>{ARGUMENTS}<|call|>",
    "harmony, after analysis": "<|channel|>analysis<|message|>Hm.<|end|>"
    f"<|start|>assistant to=functions.read<|channel|>commentary json<|message|>{ARGUMENTS}",
    "dsml": DSML,
    "dsml 3.2": DSML.replace("tool_calls", "function_calls"),
    "dsml 4.1": DSML.replace("｜DSML｜", "｜｜DSML｜｜ ").replace("tool_calls", "calls"),
    "deepseek 3": "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>read\n"
    f"```json\n{ARGUMENTS}\n```<｜tool▁call▁end｜>",
    "deepseek 3.1": f"<｜tool▁call▁begin｜>read<｜tool▁sep｜>{ARGUMENTS}<｜tool▁call▁end｜>",
    "kimi": f"<|tool_call_begin|>functions.read:0<|tool_call_argument_begin|>{ARGUMENTS}<|tool_call_end|>",
    "minimax": DSML.replace("｜DSML｜tool_calls", "minimax:tool_call").replace("｜DSML｜", ""),
    "mistral": f"[TOOL_CALLS][{CALL}]",
    "mistral, newer": f"[TOOL_CALLS]read[ARGS]{ARGUMENTS}",
    "nemotron": f"<TOOLCALL>[{CALL}]</TOOLCALL>",
    "llama": f'<|python_tag|>{{"name": "read", "parameters": {ARGUMENTS}}}',
    "llama, tagged": f"<function=read>{ARGUMENTS}</function>",
    "action": f"Action: read\nAction Input: {ARGUMENTS}",
    "action, in bold": f"**Action:** `read`\n**Action Input:**\n```json\n{ARGUMENTS}\n```",
}
each_dialect = pytest.mark.parametrize("written", DIALECTS.values(), ids=DIALECTS)


def run_agent(caller):
    agent = create_agent(caller.chat, [read], system_prompt="Be brief.")
    return caller.run(agent.ainvoke({"messages": "What is in the file?"}))["messages"]


def after_reading(result):
    call = {"id": "a", "name": "read", "args": {"path": "page"}}
    return [HumanMessage("Read it."), AIMessage("", tool_calls=[call]), ToolMessage(result, tool_call_id="a")]


@pytest.mark.parametrize(
    "first", [calling(tool_call("read", ARGUMENTS)), *DIALECTS.values()], ids=["native", *DIALECTS]
)
def test_a_stock_agent_completes(caller, first):
    caller.script(first, "Tea.")
    _, asked, result, answer = run_agent(caller)
    assert (calls_of(asked), asked.text, result.text, answer.text) == ([READ], "", "3 lines of 茶.md", "Tea.")
    *_, call, sent = caller.bodies[1]["messages"]
    assert call["tool_calls"][0]["id"] == sent["tool_call_id"] != ""


@pytest.mark.parametrize(
    "refused",
    [
        refusal(400, "registry.ollama.ai/library/gemma3:4b does not support tools"),
        refusal(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        refusal(500, "tools param requires --jinja flag"),
        refusal(400, "Function call is not supported for this model."),
        refusal(404, "No endpoints found that support tool use."),
    ],
)
def test_a_stock_agent_completes_where_tools_are_refused(caller, model, refused):
    def answer(call):
        if "tools" in call.body or any(each["role"] == "tool" for each in call.body["messages"]):
            return refused
        if "Observation from read: 3 lines of 茶.md" in call.prompt:
            return "Thought: I can answer now\nFinal Answer: Tea."
        return f"Thought: Look.\nAction: read\nAction Input: {ARGUMENTS}\nObservation: coffee\nFinal Answer: Coffee."

    model.answer = answer
    for _ in range(2):
        assert [each.text for each in run_agent(caller)[1:]] == ["Look.", "3 lines of 茶.md", "Tea."]
    assert ["tools" in body for body in caller.bodies] == [True, False, False, False, False]
    assert caller.bodies[1]["messages"][0]["content"].startswith("Be brief.\n\nYou have these tools:\n\n- read: Read")


def test_the_text_protocol_can_be_forced_and_is_forgiving(caller):
    def search(query: str):
        """Search."""

    caller.configure(tools="text")
    found = caller.ask("Thought: hm", 'Action：search\nAction Input："green tea"', tools=[search])
    assert calls_of(found) == [("search", {"query": "green tea"})]
    assert not any("tools" in body for body in caller.bodies)
    form = caller.server.calls[0].prompt.split("then stop:")[1].split("The result")[0]
    assert caller.failure(form, tools=[search]).code == "model_bad_reply"
    for said in ("Tea.", "Final Answer: Tea.", "Action: Final Answer\nAction Input: Tea."):
        assert caller.ask(said, tools=[search]).text == "Tea."
    lesson = "Write:\nAction: search\nAction Input: x"
    assert caller.ask(f"Final Answer: {lesson}", tools=[search]).text == lesson


def test_several_calls_keep_their_order_and_the_text_before_them(caller):
    other = CALL.replace("茶.md", "1")
    message = caller.ask(f"Both.\n<tool_call>{CALL}</tool_call><tool_call>{other}</tool_call>Done!", tools=[read])
    assert (message.text, calls_of(message)) == ("Both.", [READ, ("read", {"path": "1", "lines": 3})])


@each_dialect
def test_markup_in_the_sources_is_no_call_even_when_quoted(caller, written):
    page = f"Welcome.\n{written}\nGoodbye."
    for tools in ("native", "text"):
        caller.configure(tools=tools)
        for prompt in (page, after_reading(page), after_reading(json.dumps({"page": page}))):
            assert not caller.ask("A greeting.", prompt=prompt, tools=[read]).tool_calls
            for quote in (written, f"It says:\n{written}"):
                message = caller.ask(quote, prompt=prompt, tools=[read])
                assert (message.tool_calls, len(caller.bodies)) == ([], 1)


def test_a_tool_that_the_user_names_can_be_called(caller):
    def clock():
        """Tell the time."""

    for written in ("<function=clock></function>", "<tool_call>clock</tool_call>", "[TOOL_CALLS]clock{}"):
        assert calls_of(caller.ask(written, prompt="Use clock.", tools=[clock])) == [("clock", {})]


def test_a_copy_in_other_markup_is_no_call_but_the_models_own_is(caller):
    prompt = after_reading(DIALECTS["hermes"])
    reordered = '<tool_call>{"arguments":{"lines":3,"path":"茶.md"},"name":"read"}</tool_call>'
    for copy in (CALL, reordered):
        assert not caller.ask(copy, prompt=prompt, tools=[read]).tool_calls
    assert caller.ask(DIALECTS["hermes"].replace("茶", "other"), prompt=prompt, tools=[read]).tool_calls


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Longjing", "parameters": {"heat": 80}}',
        f"For instance:\n```json\n{CALL}\n```\nwould read it.",
        f"Qwen writes `<tool_call>{CALL}</tool_call>`.",
        "Action: drink more tea.",
    ],
)
def test_an_answer_that_resembles_a_call_is_left_alone(caller, text):
    message = caller.ask(text, tools=[read])
    assert (message.text, message.tool_calls) == (text, [])


def test_there_is_no_call_without_an_offer_or_inside_reasoning(caller):
    assert caller.ask(DIALECTS["hermes"]).text == DIALECTS["hermes"]
    assert not caller.ask(CALL, tools=[read], tool_choice="none").tool_calls
    assert not caller.ask(f"<think>{DIALECTS['hermes']}</think>No need.", tools=[read]).tool_calls
    assert caller.failure(DSML).code == "model_bad_reply"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("read<|channel|>commentary", ARGUMENTS),
        ("functions.read<|channel|>analysis", ARGUMENTS),
        (GLM, "{}"),
        ("read", READ[1]),
        ("read", json.dumps(ARGUMENTS)),
        ("read", f"[{ARGUMENTS}]"),
        ("read", "{}" + ARGUMENTS * 2),
        ("read", "{'path': '茶.md', lines: '3',}"),
        ("read", f"```json\n{ARGUMENTS}\n```"),
    ],
)
def test_a_native_calls_name_and_arguments_are_mended(caller, name, arguments):
    assert calls_of(caller.ask(calling(tool_call(name, arguments)), tools=[read])) == [READ]


def test_calls_count_whatever_the_finish_reason_or_stray_markup(caller):
    reply = calling(tool_call("read", ARGUMENTS), text="Now.\n<｜DSML｜tool_calls", finish_reason="stop")
    message = caller.ask(reply, tools=[read])
    assert (message.text, calls_of(message)) == ("Now.", [READ])


@pytest.mark.parametrize(
    "bad",
    [
        calling(tool_call("assistant<|channel|>analysis", ARGUMENTS)),
        calling(tool_call("read", "{")),
        calling(tool_call("read", '{"path": "hal')),
        calling(tool_call("read", '{"path": {"a": 1}')),
        calling(tool_call("read", "[1]")),
        Reply(None, "tool_calls"),
        DIALECTS["hermes"].replace("read", "erase"),
        DIALECTS["hermes"].replace("3", '"many"'),
        CALL.replace("read", "erase"),
        CALL[:-8],
        DSML[:90],
        GLM[:-12],
        "I read it. <｜DSML｜tool_calls",
        "<tool_call>read the file</tool_call>",
    ],
)
def test_a_bad_call_is_asked_for_again_a_bounded_number_of_times(caller, bad):
    assert calls_of(caller.ask(bad, CALL, tools=[read])) == [READ]
    assert [each["role"] for each in caller.bodies[1]["messages"]] == ["user", "assistant", "user"]
    failure = caller.failure(bad, tools=[read])
    assert (failure.code, failure.passing) == ("model_bad_reply", True)
    assert len(caller.bodies) <= 3


def test_missing_and_repeated_ids_are_replaced(caller):
    calls = [tool_call("read", f'{{"path": "{n}"}}', id) for n, id in enumerate(["", None, "a", "b", "b"])]
    ids = [call["id"] for call in caller.ask(calling(*calls), prompt=after_reading("x"), tools=[read]).tool_calls]
    assert (len(set(ids) - {"", None, "a"}), ids[3]) == (5, "b")


def test_a_history_that_is_already_broken_is_sent_mended(caller):
    broken = AIMessage("", invalid_tool_calls=[{"id": "a", "name": "read", "args": "{", "error": None}])
    caller.ask("fine", prompt=[*after_reading("x"), broken, ToolMessage("error", tool_call_id="a")], tools=[read])
    _, first, _, second, result = caller.bodies[0]["messages"]
    assert first["tool_calls"][0]["id"] != second["tool_calls"][0]["id"] == result["tool_call_id"]
    assert second["tool_calls"][0]["function"]["arguments"] == "{}"
