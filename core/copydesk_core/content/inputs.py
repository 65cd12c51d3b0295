"""The inputs of the built-in workflows. A producer checks these without ever having seen a worker."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from copydesk_core.base.validation import Closed, Moment, split_on
from copydesk_core.settings.profiles import ArticleStyle, SkillNames

MAX_HEADINGS = 50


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
