"""Separates the reasoning that a model left in its text from the answer."""

import re

from copydesk_worker.services.chat.lenient_json import parse
from copydesk_worker.services.chat.quoting import Sources
from copydesk_worker.services.chat.types import Unusable

_TAGS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<seed:think>": "</seed:think>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
}
_HARMONY_START = re.compile(r"(?:<\|start\|>)?(?:assistant)?(?: ?to=[\w.-]{1,100} ?)?<\|channel\|>")
_HARMONY_END = re.compile(r"<\|(?:end|return|call)\|>|(?=<\|start\|>)")


def split_reasoning(text: str, sources: Sources) -> tuple[str, str]:
    """The reasoning, and the rest. Only reasoning that leads counts: further on, a tag is the answer's subject."""
    start = text.lstrip()
    if _HARMONY_START.match(start):
        return _split_channels(start)
    for opening, closing in _TAGS.items():
        if start.startswith(opening):
            return _split_block(start.removeprefix(opening), closing, sources)
    # Some chat templates open the block in the prompt.
    before, found, after = text.partition("</think>")
    if not found:
        return "", text
    mentioned = "<think>" in before or before.endswith(("`", '"')) or sources.hold("</think>")
    in_a_sentence = before.endswith(" ") and re.match(r" [a-z]|[.,，。]", after)
    if in_a_sentence or before.count("```") % 2 or isinstance(parse(text), dict | list):
        return "", text
    if not mentioned or (after.startswith("\n\n") and not _is_copied(before, after, sources)):
        return before.strip(), after.lstrip()
    return "", text


def _split_block(text: str, closing: str, sources: Sources) -> tuple[str, str]:
    parts = text.split(closing, 16)
    for count in range(1, len(parts)):
        # Reasoning that quotes a closing tag has not ended there.
        if not (sources.hold(closing) and _is_copied(parts[count - 1], parts[count], sources, closing)):
            return closing.join(parts[:count]).strip(), closing.join(parts[count:]).lstrip()
    raise Unusable("The reply held reasoning, but no answer.", reasks=1)


def _is_copied(before: str, after: str, sources: Sources, tag: str = "</think>") -> bool:
    """Whether the tag has the same words on one side as it has in the sources."""
    before, after = before.rstrip()[-8:], after.lstrip()[:8]
    sides = {before + tag: before, tag + after: after}
    return any(re.search(r"\w", words) and sources.quoted_by(passage) for passage, words in sides.items())


def _split_channels(text: str) -> tuple[str, str]:
    """gpt-oss's Harmony format. A message to a tool keeps its markup, to be read as a call."""
    reasoning, rest = [], []
    for message in _HARMONY_END.split(text):
        header, found, content = message.partition("<|message|>")
        if "to=" in header or not found:
            rest.append(message)
        elif "analysis" in header:
            reasoning.append(content)
        else:
            rest.append(content)
    return "\n".join(reasoning).strip(), "\n".join(filter(None, rest)).strip()
