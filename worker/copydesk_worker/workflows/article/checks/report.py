"""The checks in code for any text, with no server and no model."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from copydesk_core.base.errors import BadInput
from copydesk_core.content.article import Claim, Verdict
from copydesk_worker.workflows.article.checks.claims import COPIED, assess
from copydesk_worker.workflows.article.checks.reading import read
from copydesk_worker.workflows.article.checks.sentences import units

# A citation has up to three digits.
_LAST_NUMBER = 999


def check_claims(markdown: str, passages: Sequence[str | Mapping[str, Any]]) -> list[Claim]:
    """Check each sentence, table row, heading and block of code against the passages that it cites.

    `[n]` cites `passages[n - 1]`: a string, or a mapping with `text`, as in an article's `result["sources"]`. Mappings
    that have a `number` are cited by that, and may share it.

    A claim's `verdict` is "unsupported" where the fault is certain, "doubtful" where a good paraphrase could look the
    same, and "not_checked" where code has nothing against it, which does not make it true.
    """
    if not isinstance(markdown, str):
        raise BadInput(f"markdown must be the text to check, as a string, not {type(markdown).__name__}")
    if isinstance(passages, str | bytes) or not isinstance(passages, Sequence):
        raise BadInput(f'passages must be a list, as in ["the text of [1]"], not {type(passages).__name__}')
    numbered: dict[int, list[str]] = {}
    for place, passage in enumerate(passages):
        number, lines = _number_and_lines(passage, place)
        numbered.setdefault(number, []).extend(lines)
    texts = tuple("\n".join(dict.fromkeys(numbered.get(n + 1, []))) for n in range(max(numbered, default=0)))
    claims, sources = [], read(texts)
    for unit in units("", markdown):
        faults, doubts = assess(unit, sources)
        # An article's writer must reword a long copy. One that is credited lacks no support, though.
        faults = [each for each in faults if not (unit.cites and each.startswith(COPIED))]
        gaps = [n for n in unit.cites if unit.own and 0 < n < len(texts) and n not in numbered]
        faults = [f"The citation [{n}] leads to no source." for n in gaps] or faults
        verdict: Verdict = "unsupported" if faults else "doubtful" if doubts else "not_checked"
        claim = Claim(
            text=unit.text,
            start=unit.start,
            end=unit.end,
            passages=list(unit.cites),
            verdict=verdict,
            reason=" ".join(faults or doubts),
            checked_by="code" if faults or doubts else None,
        )
        if unit.kind == "heading" or unit.kind == "code":
            claim["kind"] = unit.kind
        claims.append(claim)
    return claims


def _number_and_lines(passage: object, place: int) -> tuple[int, Iterable[str]]:
    """Its number, and all that it says."""
    if isinstance(passage, str):
        return place + 1, [passage]
    if not isinstance(passage, Mapping) or not isinstance(passage.get("text"), str):
        raise BadInput(f'passages[{place}] must be a string, or a mapping whose "text" is one')
    number = passage.get("number")
    if number is not None and (type(number) is not int or not 1 <= number <= _LAST_NUMBER):
        raise BadInput(f'the "number" of passages[{place}] must be a whole number from 1 to {_LAST_NUMBER}')
    said = map(passage.get, ("title", "publisher", "date", "heading", "text"))
    return number or place + 1, [each for each in said if isinstance(each, str) and each]
