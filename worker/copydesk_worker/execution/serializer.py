"""Saves state so that it comes back as it was, or refuses it at once.

The format is LangGraph's msgpack, with a fifth item after its module, name, data and method. A worker of an earlier
release ignores that item. Where it is there, an object gets its fields back as they were, and none of its code runs:
whoever can write to the tables cannot run code here.
"""

import dataclasses
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, cast
from zoneinfo import ZoneInfo

import ormsgpack
import pydantic
from langgraph.checkpoint.serde import jsonplus as stock
from langgraph.constants import START
from langgraph.types import Send
from pydantic import BaseModel
from pydantic_core import PydanticUndefined

from copydesk_core.base.errors import Code, JobFailure
from copydesk_worker.execution import fit
from copydesk_worker.execution.classes import Classes, field_types, is_named_tuple, within
from copydesk_worker.upstream.channels import ERROR, INTERRUPT, RETURN, SENDS
from copydesk_worker.upstream.msgpack import SAFE_MSGPACK_TYPES, DeltaSnapshot, TranscriptRef, send_from, stock_ext

_ONE, _POSITIONAL, _NAMED = (
    stock.EXT_CONSTRUCTOR_SINGLE_ARG,
    stock.EXT_CONSTRUCTOR_POS_ARGS,
    stock.EXT_CONSTRUCTOR_KW_ARGS,
)
_FIELDS = {RETURN: "result", START: "input", INTERRUPT: "question", SENDS: "Send"}
_PLAIN = frozenset({str, bool, float, bytes, type(None)})
_FACTORIES = {kind.__name__: kind for kind in (list, set, dict, int, float, str, bool, tuple, deque, Counter)}
_TEXTS = (pydantic.AnyUrl, pydantic.AnyHttpUrl, pydantic.HttpUrl)
_SECRETS = (pydantic.SecretStr, pydantic.SecretBytes)
_SIMPLE = (tuple, set, frozenset, bytearray, dict, Counter, OrderedDict, *_TEXTS, *_SECRETS)
_MAKERS: dict[tuple[str, str], Callable[..., Any]] = {
    **{(kind.__module__, kind.__name__): kind for kind in (*_SIMPLE, date, time, timedelta, timezone, Decimal)},
    ("builtins", "int"): lambda digits: int(digits, 16),
}


class Unstorable(Exception):
    def __init__(self, value: Any, advice: str = "Keep plain data, a pydantic model or a dataclass instead.") -> None:
        self.kind, self.advice, self.path = type(value), advice, ""

    def failure(self, channel: str) -> JobFailure:
        field, kind = _FIELDS.get(channel, channel) + self.path, f"{self.kind.__module__}.{self.kind.__qualname__}"
        return JobFailure(Code.UNSTORABLE_STATE, f"{field} holds a {kind}, which no checkpoint can. {self.advice}")


class Boxed(NamedTuple):
    """The Postgres saver keeps a text or a number as JSON, which would lose its class, or an infinity."""

    value: Any


def boxed(value: Any) -> Any:
    if type(value) is float:
        return value if abs(value) < 1e15 else Boxed(value)
    if type(value) is int:
        return value if abs(value) < 2**63 else Boxed(value)
    return Boxed(value) if isinstance(value, str | int | float) and type(value) not in _PLAIN else value


class Serializer(stock.JsonPlusSerializer):
    def __init__(self, classes: Classes, max_mb: float) -> None:
        super().__init__(allowed_msgpack_modules=None)
        self._classes, self._max_mb = classes, max_mb

    def with_msgpack_allowlist(self, extra_allowlist: Any) -> "Serializer":
        return self

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        if obj is None or type(obj) in (bytes, bytearray):
            return super().dumps_typed(obj)
        writer = _Writer(self._classes)
        try:
            data = _pack(writer.plain(obj))
        except (RecursionError, ormsgpack.MsgpackEncodeError):
            raise Unstorable(obj, "It holds itself, or is nested too deeply.") from None
        # An earlier release fails on a type that it does not know, where it would misread the data.
        return "msgpack-2" if writer.is_novel else "msgpack", data

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return _Reader(self._classes).unpack(data[1]) if data[0].startswith("msgpack") else super().loads_typed(data)

    def check_size(self, sizes: Collection[tuple[str, int]]) -> None:
        """Of channels that are saved together. A save takes over ten times its size in memory."""
        if (megabytes := sum(size for _, size in sizes) / 2**20) > self._max_mb:
            channel = max(sizes, key=lambda each: each[1])[0]
            raise JobFailure(
                Code.UNSTORABLE_STATE,
                f"The state takes {megabytes:,.1f} MB, and max_state_mb allows {self._max_mb:g}. Its largest field is "
                f"{_FIELDS.get(channel, channel)}. Keep large data in kit.artifacts, or raise max_state_mb. "
                "`retry` then goes on from the last saved step.",
            )

    def refusal(self, values: Iterable[tuple[str, Any]]) -> JobFailure | None:
        """For the first of these channels that cannot be saved."""
        for channel, value in values:
            try:
                self.dumps_typed(None if channel == ERROR else value)
            except Unstorable as error:
                return error.failure(channel)
        return None


