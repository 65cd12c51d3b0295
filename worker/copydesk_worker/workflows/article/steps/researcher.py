"""Finds the passages that each part will rest on. It calls no model, and repeats when a failed job is retried."""

from typing import Any

from copydesk_core.base.errors import Code
from copydesk_core.content.article import Passage
from copydesk_core.content.inputs import ArticleInput
from copydesk_worker import JobFailure, Kit
from copydesk_worker.workflows import retrieval, selection
from copydesk_worker.workflows.article.state import ArticleState, Part, brief

_WORDS_A_PASSAGE = 50


async def research(kit: Kit, state: ArticleState) -> dict[str, Any]:
    wanted, parts = brief(kit, state), list(state["parts"])
    weights = {place: _weights(wanted, parts, place) for place in state["to_write"]}
    most = min(max(parts[0]["words"] // _WORDS_A_PASSAGE, 4), 20)
    where = await retrieval.origins(kit, wanted.sources)
    found = await retrieval.gather(
        kit,
        where,
        searches=state["plan"]["queries"],
        queries=list(dict.fromkeys(query for each in weights.values() for query in each)),
        language=state["plan"]["language"] or "en",
        limit=most * min(len(parts) + 1, 4),
    )

    # If the best of a search were of no use to the writer, so are the rest.
    barren = state.get("barren", False)
    useless = set(state["seen"]) if barren else set()
    passages = [] if barren else list(state.get("passages", []))
    parts = [part | {"offered": []} for part in parts] if barren else parts
    everything = selection.merge((ranking, 1) for ranking in found.rankings.values())
    for place, queries in weights.items():
        ranking = selection.merge((found.rankings[query], weight) for query, weight in queries.items())
        ranking = ranking or everything or [(passage, 1) for passage in found.openings]
        offered = parts[place]["offered"]
        picked = selection.pick(
            [each for each in ranking if selection.digest(each[0]) not in useless],
            most // 2 if offered else most,
            has=[passages[number - 1] for number in offered],
            elsewhere={selection.digest(passage) for passage in passages},
        )
        parts[place] = parts[place] | {"offered": [_number(passages, each) for each in picked] + offered}

    if not passages:
        message = f"Nothing on the topic was found in {where}. Add sources or a search provider, then retry."
        raise JobFailure(Code.NO_SOURCES, " ".join([*found.notes[:3], message]))
    for place in weights:
        parts[place] = parts[place] | {"offered": parts[place]["offered"] or list(range(1, len(passages) + 1))[:most]}
    seen = [*found.openings, *(passage for ranking in found.rankings.values() for passage, _ in ranking)]
    return {
        "parts": parts,
        "passages": passages,
        "seen": sorted(useless | set(map(selection.digest, seen))),
        "notes": found.notes,
        "to_search": False,
        "barren": False,
    }


def _weights(wanted: ArticleInput, parts: list[Part], place: int) -> dict[str, float]:
    """The user's own words weigh as much as all of the model's queries, which may be beside the point."""
    part = parts[place]
    weights = {query: 1 / len(part["queries"]) for query in part["queries"]}
    if part["draft"] and weights:
        return weights
    headings = part["headings"] if wanted.outline or len(parts) > 1 else []
    return weights | {" ".join([wanted.topic, *wanted.keywords, *headings]): 1}


def _number(passages: list[Passage], passage: Passage) -> int:
    if passage not in passages:
        passages.append(passage)
    return passages.index(passage) + 1
