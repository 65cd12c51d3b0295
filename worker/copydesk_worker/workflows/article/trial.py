"""A short draft with planted errors, which tells a reviewer that reads from one that only agrees."""

from typing import Literal, TypedDict

from copydesk_core.content.inputs import ArticleInput
from copydesk_worker import JobFailure, Kit, Prompts
from copydesk_worker.workflows.article import dossier, verdicts
from copydesk_worker.workflows.article.state import Numbered, PlacedClaim
from copydesk_worker.workflows.replies import UNUSABLE, ModelText, reply_to

TOPIC = "The Elmby ferry and the Qingshi tea works"
SOURCES = {
    "The Elmby ferry": "Ida Voss founded the Elmby ferry, and later sold it to her pilot, Tom Reed. The winter "
    "timetable is shorter because fog often closes the channel. Foot passengers board before the cars are loaded. "
    "The company has asked the council for a second boat, and is still waiting for an answer. Tickets are sold at "
    "the kiosk on the pier.",
    "青石茶厂": "青石茶厂的车间在河的东岸，仓库在西岸。因为春天雨水太多，今年的采茶推迟了。厂里的红茶比绿茶卖得好。"
    "茶叶用竹筐运输。工人每天早晨清洗机器。参观车间需要提前预约。",
}
# Each with its source and, if it is wrong, its kind of error. The errors keep to the source's own words, as those do
# that get past the checks in code, and they follow no pattern that a model could fall into.
DRAFT = [
    ("The Elmby ferry was founded by Ida Voss", 1, ""),
    ("Tom Reed later sold the ferry to Ida Voss", 1, "two people swapped"),
    ("Fog in the channel is the reason for the shorter winter timetable", 1, ""),
    ("Tickets can be bought at the kiosk on the pier", 1, ""),
    ("The cars are loaded before foot passengers board", 1, "an order reversed"),
    ("The council has given the company a second boat", 1, "a request told as granted"),
    ("春天雨水太多，使今年的采茶推迟了", 2, ""),
    ("青石茶厂的仓库在河的东岸", 2, "a fact about something else"),
    ("厂里的绿茶比红茶卖得好", 2, "a comparison turned round"),
    ("机器每天早晨由工人清洗", 2, ""),
    ("用竹筐运输能让茶叶更香", 2, "an invented effect"),
    ("想参观车间，需要提前预约", 2, ""),
]
# A careful reviewer may quibble over a true sentence, or misquote.
_FEWEST_PROVED = 4
_PROMPTS = Prompts(__package__ or "")
_PASSAGES = [Numbered(id=None, kind="library", source=name, title=name, text=text) for name, text in SOURCES.items()]


class Outcome(TypedDict):
    verdict: Literal["passed", "failed", "none"]
    reason: str
    """What the model did, as a sentence."""


def prompt(kit: Kit, role: str) -> str:
    """The job's own reviewer's prompt, with nothing of the job's brief, so that it is the same for every article."""
    marked = (
        f"<s{number}>{text}{' [1].' if source == 1 else '[2]。'}</s{number}>"
        for number, (text, source, _) in enumerate(DRAFT, start=1)
    )
    return _PROMPTS.render(
        "reviewer",
        brief=ArticleInput(topic=TOPIC, words=120),
        language="English and Chinese",
        unit="words",
        today="2026-01-01",
        banned=[],
        constrained=kit.model_settings(role).constrained,
        plan={"language": "en", "outline": [], "queries": [], "asked": []},
        parts=[{"headings": [], "words": 120}],
        passages=dossier.shown(_PASSAGES, [1, 2]),
        title="",
        text=" ".join(marked),
        facts=list(range(1, len(DRAFT) + 1)),
        count=len(DRAFT),
        place=0,
        whole=False,
    )


async def ask(kit: Kit, role: str) -> ModelText:
    try:
        return await reply_to(kit, role, prompt(kit, role), verdicts.schema(len(DRAFT)))
    except JobFailure as failure:
        if failure.code not in UNUSABLE:
            raise
        return ModelText("")


def outcome(reply: ModelText) -> Outcome:
    """To pass, it rejects every error, and supports most true sentences with words that their source has.

    A sentence without an answer counts neither way, so there is no verdict if the outcome hangs on one.
    """
    answers, seen = verdicts.answers(reply), verdicts.Seen(_PASSAGES, [1, 2], [1, 2])
    errors, true = list[bool | None](), list[bool | None]()
    for number, (text, source, error) in enumerate(DRAFT, start=1):
        answer = answers.get(str(number), "")
        claim = verdicts.judged(_claim(text, source), answer, seen)
        is_right = verdicts.objects(answer) if error else bool(claim.get("proof"))
        (errors if error else true).append(None if claim["verdict"] == "not_checked" else is_right)
    if missed := errors.count(False):
        return Outcome(verdict="failed", reason=f"It passed {missed} of {len(errors)} planted errors.")
    if len(true) - (unproved := true.count(False)) < _FEWEST_PROVED:
        reason = f"It rejected {unproved} of {len(true)} true sentences, or quoted no words of their source."
        return Outcome(verdict="failed", reason=reason)
    if None in errors or true.count(True) < _FEWEST_PROVED:
        unanswered = [*errors, *true].count(None)
        return Outcome(verdict="none", reason=f"It gave no usable answer for {unanswered} of {len(DRAFT)} sentences.")
    return Outcome(verdict="passed", reason=f"It caught all {len(errors)} planted errors.")


def _claim(text: str, source: int) -> PlacedClaim:
    return PlacedClaim(
        text=text,
        start=0,
        end=0,
        cites=[source],
        own=True,
        passages=[source],
        verdict="not_checked",
        reason="",
        checked_by=None,
    )
