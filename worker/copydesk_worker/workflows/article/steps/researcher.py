"""Decides what to search for, which is a call, and compiles the dossier, which is a step of its own so that it can
wait, and repeat when a failed job is retried."""

import asyncio
from contextlib import suppress
from typing import Any

from copydesk_core.base.languages import language_of, language_tag
from copydesk_core.content.inputs import ArticleInput
from copydesk_core.content.sources import PrivateNames, is_public
from copydesk_worker import Kit
from copydesk_worker.workflows import retrieval
from copydesk_worker.workflows.article import claims, dossier, drafts, parts
from copydesk_worker.workflows.article.checks import proofs
from copydesk_worker.workflows.article.checks.words import HAN, tokens
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import BETWEEN_POINTS, ArticleState, Numbered, Part, Plan, brief, by_number
from copydesk_worker.workflows.article.steps import duplicates, skills
from copydesk_worker.workflows.replies import ModelText, list_of, object_of, text_of

MAX_SEARCHES = 2
MAX_QUERIES = 6
MORE_QUERIES = 3
# Of those that the planner or the editor asks for. All rank what has been found, and the first few go to the web.
MAX_LOOKUPS = 8
_COPIED_WORDS = 6
_QUERIES = object_of(queries=list_of(text_of(3, 60), 1, 3))
_MORE_EVIDENCE = "Use whatever the sources now have on what you found missing:"


def queries_are_due(kit: Kit, state: ArticleState) -> bool:
    return "plan" not in state or (not state["to_search"] and state["barren"] and state["searches"] < MAX_SEARCHES)


async def queries(kit: Kit, state: ArticleState) -> dict[str, Any]:
    wanted = brief(kit, state)
    # A job that has nothing to read, or nowhere to publish, fails before anything is paid for.
    await retrieval.origins(kit, wanted.sources)
    if wanted.site:
        kit.publishing.check(wanted.site)
    for name in kit.job.profile.research_skills:
        kit.skill(name)
    step = _again if "plan" in state else _first
    return await step(kit, state, wanted) | {"to_search": True, "searches": state.get("searches", 0) + 1}


async def _first(kit: Kit, state: ArticleState, wanted: ArticleInput) -> dict[str, Any]:
    posts = [each["line"] for each in state.get("near_posts", [])]
    reply = await Question(kit, state, "researcher", most=MAX_QUERIES, asked=[], posts=posts).ask(_QUERIES)
    own, in_english = reply.strings("queries")[:MAX_QUERIES], reply.strings("english")[:MAX_QUERIES]
    searches = list(dict.fromkeys([wanted.topic[:200], *own]))
    plan = Plan(language=_language(wanted, reply), outline=[], queries=searches, asked=searches)
    return {"plan": plan | {"angles": own + in_english}, "revisions": 0} | duplicates.named(state, reply)


async def _again(kit: Kit, state: ArticleState, wanted: ArticleInput) -> dict[str, Any]:
    """Look for what the flagged parts lack."""
    plan, asked = state["plan"], state["plan"]["asked"]
    findings = claims.digest(state["parts"]) or ["The sources that were found say nothing on the topic."]
    question = Question(kit, state, "researcher", most=MORE_QUERIES, asked=asked, findings=findings, posts=[])
    reply = await question.ask(_QUERIES)
    own = reply.strings("queries")[:MORE_QUERIES]
    wider = own + reply.strings("english")[:MORE_QUERIES]
    plan = plan | {"queries": own, "asked": asked + own}
    if state.get("barren"):
        # After a search that was of no use, a retry makes all of them again.
        plan |= {"queries": asked + own, "angles": wider + plan.get("angles", [])}
    return {"plan": plan, "parts": [part | {"queries": wider or part["queries"]} for part in state["parts"]]}


