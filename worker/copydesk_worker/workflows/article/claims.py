"""A draft's sentences as claims: what code finds wrong with them, and what that makes of the draft."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from copydesk_core.base.markdown import without_code
from copydesk_core.content.article import Verdict
from copydesk_core.content.inputs import ArticleInput
from copydesk_core.content.sources import is_public
from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, drafts, linking
from copydesk_worker.workflows.article.checks import banned, proofs
from copydesk_worker.workflows.article.checks.quotations import copied_from
from copydesk_worker.workflows.article.checks.words import CITATION, shorten, tokens
from copydesk_worker.workflows.article.state import (
    ArticleState,
    Draft,
    Numbered,
    Part,
    PlacedClaim,
    as_submitted,
    brief,
    by_number,
    drafts_of,
    is_typed,
    number_of,
    private_names,
)

MAX_FINDINGS = 8
_DIGEST = 2000
# A draft of over this many times its length goes back unreviewed.
OVERLONG = 3
_MOST_CHARACTERS_A_WORD = 50
_LONGEST_PRIVATE_QUOTATION = 60
_QUOTES_A_PASSAGE = ["It quotes a long stretch of a document that is not public. Reword it."]
_PRIVATE_NAME = "It gives the file name or the address of a source that is not public. Leave that out."
_NO_PROOF = "No words of its source have been quoted that bear it out."
_OTHER_WORDS = "The words that were quoted for it are about something else, so no source is known to say it."
_IS_A_CLAIM = "It cites, or speaks of a name or a figure, and no words of a source have been quoted that bear it out."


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
    judged = (each for each in draft["claims"] if each["checked_by"] == "model" and not each.get("outdated"))
    known = {(each["text"], *each["cites"]): each for each in judged}
    # A heading that states no fact stays so, whatever its section comes to cite.
    labels = {each["text"]: each for each in known.values() if "kind" in each and each["verdict"] == "no_claim"}
    shown = _sources(state)
    sources = checks.read(texts := tuple(map(as_text, shown)))
    hidden = tuple(text for text, each in zip(texts, shown, strict=True) if not (edited or all(map(is_public, each))))
    unpublished = checks.read(hidden)
    unpublished_prose = cache(lambda: checks.read(tuple(map(without_code, hidden))))
    wanted, private = brief(kit, state), private_names(kit, state)
    # A note can ask for an address, but a figure in it may be the very one that it calls wrong.
    given = _words_of(as_submitted(kit))
    allowed = drafts.addresses(f"{draft['title']} {body}") if edited else rewrite["addresses"] if rewrite else []
    asked_for = [*links_asked_for(kit, state), *allowed]

    def disclosed(text: str) -> list[str]:
        text = drafts.as_read(text) if rewrite else text
        return [_PRIVATE_NAME] if private.found_in(text) else _addresses(text, asked_for)

    claims = []
    for written in _units(draft):
        prose = written.kind != "code" and linking.without_links(written.text, state.get("kept_links", []))
        sentence = replace(written, text=prose or written.text)
        # A step of a list answers to code for the list's citation, but the reviewer may find it in another source.
        own = sentence.own and bool(CITATION.search(body, sentence.start, sentence.end))
        claim = _unchecked(sentence) | {"own": own, "is_fact": checks.states_a_fact(replace(sentence, own=own))}
        faults = list(checks.assess(sentence, sources, given).faults)
        if sentence.kind in ("sentence", "row"):
            faults = faults or _QUOTES_A_PASSAGE * _quotes(sentence, unpublished)
            faults += disclosed(sentence.text) + ["The citation [?] leads to no source."] * ("[?]" in sentence.text)
        elif sentence.kind == "code":
            # A source's code is there to be copied. Its prose is not, in a fence or out of one.
            faults += [_PRIVATE_NAME] * bool(private.found_in(sentence.text))
            if len(tokens(f"{sentence.lead_in} {sentence.text}")) >= _LONGEST_PRIVATE_QUOTATION:
                faults += _QUOTES_A_PASSAGE * _quotes(sentence, unpublished_prose())
        if faults:
            claim |= {"verdict": "unsupported", "reason": " ".join(faults), "checked_by": "code"}
        elif before := known.get((claim["text"], *claim["cites"])) or ("kind" in claim and labels.get(claim["text"])):
            claim = before | {"start": sentence.start, "end": sentence.end, "own": own, "cites": claim["cites"]}
        claims.append(claim)

    headings = [heading for heading in part["headings"] if heading in wanted.outline and not typed]
    faults = checks.text_faults(body, language=language, words=_length_to_keep(state, part), headings=headings)
    faults += banned.found(f"{draft['title']}\n\n{body}", kit.job.profile.banned)
    headers = [each["text"] for each in claims if each.get("kind") == "heading"]
    faults += disclosed("\n".join([draft["title"], *drafts.headings(body), *headers]))
    if not drafts.citations(body):
        faults.insert(0, "The draft cites nothing. Each claim needs the number of its source in square brackets.")
    return draft | {"claims": claims, "faults": faults, "checked": True}


def verified(kit: Kit, state: ArticleState, draft: Draft, judged: Iterable[PlacedClaim]) -> Iterator[PlacedClaim]:
    """What code makes of the claims that the reviewer passed, now that it has the reviewer's proof."""
    sources, given = checks.read(tuple(map(as_text, _sources(state)))), _words_of(as_submitted(kit))
    sentences = {each.start: each for each in _units(draft)}
    for claim in judged:
        sentence, verdict = sentences.get(claim["start"]), claim["verdict"]
        faults, doubts = list[str](), list[str]()
        if sentence and (verdict == "supported" or (verdict == "no_claim" and claim.get("kind") == "code")):
            proof = as_text([state["passages"][id - 1] for id in claim.get("evidence", [])])
            sentence = replace(sentence, cites=tuple(claim["passages"] or claim["cites"]))
            faults, doubts = map(list, checks.assess(sentence, sources, given, proof))
        if verdict == "supported" and not claim.get("proof"):
            doubts.insert(0, _NO_PROOF)
        elif verdict == "supported" and claim.get("kind") != "code" and _misses_the_point(state, claim, sentence):
            doubts.insert(0, _OTHER_WORDS)
        if verdict == "no_claim" and claim.get("is_fact"):
            doubts.insert(0, _IS_A_CLAIM)
        if faults or doubts:
            claim = claim | {"passages": claim["passages"] or claim["cites"], "checked_by": "code"}
            claim |= {"verdict": "unsupported" if faults else "doubtful", "reason": " ".join(faults or doubts)}
        yield claim


