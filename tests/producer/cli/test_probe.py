import json

import pytest

from testbed.fleet import KEY, Fleet
from testbed.model_server import Reply, calling, refusal, tool_call

CITY = '{"city": "Hangzhou"}'
NAMES = ["native", "hermes", "refuses", "ignores", "chatty", "unstreamed"]


@pytest.fixture
def shell(tmp_path, model):
    """No Postgres and no Redis."""
    model.answer, model.names = gateway, NAMES
    with Fleet(tmp_path, tmp_path / "home", model=model) as fleet:
        fleet.env["COPYDESK_MODEL"] = "native"
        yield fleet


def gateway(call):
    name, offered = call.body["model"], "tools" in call.body
    if name == "spent":
        return refusal(401, f"令牌 {KEY} 额度已用尽")
    if name not in NAMES:
        return refusal(503, f"当前分组 default 下对于模型 {name} 无可用渠道")
    if name == "chatty":
        return Reply("Hello there.", usage={})
    if name == "unstreamed" and call.body.get("stream"):
        return Reply("Hel", finish_reason=None)
    if name == "refuses" and offered:
        return refusal(400, "This model does not support tools")
    if "Sunny" in call.prompt:
        return "It is sunny."
    if "Action Input" in call.prompt:
        return f"Action: get_weather\nAction Input: {CITY}"
    if offered and name == "hermes":
        return f'<tool_call>{{"name": "get_weather", "arguments": {CITY}}}</tool_call>'
    if offered and name != "ignores":
        return calling(tool_call("get_weather", CITY))
    return CITY if "JSON" in call.prompt else "Hello."


def test_all_tells_what_each_listed_model_can_do(shell, tmp_path):
    keys = ("tools", "json", "streaming", "usage", "settings")
    assert {each["model"]: [each[key] for key in keys] for each in shell.run("probe", "--all", "--json").json()} == {
        "native": ["native", "prompted", True, "reported", {}],
        "hermes": ["as text", "prompted", True, "reported", {}],
        "refuses": ["as text", "prompted", True, "reported", {"tools": "text"}],
        "ignores": ["as text", "prompted", True, "reported", {"tools": "text"}],
        "chatty": ["none", "none", True, "estimated", {}],
        "unstreamed": ["native", "prompted", False, "reported", {"stream": False}],
    }
    assert not (tmp_path / "home").exists()


def test_the_table_explains_the_usual_mistakes(shell, model):
    bare = {"models__bare__base_url": model.url.removesuffix("/v1"), "models__bare__name": "native"}
    keyless = {"models__keyless__base_url": model.url, "models__keyless__name": "native"}
    names = ["default", "ignores", "nativ", "spent", "bare", "keyless"]
    command = shell.run("probe", *names, **bare, **keyless, models__keyless__api_key_env="UNSET_KEY")
    assert command.returncode == 1
    assert command.out.splitlines()[1].split()[:7] == [
        "default",
        "native",
        "yes",
        "native",
        "prompted",
        "yes",
        "reported",
    ]
    for words in ('tools = "text"', "did you mean 'native'?", "quota is used up", "ends in /v1", "is not set"):
        assert words in command.out
    assert KEY not in command.out + command.log


def test_a_busy_endpoint_is_waited_for_and_a_terminal_shows_it(shell, model):
    busy = [refusal(429, "Slow down", headers={"Retry-After": "0"})]
    model.answer = lambda call: busy.pop() if busy else gateway(call)
    shell.env |= {"TTY_COMPATIBLE": "1", "TERM": "xterm"}
    probe = shell.run("probe", "--json")
    assert (json.loads(probe.out)[0]["problem"], "Trying each model" in probe.log) == (None, True)


def test_with_no_model_it_says_what_to_set(shell):
    del shell.env["COPYDESK_MODEL"]
    command = shell.run("probe")
    assert (command.returncode, "COPYDESK_MODEL" in command.log) == (2, True)
