"""From the question to the first message, and from the messages to the result."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from typing import Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from copydesk_core.base.markdown import outside_code
from copydesk_core.content.article import Claim, Passage, Source
from copydesk_core.library.citable import LABEL
from copydesk_worker import Kit
from copydesk_worker.workflows import marks
from copydesk_worker.workflows.ask import citations
from copydesk_worker.workflows.replies import unfenced, unwrapped

_CITATION = re.compile(rf"[\[【(（]\s*{LABEL.pattern}(?:[\s,;，、]+{LABEL.pattern})*\s*[\]】)）]")
_ABOUT_MARKDOWN = re.compile(r"markdown|(?<![a-z])md(?![a-z])|readme|fence|code block|代码块", re.IGNORECASE)
_REMINDER = (
    "Give your answer again, in full. After each fact that comes from a passage, put that passage's label in square "
    "brackets. If it rests on no passage, repeat it as it was."
)
_CORRECTION = (
    "The passages that these sentences cite do not bear them out:\n{faults}\n\nGive your answer again, in full, with "
    "the passages' labels. Correct each of those sentences, cite the passage that does say it, or leave it out."
)
_CORRECTION_ID = "correction"
_MOST_CORRECTIONS = 8


class AskState(AgentState[Any]):
    answer: NotRequired[str]
    steps: NotRequired[list[dict[str, Any]]]
    sources: NotRequired[list[Source]]
    claims: NotRequired[list[Claim]]
    findings: NotRequired[list[str]]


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
        question = self._kit.job.input["question"]
        answer, labels = _numbered(_tidied(messages[-1].text, question), passages)
        sources = [Source(number=number, **passages[label]) for number, label in enumerate(labels, start=1)]
        is_corrected = any(each.id == _CORRECTION_ID for each in messages)
        has_read_the_library = any(passage["kind"] == "library" for passage in passages.values())
        if has_read_the_library and not (sources or is_corrected) and all(each.text != _REMINDER for each in messages):
            return {"messages": [HumanMessage(_REMINDER)], "jump_to": "model"}
        checked = await asyncio.to_thread(citations.checked, answer, sources, question, _worked_out(messages))
        if not is_corrected and (wrong := [each for each in checked.claims if each["verdict"] == "unsupported"]):
            return {"messages": [_correction(wrong[:_MOST_CORRECTIONS], labels)], "jump_to": "model"}
        review = {"claims": checked.claims, "findings": checked.findings} if checked.claims else {}
        return {"answer": checked.answer, "steps": list(_steps(messages)), "sources": sources, **review}


def _correction(wrong: Sequence[Claim], labels: Sequence[str]) -> HumanMessage:
    """The checks speak of sources by number, and the model knows them by label."""
    faults = [f"- “{each['text'][:200]}” {each['reason'][:400]}" for each in wrong]
    cited = {number for each in wrong for number in each["passages"]}
    key = [f"Source {number} is [{label}]." for number, label in enumerate(labels, start=1) if number in cited]
    return HumanMessage(_CORRECTION.format(faults="\n".join([*faults, " ".join(key)])), id=_CORRECTION_ID)


def _worked_out(messages: Sequence[AnyMessage]) -> str:
    results = (each for each in messages if isinstance(each, ToolMessage) and each.status == "success")
    return "\n".join(each.text for each in results if not any(_passages([each])))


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


def _numbered(answer: str, passages: dict[str, Passage]) -> tuple[str, list[str]]:
    """Labels become numbers, in order of use. One that leads to no passage becomes [?]."""
    numbers: dict[str, int] = {}

    def numbered(citation: re.Match[str]) -> str:
        labels = LABEL.findall(citation[0])
        return "".join(
            f"[{numbers.setdefault(each, len(numbers) + 1) if each in passages else '?'}]" for each in labels
        )

    return _CITATION.sub(numbered, answer), list(numbers)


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
