"""Gives each sentence of a part its verdict. What code can check is checked first, free of charge."""

import asyncio
from collections.abc import Sequence
from typing import Any

from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, claims, verdicts
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import ArticleState, Draft, PlacedClaim, is_typed, replaced
from copydesk_worker.workflows.article.steps.planner import MAX_PART_WORDS
from copydesk_worker.workflows.replies import object_of, reply_room

# A reviewer that leaves claims without a verdict is asked about them once more.
MAX_MISSES = 2
MAX_CLAIMS_A_CALL = 80
_TOKENS_A_VERDICT = 25


async def review(kit: Kit, state: ArticleState) -> dict[str, Any]:
    place, part = next((place, part) for place, part in enumerate(state["parts"]) if not part["reviewed"])
    assert part["draft"]
    typed = is_typed(state)
    draft = part["draft"].copy()
    # A person's or a plug-in's text may have any length, and other jobs share the event loop.
    if typed and not draft.get("checked"):
        draft = await asyncio.to_thread(claims.checked, kit, state, part)
    elif not draft.get("checked"):
        draft = claims.checked(kit, state, part)
    waiting = claims.having(draft, "not_checked")
    # A first draft that must be revised anyway is not worth a call. Any later one may be what an editor gets.
    goes_back = claims.findings(draft) and not (state["revisions"] or typed) and kit.job.profile.max_revisions
    if goes_back or not waiting or not any(claim["cites"] for claim in draft["claims"]):
        return {"parts": replaced(state, place, draft=draft, reviewed=True)}

    question, asked, shown, whole = _fitted(kit, state, place, draft, waiting)
    choices = {"enum": ["supported", "unsupported", "no_claim"]}
    schema = object_of(**{str(number): choices for number in range(1, len(asked) + 1)})
    answers = verdicts.answers(await question.ask(schema)) if asked else {}
    judged = {
        claim["start"]: verdicts.judged(claim, answers.get(str(number), ""), shown)
        for number, claim in enumerate(asked, start=1)
    }
    draft["claims"] = [judged.get(claim["start"], claim) for claim in draft["claims"]]
    if whole and not typed:
        draft["objection"] = draft["objection"] or verdicts.objection(answers.get("brief", ""))
    misses = part["misses"] + (not asked or any(claim["verdict"] == "not_checked" for claim in judged.values()))
    reviewed = misses >= MAX_MISSES or not claims.having(draft, "not_checked")
    return {"parts": replaced(state, place, draft=draft, reviewed=reviewed, misses=misses)}


def _fitted(
    kit: Kit, state: ArticleState, place: int, draft: Draft, waiting: Sequence[PlacedClaim]
) -> tuple[Question, Sequence[PlacedClaim], list[int], bool]:
    """The question on as many claims as fit, those claims, their passages, and whether it shows all of the text."""
    passages = state["passages"]
    cited = {number for claim in draft["claims"] for number in claim["cites"] if 1 <= number <= len(passages)}
    count = min(
        len(waiting), MAX_CLAIMS_A_CALL, max(reply_room(kit.model_settings("reviewer")) // _TOKENS_A_VERDICT, 1)
    )
    # Shown whole in each of its many calls, a long text would cost the square of its length.
    short = checks.count_words(draft["body"]) <= MAX_PART_WORDS * claims.OVERLONG
    while True:
        asked = waiting[:count]
        needed = {number for claim in asked for number in claim["cites"]}
        # A fact with no citation may rest on any passage of the draft.
        wanted = needed if all(claim["own"] for claim in asked) else cited
        for whole, shown in ((short, wanted), (short, needed), (False, needed)):
            question = Question(
                kit,
                state,
                "reviewer",
                passages={number: passages[number - 1] for number in sorted(shown)},
                title=draft["title"] if place == 0 else "",
                text=_marked(draft["body"], asked, whole),
                count=count,
                place=place,
                parts=state["parts"],
                whole=whole,
            )
            if question.fits:
                return question, asked, sorted(shown), whole
        if count == 1:
            return question, [], [], False
        count = count * 2 // 3


def _marked(body: str, asked: Sequence[PlacedClaim], whole: bool) -> str:
    pieces, done = [], 0 if whole else asked[0]["start"]
    for number, claim in enumerate(asked, start=1):
        pieces += [body[done : claim["start"]], f"<s{number}>{body[claim['start'] : claim['end']]}</s{number}>"]
        done = claim["end"]
    return "".join(pieces) + (body[done:] if whole else "")
