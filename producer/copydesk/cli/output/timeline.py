"""A job's timeline, with its steps numbered and each one's tool calls beneath it."""

from collections.abc import Iterator, Sequence
from itertools import count

from copydesk.terminal import local_time, one_line, show_table
from copydesk_core.content.article import DECIDED
from copydesk_core.jobs.records import Event


def show_timeline(events: Sequence[Event]) -> None:
    show_table(["TIME", "EVENT", "DETAIL"], _rows(events))


def _rows(events: Sequence[Event]) -> Iterator[list[str]]:
    numbers = count(1)
    calls: dict[str, list[Event]] = {event.data["task"]: [] for event in events if event.kind == "step"}
    for event in events:
        if event.kind == "tool":
            calls.get(event.data["task"], []).append(event)
    for event in events:
        data = event.data
        if event.kind == "step":
            tokens = (
                f", {data['input_tokens']} tokens in, {data['output_tokens']} out" if "input_tokens" in data else ""
            )
            yield [local_time(event.at), f"  {next(numbers)}. {data['name']}", f"{data['seconds']:.1f} s{tokens}"]
            yield from map(_tool_call, calls[data["task"]])
        elif event.kind == "decision":
            said = f"by {data['by']}: {data['note']}".removesuffix(": ")
            yield [local_time(event.at), DECIDED[data["action"]], one_line(said, 200)]
        elif event.kind != "tool":
            details = [data.get("reason"), data.get("worker") and f"on {data['worker']}"]
            details.append(data.get("error", {}).get("message"))
            yield [local_time(event.at), event.kind, one_line(", ".join(filter(None, details)), 200)]
        elif data["task"] not in calls:
            yield _tool_call(event)


def _tool_call(event: Event) -> list[str]:
    data = event.data
    return ["", f"       {data['name']}", f"{data['seconds']:.1f} s, {data['status']}: {one_line(data['input'], 100)}"]
