"""A job as it is submitted: an envelope of fixed names, and the workflow's input."""

import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticSerializationError, from_json, to_json

from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import clean
from copydesk_core.base.validation import Closed, Moment, url_with, validate
from copydesk_core.jobs.budgets import Budget, from_text
from copydesk_core.jobs.streams import checked_stream
from copydesk_core.settings.graph_options import checked_options
from copydesk_core.settings.profiles import Priority

DEFAULT_WORKFLOW = "article"
MAX_JOB_KB = 256
MAX_NESTING = 32
MAX_ROWS = 100_000
MAX_COLUMNS = 200

CallbackUrl = Annotated[str, Field(max_length=2000), url_with("http", "https")]

_SORTED = json.JSONEncoder(sort_keys=True)


class JobSpec(Closed):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    custom_id: str | None = Field(default=None, min_length=1, max_length=200)
    workflow: str = DEFAULT_WORKFLOW
    profile: str | None = None
    priority: Priority | None = None
    run_after: Moment | None = None
    callback_url: CallbackUrl | None = None
    budget: Annotated[Budget | None, BeforeValidator(from_text)] = None
    metadata: dict[str, Any] = Field(default_factory=dict)
    options: Annotated[dict[str, Any], AfterValidator(checked_options), AfterValidator(checked_stream)] = Field(
        default_factory=dict
    )
    input: dict[str, Any] = Field(default_factory=dict)

    def identity(self) -> str:
        # The same words on another thread are another job.
        input = self.input if (thread := self.options.get("thread")) is None else {str(thread): self.input}
        return identity_of(self.profile, self.workflow, self.custom_id, input)


_ENVELOPE = [name for name in JobSpec.model_fields if name != "input"]


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(8)}"


def identity_of(profile: str | None, workflow: str, custom_id: str | None, input: Mapping[str, Any]) -> str:
    """What a job is known by when its file is submitted again."""
    # A spreadsheet that opens a CSV turns 007 into 7.
    name = custom_id and re.sub(r"^0+(?=[0-9]+$)", "", custom_id)
    return _SORTED.encode([profile or "default", workflow, name or input])


def row_key(turn: int, identity: str) -> str:
    """Rows that ask for the same thing are told apart by their turn, so that each keeps a job of its own."""
    return hashlib.sha256(f"{turn} {identity}".encode()).hexdigest()[:32]


def flat_fields(custom_id: str | None, input: Mapping[str, Any], metadata: Mapping[str, Any]) -> dict[str, Any]:
    """A job as the cells of one row."""
    fields = ({"custom_id": custom_id} if custom_id else {}) | dict(input)
    return fields | {f"metadata.{name}" if name in fields else name: value for name, value in metadata.items()}


def read_envelope(fields: Mapping[str, Any]) -> JobSpec:
    """Read a job in its flat form, where every key outside the envelope is input, or with an `input` object."""
    if not isinstance(fields, Mapping):
        raise BadInput('a job is an object, such as {"topic": "Oolong"}')
    given = plain(dict(fields))
    nested = given.pop("input") if isinstance(given.get("input"), dict) else {}
    envelope = {name: value for name in _ENVELOPE if (value := given.pop(name, None)) is not None}
    if both := given.keys() & nested.keys():
        raise BadInput(f"{', '.join(sorted(both))}: given both inside `input` and beside it")
    return validate(JobSpec, envelope | {"input": given | nested})


def plain(fields: dict[str, Any], what: str = "the job") -> dict[str, Any]:
    """As storable JSON data, within the limits of one job."""
    try:
        text = to_json(_with_own_texts(fields), inf_nan_mode="null")
        # Walking a job takes ten times as long as writing it, and few jobs need that.
        usual = b"\\u0000" not in text and text.count(b"{") + text.count(b"[") <= MAX_NESTING
    except (PydanticSerializationError, ValueError):
        usual = False
    if not usual:
        _check_nesting(fields, MAX_NESTING, what)
        try:
            text = to_json(clean(fields))
        except (PydanticSerializationError, ValueError) as error:
            raise BadInput(f"{what} holds only JSON data: {error}") from None
    if len(text) > MAX_JOB_KB * 1024:
        raise BadInput(f"{what} is larger than {MAX_JOB_KB} kB; put long text in a source document")
    try:
        data: dict[str, Any] = from_json(text)
    except ValueError as error:
        raise BadInput(f"{what} holds only JSON data: {error}") from None
    return data


def _with_own_texts(value: Any, depth: int = 2) -> Any:
    """Python keeps a text's UTF-8 beside it once that has been asked for, which would double a large batch."""
    if type(value) is str and len(value) > 200 and not value.isascii():
        return f"{value} "[:-1]
    if type(value) is dict and depth:
        return {name: _with_own_texts(item, depth - 1) for name, item in value.items()}
    return value


def _check_nesting(value: Any, room: int, what: str) -> None:
    if isinstance(value, dict | list | tuple):
        if room == 0:
            raise BadInput(f"{what} is nested more than {MAX_NESTING} levels deep")
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, room - 1, what)
