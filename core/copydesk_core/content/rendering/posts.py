"""An article as a site's reader gets it: it cites only what they can open, each source once."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from copydesk_core.base.languages import language_of
from copydesk_core.base.text import UNSPACED
from copydesk_core.content import references
from copydesk_core.content.citations import is_numbered, public_address
from copydesk_core.content.rendering import parser, sanitised
from copydesk_core.content.rendering.wording import post_wording
from copydesk_core.content.sources import PrivateNames

# An escaped bracket must stay apart from the text around it, to be told from a citation's.
_MARKDOWN = parser().disable("text_join")
_MARK = r"\[(?:\d{1,3}|\?)\]"
_RUN = rf"{_MARK}(?:[ ,，、;；–-]{{0,3}}{_MARK})*"
_CITATIONS = re.compile(rf"([ \u3000]?)(?:[(（]({_RUN})[)）]|({_RUN}))")
# From this many words and sections, a post gets a table of contents. A Chinese character is half a word.
_LONG, _SECTIONS = 1000, 3
_SECTION = re.compile(r"(?m)^<h2>(.*?)</h2>", re.DOTALL)


class PostText:
    """`anchor` starts the id of each reference. `subject` is what the user asked the article to be about."""

    def __init__(self, result: Mapping[str, Any], anchor: str, subject: str = "") -> None:
        self._language, self._anchor = result.get("language"), anchor
        self._private = PrivateNames(result["sources"], subject)
        listed = result["sources"] if is_numbered(result) else []
        self._groups = list(filter(public_address, references.grouped(listed)))
        self._numbers = {f"[{each['number']}]": 0 for each in listed} | {"[?]": 0}
        self._numbers |= {f"[{each['number']}]": n for n, group in enumerate(self._groups, 1) for each in group}
        text, self._heading = references.cut(result["markdown"], listed)
        self._title, _, self._body = text.partition("\n")
        self.language: str = self._language or language_of(text) or "en"

    def title(self) -> str:
        """As HTML. A theme makes a link of it, so it holds none."""
        heading = self._html(self._title, cited=False)
        return re.sub(r"</?(?!(?:em|strong|code|s)>)\w[^<>]*>", "", heading).strip()

    def content(self, *, contents: bool = True, label: str = "") -> str:
        """As HTML, without the title, which the theme shows. What is added to the text has a class that says so."""
        markup = self._html(self._body)
        markup = self._with_contents(markup) if contents else markup
        if self._groups:
            heading = self._html(f"## {self._heading or references.wording(self._language).heading}")
            markup += heading.replace("<h2>", '<h2 class="copydesk-references">', 1)
        for number, group in enumerate(self._groups, start=1):
            entry = self._html(f"\\[{number}\\] {references.name_of(group, self._language)}")
            markup += entry.replace("<p>", f'<p id="{self._anchor}{number}" class="copydesk-references">', 1)
        if label:
            markup += f'<p class="copydesk-label"><em>{html.escape(label, quote=False)}</em></p>\n'
        return markup

    def _with_contents(self, markup: str) -> str:
        sections = list(_top_sections(markup))
        text = re.sub("<[^<>]*>", " ", markup)
        words = len(re.findall(f"[{UNSPACED}]", text)) / 2 + len(re.sub(f"[{UNSPACED}]|[^\\w\\s]", "", text).split())
        if len(sections) < _SECTIONS or words < _LONG:
            return markup
        ids = [f"{self._anchor}part-{number}" for number in range(1, len(sections) + 1)]
        names = (re.sub("<sup>.*?</sup>|<[^<>]*>", "", each[1]).strip() for each in sections)
        items = "".join(f'<li><a href="#{id}">{name}</a></li>\n' for id, name in zip(ids, names, strict=True))
        listed = f'<p class="copydesk-contents"><strong>{post_wording(self.language).contents}</strong></p>\n'
        listed += f'<ul class="copydesk-contents">\n{items}</ul>\n'
        ends = [*(each.start() for each in sections[1:]), len(markup)]
        parts = (
            f'<h2 id="{id}">{markup[each.start(1) : end]}' for id, each, end in zip(ids, sections, ends, strict=True)
        )
        return markup[: sections[0].start()] + listed + "".join(parts)

    def line(self, text: str) -> str:
        """Any other words that go out with the post."""
        return self._private.hidden(text, references.wording(self._language).unnamed)

    def excerpt(self, sentence: str) -> str:
        """A sentence of the text, as HTML that cites nothing."""
        return self._html(sentence, cited=False)

    def _html(self, markdown: str, cited: bool = True) -> str:
        blocks = _MARKDOWN.parse(self.line(markdown))
        _keep_step_numbers([token for block in blocks for token in _line_starts(block.children or [])])
        for block in blocks:
            self._cite(block.children or [], cited)
        markup = sanitised(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))
        # Sanitising takes out every class, and with it the language of code.
        named = (re.match(r"[\w+#.-]{1,30}", each.info.strip()) for each in blocks if each.tag == "code")
        classes = (f' class="language-{each[0]}"' if each else "" for each in named)
        return re.sub("<pre><code>", lambda _: f"<pre><code{next(classes, '')}>", markup)

    def _cite(self, tokens: Sequence[Token], cited: bool) -> None:
        in_link = False
        for token, following in pairwise(tokens):
            # Some Markdown editors save [1] as \[1], which the review takes for a citation too.
            if token.markup == "\\[" and following.type == "text" and re.match(r"\d{1,3}\]", following.content):
                token.content, following.content = "", f"[{following.content}"
        for token in tokens:
            in_link = token.type == "link_open" or (in_link and token.type != "link_close")
            if token.type == "text" and "[" in token.content:
                text, step = token.content.replace("&", "&amp;").replace("<", "&lt;"), token.meta.get("step", "")
                token.type = "html_inline"
                token.content = step + self._renumbered(text.removeprefix(step), cited, in_link)
            elif token.type == "text_special":
                token.type = "text"

    def _renumbered(self, text: str, cited: bool, in_link: bool) -> str:
        def marks(run: re.Match[str]) -> str:
            written = re.findall(_MARK, run[0])
            # A number that no passage has is the editor's own.
            if not (ours := [self._numbers[each] for each in written if each in self._numbers]):
                return run[0]
            numbers = dict.fromkeys(filter(None, ours)) if cited else ()
            shown = [f"[{n}]" if in_link else f'<a href="#{self._anchor}{n}">[{n}]</a>' for n in numbers]
            shown = [f"<sup>{''.join(shown)}</sup>"] if shown else []
            shown += [each for each in written if each not in self._numbers]
            return run[0].replace(run[2] or run[3], "".join(shown)) if shown else ""

        return _CITATIONS.sub(marks, text)


def _top_sections(markup: str) -> Iterator[re.Match[str]]:
    """Those that are in no quotation or list."""
    depth = reached = 0
    for section in _SECTION.finditer(markup):
        depth += sum(
            -1 if end else 1 for end in re.findall("<(/?)(?:blockquote|li)>", markup[reached : section.start()])
        )
        reached = section.start()
        if not depth:
            yield section


def _line_starts(tokens: Sequence[Token]) -> list[Token]:
    return [*tokens[:1], *(token for before, token in pairwise(tokens) if before.type.endswith("break"))]


def _keep_step_numbers(starts: Sequence[Token]) -> None:
    """Lines that open with [1], [2] and so on are steps: a citation follows its sentence."""
    marks = [(token, mark) for token in starts if (mark := re.match(r"\[(\d{1,3})\]", token.content))]
    for pair in pairwise(marks):
        if int(pair[1][1][1]) == int(pair[0][1][1]) + 1:
            for token, mark in pair:
                token.meta["step"] = mark[0]
