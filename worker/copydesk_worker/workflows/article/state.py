"""What the team keeps between steps. All of it is plain data, and long text sits in a dict or a list,
which a checkpoint stores once, not with every step."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from copydesk_core.content.article import Claim, Dossier, Image, Passage, Post, Review, Reviewer, Seo, Source
from copydesk_core.content.citations import restyled
from copydesk_core.content.inputs import ArticleInput, brief_of
from copydesk_core.content.sources import PrivateNames
from copydesk_worker import Kit

NEW_DRAFT = "new_draft"
"""A step that has changed the text sets this in what it returns. Every step's `undo` is then applied."""
EDITORS_WISH = "The editor has sent it back. Make the change that the last of the instructions asks for."
BETWEEN_POINTS = " • "
_NOTE = "A note from the editor, to follow but not to take facts from:"


class Numbered(Passage):
    """A passage of the job's evidence."""

    number: NotRequired[int]
    """Of its source, in prompts and drafts. A job that began with a number for each passage has none."""
    last: NotRequired[bool]
    """Its source ends with it."""


def number_of(passages: Sequence[Numbered], id: int) -> int:
    """A passage's id is its place in the state's `passages`, counted from 1."""
    return passages[id - 1].get("number", id)


def by_number(passages: Sequence[Numbered], highest: int | None = None) -> dict[int, list[int]]:
    """The ids of each source's passages, in the source's own order."""
    ids: dict[int, list[int]] = {}
    for id in sorted(range(1, len(passages) + 1), key=lambda id: passages[id - 1].get("position", 0)):
        ids.setdefault(number_of(passages, id), []).append(id)
    return {number: ids[number] for number in sorted(ids) if highest is None or number <= highest}


class PlacedClaim(Claim):
    """A sentence of a draft. Its `evidence` and its `proof` have ids of passages. A title's place is -1."""

    cites: list[int]
    """As written, or taken over from its neighbours. The reviewer may find other `passages` for the latter."""
    own: bool
    is_fact: NotRequired[bool]
    """It cites, or states something of a name or a figure, so no model can wave it through as `no_claim`."""
    looked_at: NotRequired[bool]
    """It has had its second look."""
    outdated: NotRequired[bool]
    """It was flagged before more evidence came, so the next draft does not take its verdict over."""


class Draft(TypedDict):
    title: str
    body: str
    faults: list[str]
    """What code found wrong with the text as a whole."""
    objection: str
    """Why the reviewer's model thinks that it does not meet the brief."""
    claims: list[PlacedClaim]
    checked: NotRequired[bool]
    """The checks in code have run on this very text."""
    gaps: NotRequired[list[str]]
    """What its writer needed and found in no source."""
    edits: NotRequired[list[str]]
    """What the editor wants changed. Left out until the editor has read it."""
    searches: NotRequired[list[str]]
    """For the evidence that those changes need."""


class Part(TypedDict):
    """As much of the article as one reply can hold."""

    headings: list[str]
    """The sections that begin in it. With none, it goes on with the one before."""
    words: int
    queries: list[str]
    """For what it was last found to lack."""
    offered: list[int]
    """The ids of its dossier's passages, the most useful first."""
    draft: Draft | None
    earlier: Draft | None
    """The best of the drafts before this one."""
    reviewed: bool
    misses: int
    """Reviews of this draft that left a claim without a verdict."""
    followed_up: NotRequired[bool]
    """The researcher has gone out for its gaps, which happens once."""


class Section(TypedDict):
    covers: str
    """Its points, each with the numbers of the sources that the planner saw it in."""
    words: int
    queries: list[str]


class Plan(TypedDict):
    language: str | None
    outline: list[str]
    queries: list[str]
    """For the web, in the coming search."""
    asked: list[str]
    angles: NotRequired[list[str]]
    """The researcher's queries, by which documents are ranked."""
    kind: NotRequired[str]
    promise: NotRequired[str]
    """What the reader must be able to do, or know, at the end."""
    assumes: NotRequired[str]
    """What must be so for its reader, which the article says before its first step."""
    left_out: NotRequired[str]
    """The side cases that it does not touch."""
    sections: NotRequired[dict[str, Section]]
    """By heading. One that a person has added has none."""
    follow: NotRequired[list[int]]
    """The sources that the article leans on, the main one first."""
    conflicts: NotRequired[list[str]]
    """Where the sources disagree, and which of them wins."""
    missing: NotRequired[list[str]]
    """Searches for what the reader needs, and the planner did not see."""


class Rewrite(TypedDict):
    """What plug-ins' steps have done to the text since the writer or a person had it."""

    by: list[str]
    findings: list[str]
    addresses: list[str]
    """Those that they have added, and may."""


