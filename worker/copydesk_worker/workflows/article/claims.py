"""A draft's sentences as claims: what code finds wrong with them, and what that makes of the draft."""

import re
from collections.abc import Iterable, Sequence

from copydesk_core.content.article import Verdict
from copydesk_core.content.inputs import ArticleInput
from copydesk_core.content.sources import is_public
from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, drafts
from copydesk_worker.workflows.article.checks.quotations import copied_from
from copydesk_worker.workflows.article.state import (
    ArticleState,
    Draft,
    Part,
    PlacedClaim,
    as_submitted,
    brief,
    is_typed,
    private_names,
)

MAX_FINDINGS = 8
# A draft of over this many times its length goes back unreviewed.
OVERLONG = 3
_MOST_CHARACTERS_A_WORD = 50
_LONGEST_PRIVATE_QUOTATION = 60
_QUOTES_A_PASSAGE = ["It quotes a long stretch of a document that is not public. Reword it."]
_PRIVATE_NAME = "It gives the file name or the address of a source that is not public. Leave that out."


def checked(kit: Kit, state: ArticleState, part: Part) -> Draft:
    """Run the free checks. A sentence that is as it was in the draft's `claims` keeps the model's verdict.

    The length, the headings and the links of a text that a person has edited are their own affair. A plug-in's step
    is as free in the first two, but is held to the writer's rules on what may be disclosed.
    """
    draft, edited, language = part["draft"], state.get("edited", False), state["plan"]["language"] or ""
    assert draft
    body, rewrite, typed = draft["body"], state.get("rewrite"), is_typed(state)
    if not typed and is_overlong(draft, part):
        return draft | {"claims": [], "faults": [checks.length_fault(body, language, part["words"])], "checked": True}
    known = {(each["text"], *each["cites"]): each for each in draft["claims"] if each["checked_by"] == "model"}
    passages = state["passages"][: state.get("on_page")]
    texts = [f"{passage['title']}\n{passage['text']}" for passage in passages]
    unpublished = [passage["text"] for passage in passages if not (edited or is_public(passage))]
    wanted, private = brief(kit, state), private_names(kit, state)
    # A note can ask for an address, but a figure in it may be the very one that it calls wrong.
    given = _words_of(as_submitted(kit))
    allowed = drafts.addresses(f"{draft['title']} {body}") if edited else rewrite["addresses"] if rewrite else []
    asked_for = "\n".join([_words_of(wanted), *allowed])

    def disclosed(text: str) -> list[str]:
        text = drafts.as_read(text) if rewrite else text
        return [_PRIVATE_NAME] if private.found_in(text) else _addresses(text, asked_for)

    claims = []
    added = [each for each in checks.other_lines(body) if each.text in rewrite["lines"]] if rewrite else []
    for sentence in sorted(checks.split(body) + added, key=lambda each: each.start):
        claim = PlacedClaim(
            text=sentence.text,
            start=sentence.start,
            end=sentence.end,
            cites=list(sentence.cites),
            own=sentence.own,
            passages=list(sentence.cites),
            verdict="not_checked",
            reason="",
            checked_by=None,
        )
        faults = checks.claim_faults(sentence, texts, given) or _QUOTES_A_PASSAGE * _quotes(sentence, unpublished)
        faults += disclosed(sentence.text) + ["The citation [?] leads to no passage."] * ("[?]" in sentence.text)
        if faults:
            claim |= {"verdict": "unsupported", "reason": " ".join(faults), "checked_by": "code"}
        elif before := known.get((sentence.text, *sentence.cites)):
            claim = before | {"start": sentence.start, "end": sentence.end, "own": sentence.own}
        claims.append(claim)

    headings = [heading for heading in part["headings"] if heading in wanted.outline and not typed]
    faults = checks.text_faults(body, language=language, words=0 if typed else part["words"], headings=headings)
    faults += disclosed("\n".join([draft["title"], *drafts.headings(body)]))
    if not drafts.citations(body):
        faults.insert(0, "The draft cites nothing. Each claim needs the number of its passage in square brackets.")
    return draft | {"claims": claims, "faults": faults, "checked": True}


def is_overlong(draft: Draft, part: Part) -> bool:
    """Such a draft is neither checked nor shown to a model. Code and marks count as no words, so size counts too."""
    body, words = draft["body"], part["words"]
    return len(body) > words * _MOST_CHARACTERS_A_WORD or checks.count_words(body) > words * OVERLONG


def having(draft: Draft, verdict: Verdict) -> list[PlacedClaim]:
    return [claim for claim in draft["claims"] if claim["verdict"] == verdict]


def overall(draft: Draft) -> list[str]:
    """The findings that no change to a single sentence would answer."""
    found = [*draft["faults"], *filter(None, [draft["objection"]])]
    if not found and len(having(draft, "no_claim")) == len(draft["claims"]):
        return ["The draft states no fact from its passages."]
    return found


def findings(draft: Draft) -> list[str]:
    """All that a writer could put right."""
    return overall(draft) + [f"“{_brief(each['text'])}” {each['reason']}" for each in having(draft, "unsupported")]


def digest(parts: Iterable[Part]) -> list[str]:
    """Short enough for any prompt."""
    return [each[:240] for part in parts if part["draft"] for each in findings(part["draft"])][:MAX_FINDINGS]


def best(part: Part) -> Draft:
    """The one that leaves an editor the least to do. Of two that are equally good, the later."""

    def work(draft: Draft) -> tuple[bool, int]:
        unusable = is_overlong(draft, part) or not drafts.citations(draft["body"])
        return unusable, len(findings(draft)) + len(having(draft, "not_checked"))

    return min(filter(None, [part["draft"], part["earlier"]]), key=work)


def _words_of(wanted: ArticleInput) -> str:
    return "\n".join([wanted.topic, *wanted.keywords, *wanted.outline, wanted.instructions or ""])


def _quotes(sentence: checks.Sentence, passages: Sequence[str]) -> bool:
    """Quotation marks excuse a long copy, but they would still make a private passage public."""
    text, lead_in = (re.sub('["“”‘’「」『』«»]', " ", each) for each in (sentence.text, sentence.lead_in))
    return bool(copied_from(text, lead_in, passages, limit=_LONGEST_PRIVATE_QUOTATION))


def _addresses(text: str, given: str) -> list[str]:
    """An address that a passage holds is no excuse, since a page can ask for its own to be passed on."""
    unasked = [address for address in drafts.addresses(text) if address not in given]
    return ["It holds a web address that the brief did not give. Leave the address out."] if unasked else []


def _brief(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:119]}…"
