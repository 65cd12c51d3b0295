"""From the question to the first message, and from the messages to the result."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from copydesk_core.base.markdown import outside_code
from copydesk_core.content.article import Passage, Source
from copydesk_core.library.citable import LABEL
from copydesk_worker import Kit
from copydesk_worker.workflows import marks
from copydesk_worker.workflows.replies import unfenced, unwrapped

_CITATION = re.compile(rf"[\[【(（]\s*{LABEL.pattern}(?:[\s,;，、]+{LABEL.pattern})*\s*[\]】)）]")
_ABOUT_MARKDOWN = re.compile(r"markdown|(?<![a-z])md(?![a-z])|readme|fence|code block|代码块", re.IGNORECASE)
_REMINDER = (
    "Give your answer again, in full. After each fact that comes from a passage, put that passage's label in square "
    "brackets. If it rests on no passage, repeat it as it was."
)


class AskState(AgentState[Any]):
    answer: NotRequired[str]
    steps: NotRequired[list[dict[str, Any]]]
    sources: NotRequired[list[Source]]


class Answering(AgentMiddleware[AskState, Any]):
    state_schema = AskState
    name = "ask"

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    async def abefore_agent(self, state: AskState, runtime: Any) -> dict[str, Any]:
        return {"messages": [HumanMessage(self._kit.job.input["question"])]}

    @hook_config(can_jump_to=["model"])
    async def aafter_agent(self, state: AskState, runtime: Any) -> dict[str, Any]:
        messages = state["messages"]
        passages = dict(_passages(messages))
        answer, sources = _numbered(_tidied(messages[-1].text, self._kit.job.input["question"]), passages)
        has_read_the_library = any(passage["kind"] == "library" for passage in passages.values())
        if has_read_the_library and not sources and all(each.text != _REMINDER for each in messages):
            return {"messages": [HumanMessage(_REMINDER)], "jump_to": "model"}
        return {"answer": answer, "steps": list(_steps(messages)), "sources": sources}


def _passages(messages: Sequence[AnyMessage]) -> Iterator[tuple[str, Passage]]:
    for message in messages:
        if isinstance(message, ToolMessage) and isinstance(message.artifact, dict):
            yield from (each for each in message.artifact.items() if LABEL.fullmatch(str(each[0])))


def _tidied(reply: str, question: str) -> str:
    """What the question has itself, or asks for, is no habit of the model's."""

    def labelled(mark: str, cited: list[str]) -> str:
        # Passages go by labels here, so numbers in plain brackets are the answer's own.
        if mark in question or not re.search(r"[^\W\d]|†", mark):
            return mark
        return "".join(dict.fromkeys(f"[{each}]" if LABEL.fullmatch(each) else "[?]" for each in cited))

    answer = unwrapped(reply, question)
    if re.search(r"(?m)^`{3,}(?:markdown|md)$", answer) and not _ABOUT_MARKDOWN.search(question):
        answer = unfenced(answer)
    return outside_code(answer, lambda prose: marks.rewritten(prose, labelled)).strip()


def _numbered(answer: str, passages: dict[str, Passage]) -> tuple[str, list[Source]]:
    """Labels become numbers, in order of use. One that leads to no passage becomes [?]."""
    numbers: dict[str, int] = {}

    def numbered(citation: re.Match[str]) -> str:
        labels = LABEL.findall(citation[0])
        return "".join(
            f"[{numbers.setdefault(each, len(numbers) + 1) if each in passages else '?'}]" for each in labels
        )

    return _CITATION.sub(numbered, answer), [Source(number=n, **passages[label]) for label, n in numbers.items()]


def _steps(messages: Sequence[AnyMessage]) -> Iterator[dict[str, Any]]:
    calls = {}
    for message in messages:
        if isinstance(message, AIMessage):
            calls = {call["id"]: call for call in message.tool_calls}
        elif isinstance(message, ToolMessage) and (call := calls.get(message.tool_call_id)):
            yield {
                "tool": call["name"],
                "input": call["args"],
                "observation": str(message.text),
                "status": message.status,
            }
