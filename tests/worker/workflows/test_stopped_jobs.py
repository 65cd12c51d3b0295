"""Articles that 0.1.0 left before any one of its steps. The file has three runs of that release's own code: for each
step, its name and what had changed in the state since the one before."""

import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver

from copydesk_worker import testing
from testbed.offline_team import write
from testbed.team import DRAFT, padded, planning, roles

RUNS = json.loads(Path(__file__).with_name("stopped_in_0_1_0.json").read_text())
APPROVALS = [("approve", "")] * 2


def state_before(run, place):
    return {key: value for _, changes in RUNS[run]["steps"][: place + 1] for key, value in changes.items()}


def resumed(run, place, decisions=APPROVALS, **answers):
    stored = RUNS[run]
    values = state_before(run, place) | {f"branch:to:{stored['steps'][place][0]}": None}

    class Saver(testing._Saver):
        def __init__(self, serializer):
            super().__init__(serializer)
            versions = dict.fromkeys(values, self.get_next_version(None, None))
            checkpoint = empty_checkpoint() | {"v": 4, "channel_values": values, "channel_versions": versions}
            config = {"configurable": {"thread_id": "job_test", "checkpoint_ns": ""}}
            InMemorySaver.put(self, config, checkpoint, {"step": place}, versions)

    # With no input, a graph goes on from its checkpoint.
    with patch.object(testing, "_Saver", Saver), patch.object(testing.graphs, "checked_input", lambda *_: None):
        profile = {"hold": "flagged", "max_revisions": 2} | stored["profile"]
        return write(decisions, stored["input"], profile, stored["documents"], **answers)


SEO = "seo reviewer illustrator"
# The calls that are left before each step but the supervisor's, in order.
LEFT = {
    "whole": [
        ("planner", f"researcher planner writer reviewer editor {SEO}"),
        ("outline_approval", f"writer reviewer editor {SEO}"),
        ("planner", f"planner writer reviewer editor {SEO}"),
        ("outline_approval", f"writer reviewer editor {SEO}"),
        ("researcher", f"writer reviewer editor {SEO}"),
        ("writer", f"writer reviewer editor {SEO}"),
        ("reviewer", f"reviewer editor {SEO}"),
        ("planner", f"researcher writer reviewer editor {SEO}"),
        ("researcher", f"writer reviewer editor {SEO}"),
        ("writer", f"writer reviewer editor {SEO}"),
        ("reviewer", f"reviewer editor {SEO}"),
        ("editor", f"editor {SEO}"),
        ("seo", SEO),
        ("seo_check", "reviewer illustrator"),
        ("illustrator", "illustrator"),
        ("picture", ""),
        ("approval", ""),
        ("publisher", ""),
    ],
    "decided": [
        ("planner", "researcher planner writer reviewer editor"),
        ("researcher", "writer reviewer editor"),
        ("writer", "writer reviewer editor"),
        ("reviewer", "reviewer editor"),
        ("editor", "editor"),
        ("approval", ""),
        ("writer", "writer reviewer editor"),
        ("reviewer", "reviewer editor"),
        ("editor", "editor"),
        ("approval", ""),
        ("reviewer", "reviewer"),
        ("editor", ""),
        ("approval", ""),
    ],
    "barren": [
        ("planner", "researcher planner writer reviewer editor"),
        ("researcher", "writer reviewer editor"),
        ("writer", "writer reviewer editor"),
        ("planner", "researcher planner writer reviewer editor"),
        ("researcher", "planner writer reviewer editor"),
        ("writer", "writer reviewer editor"),
        ("reviewer", "reviewer editor"),
        ("editor", "editor"),
    ],
}


def with_its_headings(call):
    headings = "".join(re.findall("exactly these headings: (.*)", call.prompt)).split("; ")
    sections = (f"## {heading}\n\nSit down." for heading in headings if heading)
    return "\n\n".join([f"{DRAFT} Sip it.", *sections])


@pytest.mark.parametrize(
    ("run", "number"), [(run, number) for run, left in LEFT.items() for number in range(len(left))]
)
def test_it_finishes_and_pays_for_no_step_again(run, number):
    place = 2 * number + 1
    job = resumed(run, place, writer=[padded(with_its_headings)], researcher=['{"queries": ["tencha", "matcha"]}'])
    # The stored passages of the barren run do not bear out all of the draft, which then gets a second look.
    made = [call for call in job.calls if call.role != "checker" or run != "barren"]
    assert (RUNS[run]["steps"][place][0], roles(made)) == LEFT[run][number]
    assert (job.state, len(job.posts)) == ("done", "site" in RUNS[run]["input"])
    text, _, listed = job.result["markdown"].partition("\n\n## References\n\n")
    assert re.fullmatch(r"\[1\] .*\n", listed)
    assert ("\n> " in text, ".md" in job.result["markdown"]) == (False, False)
    if (before := state_before(run, place)).get("assembled"):
        assert (text, job.result["sources"]) == (before["markdown"].partition("\n\n## Ref")[0], before["sources"])


def test_its_held_outline_is_edited_or_sent_back():
    edited = resumed("whole", 3, [("edit", "Shade\nStones")], writer=[padded(with_its_headings)])
    assert (edited.reason, edited.result["review"]["findings"]) == ("review", [])
    assert re.findall("(?m)^## (.*)", edited.result["markdown"]) == ["Shade", "Stones", "References"]

    again = resumed("whole", 3, [("revise", "No history.")], planner=[planning("Shade")])
    assert (again.reason, again.result["outline"], roles(again.calls)) == ("outline", ["Shade"], "planner")
    assert "No history." in again.calls[0].prompt
