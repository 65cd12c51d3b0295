"""A source as the research has it: its passages, and the blocks and sections that they make up."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from copydesk_core.content.article import Passage
from copydesk_worker.workflows.article.dossier.showing import open_fence

Key = tuple[str, int, str]

_ITEM = re.compile(r"\s*(?:[-*+•] |\d+[.)、]|\|)")


def key(passage: Passage) -> Key:
    return passage["source"], passage.get("position", 0), passage["text"]


def by_source(passages: Iterable[Passage]) -> dict[str, list[Passage]]:
    """Each passage once. A source that is not there has an empty list."""
    grouped = defaultdict(list)
    for passage in {key(each): each for each in passages}.values():
        grouped[passage["source"]].append(passage)
    return grouped


class Document:
    def __init__(self, source: str, *, chosen: bool = False) -> None:
        self.source = source
        self.chosen = chosen
        """A person, a tool or the plan named it, so it is relevant whatever it says."""
        self.length = 0
        """How many passages it has, read or not."""
        self.complete = False
        """All of it was read, so it can go in whole."""
        self.relevance = 0.0
        self.passages: list[Passage] = []

    def add(self, passages: Iterable[Passage]) -> None:
        """Only before anything is asked about its passages."""
        known = {key(each): each for each in [*passages, *self.passages]}
        self.passages = sorted(known.values(), key=lambda each: each.get("position", 0))
        self.length = max(self.length, len(known))

    def before(self, passage: Passage) -> Passage | None:
        """The passage that it directly follows."""
        return self._by_position.get(passage.get("position", 0) - 1)

    @property
    def opens_with_its_title(self) -> bool:
        first = self.passages[0]
        return first.get("position") == 1 and first.get("heading", "").partition(" › ")[0] == first["title"]

    def ends_with(self, passage: Passage) -> bool:
        is_known = self.complete or len(self.passages) < self.length
        return is_known and passage.get("position") == self.length and passage["kind"] != "snippet"

    def block(self, passage: Passage) -> list[Passage]:
        """With the rest of its list, table or code. A very long one is cut, as were all that an older release read."""
        return self._blocks.get(key(passage), [passage])

    def section(self, passage: Passage) -> list[Passage]:
        """All that stands under its heading."""
        return self._sections.get(key(passage), [passage])

    @cached_property
    def _by_position(self) -> dict[int, Passage]:
        return {each["position"]: each for each in self.passages if "position" in each}

    @cached_property
    def _sections(self) -> dict[Key, list[Passage]]:
        # In a run with no gap, position and place rise together.
        runs = groupby(enumerate(self.passages), lambda each: (each[1].get("heading"), key(each[1])[1] - each[0]))
        return _by_member([passage for _, passage in run] for _, run in runs)

    @cached_property
    def _blocks(self) -> dict[Key, list[Passage]]:
        blocks: list[list[Passage]] = []
        fence = ""
        for passage in self.passages:
            before = self.before(passage)
            if before and before.get("heading") == passage.get("heading") and (fence or _runs_on(before, passage)):
                blocks[-1].append(passage)
            else:
                blocks.append([passage])
                fence = ""
            fence = open_fence(passage["text"], fence)
        return _by_member(blocks)


def _runs_on(before: Passage, passage: Passage) -> bool:
    """A sentence leads into the next passage, or a list or a table goes on in it."""
    paragraph = before["text"].rstrip().rpartition("\n\n")[2]
    in_a_list = paragraph.startswith(" ") or any(map(_ITEM.match, paragraph.split("\n")))
    return paragraph.endswith((":", "：")) or (in_a_list and bool(_ITEM.match(passage["text"])))


def _by_member(groups: Iterable[list[Passage]]) -> dict[Key, list[Passage]]:
    return {key(passage): group for group in groups for passage in group}
