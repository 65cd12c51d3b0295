"""Numbers the citations in order of use, and builds the reference list. Its links are the article's only ones."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from copydesk_core.markdown import escape, unlinked
from copydesk_core.review import SNIPPET_ONLY, Passage, Source, reference
from copydesk_worker.workflows.article import drafts
from copydesk_worker.workflows.article.checks.words import CITATION

_WORDING = {
    "en": ("References", SNIPPET_ONLY),
    "zh": ("参考资料", "仅为搜索摘要，未能读取原网页"),
    "zh-TW": ("參考資料", "僅為搜尋摘要，未能讀取原網頁"),
}
_MENTION = re.compile(
    r"\[\d{1,3}\]|(?:\bpassages?|段落) ?\d{1,3}\b(?:(?:, |,? and |,? or |、)\d{1,3}\b)*", re.IGNORECASE
)


class References:
    def __init__(self, body: str, passages: Sequence[Passage]) -> None:
        cited = [number for number in drafts.citations(body) if 1 <= number <= len(passages)]
        self._body = body
        self._new = {old: new for new, old in enumerate(cited, start=1)}
        self.sources = [Source(number=new, **passages[old - 1]) for old, new in self._new.items()]

    def numbers(self, old: Iterable[int]) -> list[int]:
        return [self._new[number] for number in old if number in self._new]

    def reworded(self, finding: str) -> str:
        """A finding names passages by the numbers that the writer saw."""
        return _MENTION.sub(self._renumbered, finding).replace("&lt;", "<")

    def article(self, title: str, language: str | None, cuts: Sequence[int]) -> tuple[str, list[int]]:
        """The Markdown, and where in it these places of the body, which are in order, have ended up."""
        heading, snippet_only = _WORDING.get(language or "") or _WORDING.get((language or "")[:2], _WORDING["en"])
        pieces = [f"# {escape(title)}\n\n"]
        for start, end in pairwise([0, *cuts, len(self._body)]):
            pieces.append(drafts.outside_code(self._body[start:end], self._finished))
        blocks = ["".join(pieces), *([f"## {heading}"] if self.sources else [])]
        blocks += [reference(source, snippet_only) for source in self.sources]
        return "\n\n".join(blocks) + "\n", list(accumulate(map(len, pieces)))[1:-1]

    def _finished(self, prose: str) -> str:
        return unlinked(CITATION.sub(self._renumbered, prose))

    def _renumbered(self, mention: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda number: str(self._new.get(int(number[0]), "?")), mention[0])
