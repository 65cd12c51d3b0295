"""Gives each sentence of a part its verdict. What code can check is checked first, free of charge."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any

from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, claims, parts, verdicts
from copydesk_worker.workflows.article.checks import proofs
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import ArticleState, Draft, PlacedClaim, by_number, is_typed, replaced
from copydesk_worker.workflows.article.steps import trial
from copydesk_worker.workflows.replies import ModelText

# A reviewer that leaves claims without a verdict is asked about them once more.
MAX_MISSES = 2
MAX_CLAIMS_A_CALL = 160
_TOKENS_A_VERDICT = 26
# Code, and a person's text, may hold what looks like the marks round a claim.
_MARK = re.compile(r"<(?=/?s\d+>)")


async def review(kit: Kit, state: ArticleState) -> dict[str, Any]:
    place, part = next((place, part) for place, part in enumerate(state["parts"]) if not part["reviewed"])
    assert part["draft"]
    draft = part["draft"].copy()
    # Texts and sources may have any length, and other jobs share the event loop.
    if not draft.get("checked"):
        draft = await asyncio.to_thread(claims.checked, kit, state, part)
    waiting = claims.having(draft, "not_checked")
    if claims.goes_straight_back(kit, state, draft) or not waiting or not any(c["cites"] for c in draft["claims"]):
        return {"parts": replaced(state, place, draft=draft, reviewed=True)}

    question, asked, whole = await asyncio.to_thread(_fitted, kit, state, place, draft, waiting)
    seen = verdicts.Seen(state["passages"], question.ids, claims.cited(draft["claims"]))
    offered = asked if kit.model_settings("reviewer").constrained else []
    quotations = [proofs.candidates(claim["text"], seen.texts(claim["cites"]).values(), 1) for claim in offered]
    reply = await question.ask(verdicts.schema(len(asked), quotations)) if asked else ModelText("")
    answers = verdicts.answers(reply)

    def judge() -> dict[int, PlacedClaim]:
        said = [verdicts.judged(claim, answers.get(str(n), ""), seen) for n, claim in enumerate(asked, start=1)]
        return {claim["start"]: claim for claim in claims.verified(kit, state, draft, said)}

    judged = await asyncio.to_thread(judge)
    draft["claims"] = [judged.get(claim["start"], claim) for claim in draft["claims"]]
    if whole and not is_typed(state):
        draft["objection"] = draft["objection"] or verdicts.objection(answers.get("brief", ""))
    misses = part["misses"] + (not asked or any(claim["verdict"] == "not_checked" for claim in judged.values()))
    reviewed = misses >= MAX_MISSES or not claims.having(draft, "not_checked")
    changed = replaced(state, place, draft=draft, reviewed=reviewed, misses=misses)
    return {"parts": changed, "reviewers": trial.noted(kit, state, reply)}


def _fitted(
    kit: Kit, state: ArticleState, place: int, draft: Draft, waiting: Sequence[PlacedClaim]
) -> tuple[Question, Sequence[PlacedClaim], bool]:
    """The question on as many claims as fit, those claims, and whether it shows all of the text."""
    passages, offered = state["passages"], state["parts"][place]["offered"]
    sources = by_number(passages, state.get("on_page"))

    def of_sources(numbers: Sequence[int]) -> list[int]:
        """Those that the writer had. A person may cite a source that only another part was given."""
        groups = (sources.get(number, []) for number in numbers)
        return [id for ids in groups for id in [each for each in ids if each in offered] or ids]

    # A number that a person's page does not have must lead to nothing.
    dossier = [id for ids in sources.values() for id in ids if id in offered] + of_sources(claims.cited(waiting))
    count = min(len(waiting), MAX_CLAIMS_A_CALL, max(parts.reply_tokens(kit, "reviewer") // _TOKENS_A_VERDICT, 1))
    # Shown whole in each of its many calls, a long text would cost the square of its length.
    short = checks.count_words(draft["body"]) <= 1.5 * parts.MAX_WORDS
    while True:
        asked = waiting[:count]
        needed = of_sources(claims.cited(asked))
        choices = [(short, dossier), (short, needed), (False, needed)]
        if count <= 10:
            choices.append((False, claims.closest_passages(passages, asked, each=3)))
        for whole, ids in choices:
            question = Question(
                kit,
                state,
                "reviewer",
                ids=list(dict.fromkeys(ids)),
                title=_marked_title(draft["title"], asked) if place == 0 else "",
                text=_marked(draft["body"], asked, whole),
                facts=[number for number, claim in enumerate(asked, start=1) if claim.get("is_fact")],
                count=count,
                place=place,
                whole=whole,
            )
            if question.fits:
                return question, asked, whole
        if count == 1:
            return question, [], False
        count = count * 2 // 3


def _marked_title(title: str, asked: Sequence[PlacedClaim]) -> str:
    return f"<s1>{title}</s1>" if asked[0].get("kind") == "title" else title


def _marked(body: str, asked: Sequence[PlacedClaim], whole: bool) -> str:
    placed = [(number, claim) for number, claim in enumerate(asked, start=1) if claim.get("kind") != "title"]
    pieces, done = [], placed[0][1]["start"] if placed and not whole else 0
    for number, claim in placed:
        text = _MARK.sub("&lt;", body[claim["start"] : claim["end"]])
        pieces += [_MARK.sub("&lt;", body[done : claim["start"]]), f"<s{number}>{text}</s{number}>"]
        done = claim["end"]
    return "".join(pieces) + (_MARK.sub("&lt;", body[done:]) if whole else "")
