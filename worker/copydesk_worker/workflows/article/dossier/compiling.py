"""From queries to each part's passages, with what must be remembered from one round of research to the next."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import Any, NamedTuple, cast

from copydesk_core.base.errors import Code
from copydesk_core.base.text import estimate_tokens
from copydesk_core.content.article import Consulted, Dossier, Passage
from copydesk_core.content.sources import declared_title
from copydesk_worker import JobFailure, Kit
from copydesk_worker.workflows import retrieval
from copydesk_worker.workflows.article.dossier.choosing import Wanted, choose
from copydesk_worker.workflows.article.dossier.contents import left_out
from copydesk_worker.workflows.article.dossier.documents import Document, by_source, key
from copydesk_worker.workflows.article.dossier.finding import Finder
from copydesk_worker.workflows.article.dossier.relevance import Queries, Sections, matches
from copydesk_worker.workflows.article.dossier.showing import tokens
from copydesk_worker.workflows.article.dossier.sizing import Size
from copydesk_worker.workflows.article.state import Numbered, number_of
from copydesk_worker.workflows.retrieval import Ranking, digest, in_turn

# With this much room for each part, they share one dossier.
_AMPLE_A_PART = 4000
# Tokens of the pages that searches found, beyond those in a dossier, that are kept for a later round.
_SPARE = 50_000
# The size of the table of contents, as a share of the dossier's.
_CONTENTS = 0.04


class Compiled(NamedTuple):
    passages: list[Numbered]
    """Those that were given, and then the new ones."""
    offered: list[list[int]]
    """For each part, the ids of its passages, the most useful first."""
    research: dict[str, Any]
    """To hand back next time. It names sources, and so survives a change of their numbers."""
    account: Dossier
    contents: list[str]
    """What else the sources have."""
    notes: list[str]


@dataclass
class _Research:
    searched: list[str] = field(default_factory=list)
    pages: dict[str, int] = field(default_factory=dict)
    """Those that the searches found, each with how many passages it has."""
    spare: list[Passage] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    """A digest of each passage that the last round found."""
    useless: list[str] = field(default_factory=list)


async def compile(
    kit: Kit,
    where: retrieval.Origins,
    *,
    passages: Sequence[Numbered],
    research: dict[str, Any] | None,
    subject: str,
    queries: Sequence[str],
    searches: Sequence[str],
    parts: Sequence[Sections],
    keep: Sequence[Sequence[int]],
    planned: Sequence[Sequence[Passage]],
    follow: Sequence[int],
    extra: Sequence[Passage],
    useless: bool,
    language: str,
    size: Size,
    is_first_reading: bool = False,
) -> Compiled:
    """`searches` go to the web's providers, once each. `queries`, and those of each part's sections (the heading
    first), only rank. `keep` has the ids that each part's draft rests on, `planned` the passages that its plan
    does, and `follow` the numbers of the sources that the plan leans on. `useless` starts afresh, without what was
    found last time."""
    memory = _Research(**research or {})
    followed = [each["source"] for n in follow for id, each in enumerate(passages, 1) if number_of(passages, id) == n]
    if useless:
        memory = _Research(useless=sorted({*memory.useless, *memory.seen, *map(digest, passages)}))
        passages, followed = passages if any(keep) else [], []
    extra = [each for each in extra if digest(each) not in memory.useless]

    pages, notes = await _pages(kit, where, memory, passages, searches, language)
    finder = Finder(kit, where, pages, memory.useless)
    asked = Queries(subject, queries, [section for part in parts for section in part if section])
    rankings = await finder.rankings(asked)
    named = by_source(chain(*planned))
    read = [each for each in passages if each["source"] in named]
    documents = await finder.documents(asked, rankings, [*memory.whole, *followed, *named], read, extra, size.tokens)
    if not (documents or any(keep)):
        message = f"Nothing on the topic was found in {where}. Add sources or a search provider, then retry."
        raise JobFailure(Code.NO_SOURCES, " ".join([*notes[:3], message]))

    def wanted(sections: Sections, ids: Iterable[int], points: Sequence[Passage], order: Sequence[Document]) -> Wanted:
        return Wanted(
            room=size.tokens,
            documents=order,
            sections=[[rankings[query] for query in [*section[1:], *section[:1]]] for section in sections],
            general=[rankings[query] for query in [subject, *queries]],
            keep=[passages[id - 1] for id in ids if 1 <= id <= len(passages)],
            planned=points,
            extra=extra,
            follow=[documents[source] for source in dict.fromkeys(followed) if source in documents],
            is_first_reading=is_first_reading,
        )

    kept = list(dict.fromkeys(in_turn(keep)))
    if len(parts) == 1 or (size.tokens >= _AMPLE_A_PART * len(parts) and tokens(passages, kept) <= size.tokens):
        order = [documents[source] for source in dict.fromkeys([*memory.whole, *documents]) if source in documents]
        choice = await asyncio.to_thread(choose, wanted(list(chain(*parts)), kept, in_turn(planned), order))
        choices, memory.whole = [choice] * len(parts), choice.whole
    else:
        choices = []
        for sections, ids, points in zip(parts, keep, planned, strict=True):
            own = matches(rankings, dict.fromkeys(chain.from_iterable(sections), 1))
            order = sorted(documents.values(), key=lambda each: -each.relevance * (own.get(each.source, 0) + 0.1))
            choices.append(await asyncio.to_thread(choose, wanted(sections, ids, points, order)))

    given = [passage for choice in choices for passage in choice.passages]
    first = [*(each["source"] for each in extra), *choices[0].whole, *documents]
    numbered = _numbered(passages, given, first, documents)
    places = {key(each): id for id, each in enumerate(numbered, start=1)}
    offered = [[places[key(each)] for each in choice.passages] for choice in choices]
    hits = [hit for hit, _ in chain(*rankings.values())]
    # After a second miss, a long page is given up whole, and not paid for a dossier at a time.
    unread = [each for page in pages.values() for each in page.passages] if memory.useless else []
    memory.seen = sorted(set(map(digest, [*hits, *given, *unread])))
    memory.spare = _spare([each for each in documents.values() if each.source in memory.pages], rankings, numbered)
    account = Dossier(
        tokens=max(tokens(numbered, each) for each in offered),
        limit=size.tokens,
        limited_by=size.limited_by,
        documents=_consulted(documents, pages, given),
    )
    contents = left_out(documents.values(), given, round(size.tokens * _CONTENTS))
    return Compiled(numbered, offered, asdict(memory), account, contents, notes)


async def _pages(
    kit: Kit,
    where: retrieval.Origins,
    memory: _Research,
    passages: Sequence[Numbered],
    searches: Sequence[str],
    language: str,
) -> tuple[dict[str, Document], list[str]]:
    """Those that the user named, and those that this round's searches and the earlier ones have found."""
    named, notes = await retrieval.named_pages(kit, where, language)
    new = [each for each in dict.fromkeys(searches) if each not in memory.searched]
    found = await retrieval.found_pages(kit, where, new, language, {each.partition("#")[0] for each in memory.pages})
    memory.searched = [*memory.searched, *new]
    memory.pages = memory.pages | {page[0]["source"]: len(page) for page in found}
    # A named page that cannot be read this time is still what it was.
    before = {*memory.pages, *where.urls} - {page[0]["source"] for page in named}
    earlier = [each for each in [*passages, *memory.spare] if each["source"] in before and "position" in each]
    pages = {}
    for source, page in by_source(chain(*named, *found, earlier)).items():
        pages[source] = document = Document(source, chosen=source not in memory.pages)
        document.add(page[: retrieval.MAX_PAGE_PASSAGES])
        document.length = memory.pages.get(source, len(page))
        document.complete = len(document.passages) >= document.length
    return pages, notes


