"""How a `constrained` model writes. Asked to put numbers in its prose, a small model writes none or the wrong
ones, so its schema has one field for each passage, and code adds the numbers."""

import re
from collections.abc import Mapping, Sequence

from copydesk_core.base.text import UNSPACED
from copydesk_worker.workflows.article import checks
from copydesk_worker.workflows.article.state import Numbered, number_of
from copydesk_worker.workflows.replies import ModelText, Schema, object_of, text_of

# More than a word has, since a small model repeats itself and leaves sentences unfinished.
_CHARACTERS_A_WORD = 12
_USUAL_PARAGRAPH = 250
_LONGEST_PARAGRAPH = 400
_SENTENCE = re.compile(r"\S.{0,1000}?(?:[.!?](?= [^a-z]|$)|[。！？])")
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")


def how_many(words: int) -> int:
    return max(words * _CHARACTERS_A_WORD // _USUAL_PARAGRAPH, 1)


def schema(ids: Sequence[int], words: int) -> Schema:
    paragraph = text_of(40, min(words * _CHARACTERS_A_WORD // len(ids), _LONGEST_PARAGRAPH))
    return object_of(title=text_of(3, 80), **{f"passage {id}": paragraph for id in sorted(ids)})


def to_markdown(reply: ModelText, passages: Sequence[Numbered], ids: Sequence[int], words: int) -> str:
    """Every word is the model's own. Code drops what the model repeats, and what comes after `words`."""
    fields = {name: " ".join(str(text).split()) for name, text in reply.json().items()}
    written = {id: fields.get(f"passage {id}", "") for id in sorted(ids)}
    texts = {id: passages[id - 1]["text"] for id in ids}
    # What follows a field's last full stop was cut short by the schema's limit on length.
    sentences = [(id, each) for id, text in written.items() for each in _SENTENCE.findall(text)]
    paragraphs: dict[int, list[str]] = {}
    count = 0
    for id, sentence in sentences or [each for each in written.items() if each[1]]:
        origin, length = _origin(sentence, id, texts), checks.count_words(sentence)
        if sentence not in paragraphs.get(origin, []) and (
            not count or checks.misses_length(count + length, words) < 1
        ):
            paragraphs.setdefault(origin, []).append(sentence)
            count += length
    title = [f"# {fields['title']}"] if fields.get("title") else []
    return "\n\n".join([*title, *(f"{' '.join(each)} [{number_of(passages, id)}]" for id, each in paragraphs.items())])


def _origin(sentence: str, claimed: int, texts: Mapping[int, str]) -> int:
    """A small model often runs on in one passage under the next one's number, so the words decide."""
    words = set(_WORD.findall(sentence.lower()))
    return max(texts, key=lambda id: (len(words.intersection(_WORD.findall(texts[id].lower()))), id == claimed))
