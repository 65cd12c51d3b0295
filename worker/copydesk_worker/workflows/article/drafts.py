"""A draft's text: read from a reply, and corrected sentence by sentence."""

import html
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import dropwhile, pairwise

from copydesk_core.base.emphasis import for_any_renderer
from copydesk_core.base.markdown import ADDRESS, among, as_plain_text, code_spans, readings, unescaped, without_code
from copydesk_core.base.markdown import outside_code as outside_code
from copydesk_worker.workflows import marks
from copydesk_worker.workflows.article.checks.words import CITATION
from copydesk_worker.workflows.replies import is_talk, unfenced, unwrapped

# As people also write them in a note: [1, 2], [1-3], [^1], 【1】, [Passage 1].
_NUMBER = r"(?:(?:passages?|sources?|ref\.?|来源|段落) ?)?\^?\d{1,3}"
LOOSE_CITATION = re.compile(
    rf"[\[【［] ?({_NUMBER}(?: ?(?:,? ?and|[,，、;–-]) ?{_NUMBER})*)(?:†[^\]】]{{0,40}})? ?[\]】］]", re.IGNORECASE
)
_LINK = re.compile(
    r"!?\[(?P<words>(?:[^\[\]]|\[[^\[\]]{0,80}\]){0,500})\]"
    r"\( ?(?P<target><?(?:\w+:|www\.|[/#])(?:[^()\n]|\([^()\n]{0,200}\)){0,2000})\)"
)
# A search's own way to cite: ([tea.example](https://tea.example/matcha))
_CITING_LINK = re.compile(r" ?\(\[([\w.-]{1,100}\.\w{2,20})\]\((https?://(?:www\.)?\1[^()\s]{0,2000})\)\)")
_LINK_DEFINITION = re.compile(r"^ {0,3}\[([^\]\n]+)\]: *<?((?:\w+://|www\.)[^\s>]*).*$", re.MULTILINE)
# Anywhere else in a line, a colon may follow a citation.
_DEFINES_A_LINK = re.compile(r"^[ \t>*+\d.)-]*\[\d+\](?=:)", re.MULTILINE)
# Stands for code or a finished link while the text round it is changed.
_SET_ASIDE = re.compile(r"\x00(\d+)\x00")
_INDEXED = re.compile(r"(?<![\w.\x00-])[a-z_][\w.]{0,60}(?:\[\d{1,3}\])+(?![\[(])", re.ASCII)
_TAGS = re.compile(r"<(\w+)>(?=.*</\1>)|</\w+>|<\w+[ /][^<>]*>|<br>")
_OPENER = re.compile(
    r"(?:sure|certainly|of course|okay|absolutely|here(?: is|['’]s)|below is"
    r"|I(?:['’]\w+)?)\b|好的|当然|没问题|以下|下面",
    re.IGNORECASE,
)
REFERENCES_HEADING = re.compile(
    r"[#* ]*(?:references|sources|bibliography|citations|works cited|参考资料|參考資料|参考文献|资料来源|来源)[:：* ]*",
    re.IGNORECASE,
)
_LONGEST_TITLE = 300
_LIST_ITEM = re.compile(r"\s*(?:[-*+] |[\[【]|\d+[.、)])")


def read(reply: str, before: str = "", allowed: Collection[str] = ()) -> tuple[str, str]:
    """Take the title, if there is one, and the text out of a reply."""
    text = unwrapped(unfenced(unwrapped(reply.replace("\r\n", "\n"))))
    title = ""
    if (heading := re.search(r"(?m)^ *# +(.+)", text)) and _is_preamble(text[: heading.start()]):
        title = as_plain_text(outside_code(heading[1][:_LONGEST_TITLE], _without_markup)).strip(" *")
        text = text[heading.end() :]
    return title, tidy(_without_own_references(text), before, allowed)


def tidy(text: str, before: str = "", allowed: Collection[str] = ()) -> str:
    """Citations take one form. HTML does not survive, nor does a link to any address but those `allowed`.

    A mark such as 【1】 that is still in the draft `before` is an editor's, and no citation."""
    kept, aside = without_code(before), list[str]()

    def set_aside(markdown: str) -> str:
        aside.append(markdown)
        return f"\x00{len(aside) - 1}\x00"

    def with_set_aside(prose: str, parts: Iterable[tuple[int, int, str]]) -> str:
        pieces, reached = [], 0
        for start, end, markdown in parts:
            pieces += [prose[reached:start], set_aside(markdown)]
            reached = end
        return "".join(pieces) + prose[reached:]

    def restored(prose: str) -> str:
        return _SET_ASIDE.sub(lambda place: restored(aside[int(place[1])]), prose)

    def numbered(mark: str, cited: list[str]) -> str:
        return mark if mark in kept else "".join(f"[{each}]" for each in cited)

    def linked(link: re.Match[str]) -> str:
        words, target = link["words"], unescaped(link["target"].split()[0]).strip("<>")
        if marks.cited(words) or words.startswith("oai"):
            return f"[{words.strip('[]')}]"
        address = among(allowed, target, target.rstrip(".,;:!?。，"))
        return set_aside(f"[{words}]({_target(address)})") if address and words.strip() else words

    prose = text.replace("\x00", "").strip()
    prose = with_set_aside(prose, ((start, end, prose[start:end]) for start, end in code_spans(prose)))
    prose = _CITING_LINK.sub(lambda link: link[0] if among(allowed, link[2]) else "", prose)
    prose = _LINK.sub(linked, _with_inline_links(prose))
    prose = with_set_aside(prose, _bare_links(prose, allowed))
    prose = for_any_renderer(marks.rewritten(_with_indexes_as_code(prose), numbered))
    text = outside_code(restored(prose).strip(), lambda each: _inert(each, allowed))
    masked = without_code(text)
    return _DEFINES_A_LINK.sub(lambda mark: mark[0] + "\\" * (masked[mark.end()] == ":"), text)