async def research(kit: Kit, state: ArticleState) -> dict[str, Any]:
    wanted, plan, barren = brief(kit, state), state["plan"], state.get("barren", False)
    planned = [] if barren or state.get("replan") else state.get("parts", [])
    # Worked out again, it would shrink as the budget is spent, and the calls would no longer begin alike.
    before = None if barren else state.get("dossier")
    size = dossier.Size(before["limit"], before["limited_by"]) if before else await parts.dossier_size(kit, wanted)
    found = await dossier.compile(
        kit,
        await retrieval.origins(kit, wanted.sources),
        passages=state.get("passages", []),
        research=state.get("research"),
        subject=" ".join([wanted.topic, *wanted.keywords]),
        # A stored job has them in its parts.
        queries=plan.get("angles", [query for part in state.get("parts", []) for query in part["queries"]]),
        searches=await asyncio.to_thread(_discreet, state, wanted, plan["queries"]),
        parts=[_needs(plan, part) for part in planned] or [[]],
        keep=[_rested_on(state, part) for part in planned] or [[]],
        planned=[_planned_on(state, part) for part in planned] or [[]],
        follow=[] if barren else plan.get("follow", []),
        extra=skills.evidence(state),
        useless=barren,
        language=plan["language"] or "en",
        size=size,
        is_first_reading=not planned,
    )
    update = {
        "passages": found.passages,
        "research": found.research,
        "dossier": found.account,
        "contents": found.contents,
        "notes": found.notes,
        "to_search": False,
        "barren": False,
    }
    # A plan that was made from sources of no use is made again.
    if not planned:
        return update | {"first_reading": found.offered[0], "replan": True}
    given = [_given(part, ids) for part, ids in zip(planned, found.offered, strict=True)]
    place = state.get("lacking")
    if (
        place is not None
        and (draft := given[place]["draft"])
        and {*found.offered[place]} - {*planned[place]["offered"]}
    ):
        given[place]["draft"] = draft | {"objection": f"{_MORE_EVIDENCE} {'; '.join(draft['gaps'])}"}
        update["to_write"] = [place, *state["to_write"]]
    return update | {"parts": given, "lacking": None}


def _given(part: Part, ids: list[int]) -> Part:
    if (draft := part["draft"]) and {*ids} - {*part["offered"]}:
        flagged = claims.flagged(draft)
        draft = draft | {"claims": [each | {"outdated": True} if each in flagged else each for each in draft["claims"]]}
    return part | {"offered": ids, "draft": draft}


def looking_up(plan: Plan, searches: list[str]) -> dict[str, Any]:
    """The changes to the state that send the researcher out for these."""
    new = searches[:MORE_QUERIES]
    return {"plan": plan | {"queries": new, "asked": plan["asked"] + new}, "to_search": True}


def _discreet(state: ArticleState, wanted: ArticleInput, searches: list[str]) -> list[str]:
    """Those that a provider may see. The planner and the writer have read what is private."""
    passages = state.get("passages", [])
    names = PrivateNames(passages, wanted.subject)
    private = " | ".join(" ".join(tokens(each["text"])) for each in passages if not is_public(each))

    def copies(search: str) -> bool:
        words, length = tokens(search), _COPIED_WORDS * (2 if HAN.search(search) else 1)
        return any(" ".join(words[start : start + length]) in private for start in range(len(words) - length + 1))

    return [each for each in searches if not (names.found_in(each) or copies(each))]


def _needs(plan: Plan, part: Part) -> list[list[str]]:
    """Each of its sections' heading and queries. What it lacks, and each conflict, counts as a section of its own."""
    needs = [[query, query] for query in [*part["queries"], *plan.get("missing", [])]]
    sections = plan.get("sections", {})
    for heading in part["headings"]:
        # What a section covers names the very commands and facts that the planner has read.
        queries = (
            [*each["queries"], drafts.without_citations(each["covers"])] if (each := sections.get(heading)) else []
        )
        needs.append([heading, *filter(None, queries)])
    return needs + [[drafts.without_citations(each)] for each in plan.get("conflicts", [])]


def _planned_on(state: ArticleState, part: Part) -> list[Numbered]:
    """For each point of its sections, the closest passage in the sources that the planner has named for it."""
    passages, sections = state.get("passages", []), state["plan"].get("sections", {})
    sources, ids = by_number(passages), []
    for heading in filter(sections.__contains__, part["headings"]):
        for point in sections[heading]["covers"].split(BETWEEN_POINTS):
            for number in drafts.citations(point):
                ids += proofs.closest(point, {id: passages[id - 1]["text"] for id in sources.get(number, [])})
    return [passages[id - 1] for id in ids]


def _rested_on(state: ArticleState, part: Part) -> list[int]:
    return claims.cited_passages(state["passages"], part["draft"]) if part["draft"] else []


def _language(wanted: ArticleInput, reply: ModelText) -> str | None:
    if stated := wanted.language or language_of(wanted.topic):
        return stated
    with suppress(ValueError):
        return language_tag(str(reply.json().get("language") or ""))
    return None
