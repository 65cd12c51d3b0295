"""The verdicts as a result, in the places that they have in the user's text."""

from collections.abc import Sequence

from copydesk_core.content.article import Claim, Proof, Review, Source
from copydesk_worker.workflows.article import checks, claims
from copydesk_worker.workflows.article.checks.words import HAN
from copydesk_worker.workflows.article.references import as_source
from copydesk_worker.workflows.article.state import Numbered, PlacedClaim, drafts_of
from copydesk_worker.workflows.check.state import CheckState, Report, place_of

NO_EVIDENCE = "No evidence was found for it."
# Fewer words than this are a label or a transition, unless they have a name or a figure. Most Chinese words have
# two characters.
_WORDS_OF_A_STATEMENT = 4


def write(with_a_model: bool, state: CheckState) -> Report:
    original, unfounded = state["original"], set(state["original"]["unfounded"])
    placed: list[PlacedClaim] = []
    for part, draft in enumerate(drafts_of(state)):
        for claim in draft["claims"]:
            claim = claim | {
                "start": place_of(original, part, claim["start"]),
                "end": place_of(original, part, claim["end"]),
            }
            placed.append(_without_evidence(claim) if claim["start"] in unfounded else claim)
    if original["opens_with_its_title"] and placed and placed[0].get("kind") == "heading":
        placed[0]["kind"] = "title"
    placed.sort(key=lambda claim: "kind" in claim)
    evidence = [claims.closest_passages(state["passages"], [claim]) for claim in placed]
    used = {id for ids in evidence for id in ids} | {each["source"] for claim in placed for each in _proof(claim)}
    ids = sorted(used, key=lambda id: (state["passages"][id - 1]["number"], id))
    indexes = {id: index for index, id in enumerate(ids)}
    listed = [_listed(claim, rested_on, indexes) for claim, rested_on in zip(placed, evidence, strict=True)]

    flagged = [each for each in listed if each["verdict"] in ("unsupported", "doubtful")]
    # The console knows a claim's finding by its opening, line breaks and all.
    findings = [f"“{each['text'][:120]}{'…' * (len(each['text']) > 120)}” {each['reason']}" for each in flagged]
    notes = list(state["notes"])
    unchecked = sum(each["verdict"] == "not_checked" and not each["reason"] for each in listed)
    if not with_a_model:
        notes.append("No model was asked. “Not checked” means that code found nothing wrong, not that it is true.")
    elif unchecked:
        findings.append(f"Not checked: the reviewer's model gave no verdict on {unchecked} of {len(listed)} sentences.")
    words = sum(checks.count_words(draft["body"]) for draft in drafts_of(state))
    return Report(
        title=original["title"],
        language=state["plan"]["language"],
        markdown=original["text"],
        sources=[_source(state["passages"][id - 1], original["names"]) for id in ids],
        # No reference list is added to the text, and one that it has is not ours to rebuild.
        citations="none",
        review=Review(
            approved=not findings,
            approved_by=None,
            findings=findings,
            notes=notes,
            claims=listed,
            revisions=0,
            words=words,
            words_asked=words,
        ),
    )


def _without_evidence(claim: PlacedClaim) -> PlacedClaim:
    """It was compared with its neighbours' sources, which counts only if they bore it out."""
    if claim["verdict"] in ("supported", "no_claim") or claim.get("proof"):
        return claim
    said = claim["reason"] if claim["checked_by"] == "model" else ""
    claim = claim | {"passages": [], "evidence": [], "reason": f"{NO_EVIDENCE} {said}".strip()}
    least = _WORDS_OF_A_STATEMENT * (2 if HAN.search(claim["text"]) else 1)
    asserts = checks.count_words(claim["text"]) >= least and claim["text"][-1] not in "?？:："
    if claim["verdict"] == "not_checked" and (claim.get("is_fact") or asserts):
        return claim | {"verdict": "doubtful", "checked_by": "code"}
    return claim


def _proof(claim: PlacedClaim) -> list[Proof]:
    return claim.get("proof", []) if claim["verdict"] == "supported" else []


def _listed(claim: PlacedClaim, evidence: Sequence[int], indexes: dict[int, int]) -> Claim:
    listed = Claim(
        text=claim["text"],
        passages=claim["passages"] if evidence else [],
        evidence=[indexes[id] for id in evidence],
        proof=[each | {"source": indexes[each["source"]]} for each in _proof(claim)],
        verdict=claim["verdict"],
        reason=claim["reason"],
        checked_by=claim["checked_by"],
        start=claim["start"],
        end=claim["end"],
    )
    return listed | {"kind": claim["kind"]} if "kind" in claim else listed


def _source(passage: Numbered, names: dict[str, str]) -> Source:
    return as_source(passage | {"source": names.get(str(passage["number"]), passage["source"])}, passage["number"])
