"""How a `constrained` model writes. Asked to put numbers in its prose, a small model writes none or the wrong
ones, so its schema has one field for each passage, and code adds the numbers."""

import re
from collections.abc import Mapping

from copydesk_core.base.text import UNSPACED
from copydesk_core.content.article import Passage
from copydesk_worker.workflows.replies import Reply, Schema, object_of, text_of

_CHARACTERS_A_WORD = 8
_USUAL_PARAGRAPH = 250
_LONGEST_PARAGRAPH = 400
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?= [^a-z]|$)|[。！？])")
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")


def how_many(words: int) -> int:
    return max(words * _CHARACTERS_A_WORD // _USUAL_PARAGRAPH, 1)


def schema(passages: Mapping[int, Passage], words: int) -> Schema:
    paragraph = text_of(40, min(words * _CHARACTERS_A_WORD // len(passages), _LONGEST_PARAGRAPH))
    return object_of(title=text_of(3, 80), **{f"passage {number}": paragraph for number in passages})


def to_markdown(reply: Reply, passages: Mapping[int, Passage]) -> str:
    """Every word is the model's own. Code drops what the model repeats."""
    fields = {name: " ".join(str(text).split()) for name, text in reply.json().items()}
    written = {number: fields.get(f"passage {number}", "") for number in passages}
    # What follows a field's last full stop was cut short by the schema's limit on length.
    sentences = [(number, each) for number, text in written.items() for each in _SENTENCE.findall(text)]
    paragraphs: dict[int, list[str]] = {}
    for number, sentence in sentences or [each for each in written.items() if each[1]]:
        paragraph = paragraphs.setdefault(_origin(sentence, number, passages), [])
        if sentence not in paragraph:
            paragraph.append(sentence)
    title = [f"# {fields['title']}"] if fields.get("title") else []
    return "\n\n".join([*title, *(f"{' '.join(each)} [{number}]" for number, each in paragraphs.items())])


def _origin(sentence: str, claimed: int, passages: Mapping[int, Passage]) -> int:
    """A small model often runs on in one passage under the next one's number, so the words decide."""
    words = set(_WORD.findall(sentence.lower()))

    def fit(number: int) -> tuple[int, bool]:
        return len(words.intersection(_WORD.findall(passages[number]["text"].lower()))), number == claimed

    return max(passages, key=fit)