def length_is_free(state: ArticleState) -> bool:
    """A person who has sent the article back may have asked for another length."""
    return is_typed(state) or state.get("must_be_approved", False)


def _length_to_keep(state: ArticleState, part: Part) -> int:
    """0 if the part may have the length that it has: the whole is right, or its writer has run out of evidence."""
    draft, wanted = part["draft"], sum(each["words"] for each in state["parts"])
    assert draft
    whole = checks.misses_length(sum(checks.count_words(each["body"]) for each in drafts_of(state)), wanted)
    own = checks.misses_length(checks.count_words(draft["body"]), part["words"])
    return 0 if length_is_free(state) or own != whole or (own < 0 and draft.get("gaps")) else part["words"]


def links_asked_for(kit: Kit, state: ArticleState) -> list[str]:
    return [*drafts.addresses(_words_of(brief(kit, state))), *state.get("kept_links", [])]


def goes_straight_back(kit: Kit, state: ArticleState, draft: Draft) -> bool:
    """A first draft that must be written again is not worth a call. Any later one may be what a person gets."""
    must_change = draft["faults"] or len(having(draft, "unsupported")) > len(draft["claims"]) / 3
    return bool(must_change and kit.job.profile.max_revisions and not (state["revisions"] or is_typed(state)))


def cited(claims: Iterable[PlacedClaim]) -> list[int]:
    return list(dict.fromkeys(number for claim in claims for number in claim["cites"]))


def cited_passages(passages: Sequence[Numbered], draft: Draft) -> list[int]:
    """Those that it rests on, as far as can be told."""
    claims = draft["claims"] if draft.get("checked") else map(_unchecked, _units(draft)[1:])
    return closest_passages(passages, claims)


def closest_passages(passages: Sequence[Numbered], claims: Iterable[PlacedClaim], each: int = 1) -> list[int]:
    """Those that the reviewer quoted or, for a source that it quoted nothing from, the closest in their words."""
    sources, ids = cache(lambda: by_number(passages)), []
    for claim in claims:
        evidence = [id for id in claim.get("evidence", []) if 1 <= id <= len(passages)]
        for number in claim["passages"]:
            if quoted := [id for id in evidence if number_of(passages, id) == number]:
                ids += quoted
            else:
                texts = {id: passages[id - 1]["text"] for id in sources().get(number, [])}
                ids += proofs.closest(claim["text"], texts, each)
    return list(dict.fromkeys(ids))


def is_unusable(draft: Draft, part: Part) -> bool:
    return is_overlong(draft, part) or not drafts.citations(draft["body"])


