"""Reads the reviewer's answer. Only a verdict that is stated plainly counts; anything else is not checked."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from copydesk_core.content.article import Proof
from copydesk_worker.workflows.article.checks import Sentence, is_step, proofs
from copydesk_worker.workflows.article.state import Numbered, PlacedClaim, number_of
from copydesk_worker.workflows.replies import ModelText, Schema, object_of, text_of

_SUPPORTED = re.compile(
    r"supported(?: by(?: passages?| sources?)?((?:[ ,\[\]]|and|\d{1,3}\b)+))?(?:\.?| ?[:：](.*))", re.IGNORECASE
)
_UNSUPPORTED = re.compile(r"(?:un|not |partly |partially )supported\b[\s:：,.–—-]*(.*)", re.IGNORECASE | re.DOTALL)
_NO_CLAIM = re.compile(r"no[ _]claim\b.*", re.DOTALL)
_NOT_MET = re.compile(r"(?:not[ _]|un)met\b[\s:：,.–—-]*(.*)", re.IGNORECASE | re.DOTALL)


class Seen:
    """What the reviewer had before it: the passages with these `ids`. The draft cites the sources `cited`."""

    def __init__(self, passages: Sequence[Numbered], ids: Sequence[int], cited: Collection[int]) -> None:
        self.passages, self.cited = passages, cited
        self._numbers = {id: number_of(passages, id) for id in ids}
        self.sources = set(self._numbers.values())

    def texts(self, numbers: Iterable[int]) -> dict[int, str]:
        wanted = set(numbers)
        return {id: self.passages[id - 1]["text"] for id, number in self._numbers.items() if number in wanted}


def schema(count: int, quotations: Sequence[Sequence[str]] = ()) -> Schema:
    """A small model cannot find the words for itself, so it may be given `quotations` for each claim."""
    verdict = {"enum": ["supported", "unsupported", "no_claim"]}
    choices = [{"enum": list(each)} if each else text_of(0, 60) for each in quotations or [()] * count]
    return object_of(**{str(n): object_of(verdict=verdict, proof=each) for n, each in enumerate(choices, start=1)})


def objects(answer: str) -> bool:
    return bool(_UNSUPPORTED.fullmatch(answer))


def answers(reply: ModelText) -> dict[str, str]:
    """By sentence number, and under "brief". A reply that gives two answers for one key gives none."""
    given: dict[str, set[str]] = {}
    for found in reply.objects():
        for key, value in _pairs(found):
            given.setdefault(str(key).strip("<> ").lower().removeprefix("s"), set()).add(_as_text(value))
    return {key: values.pop() for key, values in given.items() if len(values) == 1}


def judged(claim: PlacedClaim, answer: str, seen: Seen) -> PlacedClaim:
    """As the model has it. A supported claim gets the `proof` that code can find of the words that the model quotes."""

    def unsupported(reason: str) -> PlacedClaim:
        return claim | {"verdict": "unsupported", "reason": reason[:400], "checked_by": "model"}

    def no_claim() -> PlacedClaim:
        passages = claim["cites"] if claim["own"] else []
        return claim | {"verdict": "no_claim", "passages": passages, "checked_by": "model"}

    if refused := _UNSUPPORTED.fullmatch(answer):
        return unsupported(refused[1] or "The reviewer found no support for it.")
    if _NO_CLAIM.fullmatch(answer.lower()):
        return no_claim()
    if not (agreed := _SUPPORTED.fullmatch(answer)):
        return claim
    named = list(dict.fromkeys(map(int, re.findall(r"\d+", agreed[1] or ""))))
    if not seen.sources.issuperset(named):
        return claim
    places = (seen.texts(numbers) for numbers in (claim["cites"], named, seen.cited, seen.sources))
    found = next(filter(None, (proofs.found(agreed[2] or "", texts) for texts in places)), [])
    evidence = list(dict.fromkeys(proof.passage for proof in found))
    numbers = list(dict.fromkeys(number_of(seen.passages, id) for id in evidence)) or named or claim["cites"]
    uncited = [n for n in numbers if n not in (claim["cites"] if claim["own"] else seen.cited)]
    if (uncited or not found) and _needs_no_proof(claim):
        return no_claim()
    if not numbers:
        return unsupported("It states a fact and cites no source.")
    if uncited:
        claim = unsupported(f"It rests on {''.join(f'[{number}]' for number in uncited)}, and does not cite that.")
        # What it does cite may say the same, which a second look can tell.
        return claim | {"verdict": "doubtful"} if claim["cites"] else claim
    numbers = claim["cites"] if claim["own"] else numbers
    proof = [Proof(source=each.passage, start=each.start, end=each.end) for each in found]
    claim = claim | {"passages": numbers, "evidence": evidence, "proof": proof}
    return claim | {"verdict": "supported", "checked_by": "model"}


def objection(answer: str) -> str:
    found = _NOT_MET.fullmatch(answer)
    return (found[1][:400] or "The reviewer found that it does not meet the brief.") if found else ""


def _needs_no_proof(claim: PlacedClaim) -> bool:
    """A step, a lead-in or a heading that states no fact is none the worse for a proof that does not count."""
    if claim.get("is_fact", True) or claim.get("looked_at"):
        return False
    return "kind" in claim or is_step(Sentence(0, 0, claim["text"], tuple(claim["cites"]), claim["own"]))


def _pairs(found: dict[str, Any]) -> list[tuple[Any, Any]]:
    """Models also wrap the answers in an object or a list of their own."""
    if (number := found.get("id", found.get("sentence"))) is not None and "verdict" in found:
        return [(number, found)]
    pairs = []
    for key, value in found.items():
        if re.fullmatch(r"(?i)<?s?\d+>?|brief", str(key).strip()):
            pairs.append((key, value))
        else:
            inner = value if isinstance(value, list) else [value]
            pairs += [pair for each in inner if isinstance(each, dict) for pair in _pairs(each)]
    return pairs


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        verdict = str(value.get("verdict", ""))
        refused = _UNSUPPORTED.match(verdict) or _NOT_MET.match(verdict)
        words = value.get("reason") if refused else value.get("proof") or value.get("quote")
        value = f"{verdict}: {words or ''}" if refused or words else verdict
    return " ".join(str(value).split())
