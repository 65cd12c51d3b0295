"""Reads the user's text, finds its evidence, and lays both out as the article's reviewer takes them."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from copydesk_core.base.errors import BadInput, Code
from copydesk_core.base.languages import language_of
from copydesk_core.base.markdown import as_plain_text
from copydesk_core.base.text import estimate_tokens
from copydesk_core.content.inputs import CheckInput
from copydesk_core.content.sources import is_public
from copydesk_core.library import whole_text
from copydesk_core.library.passages import MAX_BLOCK_TOKENS, split
from copydesk_worker import JobFailure, Kit, Unreadable
from copydesk_worker.workflows.article import checks, claims
from copydesk_worker.workflows.article.checks.blocks import blocks
from copydesk_worker.workflows.article.checks.report import check_claims
from copydesk_worker.workflows.article.state import Draft, Numbered, Part, PlacedClaim, Plan
from copydesk_worker.workflows.check import copies, evidence
from copydesk_worker.workflows.check.state import CheckState, Original, place_of

# The reviewer is shown a part whole if its context allows, and else as much as does fit.
_WORDS_A_PART = 800


class _Cited(NamedTuple):
    """The text with an article's citations."""

    body: str
    moves: list[copies.Moves]
    passages: list[Numbered]
    offered: list[tuple[int, list[int]]]
    """The place of each sentence in the user's text, and the ids of its passages."""
    unfounded: list[int]
    uncited: list[int]
    notes: list[str]


async def _text_of(kit: Kit, asked: CheckInput) -> tuple[str, str]:
    """And the name of last resort for its report."""
    if not asked.url:
        return asked.text or "", asked.name or "Untitled"
    try:
        document = await kit.research.read(asked.url)
        return await asyncio.to_thread(whole_text.of_document, document), document.title
    except Unreadable as error:
        raise JobFailure(Code.NO_SOURCES, f"{asked.url} could not be read: {error}") from None
    except BadInput as error:
        raise JobFailure(Code.INVALID_INPUT, str(error)) from None


async def prepare(kit: Kit, by_meaning: bool, state: CheckState) -> dict[str, Any]:
    """To search `by_meaning` is to pay an embedding model, if there is one."""
    asked = CheckInput.model_validate(kit.job.input)
    text, name = await _text_of(kit, asked)
    if asked.passages is None:
        cited = await _with_found(kit, asked, text, by_meaning)
    else:
        cited = await asyncio.to_thread(_with_given, text, asked.passages)
    return await asyncio.to_thread(_as_state, text, name, cited)


def checked_in_code(kit: Kit, with_a_model: bool, state: CheckState) -> dict[str, Any]:
    original, parts = state["original"], []
    uncited = set(original["uncited"])
    for number, part in enumerate(state["parts"]):
        draft = claims.checked(kit, state, part)
        # Its author did not cite, so the reviewer may still find that it states no fact.
        draft["claims"] = [
            claim | {"is_fact": False} if place_of(original, number, claim["start"]) in uncited else claim
            for claim in draft["claims"]
        ]
        if not with_a_model:
            draft["claims"] = _with_doubts(draft, state["passages"])
        parts.append(part | {"draft": draft})
    return {"parts": parts}


def _with_doubts(draft: Draft, passages: Sequence[Numbered]) -> list[PlacedClaim]:
    """In a whole review, code raises its doubts only once it has the reviewer's proof."""
    doubts = {each["start"]: each for each in check_claims(draft["body"], passages) if each["verdict"] == "doubtful"}

    def doubted(claim: PlacedClaim) -> PlacedClaim:
        if claim["verdict"] != "not_checked" or claim["start"] not in doubts:
            return claim
        return claim | {"verdict": "doubtful", "reason": doubts[claim["start"]]["reason"], "checked_by": "code"}

    return list(map(doubted, draft["claims"]))


def _with_given(text: str, given: Sequence[str]) -> _Cited:
    """Its citations are right as they are."""
    passages = []
    for number, whole in enumerate(given, start=1):
        # The reviewer can leave passages out to fit its context, but cannot cut one.
        pieces = split(whole) if estimate_tokens(whole) > MAX_BLOCK_TOKENS else [("", whole)]
        for place, (heading, piece) in enumerate(pieces, start=1):
            passage = Numbered(id=None, kind="library", source=f"passages[{number - 1}]", title="", text=piece)
            passages.append(
                passage | {"number": number, "heading": heading, "position": place, "last": place == len(pieces)}
            )
    marked = copies.read(text)
    body, moves = copies.plain(text, marked._replace(citations=[]), {})
    return _Cited(body, [moves], passages, [], [], [], [])