def is_overlong(draft: Draft, part: Part) -> bool:
    """Such a draft is neither checked nor shown to a model. Code and marks count as no words, so size counts too."""
    body, words = draft["body"], part["words"]
    return len(body) > words * _MOST_CHARACTERS_A_WORD or checks.count_words(body) > words * OVERLONG


def having(draft: Draft, verdict: Verdict) -> list[PlacedClaim]:
    return [claim for claim in draft["claims"] if claim["verdict"] == verdict]


def flagged(draft: Draft) -> list[PlacedClaim]:
    return [claim for claim in draft["claims"] if claim["verdict"] in ("unsupported", "doubtful")]


def overall(draft: Draft) -> list[str]:
    """The findings that no change to a single sentence would answer."""
    found = [*draft["faults"], *filter(None, [draft["objection"]]), *draft.get("edits", [])]
    if not found and len(having(draft, "no_claim")) == len(draft["claims"]):
        return ["The draft states no fact from its sources."]
    return found


def findings(draft: Draft) -> list[str]:
    """All that a writer could put right."""
    return overall(draft) + [f"“{shorten(each['text'], 120)}” {each['reason']}" for each in flagged(draft)]


def digest(parts: Iterable[Part]) -> list[str]:
    """Short enough for any prompt."""
    found = [each for part in parts if part["draft"] for each in findings(part["draft"])][:MAX_FINDINGS]
    return [shorten(each, _DIGEST // len(found)) for each in found]


def best(part: Part) -> Draft:
    """The one that leaves a person the least to do. Of two that are equally good, the later."""

    def work(draft: Draft) -> tuple[bool, int]:
        return is_unusable(draft, part), len(findings(draft)) + len(having(draft, "not_checked"))

    return min(filter(None, [part["draft"], part["earlier"]]), key=work)


def _misses_the_point(state: ArticleState, claim: PlacedClaim, sentence: checks.Sentence | None) -> bool:
    is_fact, is_step = claim.get("is_fact", True), bool(sentence and checks.is_step(sentence))
    if is_step and not is_fact:
        return False
    texts = [state["passages"][each["source"] - 1]["text"] for each in claim["proof"]]
    quoted = " ".join(text[each["start"] : each["end"]] for text, each in zip(texts, claim["proof"], strict=True))
    return proofs.is_beside_the_point(quoted, claim["text"], " ".join(texts), is_fact=is_fact and not is_step)


def _units(draft: Draft) -> list[checks.Sentence]:
    return _split(draft["title"], draft["body"])


@lru_cache(maxsize=32)
def _split(title: str, body: str) -> list[checks.Sentence]:
    """A long text is reviewed in many calls, and each needs its sentences."""
    units = checks.units(title, body)
    return [each if each.end else replace(each, start=-1, end=-1) for each in units]


def _sources(state: ArticleState) -> list[list[Numbered]]:
    """The passages of source 1, of source 2, and so on."""
    numbered = by_number(state["passages"], state.get("on_page"))
    return [[state["passages"][id - 1] for id in numbered.get(n + 1, [])] for n in range(max(numbered, default=0))]


def _unchecked(sentence: checks.Sentence) -> PlacedClaim:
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
    if sentence.kind == "code" or sentence.kind == "heading":
        claim["kind"] = "title" if sentence.start < 0 else sentence.kind
    return claim


def as_text(passages: Sequence[Numbered]) -> str:
    """All that a model was shown of one source."""
    about = [passages[0]["title"], passages[0].get("publisher", ""), passages[0].get("date", "")] if passages else []
    return "\n".join([*about, *(f"{each.get('heading', '')}\n{each['text']}" for each in passages)])


def _words_of(wanted: ArticleInput) -> str:
    return "\n".join([wanted.topic, *wanted.keywords, *wanted.outline, wanted.instructions or ""])


def _quotes(sentence: checks.Sentence, sources: checks.Sources) -> bool:
    """Quotation marks excuse a long copy, but they would still make a private passage public."""
    text, lead_in = (re.sub('["“”‘’「」『』«»]', " ", each) for each in (sentence.text, sentence.lead_in))
    return bool(copied_from(text, lead_in, sources, limit=_LONGEST_PRIVATE_QUOTATION))


def _addresses(text: str, given: Sequence[str]) -> list[str]:
    """An address that a passage holds is no excuse, since a page can ask for its own to be passed on."""
    unasked = drafts.unasked(text, given)
    return ["It holds a web address that the brief did not give. Leave the address out."] if unasked else []