def _numbered(
    known: Sequence[Numbered], given: Iterable[Passage], order: Iterable[str], documents: Mapping[str, Document]
) -> list[Numbered]:
    """New sources take the next numbers, in this order."""
    numbers = {each["source"]: each["number"] for each in known if "number" in each}
    highest = max((number_of(known, id) for id in range(1, len(known) + 1)), default=0)
    had = set(map(key, known))
    new = by_source(each for each in given if key(each) not in had)
    numbered = list(known)
    for source in filter(new.__contains__, dict.fromkeys(order)):
        if source not in numbers:
            numbers[source] = highest = highest + 1
        for passage in sorted(new[source], key=lambda each: each.get("position", 0)):
            numbered.append(cast(Numbered, {**passage, "number": numbers[source]}))
            if documents[source].ends_with(passage):
                numbered[-1]["last"] = True
            if not declared_title(passage) and documents[source].opens_with_its_title:
                numbered[-1]["headed"] = True
    return numbered


def _spare(pages: Sequence[Document], rankings: Mapping[str, Ranking], numbered: Sequence[Numbered]) -> list[Passage]:
    """The best hits in these pages, and then the rest of each, the most relevant first."""
    had, sources = set(map(key, numbered)), {each.source for each in pages}
    hits = [hit for hit, _ in in_turn(each[:10] for each in rankings.values()) if hit["source"] in sources]
    spare, left = [], _SPARE
    for passage in {key(each): each for each in chain(hits, *(page.passages for page in pages))}.values():
        if key(passage) not in had and (left := left - estimate_tokens(passage["text"]) - 20) >= 0:
            spare.append(passage)
    return spare


def _consulted(
    documents: Mapping[str, Document], pages: Mapping[str, Document], given: Iterable[Passage]
) -> list[Consulted]:
    """With the pages that were read and found beside the point, but not the library's stray matches."""
    counts = by_source(given)
    consulted = []
    for source, document in {**documents, **pages}.items():
        if first := next(iter(document.passages), None):
            each = Consulted(source=source, title=first["title"], passages=document.length, given=len(counts[source]))
            consulted.append(each | {"date": first["date"]} if "date" in first else each)
    return consulted