async def _with_found(kit: Kit, asked: CheckInput, text: str, by_meaning: bool) -> _Cited:
    marked = await asyncio.to_thread(copies.read, text, asked.url or "")
    itself = await asyncio.to_thread(evidence.Itself, text, asked.name or "", asked.url or "")
    pages, notes = await evidence.linked_pages(kit, marked.addresses, itself)
    found = evidence.Evidence(marked.numbers)
    for label, address in marked.listed.items():
        if label.isdecimal() and 0 < int(label) < 1000 and address in pages:
            found.numbers.setdefault(pages[address][0]["source"], int(label))
    cited = [each for mark in marked.citations for each in mark.addresses if each in pages]
    numbers = {each: number for each in cited if (number := found.number(pages[each][0]["source"]))}
    body, moves = copies.plain(text, marked, numbers)
    units = await asyncio.to_thread(checks.units, "", body)

    sources = {number: source for source, number in found.numbers.items()}
    starts = [link.start for link in marked.links]
    wanted = []
    for unit in units:
        first, last = (bisect_left(starts, copies.original(each, moves)) for each in (unit.start, unit.end))
        linked = [
            pages[each][0]["source"] for link in marked.links[first:last] for each in link.addresses if each in pages
        ]
        theirs = [sources[each] for each in unit.cites if each in sources and unit.kind in ("sentence", "row")]
        wanted.append(evidence.Wanted(unit.text, theirs * unit.own, linked + theirs * (not unit.own)))
    hits = await evidence.library_hits(kit, [each.words for each in wanted], itself, by_meaning)
    if not pages and not any(hits):
        notes.append("Neither the library nor a link has anything on this text. Add sources, and check it again.")

    edits, offered, unfounded, uncited = [], [], [], []
    for unit, passages in zip(units, await evidence.chosen(kit, wanted, pages.values(), hits), strict=True):
        ids = [id for passage in passages for id in found.add(passage)]
        offered.append((place := copies.original(unit.start, moves), ids))
        # A heading or a block of code answers to the sources of its section.
        if unit.kind not in ("sentence", "row"):
            continue
        new = [number for id in ids if (number := found.passages[id - 1]["number"]) not in unit.cites]
        uncited += [place] * (not checks.states_a_fact(unit) and not unit.own)
        if not ids:
            unfounded.append(place)
        elif new:
            end = unit.start + len(body[unit.start : unit.end].rstrip("| "))
            edits.append((end, end, copies.as_marks(found.passages[id - 1]["number"] for id in ids)))
    body, later = copies.edited(body, edits)
    return _Cited(body, [later, moves], found.passages, offered, unfounded, uncited, notes)


def _as_state(text: str, name: str, cited: _Cited) -> dict[str, Any]:
    body, found = cited.body, blocks(cited.body)
    offsets = list(_cuts(body))
    starts = [copies.as_written(each, cited.moves) for each in offsets[1:]]
    offered: list[list[int]] = [[] for _ in offsets]
    for place, ids in cited.offered:
        offered[bisect_right(starts, place)] += ids
    parts = [
        _part(body[start:end], ids) for (start, end), ids in zip(pairwise([*offsets, len(body)]), offered, strict=True)
    ]
    title = as_plain_text(body[found[0].start : found[0].end]) if found and found[0].level == 1 else ""
    # An article may not name a private file. A user's own text may, so the review is not told the names.
    names = {str(each["number"]): each["source"] for each in cited.passages if not is_public(each)}
    original = Original(
        text=text,
        title=title or name,
        opens_with_its_title=bool(title),
        moves=cited.moves,
        offsets=offsets,
        unfounded=cited.unfounded,
        uncited=cited.uncited,
        names=names,
    )
    return {
        "original": original,
        "plan": Plan(language=language_of(body), outline=[], queries=[], asked=[]),
        "passages": [each if is_public(each) else each | {"source": ""} for each in cited.passages],
        "parts": parts,
        "notes": cited.notes,
        "edited": True,
        "revisions": 0,
    }


def _cuts(body: str) -> Iterator[int]:
    """Where the parts start: at a heading or, in a long section, at a paragraph that does not go on after code."""
    yield 0
    words = 0
    for before, block in pairwise(blocks(body)):
        words += checks.count_words(body[before.start : before.end])
        apart = block.kind == "paragraph" and before.kind not in ("heading", "code") and words >= 2 * _WORDS_A_PART
        if not block.listed and (apart or (block.kind == "heading" and words >= _WORDS_A_PART)):
            yield body.rfind("\n", 0, block.start) + 1
            words = 0


def _part(body: str, offered: Sequence[int]) -> Part:
    return Part(
        headings=[],
        words=checks.count_words(body),
        queries=[],
        offered=list(dict.fromkeys(offered)),
        draft=Draft(title="", body=body, faults=[], objection="", claims=[]),
        earlier=None,
        reviewed=False,
        misses=0,
    )
