"""A file or a page as one Markdown text, to be checked."""

import re
from itertools import groupby, islice
from pathlib import Path

from copydesk_core.base.errors import BadInput
from copydesk_core.base.markdown import is_web_address, link, without_code
from copydesk_core.base.text import read_text
from copydesk_core.content.inputs import MAX_CHECKED_CHARACTERS
from copydesk_core.library.document import Document
from copydesk_core.library.files import MAX_MB, TEXT, read_file

# Shorter words, such as "a" or "1", would be found where the link was not.
_LEAST_BYTES_OF_A_LINK = 4
_TAKEN = re.compile(r"^#.*|\[[^\[\]\n]*+\]\([^()\s]*+\)|\w{1,9}://\S++", re.MULTILINE)


def of_file(path: Path) -> str:
    """Markdown and plain text stay as they were written."""
    if not path.exists():
        raise BadInput(f"{path} is not a file, or an address that starts with http.")
    document, suffix = read_file(path, path.name), path.suffix.lower()
    if suffix not in TEXT:
        return of_document(document)
    return _within_the_limit(read_text(path, max_mb=MAX_MB[suffix]), str(path))


def of_document(document: Document) -> str:
    """Its passages under their headings, with its links put back."""
    blocks = []
    for heading, passages in groupby(document.passages, lambda each: each[0]):
        blocks += [f"{'#' if heading == document.title else '##'} {heading}"] * bool(heading)
        blocks += [text for _, text in passages]
    text = _within_the_limit("\n\n".join(blocks) + "\n", document.source)
    return _with_links(text, document.links)


def _with_links(text: str, links: dict[str, str]) -> str:
    """A passage keeps only a link's words. Where they occur more than once, nothing tells which the link was."""
    free = _TAKEN.sub(lambda taken: "`" * len(taken[0]), without_code(text))
    places = []
    for address, words in links.items():
        if is_web_address(address) and len(words.encode()) >= _LEAST_BYTES_OF_A_LINK and words in free:
            found = list(islice(re.finditer(rf"(?<![A-Za-z0-9]){re.escape(words)}(?![A-Za-z0-9])", free), 2))
            places += [(found[0].start(), found[0].end(), address)] if len(found) == 1 else []
    pieces, reached = [], 0
    for start, end, address in sorted(places, key=lambda each: (each[0], -each[1])):
        if start >= reached:
            pieces += [text[reached:start], link(text[start:end], address)]
            reached = end
    return "".join(pieces) + text[reached:]


def _within_the_limit(text: str, name: str) -> str:
    if len(text) > MAX_CHECKED_CHARACTERS:
        most = f"{MAX_CHECKED_CHARACTERS:,}"
        raise BadInput(f"{name} has {len(text):,} characters, and a check takes at most {most}. Check it in parts.")
    return text
