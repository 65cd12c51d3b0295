import pytest

from copydesk_worker.services.chat.reasoning import split_reasoning
from copydesk_worker.services.chat.request import Request
from copydesk_worker.services.chat.types import Unusable

EVIDENCE = "A thought on thinking: the analysis, reasoning and plan of a channel."


def split(reply, said=EVIDENCE, role="user"):
    messages = [{"role": role, "content": said}, {"role": "user", "content": "Go on."}]
    return split_reasoning(reply, Request(messages, {}, None, [], "auto", None, None))


@pytest.mark.parametrize(
    "reply",
    [
        "<thought>Hm.</thought>Tea.",
        "<|channel>thought\nHm.\n<channel|>Tea.",
        "<mm:think>Hm.</mm:think>\nTea.",
        '<Reasoning effort="high">Hm.</reasoning>Tea.',
        "<thinking>Hm.</think>Tea.",
        "<analysis>Hm.</analysis>\n\nTea.",
        "<think></think><scratchpad>Hm.</scratchpad>Tea.",
        "◁think▷Hm.◁/think▷Tea.",
        "<思考>Hm.</思考>Tea.",
        "<|begin_of_thought|>Hm.<|end_of_thought|><|begin_of_solution|>Tea.<|end_of_solution|>",
        "<|START_THINKING|>Hm.<|END_THINKING|><|START_RESPONSE|>Tea.<|END_RESPONSE|>",
        "Hm.\n[BEGIN FINAL RESPONSE]\nTea.\n[END FINAL RESPONSE]",
        '<details type="reasoning">\n<summary>Thought for 2 s</summary>\nHm.\n</details>\nTea.',
        "```thinking\nHm.\n```\nTea.",
        "Hm.</thought>Tea.",
        "Hm.<channel|>Tea.",
    ],
)
def test_leading_reasoning_of_any_shape_is_removed(reply):
    assert split(reply) == ("Hm.", "Tea.")


@pytest.mark.parametrize(
    ("said", "role"),
    [("Reason in <thinking></thinking> first.", "system"), ("Use `thinking` tags.", "user"), ("用<thinking>", "user")],
)
def test_a_tag_that_the_request_names_stays(said, role):
    reply = "<thinking>Hm.</thinking>\n\nTea."
    assert split(reply, said, role) == ("", reply)
    assert split(f"Well.\n{reply}", said, role) == ("", f"Well.\n{reply}")
    assert split(f"<think>So.</think>{reply}", said, role) == ("So.", reply)


def test_what_a_tool_returns_names_no_tag():
    assert split("<think>Hm.</think>Tea.", "R1 opens with <think>.", "tool") == ("Hm.", "Tea.")


@pytest.mark.parametrize(
    "reply",
    [
        "<answer>Tea.</answer>",
        "<analysis>Tea.</analysis>",
        "<b>Tea</b> is green.",
        "[Thought] Tea is green.",
        "【思考】茶是绿的。",
        "# Tags\n\n<thought>\nHm.\n</thought>\n\nThat is one.",
        "<plant>Tea</plant><colour>green</colour>",
    ],
)
def test_what_is_not_reasoning_stays(reply):
    assert split(reply) == ("", reply)


def test_reasoning_that_never_ends_is_no_answer():
    with pytest.raises(Unusable, match="no answer"):
        split("<|channel>thought\nHm.")
