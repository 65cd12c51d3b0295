"""Reads the date that a source gives for itself. A wrong date is worse than none."""

import re
from datetime import UTC, date, datetime, timedelta

from dateutil.parser import parse
from dateutil.relativedelta import relativedelta

_LONGEST = 60
# Not 5/3/2024, whose day and month depend on the country.
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:(?:[-/.]| ?[年년] ?)(\d\d?)(?:(?:[-/.]| ?[月월] ?)(\d\d?))?)?(?:[年月日일]|T\d|\s\d|$)"
)
_COMPACT = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)(?:T?\d{4,6}(?:[Z+-].*)?)?$")
_AGO = re.compile(r"(\d{1,3}|an?|one) ?(\w+?)s?(?: ago|前)")
_UNITS = {
    "seconds": "sec second 秒",
    "minutes": "min minute 分钟 分鐘",
    "hours": "hr hour 小时 小時",
    "days": "day 天 日",
    "weeks": "week 周 週",
    "months": "month 个月 個月",
    "years": "year 年",
}
# What a clock that was never set, or a missing value, comes out as.
_UNSET = ("1601-01-01", "1900-01-01", "1904-01-01", "1969-12-31", "1970-01-01", "1980-01-01")
_EARLIEST = 1500


def read_date(given: object, today: date | None = None) -> str | None:
    """As 2024-03-05, 2024-03 or 2024: no more exact than it was given. None if it is unclear, or still to come."""
    today, text = today or datetime.now(UTC).date(), " ".join(str(given or "").split())
    try:
        parts = _parts(text) if len(text) <= _LONGEST else []
        year, month, day = [*parts, 1, 1, 1][:3]
        # It is already tomorrow in the east.
        if year < _EARLIEST or date(year, month, day) > today + timedelta(days=1):
            return None
    except (ValueError, OverflowError):
        return None
    found = "-".join(f"{part:02}" for part in parts)
    return None if found in _UNSET else found


def read_result_date(given: object, now: datetime | None = None) -> str | None:
    """A search result may also say "3 days ago". In a file that was saved at some time, that would mean nothing."""
    now, text = now or datetime.now(UTC), str(given).strip().lower()
    ago = _AGO.fullmatch({"yesterday": "1 day ago", "昨天": "1天前"}.get(text, text[:_LONGEST]))
    if not ago or not (unit := next((unit for unit, names in _UNITS.items() if ago[2] in names.split()), None)):
        return read_date(given, now.date())
    then = now - relativedelta(**{unit: int(ago[1]) if ago[1].isdigit() else 1})  # type: ignore[arg-type]
    return then.strftime({"years": "%Y", "months": "%Y-%m", "weeks": "%Y-%m"}.get(unit, "%Y-%m-%d"))


def checked_date(given: str) -> str:
    if not (day := read_date(given)):
        raise ValueError("must be a date that has come, such as 2024-03-05, 2024-03 or 2024")
    return day


def is_today(day: str | None) -> bool:
    """Anywhere on earth."""
    return day is not None and day >= (datetime.now(UTC) - timedelta(hours=12)).date().isoformat()


def _parts(text: str) -> list[int]:
    if found := _YEAR_FIRST.match(text) or _COMPACT.match(text):
        return [int(part) for part in found.groups() if part]
    if not re.search(r"[A-Za-z]{3}.*\b\d{4}\b|^\d\d?[-/.]\d\d?[-/.]\d{4}\b", text):
        return []
    # A part that the text leaves out, or that can be read in two ways, differs between these.
    one = parse(text, default=datetime(2000, 1, 1), ignoretz=True)  # noqa: DTZ001
    other = parse(text, default=datetime(2004, 3, 2), ignoretz=True, dayfirst=True)  # noqa: DTZ001
    same = [one.year == other.year, one.month == other.month, one.day == other.day, False]
    return [one.year, one.month, one.day][: same.index(False)]
