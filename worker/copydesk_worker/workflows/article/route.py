"""The team's steps, in order. A job always goes on to the first one that is due."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from copydesk_core.base.errors import BadInput
from copydesk_core.base.validation import unknown
from copydesk_worker import Kit
from copydesk_worker.plugins.article_steps import AddedStep
from copydesk_worker.workflows.article.state import ArticleState
from copydesk_worker.workflows.article.steps import (
    added,
    approval,
    assembler,
    duplicates,
    editor,
    illustrator,
    internal_links,
    planner,
    publisher,
    researcher,
    reviewer,
    second_look,
    seo,
    skills,
    supervisor,
    trial,
    voice,
    writer,
)


@dataclass(frozen=True)
class Step:
    name: str
    """Checkpoints and timelines hold it."""
    run: Callable[[Kit, ArticleState], Any]
    """Returns its changes to the state, after which it must in the end no longer be due."""
    due: Callable[[Kit, ArticleState], object]
    """Asked only when no earlier step is due."""
    undo: Mapping[str, Any] = field(default_factory=dict)
    """What a new draft sets back, so that the step is due again."""
    finishes: str = ""
    """The step whose second half it is. No plug-in comes between the two."""


SUPERVISOR = Step("supervisor", supervisor.send_back, supervisor.is_due)

STEPS = [
    Step("duplicate_check", duplicates.check, duplicates.is_due),
    Step("duplicate_confirmation", duplicates.confirm, lambda kit, state: state.get("named_post")),
    Step("duplicate_approval", duplicates.hold, lambda kit, state: state.get("duplicates")),
    Step("house_voice", voice.sample, voice.is_due),
    Step("queries", researcher.queries, researcher.queries_are_due),
    Step("skill_calls", skills.use, skills.calls_are_due),
    Step("skills", skills.ask, skills.is_due),
    Step("researcher", researcher.research, lambda kit, state: state["to_search"] or state["barren"]),
    Step("planner", planner.plan, planner.is_due),
    Step("outline_approval", approval.outline, approval.outline_is_due),
    Step("writer", writer.write, lambda kit, state: state["to_write"]),
    Step("reviewer", reviewer.review, lambda kit, state: not all(part["reviewed"] for part in state["parts"])),
    Step("second_look", second_look.look, second_look.is_due),
    Step("editor", editor.edit, editor.is_due, undo={"edit_misses": 0}),
    SUPERVISOR,
    Step(
        "assembler",
        assembler.assemble,
        lambda kit, state: not state.get("assembled"),
        undo={"assembled": False, "added_steps_done": []},
    ),
    # A person sees the article as it would be published, so links, SEO lines and picture come before their approval.
    Step("internal_links", internal_links.choose, internal_links.is_due, undo={"linked": False}),
    Step("link_check", internal_links.check, internal_links.check_is_due, finishes="internal_links"),
    Step(
        "seo",
        seo.propose,
        lambda kit, state: kit.job.profile.seo and state["seo_stage"] == "propose",
        undo={"seo_stage": "propose"},
    ),
    Step(
        "seo_check", seo.check, lambda kit, state: kit.job.profile.seo and state["seo_stage"] == "check", finishes="seo"
    ),
    Step("illustrator", illustrator.describe, lambda kit, state: kit.job.profile.image and "picture" not in state),
    Step(
        "picture",
        illustrator.draw,
        lambda kit, state: kit.job.profile.image and "images" not in state,
        finishes="illustrator",
    ),
    Step("reviewer_trial", trial.run, trial.is_due, undo={"reviewers_passed": False}),
    Step("approval", approval.article, approval.article_is_due),
    Step("publisher", publisher.publish, publisher.is_due),
]


def with_added(plugged_in: Mapping[str, AddedStep]) -> list[Step]:
    """Steps that follow the same one go by their names, so that the order in which plug-ins load has no say."""
    names = [step.name for step in STEPS]
    for name, each in plugged_in.items():
        if name in names:
            raise BadInput(f"the article step {name!r} has the name of a built-in one. Give it another")
        if each.after in names[: names.index("writer")]:
            raise BadInput(f"the article step {name!r} needs a text, so it must follow 'writer' or a later step")
        if each.after not in (known := [*names, *plugged_in]):
            raise BadInput(f"the article step {name!r} follows an {unknown('step', each.after, known)}")

    def following(before: str) -> list[Step]:
        steps = []
        for name in sorted(name for name, each in plugged_in.items() if each.after == before):
            step = Step(name, partial(added.run, name, plugged_in[name].function), partial(added.is_due, name))
            steps += [step, *following(name)]
        return steps

    route: list[Step] = []
    waiting: list[Step] = []
    for place, step in enumerate(STEPS):
        route.append(step)
        waiting += following(step.name)
        # There is no article to show them before its parts are joined.
        if place >= names.index("assembler") and not any(later.finishes == step.name for later in STEPS):
            route, waiting = route + waiting, []
    if circle := sorted(set(plugged_in) - {step.name for step in route}):
        raise BadInput(f"the article steps {', '.join(circle)} wait for each other. Let one follow a built-in step")
    return route
