"""Reads the manual: its examples, its links, and the commands in a shell example."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from testbed.servers import REPOSITORY

PAGES = sorted([*REPOSITORY.glob("README*.md"), *REPOSITORY.glob("docs/**/*.md")])
_OPERATORS = "();<>|&\n"


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    language: str
    text: str
    file: str | None
    """The name under which the sentence before it says to save it."""

    def __str__(self):
        return f"{name_of(self.page)}:{self.line}"


def name_of(page):
    return str(page.relative_to(REPOSITORY))


@cache
def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def _spans(page):
    return [span for token in _tokens(page) for span in token.children or ()]


def examples(*languages):
    """In these languages, or in any. Of a `console` block, only the lines that are typed."""
    found = []
    for page in PAGES:
        tokens = [token for token in _tokens(page) if token.type in ("inline", "fence", "code_block")]
        for before, block in pairwise(tokens):
            if block.type == "inline":
                continue
            language, text, saved = block.info, block.content, re.search(r"\sas\s`(\S+)`:$", before.content)
            if language == "console":
                language, text = "sh", "".join(re.findall(r"^\$ (.*\n)", text, re.MULTILINE))
            found.append(Example(page, block.map[0] + 1, language, text, saved and saved[1]))
    return [each for each in found if each.language in languages or not languages]


def inline_code(page):
    return [span.content for span in _spans(page) if span.type == "code_inline"]


def links(page):
    return [target for span in _spans(page) if (target := span.attrs.get("href") or span.attrs.get("src"))]


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = [title for opening, title in pairwise(_tokens(page)) if opening.type == "heading_open"]
    texts = ("".join(span.content for span in title.children) for title in titles)
    slugs = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts)
    return {f"{slug}-{n}" if n else slug for slug, times in slugs.items() for n in range(times)}


def commands(script):
    """The words of each simple command, from its program on. What `ssh` is given to run counts too."""
    lexer = shlex.shlex(re.sub(r"(^|\s)#.*|\\\n", " ", script), posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t", True, ""
    for is_operator, group in groupby(lexer, lambda word: not word.strip(_OPERATORS)):
        words = [] if is_operator else list(group)
        while words and re.fullmatch(r"\w+=.*|do|then|sudo", words[0]):
            words.pop(0)
        if words:
            yield words
            yield from commands(words[-1]) if words[0] == "ssh" else ()


def copydesk_arguments(script):
    for words in commands(script):
        line = shlex.join([Path(words[0]).name, *words[1:]])
        # The image's entry point is `copydesk`.
        if start := re.match(r"copydesk |docker compose (exec .*? copydesk|run( -\S+)* \w+) ", line):
            yield shlex.split(line[start.end() :])
