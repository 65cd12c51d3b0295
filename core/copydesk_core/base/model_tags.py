"""The tags that models put round their reasoning and their answers, known by their shape."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# <think>, </seed:think>, <|begin_of_thought|>, <|END_THINKING|>, [THINK], [BEGIN FINAL RESPONSE], ◁think▷, 【思考】
_TAG = re.compile(
    r"(?P<left>[<\[◁【](?:(?<=<)[|｜])?) ?(?P<slash>/?)(?P<words>[^\W\d][\w:▁-]{0,40}(?: [\w:-]{1,20}){0,3})"
    r"""(?: [\w-]{1,20}=(?:"[^"<>\n]{0,200}"|'[^'<>\n]{0,200}'|\w{1,20})){0,5} ?(?P<right>[|｜]?>|[\]▷】])"""
)
_OPENS, _CLOSES = {"begin", "start", "开始"}, {"end", "stop", "结束"}
_THINKS = re.compile(r"think|thought|reasoning|scratch|monologue|思考|思维|推理")
# These can also be what a caller wants, as a field of its XML.
_MAY_THINK = re.compile(
    r"analy[sz]|reflect|deliberat|rationale|ponder|brainstorm|\b(?:reason|plan(?:ning)?|cot)\b|分析"
)
_ANSWERS = re.compile(
    r"\b(?:answer|response|reply|output|result|solution|final|text|content|article|post|draft|document|markdown|json|box)\b"
    r"|回答|答案|正文|文章|输出"
)
# Gemma names its channel after the tag, and closes it with the tag's mirror image.
_CHANNEL = re.compile(r"<\|channel>\s?(?:thought|thinking|analysis|reasoning)")
_FOLDED = re.compile(
    r"<details(?: [^<>]{0,200})?>\s*<summary>\W{0,4}(?:think|thought|reasoning|思考)[^<>]{0,40}</summary>", re.I
)
_FENCED = re.compile(r"```(?:think|thinking|thoughts?|reasoning)\n", re.I)


@dataclass(frozen=True)
class Tag:
    text: str
    start: int
    name: str
    """In lower case, without the words that say which end it is."""
    closes: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_markup(self) -> bool:
        """Unlike "[Thought]", which can be a label in ordinary text."""
        return self.text[0] not in "[【" or self.text.isupper()

    @property
    def is_special(self) -> bool:
        """A token of the model's chat template, which no caller has a use for."""
        return self.text[1] in "|｜" or self.text.startswith(("[BEGIN ", "[END "))

    @property
    def thinks(self) -> bool:
        return self.is_markup and bool(_THINKS.search(self.name))

    @property
    def may_think(self) -> bool:
        return bool(_THINKS.search(self.name) or _MAY_THINK.search(self.name))

    @property
    def answers(self) -> bool:
        return bool(_ANSWERS.search(self.name)) and not self.may_think

    def is_named_in(self, request: str) -> bool:
        """As a tag. Its mere word, which any long text may have, does not count."""
        name = re.escape(self.name).replace(r"\ ", "[ _:-]")
        spoken = rf"(?<![a-z]){name}[\"'`”]? ?(?:(?:XML[ -])?tags?\b|标签)"
        opening = re.split(r" (?=[\w-]+=)|>$", self.text)[0]
        return bool(re.search(rf"{re.escape(opening)}(?![\w:-])|{spoken}", request, re.IGNORECASE))

    def is_mentioned_in(self, text: str) -> bool:
        """Whether it stands in code or within a sentence of the text that it was found in."""
        before, after = text[: self.start], text[self.end : self.end + 4]
        in_a_sentence = before.endswith(" ") and re.match(r" [a-z]|[.,，。]", after)
        in_code = before.endswith("`") and after.startswith("`")
        return bool(in_a_sentence or in_code or re.match(" ?(?:标签|标记|標籤)", after))


def tags(text: str, start: int = 0) -> Iterator[Tag]:
    for found in _TAG.finditer(text, start):
        words = re.findall(r"开始|结束|(?:(?!开始|结束)[^\W_])+", found["words"].lower())
        if found["words"] == "channel" and found["right"] == "|>" and found["left"] == "<":
            yield Tag(found[0], found.start(), "thought channel", closes=True)
        else:
            name = " ".join(each for each in words if each not in {"of", *_OPENS, *_CLOSES})
            yield Tag(found[0], found.start(), name, bool(found["slash"] or _CLOSES.intersection(words)))


def opening(text: str) -> Tag | None:
    """The tag that the text starts with."""
    for pattern, name in ((_CHANNEL, "thought channel"), (_FOLDED, "thought details"), (_FENCED, "thought fence")):
        if found := pattern.match(text):
            return Tag(found[0], 0, name)
    first = next(tags(text[:1200]), None)
    return first if first and first.start == 0 and not first.closes else None


def closings(text: str, opened: Tag) -> Iterator[Tag]:
    if opened.name == "thought fence":
        yield from (Tag(each[0], each.start(), opened.name, True) for each in re.finditer(r"(?m)^```$", text))
    for tag in tags(text, opened.end):
        same = tag.name == opened.name.removeprefix("thought ") or tag.name == opened.name
        # A block that opens with <thinking> is often closed with </think>.
        if tag.closes and (same or (tag.thinks and opened.thinks and tag.name[:5] == opened.name[:5])):
            yield tag


def reasoning_block(
    text: str, opened: Tag, is_quoted: Callable[[Tag], bool] = lambda _: False
) -> tuple[str, str] | None:
    """What the block holds, and what follows it. None if it never ends."""
    for tag in closings(text, opened):
        if not (is_quoted(tag) or tag.is_mentioned_in(text)):
            return text[opened.end : tag.start].strip(), text[tag.end :].lstrip()
    return None