def replace(body: str, start: int, end: int, sentence: str) -> str:
    """Put a sentence in the place of another. Taking one out leaves no gap and no empty list item."""
    before, after = body[:start], body[end:]
    if sentence := " ".join(sentence.split()):
        return before + sentence + after
    line = before[before.rfind("\n") + 1 :]
    if after.partition("\n")[0].strip():
        return before + after.lstrip(" ")
    if re.fullmatch(r"[\s>]*+(?:[-*+]|\d+[.)])?\s*", line):
        before, after = before.removesuffix(line), after.partition("\n")[2]
        return before + (after.lstrip("\n") if before.endswith("\n\n") else after)
    return before.rstrip(" ") + after


def citations(body: str) -> list[int]:
    """Each number once, in the order of first use."""
    return list(dict.fromkeys(int(number) for number in CITATION.findall(without_code(body))))


def without_citations(body: str) -> str:
    return CITATION.sub("", body)


def headings(body: str) -> list[str]:
    return [body[slice(*each.span(1))] for each in re.finditer(r"(?m)^#+ (.+)", without_code(body))]


def addresses(text: str) -> list[str]:
    return [each for found in ADDRESS.finditer(text) for each in readings(found)]


def unasked(text: str, allowed: Collection[str]) -> list[str]:
    """The addresses in the text that are not among those allowed."""
    return [found[0] for found in ADDRESS.finditer(text) if not among(allowed, *readings(found))]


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


def numbers_in(citation: str) -> list[int]:
    """With those inside a range."""
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?:\s*[–-]\s*(\d+))?", citation):
        numbers += range(int(first), max(int(first), int(last or 0)) + 1)
    return numbers


def _is_preamble(text: str) -> bool:
    """What comes before the title, such as "Here is the article:", is talk to the user."""
    words = text.strip("\n -*_")
    return not words or (is_talk(words) and bool(words.endswith((":", "：")) or _OPENER.match(words)))


def _without_markup(title: str) -> str:
    title = _LINK.sub(lambda link: "" if marks.cited(link["words"]) else link["words"], _CITING_LINK.sub("", title))
    return _TAGS.sub("", marks.UNREAD.sub("", marks.rewritten(title, lambda mark, cited: "")))


def _with_inline_links(prose: str) -> str:
    """In place of those that are defined on a line of their own."""
    defined = {label.lower(): target for label, target in _LINK_DEFINITION.findall(prose)}

    def inline(link: re.Match[str]) -> str:
        target = defined.get((link[2] or link[1]).lower())
        return f"[{link[1]}]({target})" if target and not marks.cited(link[1]) else link[0]

    return re.sub(r"\[([^\[\]\n]+)\]\[([^\[\]\n]*)\]", inline, _LINK_DEFINITION.sub("", prose))


def _bare_links(prose: str, allowed: Collection[str]) -> Iterator[tuple[int, int, str]]:
    """Not every renderer links a bare address, and some take the Chinese text after it for a part of it."""
    reached = 0
    for found in ADDRESS.finditer(prose):
        written = next((each for each in readings(found) if among(allowed, each)), "")
        if written and found.start() >= reached:
            address, start, reached = among(allowed, written), found.start(), found.start() + len(written)
            if prose[start - 1 : start] + prose[reached : reached + 1] == "<>":
                start, reached = start - 1, reached + 1
            yield start, reached, f"<{address}>" if "://" in address else f"[{address}]({_target(address)})"


def _with_indexes_as_code(prose: str) -> str:
    """items[1] would be renumbered. It is code if it counts from 0, or if the citations are all set off by a space."""
    found = list(_INDEXED.finditer(prose))
    in_a_sentence = {each.start() for each in found if re.match(" [a-z=+]", prose[each.end() : each.end() + 2])}
    cited = [each for each in found if "[0]" not in each[0]]
    spaced = re.search(r" \[\d", prose) and all(each.start() in in_a_sentence for each in cited)
    return _INDEXED.sub(lambda each: f"`{each[0]}`" if spaced or "[0]" in each[0] else each[0], prose)


def _target(address: str) -> str:
    return address if "://" in address else f"https://{address}"


def _inert(prose: str, allowed: Collection[str]) -> str:
    """Whatever could still be HTML or a link becomes text."""
    targets = "|".join(re.escape(_target(each)) for each in allowed) or "(?!)"
    inert = {"](": "]\\(", "]:": "]\\:", "<": "&lt;"}
    return re.sub(
        rf"\]\((?:{targets})\)|<(?:{targets})>|\[\d+\]:|\][(:]|<", lambda mark: inert.get(mark[0], mark[0]), prose
    )
