"""The inputs of the built-in workflows. A producer checks these without ever having seen a worker."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from copydesk_core.languages import language_tag
from copydesk_core.validation import Closed, Moment

MAX_HEADINGS = 50


def split_on(separator: str) -> BeforeValidator:
    """A spreadsheet cell holds a list as one string. `separator` is a regular expression."""
    pattern = re.compile(separator)

    def split(value: Any) -> Any:
        if isinstance(value, str):
            return [part.strip() for part in pattern.split(value) if part.strip()]
        return value

    return BeforeValidator(split)


class ArticleStyle(Closed):
    """The fields of an article that a profile can give defaults for."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    language: Annotated[str, AfterValidator(language_tag)] | None = None
    """A code or a name. Without one, the article is in the language of its topic."""
    words: int = Field(default=800, ge=50, le=10_000)
    audience: str | None = None
    tone: str | None = None
    keywords: Annotated[list[str], split_on("[,;，；、\n]")] = Field(default_factory=list)
    instructions: str | None = None
    site: str | None = Field(default=None, min_length=1, max_length=200)
    """An entry of `[sites]`, to send the article to."""
    category: str | None = Field(default=None, min_length=1, max_length=200)
    tags: Annotated[list[str], split_on("[,;，；、\n]")] = Field(default_factory=list, max_length=30)


Headings = Annotated[list[str], split_on("[;；|\n]")]


class ArticleInput(ArticleStyle):
    topic: str = Field(min_length=1, max_length=2000)
    outline: Headings = Field(default_factory=list, max_length=MAX_HEADINGS)
    """Section headings, in order."""
    sources: Annotated[list[str], split_on("[;；|\n]|[,，、]? ?(?<=[,，、 ])(?=https?://)")] = Field(
        default_factory=list, max_length=100
    )
    """URLs, and library documents by name, to keep to."""
    slug: str | None = Field(default=None, min_length=1, max_length=200)
    publish_at: Moment | None = None

    @property
    def subject(self) -> str:
        """What the user has asked for by name."""
        return "\n".join([self.topic, *self.keywords, *self.outline, *self.tags, self.slug or ""])


class AcceptedArticle(ArticleInput):
    """The input of a stored job, which an earlier release may have accepted with any number of headings."""

    outline: Headings = Field(default_factory=list)


SkillNames = Annotated[list[str], split_on(r"[,;，；、\s]")]


class ChartInput(Closed):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    question: str = Field(min_length=1, max_length=2000)


class AskInput(Closed):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    question: str = Field(min_length=1)
    skills: SkillNames | None = None
    """Without it, the profile's."""
    conversation: str | None = Field(default=None, min_length=1, max_length=200)
    """Jobs with the same name share their history, and run in order."""


class PublishInput(Closed):
    job: str
    """A finished article's."""
    site: str
    live: bool | None = None
    """Without it, the profile's `publish`."""
    force: bool = False
    """Overwrite a post that was edited in WordPress."""


BUILT_IN: dict[str, tuple[int, type[BaseModel]]] = {
    "article": (1, ArticleInput),
    "ask": (1, AskInput),
    "chart": (1, ChartInput),
    "publish": (1, PublishInput),
}
"""The version and the input of each."""

SERIAL_BY = {"ask": "conversation", "publish": "job"}
