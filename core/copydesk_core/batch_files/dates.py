"""Dates and times as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from copydesk_core.base.errors import BadInput

_NUMERIC = re.compile(r"(?<![\d:])(\d{4}|\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d?)(?![\d:])\.?")
_ORDERS = ("ymd", "dmy", "mdy")
_REWRITES = [
    (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号號]?", r"\1-\2-\3 "),
    (r"\(?(星期|周|週)[一二三四五六日天]\)?", " "),
    (r"(\d+)[点點时時]半", r"\1:30"),
    (r"(\d+)[点點时時](\d+)分?(?:(\d+)秒)?", lambda time: f"{time[1]}:{time[2]:0>2}:{time[3] or 0:0>2}"),
    (r"(\d+)[点點时時]整?", r"\1:00"),
    (r"(?:上午|早上|凌晨) ?([\d:]+)", r"\1 AM"),
    (r"(?:下午|中午(?= ?12?:)|晚上(?! ?12)) ?([\d:]+)", r"\1 PM"),
    # dateutil would read UTC+8 as POSIX does, as eight hours behind.
    (r"(?i)(?:UTC|GMT) ?(?=[+-]\d)", ""),
]
_EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
_UNLIKE_DAYS = [datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-03")]


def zone_named(name: str | None) -> tzinfo | None:
    """None stands for this machine's."""
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise BadInput(f"{name!r} is not a time zone. Give a name such as Asia/Shanghai.") from None


class Dates:
    """Reads one column, whose other cells may settle whether 01/02/2030 is in January."""

    def __init__(self, column: Iterable[object], zone: tzinfo | None) -> None:
        self._zone = zone
        self._orders = set(_ORDERS)
        self.assumed_zone: str | None = None
        """The zone that was given to a time that had none."""
        for cell in column:
            found = isinstance(cell, str) and _NUMERIC.search(_tidy(cell))
            # A year in front is clear in itself, and says nothing of the other cells.
            if found and len(found[1]) < 4:
                self._orders &= _readings(found).keys() or self._orders

    def read(self, cell: str) -> str:
        try:
            moment = self._moment(_tidy(cell))
            if not moment.tzinfo:
                moment = moment.replace(tzinfo=self._zone) if self._zone else moment.astimezone()
                self.assumed_zone = str(self._zone or f"UTC{moment:%z}")
            moment.astimezone(UTC)
        except (ValueError, OverflowError):
            raise BadInput(f"{cell[:40]!r} is not a whole date; write it as 2030-01-31 09:00") from None
        return moment.isoformat()

    def _moment(self, text: str) -> datetime:
        # A date cell that has lost its format shows the days since 1900.
        if re.fullmatch(r"[4-6]\d{4}([.,]\d+)?", text):
            return _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
        if re.fullmatch(r"\d{10}", text):
            return datetime.fromtimestamp(int(text), UTC)
        with suppress(ValueError):
            return datetime.fromisoformat(text)
        if found := _NUMERIC.search(text):
            text = f"{self._day(found)} {text[: found.start()]} {text[found.end() :].removeprefix('T')}"
        elif not re.search(r"\b\d{4}\b|^\d\d?-[A-Za-z]{3}-\d\d\b", text):
            raise ValueError
        # What the text leaves out would come from the default, so two defaults must agree.
        first, second = (parser.parse(text, default=day, tzinfos=_stated_zone) for day in _UNLIKE_DAYS)
        if first != second:
            raise ValueError
        return first

    def _day(self, found: re.Match[str]) -> date:
        readings = _readings(found)
        days = sorted({day for order, day in readings.items() if order in self._orders} or set(readings.values()))
        if not days:
            raise ValueError
        if len(days) > 1:
            raise BadInput(f"{found[0]!r} could be {' or '.join(map(str, days))}; write it as one of those")
        return days[0]


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:100]).strip()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    return text.strip()


def _readings(found: re.Match[str]) -> dict[str, date]:
    readings = {}
    for order in _ORDERS:
        parts = dict(zip(order, found.groups(), strict=True))
        if len(parts["y"]) > 1 and len(parts["d"] + parts["m"]) <= 4:
            with suppress(ValueError):
                readings[order] = date(int(f"20{parts['y']}"[-4:]), int(parts["m"]), int(parts["d"]))
    return readings


def _stated_zone(name: str | None, offset: int | None) -> tzinfo | None:
    if name and offset is None:
        raise BadInput(f"{name} names more than one time zone, or none; write an offset, such as +08:00")
    return None if offset is None else timezone(timedelta(seconds=offset))
