"""Reads Markdown or plain text, and its front matter."""

import re

from copydesk_core.base.markdown import is_web_address
from copydesk_core.library.dates import read_date
from copydesk_core.library.formats.parsed import Parsed
from copydesk_core.library.passages import sections

FRONT_MATTER = re.compile(r"\A\s*+(---|\+\+\+)[ \t]*\n([\w.-]+(?::| ?=).*\n(?:.*\n)*?)\1[ \t]*(?:\n|\Z)")
# Line by line, since much front matter is not valid YAML, such as a title with a colon in it.
_FIELD = re.compile(r"^([\w.-]+)(?::| ?=)[ \t]*+(\S.*)$", re.MULTILINE)
# Best first. Not `created`, which is when a page was clipped.
_DATES = (
    "updated lastupdated lastmod lastmodified lastmodifiedat modified datemodified updatedat updateddate "
    "published publishedat publisheddate datepublished publishdate pubdate date msdate"
)
_PUBLISHERS = "publisher publication sitename site"
_ADDRESSES = "canonicalurl canonical url sourceurl source link"


def read_markdown(text: str) -> Parsed:
    if not (front := FRONT_MATTER.match(text)):
        return Parsed("", sections(text))
    fields = {re.sub(r"[_.-]", "", key).lower(): value for key, value in reversed(_FIELD.findall(front[2]))}

    def values(keys: str) -> list[str]:
        given = (fields[key].partition(" #")[0].strip(" \t\"'") for key in keys.split() if key in fields)
        return [each for each in given if each not in ("", "null", "~") and each[0] not in "[{|>#"]

    return Parsed(
        fields.get("title", "").strip(" \t\"'"),
        sections(text[front.end() :]),
        next(filter(None, map(read_date, values(_DATES))), None),
        next((each for each in values(_PUBLISHERS) if not is_web_address(each)), ""),
        next(filter(is_web_address, values(_ADDRESSES)), ""),
    )
