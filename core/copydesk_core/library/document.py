"""A file or a page, once it has been read."""

import hashlib
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    source: str
    title: str
    passages: list[tuple[str, str]]
    """Each with the heading that it stands under."""
    links: dict[str, str] = field(default_factory=dict)
    """The addresses that a page links to, each with the link's words."""
    private: bool | None = None
    """It was read with credentials or from a private address, so a reader could not open it. None for a file."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii((self.title, self.passages)).encode()).hexdigest()
