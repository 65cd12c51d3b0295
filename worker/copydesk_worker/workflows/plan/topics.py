"""Proposes topics, and leaves out those that are covered: first by the test for duplicates, and then by reading."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from copydesk_core.base.markdown import ADDRESS
from copydesk_core.content.plans import Covered, Proposal
from copydesk_core.inventory.records import KnownPost
from copydesk_worker import Kit
from copydesk_worker.workflows.plan.state import PlanState, ask, prompt, role, trimmed
from copydesk_worker.workflows.replies import ModelText, fits, line, list_of, object_of, reply_room, text_of

MAX_MISSES = 3
_AT_ONCE = 30
_TOKENS_A_TOPIC = 100
_NEIGHBOURS = 4
_TOPIC = object_of(
    cluster=text_of(2, 40), topic=text_of(5, 120), why=text_of(10, 200), keywords=list_of(text_of(2, 40), 1, 3)
)


def lacking(state: PlanState) -> int:
    return state["count"] - len(state["topics"])


async def propose(kit: Kit, state: PlanState) -> dict[str, Any]:
    # Some will turn out to be covered.
    number = min(lacking(state) * 5 // 4 + 2, _most(kit))
    lists: dict[str, Sequence[str]] = {"titles": state["titles"], "library": state["library"], "found": state["found"]}
    lists["chosen"] = [line(each["cluster"], each["topic"]) for each in state["topics"]]
    lists["covered"] = [each["topic"] for each in state["covered"]]
    text = trimmed(kit, state, "plan_topics", lists, number=number)
    reply = await ask(kit, text, object_of(topics=list_of(_TOPIC, 1, number)))
    return {"proposed": [each.model_dump() for each in _proposals(reply)][:number]}


async def compare(kit: Kit, state: PlanState) -> dict[str, Any]:
    topics = [each["topic"] for each in (*state["topics"], *state["proposed"])]
    found = await kit.inventory.repeated(
        state["site"], topics, language=kit.job.profile.language, with_topics=True, by_meaning=True
    )
    judged = list(zip(state["proposed"], found[len(state["topics"]) :], strict=True))
    covered = [Covered(topic=each["topic"], by=by[0].title, link=by[0].link).model_dump() for each, by in judged if by]
    return {"proposed": [each for each, by in judged if not by], "covered": state["covered"] + covered}


async def read_the_nearest(kit: Kit, state: PlanState) -> dict[str, Any]:
    """Words miss a topic that says the same in other words, and the model may not have seen every title."""
    proposed = state["proposed"]
    nearest = [
        await kit.inventory.related(state["site"], each["topic"], " ".join(each["keywords"]), limit=_NEIGHBOURS)
        for each in proposed
    ]
    covering = await _covering(kit, state, nearest) if any(nearest) else {}
    new = [each for number, each in enumerate(proposed) if number not in covering]
    covered = [Covered(topic=proposed[n]["topic"], by=post.title, link=post.link) for n, post in covering.items()]
    return {
        "topics": state["topics"] + new[: lacking(state)],
        "covered": state["covered"] + [each.model_dump() for each in covered],
        "proposed": [],
        "misses": state["misses"] + (len(new) < min(lacking(state), _most(kit) / 2)),
    }


def _most(kit: Kit) -> int:
    return max(min(reply_room(kit.model_settings(role(kit))) // _TOKENS_A_TOPIC, _AT_ONCE), 1)


async def _covering(kit: Kit, state: PlanState, nearest: Sequence[Sequence[KnownPost]]) -> dict[int, KnownPost]:
    """By the topic's place."""
    for each, most in ((_NEIGHBOURS, 400), (_NEIGHBOURS, 80), (1, 80)):
        posts = list({post.id: post for some in nearest for post in some[:each]}.values())
        shown = [line(post.title, post.summary[:200], "; ".join(post.headings), most=most) for post in posts]
        text = prompt(kit, state, "plan_overlap", posts=shown, topics=[each["topic"] for each in state["proposed"]])
        if fits(text, kit.model_settings(role(kit))):
            break
    reply = await ask(kit, text, object_of(**{f"T{n + 1}": {"type": "integer"} for n in range(len(nearest))}))
    numbers = (
        re.fullmatch(r"T?(\d{1,4}) P?(\d{1,4})", f"{key} {value}".upper()) for key, value in reply.json().items()
    )
    pairs = [(int(each[1]) - 1, int(each[2]) - 1) for each in numbers if each]
    return {topic: posts[post] for topic, post in pairs if 0 <= topic < len(nearest) and 0 <= post < len(posts)}


def _proposals(reply: ModelText) -> Iterator[Proposal]:
    """Some models put the topics inside their clusters, whatever they are asked."""

    def within(given: Any, cluster: str) -> Iterator[Proposal]:
        if isinstance(given, list):
            yield from (found for each in given for found in within(each, cluster))
        elif isinstance(given, dict):
            cluster = _words(given.get("cluster") or given.get("name"), 80) or cluster
            if (topic := _words(given.get("topic"), 200)) and (why := _words(given.get("why"), 400)):
                listed = given.get("keywords")
                keywords = filter(
                    None, (_words(each, 60) for each in (listed if isinstance(listed, list) else [listed]))
                )
                yield Proposal(topic=topic, cluster=cluster or topic, why=why, keywords=list(keywords)[:5])
            else:
                yield from within(list(given.values()), cluster)

    return within(reply.objects(), "")


def _words(given: object, most: int) -> str:
    """A job may open any address that its row has, so none may come from a model. Nor may a formula."""
    text = ADDRESS.sub("", given[:2000]) if isinstance(given, str) else ""
    return " ".join(re.sub(r"\b\w+://\S*", "", text).split()).lstrip("=+-@*＝＋－＠ ")[:most]
