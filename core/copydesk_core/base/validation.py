"""The checks that models share, and what they report as one sentence for a person."""

import difflib
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import islice
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from copydesk_core.base.errors import BadInput

M = TypeVar("M", bound=BaseModel)
Made = TypeVar("Made")

Listing = Annotated[list[Made], Field(fail_fast=True)]
"""A list that may be long. Its first fault ends the check, since a million faults would fill the memory."""

_MOST_FAULTS = 50


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is unknown, and what was probably meant."""
    choices = {choice.lower(): choice for choice in known}
    if close := difflib.get_close_matches(name[:200].lower(), choices, n=1):
        return f"unknown {kind} {name!r} (did you mean {choices[close[0]]!r}?)"
    return f"unknown {kind} {name!r} (known: {', '.join(sorted(choices.values())) or 'none'})"


class Closed(BaseModel):
    """A model that refuses a key that it does not know, and suggests the right one."""

    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, str_strip_whitespace=True, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, data: Any) -> Any:
        if isinstance(data, Mapping) and (extra := [key for key in data if key not in cls.model_fields]):
            raise ValueError("; ".join(unknown("key", str(key), cls.model_fields) for key in extra[:_MOST_FAULTS]))
        return data


def explain(error: ValidationError) -> str:
    return explain_faults(error.errors())


def explain_faults(faults: Iterable[Mapping[str, Any]]) -> str:
    """Name each bad field and its fault. Values are left out: one may be a password."""
    parts = []
    for fault in islice(faults, _MOST_FAULTS):
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "missing":
            message = "is missing"
        elif fault["type"] == "string_too_short" and fault["ctx"]["min_length"] == 1:
            message = "is empty"
        elif fault["type"] == "timezone_aware":
            message = "needs a time zone, as in 2030-01-31T09:00+08:00"
        field = ".".join(str(part) for part in fault["loc"])
        parts.append(f"{field}: {message}" if field else message)
    return "; ".join(parts)


def validate(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput(explain(error)) from None


def url_with(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        if not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ValueError(f"must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
        if _is_malformed(value):
            raise ValueError("is malformed; check its port, and percent-encode any special character in a password")
        return value

    return AfterValidator(check)


def split_on(separator: str) -> BeforeValidator:
    """A spreadsheet cell holds a list as one string. `separator` is a regular expression."""
    pattern = re.compile(separator)

    def split(value: Any) -> Any:
        if isinstance(value, str):
            return [part.strip() for part in pattern.split(value) if part.strip()]
        return value

    return BeforeValidator(split)


def _in_range(moment: datetime) -> datetime:
    """In another zone, a time in year 1 or 9999 may have no `datetime`, and its job would break every list."""
    if not 1900 <= moment.year <= 9000:
        raise ValueError("must be in a year from 1900 to 9000")
    return moment


Moment = Annotated[AwareDatetime, AfterValidator(_in_range)]
WebAddress = Annotated[str, url_with("http", "https")]
VariableName = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
Currency = Annotated[str, Field(pattern=r"^[A-Z]{3}$")]


def _is_malformed(url: str) -> bool:
    """Libraries would take part of a password for the host or the port, and quote it in their errors."""
    try:
        parts = urlsplit(url)
        # Postgres also takes a list of hosts.
        _ = "," in parts.netloc.rpartition("@")[2] or parts.port
    except ValueError:
        return True
    return parts.netloc.count("@") > 1 or ("@" in parts.path + parts.fragment and not url.startswith("http"))


def instance_of(kind: type[Made], given: Any) -> Made:
    """A decorator gets a class, and a call may get an instance."""
    made = given() if isinstance(given, type) else given
    if not isinstance(made, kind):
        raise BadInput(f"{getattr(given, '__name__', type(given).__name__)} is not a LangChain {kind.__name__}")
    return made
