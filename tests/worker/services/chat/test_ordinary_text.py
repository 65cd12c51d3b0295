"""Articles about models hold the very markup that the wire repairs."""

import pytest

from tests.worker.services.chat.caller import read

JSON = {"type": "json_object"}


@pytest.mark.parametrize(
    "article",
    [
        "# Reasoning models\n\nR1 ends its reasoning with the </think> tag, and then answers.",
        "# Tags\n\n```\n<think>\nhmm\n</think>\n\nHello\n```\n\nThat is all.",
        '{"a": "R1 closes with</think>always"}',
        "# Agents\n\n```\nAction: read\nAction Input: tea.md\nObservation: tea\n```\n\nThen it answers.",
        '# Agents\n\n```\n<tool_call>{"name": "read", "arguments": {"path": "a"}}</tool_call>\n```\n\nLike that.',
        "# Harmony\n\n```\n<|channel|>final\n```\n\nIt names the channel.",
    ],
)
@pytest.mark.parametrize("tools", [None, [read]])
def test_an_article_comes_through_whole(caller, article, tools):
    reply = caller.ask(article, tools=tools)
    assert (reply.text, reply.tool_calls) == (article, [])


def test_the_text_protocol_leaves_a_quiz_its_final_answer(caller):
    caller.configure(tools="text")
    quiz = "Quiz time.\n\nQ1: 2+2? Work it out.\n\nFinal answer: 4"
    assert caller.ask(quiz, tools=[read]).text == quiz


def test_the_words_tool_call_in_a_prompt_excuse_no_broken_markup(caller):
    failure = caller.failure('<tool_call>\nread(path="a")\n</tool_call>', prompt="Make a tool call", tools=[read])
    assert failure.code == "model_bad_reply"


def test_json_is_found_after_many_citations_but_a_draft_does_not_stand_in_for_it(caller):
    citations = " ".join(f"[{number}]" for number in range(1, 30))
    assert caller.ask(f'See {citations}\n{{"a": "x"}}', response_format=JSON).text == '{"a": "x"}'
    assert (
        caller.failure('Draft: {"a": "draft"}\nFinal: {"a": "the real', response_format=JSON).code == "model_bad_reply"
    )
