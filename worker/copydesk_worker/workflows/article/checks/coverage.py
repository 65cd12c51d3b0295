"""Whether the evidence lacks most of what a claim says. A good paraphrase can look so too."""

import re
from collections.abc import Sequence

from copydesk_worker.workflows.article.checks.meanings import LIGHT_CHARACTERS
from copydesk_worker.workflows.article.checks.names import Name
from copydesk_worker.workflows.article.checks.reading import Stretch, terms
from copydesk_worker.workflows.article.checks.words import HAN

# The share that may be lacking, and the share if lenient. bench/claims.py measures what they catch and cost.
_ENGLISH = 0.46, 0.6
_CHINESE = 0.365, 0.65
_FEWEST_TERMS = 3
_FEWEST_CHARACTERS_IF_LENIENT = 6
# A paraphrase keeps the names and the figures, so each that is found counts for this many more words.
_ANCHOR = 3


def is_mostly_lacking(text: str, names: Sequence[Name], evidence: Sequence[Stretch], *, lenient: bool) -> bool:
    wanted = terms(text)
    lacking = wanted.difference(*(each.terms for each in evidence))
    if len(lacking) < _FEWEST_TERMS + lenient:
        return False
    characters = set(HAN.findall(text)) - LIGHT_CHARACTERS
    words = {term for term in wanted if term.isascii()}
    if len(characters) <= len(words):
        anchors = terms(" ".join([*(name.text for name in names if name.sure), *re.findall("[0-9]+", text)])) - lacking
        return len(lacking) > (len(wanted) + _ANCHOR * len(anchors)) * _ENGLISH[lenient]
    # Rewording breaks most pairs of characters, and keeps many of the characters.
    unseen = len(characters.difference(*(each.text for each in evidence))) + len(words & lacking)
    share = (len(lacking) / len(wanted) + unseen / (len(characters) + len(words))) / 2
    return share > _CHINESE[lenient] and (unseen >= _FEWEST_CHARACTERS_IF_LENIENT or not lenient)