def _pack(plain: Any) -> bytes:
    return ormsgpack.packb(plain, option=ormsgpack.OPT_NON_STR_KEYS | ormsgpack.OPT_REPLACE_SURROGATES)


class _Writer:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self.is_novel = False

    def plain(self, value: Any) -> Any:
        """As data that msgpack keeps exactly."""
        kind = type(value)
        if kind in _PLAIN or (kind is int and -(2**63) <= value < 2**64):
            return value
        if kind is list:
            return list(self._each(enumerate(value), "[{}]").values())
        if kind is dict:
            if all(type(key) is str or (type(key) is int and abs(key) < 2**63) for key in value):
                return self._each(value.items(), "[{!r}]")
            self.is_novel = True
            return _ext(
                _ONE, dict, [[self.plain(key), item] for key, item in self._each(value.items(), "[{!r}]").items()]
            )
        if kind is Boxed:
            return self.plain(value.value)
        if kind is DeltaSnapshot:
            return ormsgpack.Ext(stock.EXT_DELTA_SNAPSHOT, _pack(self.plain(value.value)))
        if kind is TranscriptRef:
            return stock_ext(value)
        if isinstance(value, BaseModel | Enum) or dataclasses.is_dataclass(kind) or is_named_tuple(kind):
            return self._object(value, kind)
        return self._built_in(value, kind)

    def _each(self, items: Iterable[tuple[Any, Any]], step: str = ".{}") -> dict[Any, Any]:
        done = {}
        for key, item in items:
            try:
                done[key] = item if type(item) in _PLAIN else self.plain(item)
            except Unstorable as error:
                error.path = step.format(key) + error.path
                raise
        return done

    def _built_in(self, value: Any, kind: type) -> Any:
        if kind in (tuple, set, frozenset, deque):
            return _ext(_ONE, kind, self.plain(list(value)), {"limit": value.maxlen} if kind is deque else None)
        if kind in (Counter, OrderedDict):
            return _ext(_ONE, kind, self.plain(dict(value)))
        if kind is defaultdict and value.default_factory in (None, *_FACTORIES.values()):
            return _ext(
                _ONE, kind, self.plain(dict(value)), {"factory": getattr(value.default_factory, "__name__", "")}
            )
        if kind is defaultdict:
            raise Unstorable(value, "Its factory is a function. Keep dict(it) instead.")
        if kind is time and value.tzinfo and (offset := value.utcoffset()) is not None:
            # Such as pydantic's own class of zone.
            return stock_ext(value.replace(tzinfo=timezone(offset)))
        if kind is Send:
            return _ext(_POSITIONAL, kind, self.plain([value.node, value.arg, *filter(None, [value.timeout])]))
        if kind is datetime:
            extra = {"zone": getattr(value.tzinfo, "key", None), "fold": value.fold}
            return _ext(stock.EXT_METHOD_SINGLE_ARG, kind, value.isoformat(), extra, "fromisoformat")
        if kind in (bytearray, *_TEXTS, *_SECRETS):
            data = value.get_secret_value() if kind in _SECRETS else str(value) if kind in _TEXTS else bytes(value)
            return _ext(_ONE, kind, data)
        if kind is int:
            self.is_novel = True
            return _ext(_ONE, int, hex(value))
        if (numpy := sys.modules.get("numpy")) and (kind is numpy.ndarray or isinstance(value, numpy.generic)):
            if value.dtype.kind in "OVT":
                raise Unstorable(value, f"Its dtype is {value.dtype}. Keep its tolist() instead.")
            self.is_novel |= kind is not numpy.ndarray
            shape = list(value.shape) if kind is numpy.ndarray else None
            data = [value.dtype.str, shape, "C", value.tobytes()]
            return ormsgpack.Ext(stock.EXT_NUMPY_ARRAY, _pack(data))
        if (kind.__module__, kind.__name__) in SAFE_MSGPACK_TYPES or (kind.__module__, kind.__name__) == (
            "re",
            "Pattern",
        ):
            if kind.__name__ == "Item":
                return _ext(_NAMED, kind, self._each((name, getattr(value, name)) for name in value.__slots__))
            return stock_ext(value)
        # Such as a message's `text`: plain data, in a subclass that is there for old callers' sake.
        for base in (str, dict, list) if kind.__module__.startswith(("langchain", "langgraph")) else ():
            if isinstance(value, base):
                return str.__str__(value) if base is str else self.plain(cast(Any, base)(value))
        raise Unstorable(value)

    def _object(self, value: Any, kind: type) -> Any:
        if not self._classes.has(kind):
            # `Box[int]` is made when a node first spells it, and equals a `Box` with the same fields.
            kind = getattr(kind, "__pydantic_generic_metadata__", {}).get("origin") or kind
        if not self._classes.has(kind):
            raise Unstorable(value, "Define or import that class at the top of the workflow's module.")
        extra: dict[str, Any] = {"class": kind.__qualname__} if kind.__qualname__ != kind.__name__ else {}
        if isinstance(value, Enum):
            return _ext(_ONE, kind, self.plain(value.value), extra)
        if isinstance(value, BaseModel):
            return self._model(value, kind, extra)
        names = cast(Any, kind)._fields if is_named_tuple(kind) else [field.name for field in dataclasses.fields(value)]
        fields = self._each((name, getattr(value, name)) for name in names if hasattr(value, name))
        others = [
            each for each in getattr(value, "__dict__", {}).items() if each[0] not in names and each[0][:2] != "__"
        ]
        try:
            return _ext(_NAMED, kind, fields, extra | {"attributes": self._each(others)})
        except Unstorable:
            # Such as a client that `__post_init__` makes, and will make again.
            if kind not in self._classes.declared:
                raise
            return _ext(_NAMED, kind, fields, extra | {"construct": True})

    def _model(self, value: BaseModel, kind: type[BaseModel], extra: dict[str, Any]) -> Any:
        code, method = stock.EXT_PYDANTIC_V2, "model_validate_json"
        try:
            fields = self._each(each for each in value.__dict__.items() if each[0] in kind.__pydantic_fields__)
            fields |= self._each((value.__pydantic_extra__ or {}).items())
            private = self._each((value.__pydantic_private__ or {}).items())
            return _ext(code, kind, fields, extra | {"set": list(value.model_fields_set), "private": private}, method)
        except Unstorable:
            # The model may know how to write that value and read it back, or leave it out on purpose.
            with suppress(Exception):
                dump = value.model_dump(round_trip=True)
                if kind in self._classes.declared and _is_same(kind.model_validate(dump, by_name=True), value):
                    return _ext(code, kind, self.plain(dump), extra | {"construct": True}, method)
            raise


