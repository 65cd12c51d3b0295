"""Whether a project's servers are open to other machines. It is in its data folder, as any command may start them."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from copydesk.embedded.files import write_private

# It can read and write the tables, and do nothing else.
NODE_ROLE = "node"


@dataclass(frozen=True)
class Hub:
    address: str
    """What nodes call this machine."""
    bind: str
    postgres_port: int
    redis_port: int
    postgres_password: str = field(repr=False)
    redis_password: str = field(repr=False)

    @staticmethod
    def folder(project: Path) -> Path:
        return project / "hub"

    @classmethod
    def of(cls, project: Path) -> Self | None:
        try:
            return cls(**json.loads((cls.folder(project) / "hub.json").read_text()))
        except FileNotFoundError:
            return None

    def save(self, project: Path) -> None:
        write_private(self.folder(project) / "hub.json", json.dumps(asdict(self)))

    def listens_on(self, loopback: str) -> list[str]:
        return [self.bind] if self.bind == "0.0.0.0" else list(dict.fromkeys([loopback, self.bind]))
