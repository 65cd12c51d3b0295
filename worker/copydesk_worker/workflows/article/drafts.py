"""A draft's text: read from a reply, and corrected sentence by sentence."""

import html
import re
from collections.abc import Callable, Container
from functools import partial
from itertools import dropwhile, pairwise

from copydesk_core.base.markdown import as_plain_text, unescaped
from copydesk_worker.workflows.article.checks.words import CITATION

# Inside code, `items[1]` is no citation and `<b>` is no tag.
_CODE = re.compile(r"(^```[^`\n]*\n.*?^```$|(?<![`\\])`[^`\n]+`(?!`))", re.MULTILINE | re.DOTALL)
# As models also write them: [1, 2], [1-3], [^1], 【1】, [Passage 1], 【1†source】.
_NUMBER = r"(?:(?:passages?|sources?|ref\.?|来源|段落) ?)?\^?\d{1,3}"
LOOSE_CITATION = re.compile(
    rf"[\[【［] ?({_NUMBER}(?: ?(?:,? ?and|[,，、;–-]) ?{_NUMBER})*)(?:†[^\]】]{{0,40}})? ?[\]】］]", re.IGNORECASE
)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:\w+:|www\.|[/#])[^)\n]{0,2000}\)")
_LINK_DEFINITION = re.compile(r"^ {0,3}\[[^\]\n]+\]: *<?(?:\w+://|www\.).*$", re.MULTILINE)
_ADDRESS = re.compile(r"(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/]", re.IGNORECASE)
REFERENCES_HEADING = re.compile(
    r"[#* ]*(?:references|sources|bibliography|citations|works cited|参考资料|參考資料|参考文献|资料来源|来源)[:：* ]*",
    re.IGNORECASE,
)
_LONGEST_TITLE = 300
_LIST_ITEM = re.compile(r"\s*(?:[-*+] |[\[【]|\d+[.、)])")


def read(reply: str, before: str = "") -> tuple[str, str]:
    """Take the title, if there is one, and the text out of a reply."""
    text = reply.strip()
    if fenced := re.fullmatch(r"```(?:markdown|md)?\n(.*)\n```", text, re.DOTALL):
        text = fenced[1]
    title = ""
    # A line before the title, such as "Here is the article:", is talk to the user.
    if heading := re.match(r"(?:(?!```).*[:：]\s*\n)?\s*# +(.+)", text):
        words = as_plain_text(_LINK.sub(r"\1", heading[1][:_LONGEST_TITLE]))
        title = re.sub(r"\[\d+\]|<[^<>]*>|[<>]", "", words).strip(" *")
        text = text[heading.end() :]
    return " ".join(title.split()), tidy(_without_own_references(text), before)


def tidy(text: str, before: str = "") -> str:
    """Links and HTML do not survive, and citations take one form.

    A mark such as 【1】 that is still in the draft `before` is an editor's, and no citation."""
    kept = {mark[0] for mark in LOOSE_CITATION.finditer(_CODE.sub("", before))}
    return outside_code(text, partial(_tidy, kept=kept)).strip()


def replace(body: str, start: int, end: int, sentence: str) -> str:
    """Put a sentence in the place of another. Taking one out leaves no gap and no empty list item."""
    before, after = body[:start], body[end:]
    if sentence := " ".join(sentence.split()):
        return before + sentence + after
    line = before[before.rfind("\n") + 1 :]
    if after.partition("\n")[0].strip():
        return before + after.lstrip(" ")
    if re.fullmatch(r"[\s>]*(?:[-*+]|\d+[.)])?\s*", line):
        before, after = before.removesuffix(line), after.partition("\n")[2]
        return before + (after.lstrip("\n") if before.endswith("\n\n") else after)
    return before.rstrip(" ") + after


def citations(body: str) -> list[int]:
    """Each number once, in the order of first use."""
    return list(dict.fromkeys(int(number) for number in CITATION.findall(_CODE.sub("", body))))


def without_citations(body: str) -> str:
    return CITATION.sub("", body)


def headings(body: str) -> list[str]:
    return re.findall(r"^#+ (.+)", _CODE.sub("", body), re.MULTILINE)


def addresses(text: str) -> list[str]:
    return _ADDRESS.findall(text)


def as_read(markdown: str) -> str:
    """An escape or an entity hides no name or address from the reader."""
    return html.unescape(unescaped(markdown))


def _without_own_references(text: str) -> str:
    """Cut a list under a heading such as "References", with whatever follows it up to the next heading."""
    lines = text.split("\n")
    filled = [(place, line) for place, line in enumerate(lines) if line.strip()]
    for (place, line), (_, following) in pairwise([*filled, (0, "")]):
        if REFERENCES_HEADING.fullmatch(line) and (not following or _LIST_ITEM.match(following)):
            return "\n".join([*lines[:place], *dropwhile(lambda line: not line.startswith("#"), lines[place + 1 :])])
    return text


def outside_code(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if place % 2 else change(part) for place, part in enumerate(_CODE.split(text)))


def numbers_in(citation: str) -> list[int]:
    """With those inside a range."""
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?:\s*[–-]\s*(\d+))?", citation):
        numbers += range(int(first), max(int(first), int(last or 0)) + 1)
    return numbers


def _tidy(prose: str, kept: Container[str]) -> str:
    def one_by_one(citation: re.Match[str]) -> str:
        return citation[0] if citation[0] in kept else "".join(f"[{number}]" for number in numbers_in(citation[1]))

    prose = _LINK.sub(lambda link: f"[{link[1]}]" if link[1].isdigit() else link[1], prose)
    prose = LOOSE_CITATION.sub(one_by_one, _LINK_DEFINITION.sub("", prose))
    return prose.replace("](", "]\\(").replace("]:", "]\\:").replace("<", "&lt;")