def _ext(code: int, kind: type, data: Any, extra: dict[str, Any] | None = None, method: str | None = None) -> Any:
    return ormsgpack.Ext(code, _pack([kind.__module__, kind.__name__, data, method, extra]))


def _is_same(one: Any, other: Any) -> bool:
    """But for what a model leaves out."""
    if type(one) is not type(other):
        return False
    if isinstance(one, BaseModel):
        names = [name for name, field in type(one).__pydantic_fields__.items() if not field.exclude]
        return all(_is_same(getattr(one, name), getattr(other, name)) for name in names)
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(_is_same(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return cast(Any, type(one)).__eq__ is object.__eq__ or bool(one == other)


class _Reader:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._failure: JobFailure | None = None

    def unpack(self, data: bytes) -> Any:
        try:
            return ormsgpack.unpackb(data, ext_hook=self._ext, option=ormsgpack.OPT_NON_STR_KEYS)
        except ValueError as error:
            # ormsgpack drops what a hook raises.
            raise self._failure or error from None

    def _ext(self, code: int, data: bytes) -> Any:
        if code == stock.EXT_TRANSCRIPT_REF:
            return TranscriptRef(*self.unpack(data))
        if code == stock.EXT_DELTA_SNAPSHOT:
            return DeltaSnapshot(self.unpack(data))
        if code == stock.EXT_NUMPY_ARRAY:
            import numpy

            dtype, shape, order, buffer = self.unpack(data)
            array = numpy.frombuffer(buffer, dtype).copy() if buffer else numpy.zeros(1 if shape is None else 0, dtype)
            return array[0] if shape is None else array.reshape(shape, order=order)
        items: list[Any] = [*self.unpack(data), None, None]
        module, name, value, _, extra = items[:5]
        try:
            return self._made(code, module, name, value, extra)
        except Exception as error:
            # What a validator says may quote the data.
            cause = str(error) if type(error) is LookupError else f"its data no longer fits ({type(error).__name__})"
            self._failure = fit.changed(f"The job's state holds a {module}.{name}, but {cause}.")
            raise

    def _made(self, code: int, module: str, name: str, value: Any, extra: dict[str, Any] | None) -> Any:
        options = extra or {}
        if kind := self._classes.named(module, options.get("class", name)):
            as_it_was = extra is not None and not options.get("construct")
            may_construct = kind in self._classes.declared and not as_it_was
            if issubclass(kind, Enum):
                return kind(value)
            if issubclass(kind, BaseModel):
                return _restored_model(kind, value, options) if as_it_was else _dumped_model(kind, value, may_construct)
            return _restored_record(kind, value, options, may_construct)
        match module, name:
            case "datetime", "datetime":
                moment = datetime.fromisoformat(value)
                zone = ZoneInfo(options["zone"]) if options.get("zone") else moment.tzinfo
                return moment.replace(tzinfo=zone, fold=options.get("fold", 0))
            case "collections", "deque":
                return deque(value, options.get("limit"))
            case "collections", "defaultdict":
                return defaultdict(_FACTORIES.get(options["factory"]), value)
            case "langgraph.types", "Send":
                return send_from(value)
        make = _MAKERS.get((module, name)) or _safe_maker(module, name)
        return make(*value) if code == _POSITIONAL else make(**value) if code == _NAMED else make(value)


@cache
def _safe_maker(module: str, name: str) -> Any:
    if (module, name) not in SAFE_MSGPACK_TYPES:
        raise LookupError("the workflow's module neither defines nor imports that class")
    return getattr(__import__(module, fromlist=[name]), name)


def _restored_model(kind: type[BaseModel], values: dict[str, Any], extra: dict[str, Any]) -> BaseModel:
    """A field or a private attribute that the class has gained since gets its default."""
    fields = {}
    for name, field in kind.__pydantic_fields__.items():
        if name in values:
            fields[name] = values.pop(name)
        elif not field.is_required():
            fields[name] = field.get_default(call_default_factory=True, validated_data=fields)
        else:
            raise LookupError(f"it lacks the field {name!r}")
    gained = {name: each for name, each in kind.__private_attributes__.items() if name not in extra.get("private", {})}
    private = {
        name: each.get_default(call_default_factory=True, validated_data=fields) for name, each in gained.items()
    }
    private = {name: value for name, value in private.items() if value is not PydanticUndefined}
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", fields)
    object.__setattr__(made, "__pydantic_fields_set__", set(extra.get("set", fields)))
    if not kind.__pydantic_root_model__:
        object.__setattr__(made, "__pydantic_extra__", values if kind.model_config.get("extra") == "allow" else None)
    if kind.__private_attributes__ or not kind.__pydantic_root_model__:
        object.__setattr__(
            made, "__pydantic_private__", (private | extra.get("private", {})) or ({} if gained else None)
        )
    return made


def _dumped_model(kind: type[BaseModel], dump: Any, may_construct: bool) -> BaseModel:
    """From `model_dump()`, in which the models inside it are dicts."""
    is_flat = not any(within(field_types(kind)))
    if isinstance(dump, dict):
        dump = {name: value for name, value in dump.items() if name not in kind.model_computed_fields}
    if may_construct:
        try:
            return kind.model_validate(dump, by_name=True)
        except ValueError:
            if not is_flat:
                raise
    if not is_flat:
        raise LookupError("the workflow's module neither defines nor imports that class")
    return _restored_model(kind, {"root": dump} if kind.__pydantic_root_model__ else dump, {})


def _restored_record(kind: Any, values: dict[str, Any], extra: dict[str, Any], may_construct: bool) -> Any:
    """A dataclass or a named tuple."""
    if is_named_tuple(kind):
        return tuple.__new__(kind, [(kind._field_defaults | values)[name] for name in kind._fields])
    fields = dataclasses.fields(kind)
    made = object.__new__(kind)
    if may_construct:
        with suppress(TypeError):
            made = kind(**{field.name: values[field.name] for field in fields if field.init and field.name in values})
    for field in fields:
        if field.name in values:
            object.__setattr__(made, field.name, values[field.name])
        elif field.default_factory is not dataclasses.MISSING:
            object.__setattr__(made, field.name, field.default_factory())
        elif field.default is not dataclasses.MISSING:
            object.__setattr__(made, field.name, field.default)
        elif field.init:
            raise LookupError(f"it lacks the field {field.name!r}")
    getattr(made, "__dict__", {}).update(extra.get("attributes", {}))
    return made
