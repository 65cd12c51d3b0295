"""Classes that no workflow's schema names, and that no workflow's module imports by name."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, HttpUrl, PrivateAttr, RootModel, SecretStr, field_validator

RAN = []


class Colour(StrEnum):
    GREEN = "green"


class Leaf(BaseModel):
    colour: Colour


class Bud(Leaf):
    tip: bool = True


class Tea(BaseModel):
    model_config = ConfigDict(extra="allow")

    tea_name: str = Field("none", alias="teaName")
    leaf: Leaf | None = None
    grams: int = 1
    shop: HttpUrl | None = None
    code: SecretStr | None = None
    prices: dict[Colour, tuple[int, int]] = {}
    other: Any = None
    _cups: int = PrivateAttr(0)

    @field_validator("grams")
    @classmethod
    def _doubled(cls, grams):
        return 2 * grams


class Shelf(RootModel[list[Leaf]]):
    pass


@dataclass(frozen=True, slots=True)
class Cup:
    size: int


@dataclass
class Pot:
    cups: int
    poured: int = field(init=False, default=0)

    def __post_init__(self):
        RAN.append(self)
        self.cups += 1


class Kettle(BaseModel):
    command: str

    def model_post_init(self, _):
        RAN.append(self)


class Pair(NamedTuple):
    left: int
    right: int


class Spoon:
    pass
