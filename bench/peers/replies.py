"""What the model answers. The text is generated, of the size of a real article's."""

import json
import random
import re
from pathlib import Path

from testbed import team
from testbed.model_server import Call, Raw, Reply, calling, chunk, events, tool_call
from testbed.servers import REPOSITORY

CHUNKS = 1900
_WORDS = re.findall(r"\b[a-z]+\b", (REPOSITORY / "examples/demo/sources/matcha.md").read_text())
_USAGE = {"prompt_tokens": 1500, "completion_tokens": CHUNKS, "total_tokens": 1500 + CHUNKS}


def _prose(seed: int, sentences: int) -> str:
    draw = random.Random(seed)
    return " ".join(f"Matcha {' '.join(draw.choices(_WORDS, k=19))}." for _ in range(sentences))


_TEXT = _prose(0, 65)


def _stream(pieces: int) -> Raw:
    cuts = [len(_TEXT) * place // pieces for place in range(pieces + 1)]
    deltas = [chunk(role="assistant", content=_TEXT[cuts[place] : cuts[place + 1]]) for place in range(pieces)]
    return events(*deltas, chunk("stop") | {"usage": _USAGE})


_CHOICE = {"index": 0, "message": {"role": "assistant", "content": _TEXT}, "finish_reason": "stop"}
_WHOLE = Raw(200, json.dumps(chunk() | {"object": "chat.completion", "choices": [_CHOICE], "usage": _USAGE}))
_ONE_CHUNK, _MANY_CHUNKS = _stream(1), _stream(CHUNKS)


def whole(call: Call) -> Raw:
    return _ONE_CHUNK if call.body.get("stream") else _WHOLE


def streamed(call: Call) -> Raw:
    return _MANY_CHUNKS


def write_sources(folder: Path) -> Path:
    folder.mkdir()
    for number in range(10):
        paragraphs = (_prose(100 * number + paragraph + 1, 5) for paragraph in range(6))
        (folder / f"notes-{number}.md").write_text("\n\n".join(paragraphs))
    return folder


def evidence(call: Call) -> str:
    """The sources that copydesk gave its writer."""
    return "\n".join(re.findall(r"<source .*?</source>", call.prompt, re.DOTALL))


def _draft(call: Call) -> str:
    """A thousand words, in which every sentence cites the source that it is taken from."""
    cited = [
        [f"{sentence} [{number}]." for sentence in re.findall(r"Matcha [a-z ]+(?=\.)", text)]
        for number, text in team.passages(call).items()
    ]
    sentences = [each[turn] for turn in range(9) for each in cited if turn < len(each)][:50]
    paragraphs = [" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5)]
    return "\n\n".join(["# How matcha is made", "## From leaf to bowl", *paragraphs])


def article(call: Call) -> Raw | Reply | str:
    """Plays either team, to an article that is approved first time."""
    messages = call.body["messages"]
    match call.role:
        case "supervisor":
            reported = {message.get("name") for message in messages}
            due = [agent for agent in ("researcher", "writer", "reviewer") if agent not in reported]
            return calling(tool_call(f"transfer_to_{due[0]}", "{}")) if due else "The article is approved."
        case "researcher" if messages[-1]["role"] == "tool":
            text = messages[-1]["content"]
        case "researcher" if "tools" in call.body:
            return calling(tool_call("search", '{"query": "matcha"}'))
        case "researcher":
            text = '{"queries": ["matcha shade", "matcha stone"]}'
        case "planner":
            text = team.planning("From leaf to bowl")
        case "editor":
            text = team.PUBLISHABLE
        case "writer":
            text = _draft(call)
        case _:
            text = team.APPROVE(call)
    return events(chunk("stop", content=text) | {"usage": _USAGE}) if call.body.get("stream") else text
