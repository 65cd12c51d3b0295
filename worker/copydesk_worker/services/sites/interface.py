"""What a kind of site must be able to do. Create-once and the pace are built on this alone."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from typing import Any, ClassVar, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, JsonValue

from copydesk_worker.services.sites.http import JsonClient

Status = Literal["draft", "pending", "future", "publish", "private", "trash"]


class SitePost(BaseModel):
    """A post as the site has it now."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: str = Field(min_length=1)
    title: str
    content: str = ""
    excerpt: str | None = None
    slug: str | None = None
    """These two are None on a site that has no such thing."""
    status: Status = "draft"
    date: AwareDatetime | None = None
    link: str = ""
    details: list[JsonValue] = []
    """Whatever else an update would overwrite, such as the tags. A change here counts as somebody's edit."""
    raw: Any = None
    """For the provider's own use."""


@dataclass(frozen=True)
class PostPicture:
    filename: str
    content_type: str
    data: bytes
    title: str
    alt: str


@dataclass
class PostChange:
    """What a post is to become. Only `content` and `title_html` are HTML. What is None or empty stays as it is."""

    title: str
    title_html: str
    content: str
    excerpt: str
    slug: str | None
    category: str | None
    tags: list[str]
    seo: dict[str, Any]
    picture: PostPicture | None = None
    picture_id: str | None = None
    """In the site's `media`, if it has one."""
    status: Status | None = None
    date: datetime | None = None
    notes: list[str] = field(default_factory=list)
    """The provider adds what it had to leave out."""
    raw: Any = None
    """For the provider's own use, from `prepare` to `update`."""


class MediaLibrary(ABC):
    """The pictures of a site that makes a new one for each upload. Of each, only `id` and `title` are read."""

    @abstractmethod
    def list(self, *, title: str) -> AsyncIterator[SitePost]: ...

    @abstractmethod
    async def read(self, id: str) -> SitePost | None: ...

    @abstractmethod
    async def create(self, title: str, picture: PostPicture) -> SitePost:
        """Upload it under this title, not under its own."""

    @abstractmethod
    async def update(self, id: str, picture: PostPicture, post: SitePost) -> None:
        """Give it its own title and its alt text."""

    @abstractmethod
    async def delete(self, id: str) -> None: ...


class Site(ABC):
    """One entry of `[sites]`. A worker's jobs share it, and any call may be cut short and made again."""

    media: MediaLibrary | None = None
    id_type: ClassVar[type] = str
    """Of `result.post.id`."""

    def __init__(self, name: str, settings: Any, secrets: Mapping[str, str], timeout: float) -> None:
        """`secrets` has the value behind each key of the entry that ends in `_env`."""
        self.name, self.settings, self.secrets, self.timeout = name, settings, secrets, timeout
        self.http = JsonClient(name, timeout, secrets.values())

    @abstractmethod
    async def check(self) -> str:
        """For `doctor`: say that the site answers and that the login may publish, or raise. It changes nothing."""

    @abstractmethod
    def list(self, *, title: str | None = None, since: datetime | None = None) -> AsyncIterator[SitePost]:
        """The drafts with this `title`, or else the published posts that have changed `since`. More may be given."""

    @abstractmethod
    async def read(self, id: str) -> SitePost | None:
        """None if the site says that there is no such post."""

    @abstractmethod
    async def create(self, title: str) -> SitePost:
        """An empty draft, whose id never changes."""

    @abstractmethod
    async def update(self, post: SitePost, change: PostChange) -> SitePost:
        """Write the change in one request, and return the post as `read` would now."""

    @abstractmethod
    async def delete(self, id: str) -> None:
        """Only ever a surplus empty draft."""

    async def prepare(self, post: SitePost, change: PostChange) -> PostChange:
        """Put the words in the form that `read` will give them in, and look up whatever `update` will need."""
        return change

    async def timezone(self) -> tzinfo:
        """For a pace that names none."""
        return UTC