class SiteLink(TypedDict):
    """To a post of the article's site."""

    id: str
    link: str
    words: str


class Start(TypedDict):
    topic: str


class Result(TypedDict, total=False):
    title: str
    language: str | None
    markdown: str
    sources: list[Source]
    review: Review
    dossier: Dossier
    citations: str
    seo: Seo
    images: list[Image]
    post: Post
    extras: dict[str, dict[str, Any]]


class ArticleState(Start, Result, total=False):
    plan: Plan
    parts: list[Part]
    passages: list[Numbered]
    research: dict[str, Any]
    """What the dossier keeps from one search to the next."""
    skill_use: dict[str, Any]
    voice: list[str]
    """Samples of the site's own posts, as style."""
    contents: list[str]
    """The titles and headings of what the dossier leaves out."""
    first_reading: list[int]
    """The ids of the planner's passages."""
    notes: list[str]
    to_search: bool
    to_write: list[int]
    """Places in `parts`."""
    lacking: int | None
    """The part for whose gaps the coming search is made."""
    barren: bool
    """The writer found nothing on the topic in its passages."""
    searches: int
    revisions: int
    edit_misses: int
    """Readings of this text that ended without the editor's word."""
    reviewers: list[Reviewer]
    """Of any draft, since a sentence that stays keeps its verdict."""
    reviewers_passed: bool
    """Each has passed its trial, so this text may go live unread."""
    last_edits: list[str]
    editors_notes: list[str]
    assembled: bool
    """The result is that of the parts as they are."""
    seo_stage: Literal["propose", "check", "done"]
    seo_faults: dict[str, str]
    picture: dict[str, str]
    """The `prompt` and the `alt` text of the featured image."""
    agreed_outline: list[str]
    replan: bool
    wishes: list[str]
    """The notes with which a person has sent the outline or the article back."""
    edited: bool
    """The text is a person's own, so the writer leaves it alone."""
    on_page: int | None
    """While the text is a person's or a plug-in's, its numbers are the page's, which go up to this one."""
    list_heading: str
    """A person's heading for the reference list."""
    kept_links: list[str]
    """The addresses that a finished article had when it was taken up again. It may keep them."""
    must_be_approved: bool
    added_steps: list[str]
    """Those of plug-ins, on any worker that has had the job."""
    added_steps_done: list[str]
    rewrite: Rewrite | None
    duplicates: list[dict[str, Any]]
    """What the topic repeats, until a person has it written all the same."""
    allowed_duplicates: list[str]
    """The ids of the jobs, or else of the posts, that a person has let it repeat."""
    compared_at_retry: int
    """The job's `retries` when its topic was last compared with the site."""
    near_posts: list[dict[str, str]]
    """The `id` and the `line` of those that the researcher is asked about."""
    named_post: str | None
    """The id of the one that it says has the topic."""
    linked: bool
    site_links: list[SiteLink]
    """They are in the result's Markdown, and not in the drafts."""
    links_checked: str | None
    """When the site was last asked for them: once the text was `written`, or `approved`."""


def is_typed(state: ArticleState) -> bool:
    """The text is a person's or a plug-in's. It is reviewed, but does not go back to the writer."""
    return bool(state.get("edited") or state.get("rewrite"))


def as_submitted(kit: Kit) -> ArticleInput:
    """The job's fields over its profile's. Not kept in the state, so that a refreshed profile takes effect."""
    return brief_of(kit.job.workflow, kit.job.profile.model_dump(), kit.job.input)


def brief(kit: Kit, state: ArticleState) -> ArticleInput:
    """With what a person has decided since."""
    wanted = as_submitted(kit)
    wanted.outline = state.get("agreed_outline", wanted.outline)
    notes = [f"{_NOTE} {wish}" for wish in state.get("wishes", [])]
    wanted.instructions = "\n".join(filter(None, [wanted.instructions, *notes])) or None
    return wanted


def private_names(kit: Kit, state: ArticleState) -> PrivateNames:
    return PrivateNames(state["passages"], as_submitted(kit).subject)


def result_of(state: ArticleState) -> dict[str, Any]:
    return {key: value for key, value in state.items() if key in Result.__annotations__}


def as_published(kit: Kit, state: ArticleState) -> dict[str, Any]:
    """The result in the profile's style of citation. Until then, the team and its editors need the numbers."""
    return restyled(result_of(state), kit.job.profile.citations)


def drafts_of(state: ArticleState) -> list[Draft]:
    return [part["draft"] for part in state.get("parts", []) if part["draft"]]


def replaced(state: ArticleState, place: int, **changes: Any) -> list[Part]:
    """`parts`, with one of them changed."""
    parts: list[Any] = list(state["parts"])
    parts[place] = parts[place] | changes
    return parts
