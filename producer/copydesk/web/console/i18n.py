"""Words, numbers and times, in the viewer's language and zone."""

import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from babel.dates import format_datetime
from babel.numbers import format_compact_decimal, format_currency
from fastapi import Request

LANGUAGE_COOKIE = "copydesk_language"
# Set by the page's script, since no header tells a server the zone.
ZONE_COOKIE = "copydesk_zone"

# Keyed by the English.
CHINESE: dict[str, str] = tomllib.loads(Path(__file__).with_name("zh.toml").read_text(encoding="utf-8"))

LANGUAGES = ("en", "zh")


@dataclass(frozen=True)
class Wording:
    language: str
    zone: ZoneInfo

    @classmethod
    def of(cls, request: Request) -> Self:
        wishes = [request.cookies.get(LANGUAGE_COOKIE, ""), *request.headers.get("accept-language", "").split(",")]
        language = next((code for wish in wishes if (code := wish.strip()[:2].lower()) in LANGUAGES), "en")
        try:
            return cls(language, ZoneInfo(request.cookies.get(ZONE_COOKIE, "UTC")))
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return cls(language, ZoneInfo("UTC"))

    def say(self, english: str, /, **values: object) -> str:
        """In `"{n} job|{n} jobs"`, the value `n` chooses."""
        forms = (CHINESE.get(english, english) if self.language == "zh" else english).split("|")
        shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
        return forms[0 if values.get("n") == 1 else -1].format_map(shown)

    def compact(self, number: float) -> str:
        return format_compact_decimal(number, locale=self.language, fraction_digits=1)

    def money(self, amount: float, currency: str) -> str:
        """One article can cost less than a cent."""
        pattern = "¤#,##0.00" if amount >= 1 else "¤0.00##"
        return format_currency(amount, currency, pattern, locale=self.language, currency_digits=False)

    def moment(self, at: datetime) -> str:
        this_year = at.astimezone(self.zone).year == datetime.now(self.zone).year
        return self.date(at, self.say("d MMM, HH:mm") if this_year else self.say("d MMM y, HH:mm"))

    def date(self, at: datetime, pattern: str) -> str:
        return format_datetime(at.astimezone(UTC), pattern, self.zone, self.language)
